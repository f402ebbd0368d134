"""An MCP server without the SDK, which would tidy its replies. Its argument is JSON: each tool's result, by name."""

import json
import sys

results = json.loads(sys.argv[1])
for line in sys.stdin:
    request = json.loads(line)
    match request["method"]:
        case "initialize":
            info = {"name": "canned", "version": "1"}
            reply = {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}}
        case "tools/list":
            reply = {"result": {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in results]}}
        case "tools/call":
            reply = {"result": results[request["params"]["name"]]}
        case _:
            reply = {"error": {"code": -32601, "message": "Method not found"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | reply), flush=True)
