"""Tools from an MCP server. Needs the `mcp` extra, and `pip install mcp-server-time`."""

import sys

from planact import Agent

agent = Agent(mcp={"time": {"command": sys.executable, "args": ["-m", "mcp_server_time"]}}, tools=["time"])
print(agent.run("What is the current time in the Asia/Tokyo timezone?").answer)
