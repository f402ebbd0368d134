"""Pausing a run for a person: what the interrupt holds, and the forms that their decision may take.

Both follow LangChain's human-in-the-loop format, beside the fields of `PendingCall` and a plain yes or no.
"""

from collections.abc import Mapping
from typing import Any, Literal, Self

from langgraph.runtime import get_runtime
from langgraph.types import interrupt
from pydantic import BaseModel, ValidationError, model_validator

from planact.errors import PlanactError
from planact.integers import pack, unpack
from planact.result import PendingCall
from planact.tools.schema import Schema

_ALLOWED = {
    "call": ["approve", "edit", "reject", "respond"],
    "question": ["respond", "approve", "reject"],
    "plan": ["approve", "edit", "reject", "respond"],
}
_YES, _NO = (True, "approve", "yes"), ("reject", "decline", "no")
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

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.type == "edit") != (self.edited_action is not None):
            raise ValueError("edited_action goes with the type edit, which needs it")
        if self.type == "respond" and not self.text:
            raise ValueError("respond needs a message")
        return self

    @property
    def text(self) -> str:
        return (self.message or "").strip()


def can_pause() -> bool:
    where = get_runtime().execution_info
    return where is not None and where.thread_id is not None


def pause(pending: PendingCall, args_schema: Schema, insists: bool = False) -> Decision:
    """On resume the node runs again from its top, so nothing before this may have an effect.

    A decision that cannot be read is asked for again. `insists` keeps the `allow` setting from deciding.
    """
    while True:
        value = pending.model_dump(mode="json", exclude={"id"}) | {
            "action_requests": [{"name": pending.name, "args": pending.args, "description": pending.preview}],
            "review_configs": [
                {"action_name": pending.name, "allowed_decisions": _ALLOWED[pending.kind], "args_schema": args_schema}
            ],
        }
        reply = interrupt(pack(value) | ({"insists": True} if insists or pending.error else {}))
        try:
            return read_decision(unpack(reply), pending)
        except PlanactError as error:
            pending = pending.model_copy(update={"error": str(error)})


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
    if decision.edited_action and decision.edited_action.name not in (None, pending.name):
        raise PlanactError(f"An edit changes the arguments of {pending.name}. For another tool, refuse and say why.")
    return decision


def _spelled_out(reply: object, pending: PendingCall) -> object:
    """Any of the accepted forms as one of LangChain's decisions."""
    if not isinstance(reply, Mapping):
        if pending.kind == "question" and not isinstance(reply, bool) and str(reply).strip():
            return {"type": "respond", "message": str(reply)}
        is_reason = isinstance(reply, str) and reply not in (*_YES, *_NO)
        return {"type": "approve" if reply in _YES else "reject", "message": reply if is_reason else None}
    if "decisions" in reply:
        if not (isinstance(decisions := reply["decisions"], list) and len(decisions) == 1):
            raise PlanactError("This pause holds one action, so `decisions` must be a list of one decision.")
        return decisions[0]
    given = dict(reply)
    if "type" not in given:
        given["type"] = "approve" if given.get("approve") in _YES else "reject"
    # A yes that comes with other arguments is no yes to the old ones.
    if given["type"] in ("approve", "edit") and given.get("args", pending.args) != pending.args:
        given.setdefault("edited_action", {"args": given["args"]})
    if given["type"] == "approve" and given.get("edited_action") is not None:
        given["type"] = "edit"
    return given
