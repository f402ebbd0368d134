"""What a model's reply can turn out to be."""

from dataclasses import dataclass
from typing import Literal

from planact.state import Call


@dataclass(frozen=True)
class Calls:
    calls: tuple[Call, ...]
    """To tools that exist, with arguments that fit their schemas."""
    thought: str = ""


@dataclass(frozen=True)
class Answer:
    text: str
    thought: str = ""


ParseErrorKind = Literal[
    "empty",  # neither a call nor an answer
    "invented_observation",  # answers from a result that no call gave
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
class ParseError:
    """Why a reply cannot be used, in enough detail for one specific correction."""

    kind: ParseErrorKind
    tool: str = ""
    argument: str = ""
    detail: str = ""


ParsedReply = Calls | Answer | ParseError
