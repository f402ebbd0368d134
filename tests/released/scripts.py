"""One script of replies that fits every mode, and the files and tools that the scripted tasks use."""

import json
from pathlib import Path
from typing import NamedTuple

from planact import tool
from planact.result import Source

SIZES = {"small": 1_700_000_000, "large": 14_000_000_000}
# Their lengths differ, so that no two tie in a search.
DOCUMENTS = {
    "keeper.txt": "Ada keeps the lighthouse at Osk.",
    "lamp.txt": "The lamp of the lighthouse burns 12 litres of oil a night, from dusk to dawn, summer and winter.",
    "stairs.txt": "The lighthouse has 114 stairs.",
    "paint.txt": "The lighthouse was painted red and white in spring 1998.",
    "boat.txt": "A boat brings bread, milk, letters and coal to the lighthouse on Fridays.",
    "灯塔.txt": "阿达看守灯塔。",
}


class Call(NamedTuple):
    name: str
    args: dict


class Raw(NamedTuple):
    """A reply that is sent as it is, whatever the mode."""

    text: str


def call(name, /, **args):
    return Call(name, args)


def as_json(**fields):
    return Raw(json.dumps(fields, ensure_ascii=False))


class Script:
    """Words each reply as the request asks for it. A reply is an answer's text, a `Call`, a `Raw`, or a function."""

    def __init__(self, ollama, size, replies):
        self.left = list(replies)
        ollama.facts["general.parameter_count"] = SIZES[size]
        ollama.requests.clear()
        ollama.replies = [self.reply] * 100

    def reply(self, request):
        # An exception here would be a server error, which the agent retries for a long time.
        reply = self.left.pop(0) if self.left else "The script has run out."
        is_decoded = "call" in (request.get("format") or {}).get("properties", {})
        match reply:
            case Raw(text):
                return text
            case Call(name, args) if request.get("tools"):
                return {"tool_calls": [{"function": {"name": name, "arguments": args}}]}
            case Call(name, args) if is_decoded:
                return as_json(analysis="I need a tool.", call={"name": name, "parameters": args}).text
            case Call(name, args):
                written = ", ".join(f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in args.items())
                return f"Thought: I need a tool.\nAction: {name}({written})"
            case str() if is_decoded:
                self.left.insert(0, reply)
                return as_json(analysis="I can answer.", call={"name": "final_answer", "parameters": {}}).text
            case str():
                return reply
        return reply()


def write_documents(folder="docs"):
    Path(folder).mkdir(exist_ok=True)
    for name, text in DOCUMENTS.items():
        Path(folder, name).write_text(text, encoding="utf-8")


@tool(changes=False)
def tide(port: str) -> str:
    """Look up the high water of a port."""
    return "06:10"


@tool(changes=False)
def atlas(city: str) -> Source:
    """Look up a city."""
    if city == "Atlantis":
        raise LookupError("no such city")
    return Source(title=city, url=f"https://example.org/{city}", quote=f"{city} is a capital.")


@tool(changes=True)
def send(to: str) -> str:
    """Send the letter."""
    return f"Sent to {to}."
