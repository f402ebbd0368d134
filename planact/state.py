"""The blackboard: every type that a checkpoint stores.

Nodes write these as plain JSON (`stored`), so no class path reaches a checkpoint. The field names are the stored
format: add only fields with defaults, and rename nothing.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar
from uuid import NAMESPACE_OID, uuid5

from langchain_core.messages import AnyMessage, BaseMessageChunk, convert_to_messages
from langgraph.channels import DeltaChannel, EphemeralValue
from langgraph.graph.message import add_messages
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from planact.integers import pack, unpack
from planact.result import ChangeOutcome, Extraction, PlanStep, Reading, Writing

FORMAT = 2
ATTACHED = "planact_passages"
OPENING = "opening search"
REMEMBERED_TURNS = 20
TOOL_MESSAGE = "planact-tool-"
"""How the id starts of a message that only shows a call or its result."""

Update = dict[str, Any]
T = TypeVar("T")
Packed = Annotated[T, BeforeValidator(unpack), PlainSerializer(pack)]
"""JSON from a user or a model, which may hold whole numbers of any size."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class Budget(Record):
    steps: int
    tokens: int | None = None
    seconds: float | None = None
    plan_steps: int = 12
    replans: int = 2


class Remote(Record):
    """An MCP tool, by the names that the settings and its server use."""

    server: str
    tool: str


class Turn(Record):
    """One task on a thread, with all that a resumed run must keep to."""

    format: int = FORMAT
    n: int
    id: str
    task: str
    date: str
    graph: str
    model: str
    mode: str
    tools: tuple[str, ...]
    own_tools: tuple[str, ...] = ()
    """Those of `tools` that are the user's, and not built in."""
    remotes: dict[str, Remote] = {}
    """Those of `tools` that MCP servers have."""
    facts: tuple[str, ...] = ()
    """From memory, for the model to see beside the task."""
    briefing: str = ""
    """What files and tables there are."""
    earlier: tuple[str, ...] = ()
    """What the calls of earlier turns gave."""
    form: Packed[dict[str, Any] | None] = None
    """The JSON Schema of a typed answer."""
    approval: str = "ask"
    review_plan: bool = False
    techniques: tuple[str, ...] | None = None
    """Those in force. A run that stored none takes them from the settings."""
    tool_messages: bool = False
    """Its calls and results are also given as messages."""
    budget: Budget


class Exchange(Record):
    """An earlier turn, as a follow-up sees it."""

    task: str
    answer: str
    quote: str = ""
    """The start of the first passage that the answer cites."""


class Call(Record):
    name: str
    args: Packed[dict[str, Any]]

    @property
    def key(self) -> str:
        return json.dumps([self.name, self.args], sort_keys=True)


class Exposure(Record):
    """What a model has read, and what the user and searches vouch for. The privacy guard decides by it."""

    private: bool = False
    services: tuple[str, ...] = ()
    """The outside services whose results it has read. Those are private to all others."""
    untrusted: bool = False
    """It has read text that someone other than the user may have written."""
    addresses: tuple[str, ...] = ()
    """Those of search results."""
    said: tuple[str, ...] = ()
    """The user's words beside the task: answers, reasons, and earlier messages."""


_UNKNOWN = Exposure(private=True, untrusted=True)


class Source(Record):
    """Where a piece of text came from. Code numbers it later, by its `url` and `location`."""

    title: str
    url: str
    location: str = ""
    quote: str = ""


class Citation(Source):
    n: int


class Note(Record):
    """A sentence for a report: as a file has it, or as a section says it."""

    text: str
    sources: tuple[Source, ...] = ()
    topic: str = ""
    item: str = ""
    value: str = ""
    """What goes into the comparison table, in the row of `item` and the column of `topic`."""


class Cell(Record):
    """A value, as code found it in its file."""

    value: str = ""
    location: str = ""
    flag: Literal[
        "",
        "absent",
        "not_found",
        "conflict",
        "several",
        "order",
        "year",
        "sign",
        "twice",
        "unsure",
        "reread",
        "sum",
        "mended",
        "own",
    ] = ""
    other: str = ""
    """The value that the flag speaks of."""


class Row(Record):
    """What one file gave: its cells, or the reason why it has none."""

    path: str = ""
    digest: str = ""
    cells: dict[str, Cell] = {}
    left_out: str = ""
    problem: str = ""
    """Why it was not read, or not to its end."""
    doubt: str = ""
    """Why the row may not belong in the table."""


