"""What every dialect reads from, and what it hands back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from planact.models.parsing.arguments import check_call, find_tool, fold_name
from planact.models.parsing.dialects.literals import load_object
from planact.models.parsing.replies import Answer, ParseError
from planact.state import Call
from planact.tools.base import Tool

Parsed = Call | Answer | ParseError

NAME = r"[^\W\d][\w.-]{0,100}+"
"""A pattern for a tool's name."""

_FINAL_NAMES = {"finalanswer", "finalresponse", "finish", "answer", "最终答案", "最终回答", "完成", "结束"}
_ANSWER_KEYS = ("answer", "final_answer", "text", "response", "content", "result", "output", "message", "input")


@dataclass(frozen=True)
class Found:
    """The moves in a stretch of text. With none, it is a stretch that holds no call and can be skipped."""

    moves: Sequence[Parsed]
    end: int
    thought: str = ""


@dataclass(frozen=True)
class Reply:
    text: str
    tools: Mapping[str, Tool]
    cut: bool

    def tool(self, name: str) -> Tool | None:
        return find_tool(name, self.tools)

    def parameters(self, name: str) -> list[str]:
        tool = self.tool(name)
        return list(tool.parameters.get("properties", ())) if tool else []

    def is_final(self, name: str) -> bool:
        """Whether a name is the pseudo-tool through which a model gives its answer."""
        return fold_name(name.rpartition(".")[2]) in _FINAL_NAMES and self.tool(name) is None

    def knows(self, name: str) -> bool:
        return self.tool(name) is not None or self.is_final(name)

    def move(self, name: str, args: object) -> Parsed:
        if self.is_final(name):
            return answer_from(args)
        if isinstance(args, str) and (loaded := load_object(args)) is not None:
            args = loaded
        return check_call(name, args, self.tools)

    def call(self, name: str, args: object, end: int) -> Found:
        return Found([self.move(name, args)], end)

    def broken(self, name: str = "", *, unfinished: bool) -> Found:
        """A call that cannot be read. Where it ends is unknown, so nothing after it can be trusted either."""
        tool = self.tool(name)
        return Found([ParseError("cut_off" if unfinished else "malformed", tool.name if tool else "")], len(self.text))

    def line_end(self, position: int) -> int:
        end = self.text.find("\n", position)
        return len(self.text) if end < 0 else end

    def line_before(self, position: int) -> str:
        return self.text[self.text.rfind("\n", 0, position) + 1 : position]

    def ends_at(self, position: int) -> bool:
        return not self.text[position:].strip()


def answer_from(value: object) -> Answer | ParseError:
    fields = load_object(value) if isinstance(value, str) else value
    if isinstance(fields, dict) and len(fields) <= 1:
        value = next((fields[key] for key in _ANSWER_KEYS if key in fields), value if fields else None)
    elif isinstance(value, dict) and "answer" in value:
        value = value["answer"]
    if value is None:
        return ParseError("empty")
    text = value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return Answer(text) if text else ParseError("empty")
