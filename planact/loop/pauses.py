"""Pausing a run for a person: what the interrupt holds, and the forms that their decision may take.

Both follow LangChain's human-in-the-loop format, beside the fields of `PendingCall` and a plain yes or no.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self
from unicodedata import normalize

from langgraph.runtime import get_runtime
from langgraph.types import interrupt
from pydantic import BaseModel, PositiveInt, ValidationError, model_validator

from planact.errors import PlanactError
from planact.integers import pack, unpack
from planact.result import Change, PendingCall
from planact.tools.schema import Schema

_ALLOWED = {
    "call": ["approve", "edit", "reject", "respond"],
    "question": ["respond", "approve", "reject"],
    "plan": ["approve", "edit", "reject", "respond"],
}
_YES, _NO = (True, "approve", "yes"), ("reject", "decline", "no")
_RANGE = re.compile(r"(\d{1,4})(?:\s*-\s*(\d{1,4}))?")
_NUMBERS = re.compile(rf"{_RANGE.pattern}(?:[\s,;、]+{_RANGE.pattern})*")
_FORMS = (
    'Give {"type": "approve"}, {"type": "edit", "edited_action": {"args": {...}}}, '
    '{"type": "reject", "message": "why"} or {"type": "respond", "message": "the answer"}.'
)


class EditedAction(BaseModel):
    name: str | None = None
    args: dict[str, Any]


class Decision(BaseModel):
    type: Literal["approve", "edit", "reject", "respond"]
    message: str | None = None
    edited_action: EditedAction | None = None
    preview: str | None = None
    """What the person was shown, if the client says so."""
    only: list[PositiveInt] | None = None
    """Of a set, the numbers of the changes that are approved. The others are declined."""
    change: PositiveInt | None = None
    """Of a set, the number of the change that is edited. The whole set is then shown again."""
    decisions: list["Decision"] = []
    """Of a set, one for each change, in place of this one."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.type == "edit") != (self.edited_action is not None):
            raise ValueError("edited_action goes with the type edit, which needs it")
        if self.type == "respond" and not self.text:
            raise ValueError("respond needs a message")
        if (self.only is not None and self.type != "approve") or (self.change and self.type != "edit"):
            raise ValueError("only goes with the type approve, and change with the type edit")
        return self

    def for_each(self, count: int) -> list["Decision | None"]:
        """For each change of a set. None leaves it open."""
        numbers = range(1, count + 1)
        if self.only is not None:
            return [Decision(type="approve" if n in self.only else "reject", message=self.message) for n in numbers]
        return [*self.decisions] or [self if self.change in (None, n) else None for n in numbers]

    @property
    def text(self) -> str:
        return (self.message or "").strip()


def can_pause() -> bool:
    where = get_runtime().execution_info
    return where is not None and where.thread_id is not None


def pause(pending: PendingCall, *schemas: Schema, insists: bool = False) -> Decision:
    """On resume the node runs again from its top, so nothing before this may have an effect.

    There is a schema for each action. A decision that cannot be read is asked for again. `insists` keeps the `allow`
    setting from deciding.
    """
    texts = [change.summary for change in pending.changes] if len(pending.changes) > 1 else [pending.preview]
    actions, allowed = actions_of(pending), _ALLOWED[pending.kind]
    by_name = {action.name: schema for action, schema in zip(actions, schemas, strict=True)}
    while True:
        value = pending.model_dump(mode="json", exclude={"id"}) | {
            "action_requests": [
                {"name": action.name, "args": action.args, "description": text}
                for action, text in zip(actions, texts, strict=True)
            ],
            "review_configs": [
                {"action_name": name, "allowed_decisions": allowed, "args_schema": schema}
                for name, schema in by_name.items()
            ],
        }
        reply = interrupt(pack(value) | ({"insists": True} if insists or pending.error else {}))
        try:
            return read_decision(unpack(reply), pending)
        except PlanactError as error:
            pending = pending.model_copy(update={"error": str(error)})


def actions_of(pending: PendingCall) -> Sequence[Change | PendingCall]:
    return pending.changes or [pending]


def numbers_in(reply: str) -> list[int] | None:
    """The numbers in a reply such as "1, 3-5", or None for any other text."""
    text = normalize("NFKC", reply).strip()
    if not _NUMBERS.fullmatch(text):
        return None
    ranges = [sorted(map(int, (first, last or first))) for first, last in _RANGE.findall(text)]
    return sorted({n for first, last in ranges for n in range(first, last + 1)})


def read_decision(reply: object, pending: PendingCall) -> Decision:
    try:
        decision = Decision.model_validate(_spelled_out(reply, pending))
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        why = problem["msg"].removeprefix("Value error, ")
        raise PlanactError(f"The decision is not valid ({f'{where}: ' if where else ''}{why}). {_FORMS}") from None
    if decision.type not in _ALLOWED[pending.kind]:
        raise PlanactError('A question cannot be edited. Answer it with {"type": "respond", "message": "the answer"}.')
    if (decision.only is not None or decision.change) and pending.kind != "call":
        raise PlanactError(f"Numbers choose among changes, and this is a {pending.kind}.")
    actions = actions_of(pending)
    if (highest := max([*(decision.only or ()), decision.change or 1])) > len(actions):
        raise PlanactError(f"There is no change {highest}. They are numbered from 1 to {len(actions)}.")
    if len(actions) > 1 and decision.type == "edit" and not decision.change:
        raise PlanactError('Several changes wait. Say which one is edited, such as "change": 2.')
    for action, own in zip(actions, decision.for_each(len(actions)), strict=True):
        if own and own.edited_action and own.edited_action.name not in (None, action.name):
            raise PlanactError(f"An edit changes the arguments of {action.name}. For another tool, refuse and say why.")
    return decision


def _spelled_out(reply: object, pending: PendingCall) -> object:
    """Any of the accepted forms as one of LangChain's decisions."""
    count = len(actions_of(pending))
    numbers = reply if isinstance(reply, list) else numbers_in(str(reply)) if count > 1 else None
    if numbers is not None:
        return {"type": "approve", "only": numbers}
    if not isinstance(reply, Mapping):
        if pending.kind == "question" and not isinstance(reply, bool) and str(reply).strip():
            return {"type": "respond", "message": str(reply)}
        is_reason = isinstance(reply, str) and reply not in (*_YES, *_NO)
        return {"type": "approve" if reply in _YES else "reject", "message": reply if is_reason else None}
    if "decisions" in reply:
        if not (isinstance(decisions := reply["decisions"], list) and len(decisions) == count):
            raise PlanactError(f"`decisions` must be a list with one decision for each action of this pause: {count}.")
        return decisions[0] if count == 1 else {**reply, "type": "approve"}
    given = dict(reply)
    if "type" not in given:
        given["type"] = "approve" if given.get("approve", "only" in given) in _YES else "reject"
    # A yes that comes with other arguments is no yes to the old ones.
    if given["type"] in ("approve", "edit") and given.get("args", pending.args) != pending.args:
        given.setdefault("edited_action", {"args": given["args"]})
    if given["type"] == "approve" and given.get("edited_action") is not None:
        given["type"] = "edit"
    return given
