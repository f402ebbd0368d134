"""What is to be asked of the model, as plain data. Techniques change a request, and then it becomes a prompt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from langchain_core.messages import BaseMessage

from planact.prompts import Text
from planact.state import ModelStep
from planact.tools.base import Tool
from planact.tools.schema import Schema


@dataclass(frozen=True)
class Round:
    """A past step as the model is shown it, with the text that each of its calls gave."""

    move: ModelStep
    outputs: tuple[str, ...]
    rendered: dict[object, tuple[list[BaseMessage], int]] = field(default_factory=dict, init=False)


@dataclass(frozen=True)
class Example:
    """A task and its answer, shown as an earlier exchange."""

    task: str
    answer: str
    thought: str = ""
    rounds: tuple[Round, ...] = ()


@dataclass(frozen=True)
class Request:
    """A turn of the loop or, if it has a `question`, one question that offers no tools."""

    purpose: Literal["reason", "plan", "write", "output", "report"]
    examples: Sequence[Example] = ()

    # For a turn of the loop.
    tools: Mapping[str, Tool] = field(default_factory=dict)
    """All that the model may call."""
    offered: Sequence[str] = ()
    """Those that the prompt describes."""
    only_named: Sequence[str] = ()
    preamble: str = ""
    """Opens the conversation, after the examples."""
    rounds: Sequence[Round] = ()
    tail: Sequence[BaseMessage] = ()
    """Messages after the last round. The reply to them is free text."""
    mode: Literal["native", "text"] = "native"
    """What the mode `auto` stands for, if the server can do it."""
    guided: bool = False
    """In text mode, lay the prompt out like the worked examples."""

    # For a question.
    question: Text | None = None
    """A template, for `values` and for as much of the `findings` as fits."""
    values: Mapping[str, Any] = field(default_factory=dict)
    findings: Sequence[str] = ()
    system: str = ""
    optional_system: str = ""
    """Follows `system` if there is room for it."""
    schema: Schema | None = None

    @property
    def offered_tools(self) -> dict[str, Tool]:
        return {name: self.tools[name] for name in self.offered if name in self.tools}
