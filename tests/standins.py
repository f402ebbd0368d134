"""Loopback fakes for Ollama and an OpenAI-compatible server, with the real wire shapes."""

import json
import os
import subprocess
import sys

from pytest_httpserver import HTTPServer
from werkzeug import Response


class _PromptServer(HTTPServer):
    def thread_target(self):
        # At the default interval, stopping costs each test up to half a second.
        self.server.serve_forever(poll_interval=0.005)


class Server:
    """Answers each chat request with the next of `replies`: text, a message, a Response, or a function giving one.

    A one-word question gets the next of `choices`, or else its first option, and is not recorded. With
    `choices` set to None it is a request like any other.
    """

    def __init__(self):
        self.http = _PromptServer(host="127.0.0.1", threaded=True)
        self.replies = []
        self.requests = []
        self.raw = []
        self.choices = []
        self.read_ahead = []
        self.while_reading_ahead = lambda: None

    def __enter__(self):
        self.http.start()
        self.url = self.http.url_for("").rstrip("/")
        return self

    def __exit__(self, *exception):
        self.http.stop()

    def chat(self, request):
        if is_read_ahead(request.get_json()):
            self.read_ahead.append(request.get_json())
            self.while_reading_ahead()
            return self.stream({"content": "{"})
        if self.choices is not None and (options := kinds_in(request.get_json())):
            return self.stream({"content": json.dumps({"kind": self.choices.pop(0) if self.choices else options[0]})})
        self.raw.append(request.get_data(as_text=True))
        self.requests.append(request.get_json())
        reply = self.replies.pop(0)
        reply = reply(request.get_json()) if callable(reply) and not isinstance(reply, Response) else reply
        if isinstance(reply, Response):
            return reply
        return self.stream({"content": reply} if isinstance(reply, str) else reply)


def is_read_ahead(body):
    """A warm-up's request, which asks for one token."""
    return 1 in (body.get("max_tokens"), body.get("options", {}).get("num_predict"))


def kinds_in(body):
    """The options, if this is a one-word question such as the router's."""
    schema = body.get("format") or body.get("response_format", {}).get("json_schema", {}).get("schema") or {}
    fields = schema.get("properties", {}) if isinstance(schema, dict) else {}
    return fields["kind"].get("enum") if list(fields) == ["kind"] else None


def error(status, message, **headers):
    return Response(json.dumps({"error": message}), status, headers, content_type="application/json")


def native(name, /, **args):
    return {"tool_calls": [{"function": {"name": name, "arguments": args}}]}


def openai_call(name, arguments, **fields):
    return {"tool_calls": [{"index": 0, "id": "a", "function": {"name": name, "arguments": arguments}}], **fields}


def ollama_line(content="", **fields):
    return (
        json.dumps({"model": "m", "message": {"role": "assistant", "content": content}, "done": False} | fields) + "\n"
    )


class FakeOllama(Server):
    def __init__(self):
        super().__init__()
        self.version = "0.24.0"
        self.models = ["qwen3.5:4b"]
        self.capabilities = ["completion", "tools", "thinking"]
        self.facts = {"general.architecture": "x", "x.context_length": 262144, "general.parameter_count": 14 * 10**9}
        self.more = {}
        """What else `/api/show` says."""
        self.http.expect_request("/api/chat").respond_with_handler(self.chat)
        self.http.expect_request("/api/show").respond_with_handler(self.show)
        self.http.expect_request("/api/version").respond_with_handler(
            lambda request: Response(json.dumps({"version": self.version}))
        )
        self.http.expect_request("/api/tags").respond_with_handler(
            lambda request: Response(json.dumps({"models": [{"name": name, "model": name} for name in self.models]}))
        )

    def show(self, request):
        if (name := request.get_json()["model"]) not in self.models:
            return error(404, f"model '{name}' not found")
        return Response(json.dumps({"capabilities": self.capabilities, "model_info": self.facts} | self.more))

    def chat(self, request):
        body = request.get_json()
        if body["model"] not in self.models:
            return error(404, f"model '{body['model']}' not found")
        if body.get("tools") and "tools" not in self.capabilities:
            return error(400, f"{body['model']} does not support tools")
        return super().chat(request)

    def stream(self, message):
        reason, written = message.pop("done_reason", "stop"), message.pop("eval_count", 10)
        tokens = {"logprobs": message.pop("logprobs")} if "logprobs" in message else {}
        first = ollama_line(message={"role": "assistant", "content": ""} | message, **tokens)
        return Response(first + ollama_line(done=True, done_reason=reason, prompt_eval_count=100, eval_count=written))


class FakeOpenAI(Server):
    def __init__(self):
        super().__init__()
        self.listed = []
        self.http.expect_request("/v1/chat/completions").respond_with_handler(self.chat)
        self.http.expect_request("/v1/models").respond_with_handler(
            lambda request: Response(json.dumps({"object": "list", "data": self.listed}))
        )

    def stream(self, message):
        reason = message.pop("finish_reason", "stop")
        tokens = {"logprobs": {"content": message.pop("logprobs")}} if "logprobs" in message else {}
        chunks = [
            {"choices": [{"index": 0, "delta": {"role": "assistant"} | message} | tokens]},
            {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]},
            {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}},
        ]
        head = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "m"}
        body = "".join(f"data: {json.dumps(head | chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
        return Response(body, content_type="text/event-stream")


def planact_process(*args, env=None, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "planact", *map(str, args)],
        env=os.environ | (env or {}),
        **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def text_of(messages):
    return "\n".join(message.text for message in messages)