class Step(Record):
    """A step of a plan. Each change to it is a new entry in the log, and the latest counts."""

    turn: int
    id: str
    task: str
    after: tuple[str, ...] = ()
    call: Call | None = None
    read: Reading | None = None
    write: Writing | None = None
    extract: Extraction | None = None
    status: Literal["pending", "done", "failed", "skipped"] = "pending"
    result: str = ""
    sources: tuple[Citation, ...] = ()
    failure: str = ""
    replaced_by: tuple[str, ...] | None = None
    """None until the replanner has seen its failure."""
    by_user: bool = False
    dropped: bool = False
    """This entry takes the step out of the plan."""

    def public(self) -> PlanStep:
        call = {"tool": self.call.name, "args": self.call.args} if self.call else {}
        shown = {"id", "task", "after", "status", "result", "read", "write", "extract"}
        return PlanStep.model_validate(self.model_dump(include=shown) | call)


class LoopInput(Record):
    """All that one run of the loop is told."""

    turn: Turn
    task: str
    budget: Budget
    system: str = ""
    history: tuple[Exchange, ...] = ()
    step: str = ""
    call: Call | None = None
    """The step is this one call, and needs no model."""
    inputs: tuple[str, ...] = ()
    """The results of the steps that it depends on. Their markers count through `sources`."""
    sources: tuple[Source, ...] = ()
    unreachable: tuple[str, ...] = ()
    page: str = ""
    """What was last opened before this loop, for `lookup` to go on in."""
    exposure: Exposure = _UNKNOWN
    look_ups: tuple[Call, ...] = ()
    """The latest calls of the user's look-ups before this loop, in which the records of a change may be found."""

    @property
    def attached(self) -> tuple[Source, ...]:
        """The passages that came with the task."""
        return () if self.inputs else self.sources

    @property
    def is_whole_task(self) -> bool:
        """Also true of a plan's step that is the task itself."""
        return self.task == self.turn.task


class Work(Record):
    """Something that took time, and where in the run it belongs."""

    turn: int = 0
    step: str = ""
    started: float = 0
    seconds: float = 0


class Claim(Record):
    """What the model said that a sum comes to, and where in its thought that sum starts."""

    value: str
    at: int


class Subject(Record):
    """The record that a changing call is about, so that the user sees the change in their own terms."""

    table: str
    """The name of the look-up that lists such records."""
    record: Packed[dict[str, Any]] = {}
    """As it is before the change. Empty if the call makes a new one."""
    key: str = ""
    """The argument that identifies it."""
    names: dict[str, str] = {}
    """For each id among the arguments and the record's fields, as text, the label of the record that it stands for.

    Where two fields may hold the same value, as small numbers do, write the id as `field=value`.
    """
    fields: dict[str, str] = {}
    """For each argument that sets a field of another name, that field."""
    origin: Call | None = None
    """The call among whose pages the record was found, by which it is read again."""


class Chosen(Record):
    """What the model took from a list of options."""

    field: str
    value: str
    others: tuple[str, ...]
    probability: float | None = None


class ModelStep(Work):
    """One decision and its cost. It holds calls, an answer, or the correction that the reply earned."""

    n: int = 0
    purpose: str = "reason"
    thought: str = ""
    calls: tuple[Call, ...] = ()
    subjects: tuple[Subject, ...] = ()
    """One for each of `calls`, if the step that made them knows their records."""
    answer: str = ""
    then: str = ""
    """The kind of step that follows once its calls have ended. Without one, the model is free to call or answer."""
    note: str = ""
    """What this step has found out or decided, for those after it."""
    choices: tuple[Chosen, ...] = ()
    claims: tuple[Claim, ...] = ()
    """If given, the calls are code's checks of these, and the answer stands only if all of them hold."""
    unusable: str = ""
    correction: str = ""
    fault: str = ""
    """The kind of fault that `correction` is for."""
    stop_reason: str = ""
    """Why the answer is only a partial one, if it is."""
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def is_final(self) -> bool:
        return not (self.calls or self.correction or self.then)

    @property
    def is_opening(self) -> bool:
        """It is the search that code makes before the model's first turn."""
        return self.purpose == OPENING

    @cached_property
    def memo(self) -> dict[str, Any]:
        """Room for what is derived from this move, so that a step does not redo the ones before it. Never stored."""
        return {}


# The snapshot that a log takes names the class of each record, and stored runs hold this name.
Move = ModelStep


class Observation(Record):
    """What a tool returns. The model is shown each source with its quote, and then `text`."""

    text: str = ""
    outcome: Literal["ok", "empty", "error"] = "ok"
    sources: tuple[Source, ...] = ()
    page: str = ""
    """Where the full text is kept, for `lookup`."""
    searched: bool = False
    """These are a search's hits, so they count as a repeat if none is new."""
    unreachable: str = ""
    """A service that did not answer, and is not to be waited for again in this run."""
    assumed: str = ""
    """What the answer must admit, since a question went unanswered."""


