"""The model's turn: one decision."""

from typing import Any, NamedTuple

from planact.deadline import OutOfTime
from planact.events import Notice, Thought
from planact.kit import Kit
from planact.models.boundary import Boundary, Decision
from planact.models.dialects import strip_thinking
from planact.models.reading import Answer, Calls, Fault
from planact.models.window import TooLong
from planact.nodes import guidance
from planact.nodes.checking import check, claims_in
from planact.nodes.citing import cite
from planact.nodes.ledger import Ledger
from planact.nodes.report import reporter
from planact.nodes.sources import Numbering, as_result
from planact.nodes.writing import best_answer
from planact.state import OPENING, Call, Loop, Move, Outcome, Update

_QUOTED_CHARACTERS = 300


class Choice(NamedTuple):
    fields: dict[str, Any]
    """Those of the `Move`."""
    ends: str = ""
    """Why the loop ends with it, if it does."""


class _Stop(Exception):
    def __init__(self, why: str) -> None:
        self.why = why


def reason(loop: Loop, kit: Kit) -> Update:
    ledger = Ledger(loop)
    if ledger.unanswered():
        return {}
    model = kit.boundary(loop.brief, reporter(loop.brief.step)).after(loop.trail)
    try:
        fields, why = _by_code(ledger, model) or _by_model(ledger, model)
    except _Stop as stop:
        model.line.report(Notice(text=f"Stopping ({stop.why}) with the best answer so far."))
        fields, why = {"purpose": "forced answer", "answer": best_answer(ledger, model, stop.why)}, stop.why
    move = model.move(n=len(loop.trail), **fields)
    return _hand_over(ledger, kit, move, why) if why else {"trail": [move.stored()]}


def _by_code(ledger: Ledger, model: Boundary) -> Choice | None:
    """The decisions that need no model."""
    entries = ledger.entries
    if call := model.brief.call:
        if entries:
            return Choice({"answer": as_result(entries[0].records[0], model.language)}, "answered")
        return Choice({"calls": [call]})
    if not entries and (call := guidance.opening_search(model)):
        return Choice({"purpose": OPENING, "calls": [call]})
    if entries and (checked := entries[-1].move.answer):
        return Choice({"answer": checked}, "answered")
    return None


def _by_model(ledger: Ledger, model: Boundary) -> Choice:
    decision = _decide(ledger, model)
    reading = decision.reading
    if isinstance(reading, Fault):
        correction = model.correct(reading)
        model.line.report(Notice(text=correction))
        unusable = strip_thinking(decision.reply.text).strip()[:_QUOTED_CHARACTERS]
        return Choice({"unusable": unusable, "correction": correction, "fault": reading.kind})
    if reading.thought:
        model.line.report(Thought(text=reading.thought))
    if isinstance(reading, Calls):
        calls = [Call(name=request.name, args=request.args) for request in reading.requests]
        return Choice({"thought": reading.thought, "calls": calls})
    said = {"thought": reading.thought, "answer": reading.text}
    if decision.reply.cut:
        return Choice(said, "max_reply_tokens")
    checks = _checks(reading, model, ledger.loop)
    return Choice(said | checks) if checks else Choice(said, "answered")


def _decide(ledger: Ledger, model: Boundary) -> Decision:
    if why := ledger.reason_to_stop():
        raise _Stop(why)
    model.line.allow(ledger.seconds_left())
    try:
        return guidance.decide(model, ledger.entries)
    except OutOfTime:
        raise _Stop("max_seconds") from None
    except TooLong:
        # One step that cannot fit fails alone. For the whole task, that is the user's to mend.
        if model.brief.is_whole_task:
            raise
        raise _Stop("context_window") from None


def _checks(reading: Answer, model: Boundary, loop: Loop) -> dict[str, Any]:
    tool = model.tools.get("calculator")
    if not (model.small and tool and tool.built_in):
        return {}
    working = f"{reading.thought}\n{reading.text}".strip()
    claims = claims_in(working, [record.call for record in loop.records])
    return claims and {"thought": working, "calls": list(map(check, claims)), "claims": list(claims.values())}


def _hand_over(ledger: Ledger, kit: Kit, last: Move, why: str) -> Update:
    brief, entries = ledger.loop.brief, ledger.entries
    records = [record for entry in entries for record in entry.records]
    numbering = entries[-1].numbering if entries else Numbering(brief.sources)
    answer, sources = cite(last.answer, numbering, records, brief, kit.settings)
    status = "done" if why == "answered" else "partial"
    outcome = Outcome(turn=last.turn, step=last.step, status=status, stop_reason=why, answer=answer, sources=sources)
    return {
        "moves": [move.stored() for move in (*ledger.loop.trail, last)],
        "calls": [record.stored() for record in records],
        "outcomes": [outcome.stored()],
    }
