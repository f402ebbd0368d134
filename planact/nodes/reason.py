"""The model's turn: one decision."""

from typing import Any

from planact.deadline import OutOfTime
from planact.events import Notice, Thought
from planact.kit import Kit
from planact.models.boundary import Boundary
from planact.models.dialects import strip_thinking
from planact.models.reading import Answer, Calls
from planact.models.window import TooLong
from planact.nodes.checking import check, claims_in
from planact.nodes.citing import cite
from planact.nodes.ledger import Ledger
from planact.nodes.report import reporter
from planact.nodes.sources import Numbering, as_result
from planact.nodes.writing import best_answer
from planact.state import Call, Loop, Move, Outcome, Update

_QUOTED_CHARACTERS = 300


def reason(loop: Loop, kit: Kit) -> Update:
    ledger = Ledger(loop)
    if ledger.unanswered():
        return {}
    report = reporter(loop.brief.step)
    model = kit.boundary(loop.brief, report)

    def move(**fields: Any) -> Move:
        return model.move(n=len(loop.trail), **fields)

    def give_up(why: str) -> Update:
        report(Notice(text=f"Stopping ({why}) with the best answer so far."))
        return _hand_over(ledger, kit, move(purpose="forced answer", answer=best_answer(ledger, model, why)), why)

    if call := loop.brief.call:
        if not loop.trail:
            return {"trail": [move(calls=[call]).stored()]}
        return _hand_over(ledger, kit, move(answer=as_result(ledger.entries[0].records[0], model.language)), "answered")
    if not loop.trail and (call := _opening_search(model)):
        return {"trail": [move(purpose="opening search", calls=[call]).stored()]}
    if loop.trail and (checked := ledger.entries[-1].move.answer):
        return _hand_over(ledger, kit, move(answer=checked), "answered")
    if why := ledger.reason_to_stop():
        return give_up(why)
    model.line.allow(ledger.seconds_left())
    try:
        decision = model.decide(ledger.entries)
    except OutOfTime:
        return give_up("max_seconds")
    except TooLong:
        if not loop.brief.step:
            raise
        return give_up("context_window")

    reading = decision.reading
    if isinstance(reading, Answer | Calls) and reading.thought:
        report(Thought(text=reading.thought))
    if isinstance(reading, Answer) and not decision.reply.cut and (checks := _checks(reading, model, loop)):
        return {"trail": [move(answer=reading.text, **checks).stored()]}
    if isinstance(reading, Answer):
        why = "max_reply_tokens" if decision.reply.cut else "answered"
        return _hand_over(ledger, kit, move(thought=reading.thought, answer=reading.text), why)
    if isinstance(reading, Calls):
        calls = [Call(name=request.name, args=request.args) for request in reading.requests]
        return {"trail": [move(thought=reading.thought, calls=calls).stored()]}
    correction = model.correct(reading)
    report(Notice(text=correction))
    unusable = strip_thinking(decision.reply.text).strip()[:_QUOTED_CHARACTERS]
    return {"trail": [move(unusable=unusable, correction=correction).stored()]}


def _opening_search(model: Boundary) -> Call | None:
    """A small model answers from memory rather than search, and its own query is worse than the question."""
    tool = model.tools.get("search_documents")
    if model.line.provider.profile.small and tool and tool.built_in and not model.brief.inputs:
        return Call(name=tool.name, args={"query": model.brief.task[:_QUOTED_CHARACTERS]})
    return None


def _checks(reading: Answer, model: Boundary, loop: Loop) -> dict[str, Any]:
    tool = model.tools.get("calculator")
    if not (model.line.provider.profile.small and tool and tool.built_in):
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