class StagedChange(Record):
    """A call as the user is shown it, and what they decided."""

    index: int
    """Its place among its step's calls."""
    call: Call
    summary: str
    about: str = ""
    """What its function does."""
    preview: str = ""
    warnings: tuple[str, ...] = ()
    before: Packed[dict[str, Any]] = {}
    """The values that it would replace, and the label of its record."""
    is_again: bool = False
    """The user is told that the thread has made this change before, or may have."""
    is_private: bool = False
    """Its summary may name records that the function's own service did not give."""
    is_edited: bool = False
    error: str = ""
    """Why the user's edit does not fit the tool."""
    verdict: Literal["open", "approved", "declined", "replaced", "refused", "failed", "skipped"] = "open"
    """A call is replaced when the user gives its result, and refused when the settings forbid it."""
    said: str = ""
    """The user's words, or why it was refused or failed."""


class ChangeSet(Record):
    """The changes of one step. Each decision is a new entry in the log, and the latest counts."""

    move: int
    changes: tuple[StagedChange, ...]


class Effect(Record):
    """A call's line in the account."""

    outcome: ChangeOutcome
    summary: str
    why: str = ""


class CallRecord(Work):
    """What became of call number `index` of move number `move`."""

    move: int
    index: int
    call: Call
    observation: Observation
    fate: Literal["ran", "stale", "repeat", "reused", "refused"] = "ran"
    """A stale call ran, but was a search that brought nothing new. A reused one was made by an earlier step."""
    changed: bool = False
    """It may have changed something, so earlier results are out of date."""
    effect: Effect | None = None
    proposed: Call | None = None
    """The model's call, if the user edited it into `call`."""
    exposure: Exposure = _UNKNOWN
    numbers: tuple[int, ...] = ()
    """What the model was shown for each of the observation's sources. Given at the join, in call order."""
    inner_moves: tuple[ModelStep, ...] = ()
    inner_calls: tuple["CallRecord", ...] = ()
    """What a specialist did for this call."""

    @cached_property
    def reusable(self) -> tuple[str, dict[str, Any]]:
        return self.call.key, self.observation.stored()


class SpecialistResult(Observation):
    """A specialist's answer, with the work behind it. The tool node stores that work on the call's record."""

    moves: tuple[ModelStep, ...]
    calls: tuple[CallRecord, ...]


def with_inner(records: Iterable[CallRecord]) -> Iterator[CallRecord]:
    """Each call, followed by those that a specialist made for it."""
    for record in records:
        yield record
        if record.inner_calls:
            yield from with_inner(record.inner_calls)


def all_moves(moves: Iterable[ModelStep], records: Iterable[CallRecord]) -> list[ModelStep]:
    return [*moves, *(move for record in with_inner(records) for move in record.inner_moves)]


class Outcome(Record):
    """How a loop, or a whole turn, ended."""

    turn: int
    step: str = ""
    status: Literal["done", "partial"]
    stop_reason: str
    answer: str
    sources: tuple[Citation, ...] = ()
    output: Packed[Any] = None
    notes: tuple[Note, ...] = ()


def _log(kind: type[Record]) -> DeltaChannel[Any]:
    """A list that only grows. With an ordinary reducer, each checkpoint would store the whole of it again."""

    def extend(log: list[Any], writes: Sequence[Sequence[Any]]) -> list[Any]:
        return [*log, *(kind.model_validate(item) for write in writes for item in write)]

    return DeltaChannel(extend, snapshot_frequency=1000)


_merge: Callable[[Any, Any], Any] = add_messages
_ROLES = ("user", "human", "assistant", "ai", "system", "developer")


def _add_valid_messages(known: list[AnyMessage], writes: Sequence[Any]) -> Any:
    """Like `add_messages`, but in linear time and with the same result each time that the writes are replayed."""
    known, ids = list(known), {message.id for message in known}
    for write in writes:
        # Input is checkpointed before any node sees it, so a reducer that raised would poison the thread for good.
        try:
            new = _identified(write, known)
            if any(message.id in ids or message.type == "remove" for message in new):
                known = _merge(known, new)
            else:
                known += new if len(new) == 1 and not isinstance(new[0], BaseMessageChunk) else _merge([], new)
            ids.update(message.id for message in new)
        except (ValueError, TypeError, KeyError, NotImplementedError):
            known += _merge([], _identified([("user", "")], known))
    return known


