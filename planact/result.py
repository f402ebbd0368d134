"""What a run returns."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

__all__ = [
    "Change",
    "Claim",
    "Column",
    "Extraction",
    "Passage",
    "PendingCall",
    "PlanStep",
    "Reading",
    "Result",
    "Source",
    "ToolCall",
    "Undone",
    "Usage",
    "Writing",
]

ChangeOutcome = Literal["waiting", "made", "declined", "failed", "skipped", "unknown"]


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


class Passage(BaseModel):
    n: int
    """The number of its source."""
    text: str


class Claim(BaseModel):
    """A sentence or table cell of the answer that cites sources."""

    text: str
    passages: list[Passage]
    """From each of those sources, the sentences that are nearest to it."""
    unsupported: list[str] = []
    """Its figures and dates that neither those sources nor a calculation holds."""


class Reading(BaseModel):
    """What a step of a report takes notes from."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    path: str
    passages: tuple[str, ...] = ()
    """Their locations. With none, the whole file."""
    topics: tuple[str, ...] = Field(min_length=1, max_length=50)
    mode: Literal["whole", "skim", "found"] = "whole"
    """To skim is to read only the likely paragraphs. What a search found is skimmed too, and may be irrelevant."""
    item: str = ""
    """In a comparison, the thing that the file is about. Each topic then gets one value."""
    mentions: dict[str, tuple[str, ...]] = {}
    """The passages of other files that name the item, by path."""


class Writing(BaseModel):
    """What a step of a report writes, from the notes of the steps before it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    heading: str = Field(min_length=1)
    kind: Literal["topic", "item", "file", "rest", "comparison", "table", "summary"] = "topic"
    """`rest` has the figures that no topic took. `table` is only in stored runs, and is written as a topic is."""
    columns: tuple[str, ...] = ()
    """Of a comparison."""
    words: int | None = Field(None, ge=1)
    title: str = ""
    """The report's, on its first section."""


class Column(BaseModel):
    """One value to find in each file."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str = Field(min_length=1, max_length=80)
    type: Literal["text", "code", "number", "count", "date", "boolean"] | None = None
    """With none, the model chooses. A code is a text such as a reference, and a count is a number without cents."""
    description: str = ""
    choices: tuple[str, ...] = ()
    """The only texts that it may hold. The model chooses one, which need not stand in the file."""

    @property
    def is_number(self) -> bool:
        return self.type in ("number", "count")


class Extraction(BaseModel):
    """What a step fills in for each file."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    columns: tuple[Column, ...] = Field(min_length=1, max_length=50)
    files: tuple[str, ...] = ("./",)
    """Files and folders, in `docs` or else in the workspace."""
    only: str = ""
    """The kind of document that is wanted, in the user's words."""
    table: str = Field("extracted", pattern=r"^[^\W\d]\w{0,60}$")
    """The name by which later steps query the rows."""
    leave_out: tuple[str, ...] = ()
    """Files of the workspace, such as the one that the rows are to be saved in."""

    @field_validator("columns")
    @classmethod
    def _differ(cls, columns: tuple[Column, ...]) -> tuple[Column, ...]:
        if len({column.name.casefold() for column in columns}) < len(columns):
            raise ValueError("two columns have the same name")
        return columns


class PlanStep(BaseModel):
    id: str
    task: str
    after: list[str] = []
    status: Literal["pending", "done", "failed", "skipped"] = "pending"
    result: str = ""
    tool: str | None = None
    args: dict[str, Any] | None = None
    read: Reading | None = None
    write: Writing | None = None
    extract: Extraction | None = None


class Change(BaseModel):
    """A call that changes things, and what became of it."""

    name: str
    args: dict[str, Any]
    summary: str
    """One line, with the record that each id stands for."""
    outcome: ChangeOutcome = "waiting"
    why: str = ""
    """If it was not made."""


class Undone(BaseModel):
    """What undo did about one file or one change."""

    what: str
    outcome: Literal["restored", "removed", "unchanged", "undone", "stands"]
    why: str = ""
    """If it stands."""


class PendingCall(BaseModel):
    """What awaits a decision. A graph's interrupt carries the same fields, with the interrupt's own `id`."""

    name: str
    args: dict[str, Any]
    """Empty for a set of several changes."""
    preview: str = ""
    """Exactly what would happen: for a file, a diff."""
    step: str = ""
    id: str = ""
    kind: Literal["call", "question", "plan"] = "call"
    """A question is a call of `ask_user`. A plan has its `steps` in `args`."""
    error: str = ""
    """Why the last decision could not be used, if this is asked again for that."""
    changes: list[Change] = []
    """The calls that it covers, in the order that `preview` numbers them."""
    undeclared: list[str] = []
    """Those of its tools that count as changing things only because nobody has said what they do."""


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
    claims: list[Claim] = []
    plan: list[PlanStep] = []
    pending: list[PendingCall] = []
    changes: list[Change] = []
    account: str = ""
    """The changes as text, written by code."""
    usage: Usage = Usage()

    _home: Path | None = None
    """Where a report of it keeps its undo copy."""
