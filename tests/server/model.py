"""A fake for Ollama that any number of runs can share: each task is its own script.

A task such as `{"calls": [["calculator", {"expression": "1+1"}]], "seconds": 0.5}` is answered with those calls, one
reply each and after that long, and then with what the tools returned. The task "Break down." gets an error, and a plan
has a step for each "Study WORD".
"""

import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.standins import is_read_ahead, kinds_in, ollama_line

_FACTS = {"general.architecture": "x", "x.context_length": 8192, "general.parameter_count": 30 * 10**9}


def task(*calls, seconds=0, name="", cites=0):
    script = json.dumps({"calls": calls, "seconds": seconds, "cites": cites, "name": name}, ensure_ascii=False)
    return {"messages": [{"role": "user", "content": script}]}


class Model(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Replies)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.waiting, self.most_at_once = set(), 0
        self.last_request, self.read_ahead, self.asked = None, None, 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @contextmanager
    def _waiting(self):
        self.waiting.add(threading.get_ident())
        self.most_at_once = max(self.most_at_once, len(self.waiting))
        yield
        self.waiting.remove(threading.get_ident())

    def reply(self, request):
        if is_read_ahead(request):
            self.read_ahead = request
            return {"content": "{"}
        if kinds := kinds_in(request):
            wants_plan = "Study " in request["messages"][-1]["content"] and "research" in kinds
            return {"content": json.dumps({"kind": "research" if wants_plan else kinds[0]})}
        self.last_request, messages = request, request["messages"]
        self.asked += 1
        start = max(number for number, message in enumerate(messages) if message["role"] == "user")
        if "Break down." in messages[start]["content"]:
            return None
        if "steps" in (request.get("format") or {}).get("properties", ()) and (
            wishes := re.findall(r"Study \w+", messages[start]["content"])
        ):
            steps = [{"id": str(n), "task": wish, "after": []} for n, wish in enumerate(wishes, 1)]
            return {"content": json.dumps({"steps": steps})}
        if not (found := re.search(r'\{"calls".*"name": "[^"]*"\}', messages[start]["content"])):
            return {"content": "Done."}
        script = json.loads(found[0])
        results = [message["content"] for message in messages[start:] if message["role"] == "tool"]
        with self._waiting():
            time.sleep(script["seconds"])
        if len(results) >= len(script["calls"]) or not request.get("tools"):
            told = f"see [{script['cites']}]." if script.get("cites") else " | ".join(results)
            return {"content": f"Done: {told}".strip()}
        calls = script["calls"] if script["name"] == "together" else [script["calls"][len(results)]]
        return {"content": "", "tool_calls": [{"function": {"name": name, "arguments": args}} for name, args in calls]}


class _Replies(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        status = 200
        if self.path == "/api/show":
            text = json.dumps({"capabilities": ["completion", "tools"], "model_info": _FACTS})
        elif reply := self.server.reply(request):
            text = ollama_line(message={"role": "assistant"} | reply)
            text += ollama_line(done=True, done_reason="stop", prompt_eval_count=100, eval_count=10)
        else:
            status, text = 400, json.dumps({"error": "the model broke down"})
        with suppress(ConnectionError):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *args):
        pass