def _identified(write: Any, known: list[AnyMessage]) -> list[Any]:
    """LangGraph gives ids to objects and dicts before it stores them, but not to strings and pairs."""
    # A stored tuple comes back as a list.
    is_one = not isinstance(write, list) or (len(write) == 2 and write[0] in _ROLES)
    messages, after = convert_to_messages([write] if is_one else write), known[-1].id if known else None
    for place, message in enumerate(messages):
        message.id = message.id or str(uuid5(NAMESPACE_OID, ascii((after, place, message.content))))
    return messages


class _MessageChannel(DeltaChannel[Any]):
    """The server describes the state by its channels' types, and a plain `DeltaChannel` would say only `list`."""

    @property
    def UpdateType(self) -> Any:
        return list[AnyMessage]


Messages = Annotated[list[AnyMessage], _MessageChannel(_add_valid_messages, snapshot_frequency=1000)]


class Task(BaseModel):
    """What a graph takes."""

    messages: Messages = Field(default=[], description="The conversation. Its last message is the task.")
    plan: Annotated[Packed[Any], EphemeralValue] = Field(
        default=None, description='Steps to run in place of a planner\'s: [{"id": "a", "task": "...", "after": []}].'
    )
    answer_schema: Annotated[Packed[Any], EphemeralValue] = Field(
        default=None, description="A JSON Schema for a typed answer."
    )


class Blackboard(Task):
    """A thread. All but `messages` is tagged by turn."""

    turns: Annotated[list[Turn], _log(Turn)] = []
    steps: Annotated[list[Step], _log(Step)] = []
    moves: Annotated[list[ModelStep], _log(ModelStep)] = []
    calls: Annotated[list[CallRecord], _log(CallRecord)] = []
    outcomes: Annotated[list[Outcome], _log(Outcome)] = []
    endings: Annotated[list[Outcome], _log(Outcome)] = []
    previous_segment: str = ""
    """If the lists were cut back, the id of the checkpoint from before that."""
    earlier_exposure: Exposure | None = None
    """That of the turns that were cut."""

    @property
    def conversation(self) -> list[AnyMessage]:
        """The messages, less what was added to show calls and sources."""
        return [
            message.model_copy(update={"content": answer})
            if (answer := message.response_metadata.get("answer")) and "sources" in message.response_metadata
            else message
            for message in self.messages
            if not str(message.id).startswith(TOOL_MESSAGE)
        ]

    @property
    def attached(self) -> tuple[Source, ...]:
        """The passages that a chat client sent with the latest task."""
        asked = next((message for message in reversed(self.messages) if message.type == "human"), None)
        return tuple(map(Source.model_validate, asked.additional_kwargs.get(ATTACHED, ()))) if asked else ()

    @property
    def turn(self) -> Turn:
        return self.turns[-1]


class LoopOutput(BaseModel):
    """What a finished loop adds to the blackboard."""

    moves: list[ModelStep] = []
    calls: list[CallRecord] = []
    outcomes: list[Outcome] = []


class Loop(LoopOutput):
    """One run of the loop. It works on `trail` and `records`, and hands them over when it ends."""

    brief: LoopInput
    known: Any = None
    """What earlier steps' calls gave, by `Call.key`. It can be large, so only the entry in use is validated."""
    trail: Annotated[list[ModelStep], _log(ModelStep)] = []
    records: Annotated[list[CallRecord], _log(CallRecord)] = []
    change_sets: Annotated[list[ChangeSet], _log(ChangeSet)] = []


class Extracting(LoopOutput):
    """A step that fills in a row for each file. The files after the last of `rows` are still to be read."""

    brief: LoopInput
    job: Extraction
    files: Annotated[list[Row], _log(Row)] = []
    rows: Annotated[list[Row], _log(Row)] = []
    trail: Annotated[list[ModelStep], _log(ModelStep)] = []


class FileRequest(Record):
    brief: LoopInput
    job: Extraction
    path: str


class ToolRequest(Record):
    """One call for the tool node, with the little that it must know of the history."""

    turn: Turn
    step: str
    task: str
    move: int
    index: int
    call: Call
    decided: float = 0
    """When its step began. With its place, that tells it from every other call of the thread."""
    is_planned: bool = False
    """A step of the plan is this very call, so it is meant even if it was made before."""
    subject: Subject | None = None
    staged: StagedChange | None = None
    """The user's decision, if it was part of a change set."""
    earlier: Observation | None = None
    reusable: Observation | None = None
    seconds_left: float | None = None
    tokens_left: int | None = None
    changes: int = 0
    unreachable: tuple[str, ...] = ()
    page: str = ""
    times: int = 0
    exposure: Exposure = Exposure()
