"""A loopback relay in front of Ollama, so that every framework's tokens are counted in the same place.

Given a folder, it keeps each whole reply there, and gives it again for the same request. At temperature 0 that saves
asking twice.
"""

import json
import threading
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from operator import eq

import httpx

from planact.text.tokens import TokenEstimator


class Wire:
    def __init__(self, upstream, replies):
        self.client = httpx.Client(base_url=upstream, timeout=None, trust_env=False)
        self.replies = replies
        self.calls = self.tokens = self.read_anew = 0
        self.cached = ""
        self.closed = False
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Relay)
        self.server.wire = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        if self.replies:
            self.replies.mkdir(parents=True, exist_ok=True)
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()
        self.client.close()

    def note_prompt(self, body):
        """Ollama does not say what its cache held, so estimate it: all that this prompt shares with the one before."""
        request = json.loads(body)
        turns = (f"{turn.get('content')}{turn.get('tool_calls') or ''}" for turn in request["messages"])
        prompt = "\n".join([json.dumps(request.get("tools")), *turns])
        shared = sum(takewhile(bool, map(eq, prompt, self.cached)))
        self.read_anew += TokenEstimator().count(prompt[shared:])
        self.cached = prompt

    def count(self, text):
        # Not splitlines, which also breaks at the Unicode separators that a JSON string may hold.
        for line in text.split("\n"):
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
        is_chat = "chat" in self.path
        is_reply = is_chat or "generate" in self.path
        kept = is_reply and wire.replies and wire.replies / sha256(self.path.encode() + body).hexdigest()
        if is_chat:
            wire.calls += 1
            wire.note_prompt(body)
        if kept and kept.exists():
            kind, text = json.loads(kept.read_bytes())
            wire.count(text)
            self.start(200, kind)
            self.wfile.write(text.encode())
            return
        sent = wire.client.stream(self.command, self.path, content=body, headers={"content-type": "application/json"})
        with sent as reply, suppress(ConnectionError):
            kind, text = reply.headers.get("content-type", "application/json"), ""
            self.start(reply.status_code, kind)
            for piece in reply.iter_text():
                text += piece
                self.wfile.write(piece.encode())
            wire.count(text)
            if kept and reply.is_success:
                kept.write_text(json.dumps([kind, text]))

    do_GET = do_POST

    def start(self, status, kind):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.end_headers()

    def log_message(self, *args):
        pass
