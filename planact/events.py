"""What a run reports as it goes: from `Agent.stream`, or a graph with `stream_mode="custom"` and `subgraphs=True`.

Later releases may add kinds of event, so skip those that you do not know.
"""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel

from planact.result import PlanStep, Result

__all__ = [
    "Action",
    "Event",
    "Finished",
    "Notice",
    "Observed",
    "Planned",
    "Progress",
    "Prompted",
    "Routed",
    "Started",
    "StepEnded",
    "StepStarted",
    "Thought",
    "Token",
    "Working",
]

Phase = Literal["waiting", "loading", "reading", "writing", "replied"]


class _Event(BaseModel):
    step: str = ""
    """The plan step that this belongs to, if any."""
    agent: str = ""
    """The specialist at work, if any. Nested ones are joined by a slash."""


class Started(_Event):
    """`Agent` holds the thread, and starts or resumes its work."""

    type: Literal["started"] = "started"
    thread: str


class Prompted(_Event):
    """What is sent to the model. Reported only with the `show_prompt` setting."""

    type: Literal["prompted"] = "prompted"
    text: str


class Working(_Event):
    """A node of the graph waits for the model, which is loaded, reads the prompt, and writes its reply."""

    type: Literal["working"] = "working"
    node: str
    subject: str
    """What the node works on, such as the files that a search has found. Empty if that is just the task."""
    phase: Phase
    done: int = 0
    total: int = 0
    """While it reads: the prompt's tokens. They are an estimate, unless the server says how many are `done`."""


class Token(_Event):
    """A piece of the model's reply, as it arrives and before it is read."""

    type: Literal["token"] = "token"
    text: str
    thinking: bool = False
    first: bool = False
    """It begins a new reply, so the pieces before it belong to another."""


class Thought(_Event):
    type: Literal["thought"] = "thought"
    text: str


class Action(_Event):
    type: Literal["action"] = "action"
    name: str
    args: dict[str, Any]


class Observed(_Event):
    type: Literal["observed"] = "observed"
    name: str
    output: str
    error: bool


class Notice(_Event):
    """Something that code did: a correction, a retry, a spent budget."""

    type: Literal["notice"] = "notice"
    text: str


class Progress(_Event):
    """How far a long tool call has got."""

    type: Literal["progress"] = "progress"
    label: str
    done: int
    total: int


class Routed(_Event):
    type: Literal["routed"] = "routed"
    graph: str
    why: str


class Planned(_Event):
    """The whole plan, when it is made and each time it is fixed."""

    type: Literal["planned"] = "planned"
    steps: list[PlanStep]


class StepStarted(_Event):
    type: Literal["step_started"] = "step_started"
    task: str


class StepEnded(_Event):
    type: Literal["step_ended"] = "step_ended"
    status: str
    result: str


class Finished(_Event):
    """The last event of `Agent.stream`."""

    type: Literal["finished"] = "finished"
    result: Result


Event = (
    Prompted
    | Working
    | Token
    | Thought
    | Action
    | Observed
    | Notice
    | Progress
    | Routed
    | Planned
    | Started
    | StepStarted
    | StepEnded
    | Finished
)
Report = Callable[[Event], None]
