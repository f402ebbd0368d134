"""Deciding what waits for a person: calls, questions and plans."""

import json
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from pydantic_core import to_jsonable_python

from planact import prompts
from planact.changes.effects import how_to_declare
from planact.errors import PlanactError
from planact.integers import pack
from planact.loop.pauses import actions_of, read_decision
from planact.result import PendingCall
from planact.runs.snapshot import Snapshot
from planact.settings import Consent
from planact.text.language import Language

Approve = bool | Sequence[int] | Mapping[str, Any] | None
"""One decision for all that wait, a dict of decisions by id, or `{"decisions": [...]}` in the order that they wait.

A list approves the changes with those numbers, and declines the others.
"""

_ASKING = prompts.Text("Waiting for an answer to: {question}", "等待回答：{question}")


def decide(snapshot: Snapshot, approve: Approve, policy: Consent) -> dict[str, Any]:
    """Each decision goes to its own interrupt, with the preview that it was given for.

    Without `approve`, the policy decides what it can, which is never a question or a plan.
    """
    pending = {call.id: call for call in snapshot.pending}
    if approve is None:
        calls = {call.id for call in snapshot.pending if call.kind == "call"}
        standing = {"ask": (), "deny": calls, "allow": calls - snapshot.insisting}[policy]
        approve = dict.fromkeys(standing, policy == "allow")
    chosen = _by_id(approve, pending)
    if unknown := chosen.keys() - pending.keys():
        raise PlanactError(f"No pending call has the id {min(unknown)}. Pending: {', '.join(pending) or 'none'}.")
    return {id_: _resume_value(decision, pending[id_]) for id_, decision in chosen.items()}


def waiting_for(pending: Sequence[PendingCall], language: Language) -> str:
    lines = [_ASKING(language, question=call.args["question"]) for call in pending if call.kind == "question"]
    names = [call.name for call in pending if call.kind != "question"]
    if names or not lines:
        lines.append(prompts.WAITING(language, names=", ".join(names)))
    return "\n".join([*lines, *how_to_declare([name for call in pending for name in call.undeclared], language)])


def _by_id(approve: object, pending: Mapping[str, PendingCall]) -> Mapping[str, object]:
    approve = _as_decision(approve)
    if not isinstance(approve, Mapping):
        return dict.fromkeys(pending, approve)
    if "decisions" in approve:
        return _in_order(approve["decisions"], pending)
    if "type" not in approve:
        return {id_: _as_decision(decision) for id_, decision in approve.items()}
    if (approve["type"] not in ("approve", "reject") or "only" in approve) and len(pending) > 1:
        raise PlanactError(f"Several calls wait. Give this decision under the id of one: {', '.join(pending)}.")
    return dict.fromkeys(pending, approve)


def _as_decision(given: object) -> object:
    return {"type": "approve", "only": list(given)} if isinstance(given, list | tuple) else given


def _in_order(decisions: object, pending: Mapping[str, PendingCall]) -> Mapping[str, object]:
    """There is one for each pending item, or one for each of their changes."""
    counts = {id_: len(actions_of(call)) for id_, call in pending.items()}
    if not (isinstance(decisions, list | tuple) and len(decisions) in (len(pending), sum(counts.values()))):
        raise PlanactError(
            f"`decisions` must be a list with one decision for each pending call: {sum(counts.values())}."
        )
    if len(decisions) == len(pending):
        return dict(zip(pending, decisions, strict=True))
    left = iter(decisions)
    return {id_: {"decisions": list(islice(left, count))} for id_, count in counts.items()}


def _resume_value(given: object, call: PendingCall) -> object:
    if isinstance(given, bool):
        return {"approve": given, "preview": call.preview}
    if not (isinstance(given, Mapping) and given.keys() & {"type", "decisions"}):
        raise PlanactError(
            "`approve` takes True, False, the numbers of changes, or a decision such as "
            '{"type": "reject", "message": "why"}, or a dict of those by the id of a pending call.'
        )
    # A checkpoint takes neither a user's objects nor the stray bytes that a terminal can send.
    text = json.dumps(given, ensure_ascii=False, default=lambda value: to_jsonable_python(value, fallback=str))
    decision = read_decision(json.loads(text.encode(errors="replace")), call)
    return pack(decision.model_dump(exclude_defaults=True) | {"preview": call.preview})
