"""What a model's reply can turn out to be."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Request:
    """A call to a tool that exists, with arguments that fit its schema."""

    name: str
    args: dict[str, Any]


@dataclass(frozen=True)
class Calls:
    requests: tuple[Request, ...]
    thought: str = ""


@dataclass(frozen=True)
class Answer:
    text: str
    thought: str = ""


FaultKind = Literal[
    "empty",  # neither a call nor an answer
    "promise",  # says that it will call a tool, and does not
    "cut_off",  # ends inside a call
    "no_room",  # reached the reply limit with nothing said, as by thinking
    "malformed",  # plainly meant as a call, but unreadable
    "unknown_tool",
    "missing_argument",
    "unknown_argument",
    "bad_argument",  # a value of the wrong type or out of range
    "schema_echo",  # an argument's schema in place of its value
]


@dataclass(frozen=True)
class Fault:
    """Why a reply cannot be used, in enough detail for one specific correction."""

    kind: FaultKind
    tool: str = ""
    argument: str = ""
    detail: str = ""


Reading = Calls | Answer | Fault
