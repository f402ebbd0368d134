"""A loopback relay in front of Ollama, so that every framework's tokens are counted in the same place."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


class Wire:
    def __init__(self, upstream):
        self.client = httpx.Client(base_url=upstream, timeout=None, trust_env=False)
        self.calls = self.tokens = 0
        self.closed = False
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Relay)
        self.server.wire = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()
        self.client.close()

    def count(self, line):
        with suppress(ValueError):
            reply = json.loads(line.removeprefix("data: "))
            self.tokens += reply.get("prompt_eval_count", 0) + reply.get("eval_count", 0)
            self.tokens += (reply.get("usage") or {}).get("total_tokens", 0)


class _Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        wire, body = self.server.wire, self.rfile.read(int(self.headers.get("content-length", 0)))
        if wire.closed:
            self.send_error(400, "The first calls were made, and nothing after them is scored")
            return
        wire.calls += "chat" in self.path
        sent = wire.client.stream(self.command, self.path, content=body, headers={"content-type": "application/json"})
        with sent as reply, suppress(ConnectionError):
            self.send_response(reply.status_code)
            self.send_header("content-type", reply.headers.get("content-type", "application/json"))
            self.end_headers()
            # Not iter_lines, which also breaks at the Unicode separators that a JSON string may hold.
            pending = ""
            for text in reply.iter_text():
                *lines, pending = (pending + text).split("\n")
                for line in lines:
                    wire.count(line)
                self.wfile.write(text.encode())
            wire.count(pending)

    do_GET = do_POST

    def log_message(self, *args):
        pass
