"""What a request may ask for. The LangGraph API offers more: ways to write any state, and to jump to any node."""

import json
import re
from typing import Any

from starlette.requests import Request

from planact.server.refusal import Refusal

Body = dict[str, Any]

STARTS_RUN = re.compile(r"(?:/threads/(?P<thread>[^/]+))?/runs(?:/stream|/wait)?")
_CLOSED = {
    r"/threads/[^/]+/state": "A thread's state cannot be written. Start a run, or resume one.",
    r"(/threads/[^/]+)?/runs/crons": "This server runs nothing on a schedule. Start runs from your own scheduler.",
    r"/threads/[^/]+/(commands|stream/events)": "This server streams only runs. Use `runs.stream`.",
}


def vet_route(method: str, path: str) -> None:
    # The router would take a path that ends in a newline for the same path without it.
    if not path.isprintable():
        raise Refusal(400, "The path holds a control character.")
    for route, why in _CLOSED.items():
        if method == "POST" and re.fullmatch(route, path):
            raise Refusal(403, why)


async def read_content(request: Request, most_bytes: int) -> bytes:
    content = bytearray()
    async for piece in request.stream():
        content += piece
        if max(len(content), int(request.headers.get("content-length", 0))) > most_bytes:
            raise Refusal(413, f"The request is larger than {most_bytes} bytes, which is the limit.")
    return bytes(content)


def read_body(content: bytes, status: int = 422) -> Body:
    try:
        # Aegra drops NULs as it stores a run, which would turn a key that passed here into one that must not.
        body = json.loads(content or b"{}", object_pairs_hook=lambda pairs: {k.replace("\0", ""): v for k, v in pairs})
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Refusal(status, "The body is not a JSON object.")
    return body


def vet_thread(body: Body) -> None:
    # A thread's logs are rebuilt from its earlier checkpoints, and would come back empty.
    if isinstance(ttl := body.get("ttl"), dict) and ttl.get("strategy") == "keep_latest":
        raise Refusal(403, 'A thread cannot lose its history and stay usable. Use the strategy "delete".')


def vet_run(body: Body) -> Body:
    given, command = body.get("input"), body.get("command")
    if isinstance(command, dict):
        # Clients send the other fields too, empty.
        if command.get("resume") is None or any(value for name, value in command.items() if name != "resume"):
            raise Refusal(403, 'A command may only answer an approval, as {"resume": {"approve": true}}.')
        return body | {"command": {"resume": command["resume"]}}
    if isinstance(given, dict):
        plan = given.get("plan")
        steps = plan.get("steps") if isinstance(plan, dict) else plan
        if isinstance(steps, list) and any(isinstance(step, dict) and step.get("tool") for step in steps):
            raise Refusal(403, "On a server only the model calls tools. Give each step of the plan just its task.")
        return body | {"input": {name: given[name] for name in ("messages", "plan") if name in given}}
    # No input means "go on" in LangGraph, which Aegra takes only beside a checkpoint.
    return body | {"checkpoint": body.get("checkpoint") or {}}
