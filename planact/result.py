"""What a run returns."""

from typing import Any, Literal

from pydantic import BaseModel

__all__ = ["PendingCall", "PlanStep", "Result", "Source", "ToolCall", "Usage"]


class ToolCall(BaseModel):
    name: str
    args: dict[str, Any]
    output: str
    """The text that the model saw."""
    error: bool


class Source(BaseModel):
    """A tool may return these too, and leaves `n` to planact."""

    n: int = 0
    title: str
    url: str = ""
    """For a file, its path."""
    location: str = ""
    """The page or the rows."""
    quote: str = ""


class PlanStep(BaseModel):
    id: str
    task: str
    after: list[str] = []
    status: Literal["pending", "done", "failed", "skipped"] = "pending"
    result: str = ""
    tool: str | None = None
    args: dict[str, Any] | None = None


class PendingCall(BaseModel):
    """A call that awaits approval. A graph's interrupt carries the same fields, with the interrupt's own `id`."""

    name: str
    args: dict[str, Any]
    preview: str = ""
    """Exactly what would happen: for a file, a diff."""
    step: str = ""
    id: str = ""
    kind: Literal["call", "question", "plan"] = "call"
    """A question is a call of `ask_user`. A plan has its `steps` in `args`."""
    error: str = ""
    """Why the last decision could not be used, if this is asked again for that."""


class Usage(BaseModel):
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0


class Result(BaseModel):
    thread: str
    status: Literal["done", "partial", "waiting"]
    stop_reason: str
    answer: str
    output: Any = None
    calls: list[ToolCall] = []
    sources: list[Source] = []
    plan: list[PlanStep] = []
    pending: list[PendingCall] = []
    usage: Usage = Usage()
