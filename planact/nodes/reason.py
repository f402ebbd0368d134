"""The model's turn: one decision."""

import time
from dataclasses import asdict
from typing import Any

from planact.deadline import OutOfTime
from planact.events import Notice, Thought
from planact.kit import Kit
from planact.models.boundary import Boundary
from planact.models.dialects import strip_thinking
from planact.models.reading import Answer, Calls
from planact.nodes.citing import cite
from planact.nodes.forced import best_answer
from planact.nodes.ledger import Ledger
from planact.nodes.report import reporter
from planact.nodes.sources import Numbering
from planact.state import Call, Loop, Move, Outcome, Update

_QUOTED_CHARACTERS = 300


def reason(loop: Loop, kit: Kit) -> Update:
    ledger = Ledger(loop)
    if ledger.unanswered():
        return {}
    report = reporter(loop.brief.step)
    model = kit.boundary(loop.brief, report)
    started = time.time()

    def move(**fields: Any) -> Move:
        where = {"turn": loop.brief.turn.n, "step": loop.brief.step, "n": len(loop.trail)}
        return Move(started=started, seconds=time.time() - started, **where, **asdict(model.line.meter), **fields)

    def give_up(why: str) -> Update:
        report(Notice(text=f"Stopping ({why}) and asking for the best answer so far."))
        return _hand_over(ledger, kit, move(purpose="forced answer", answer=best_answer(ledger, model)), why)

    if why := ledger.reason_to_stop():
        return give_up(why)
    _keep_to_time(model, ledger)
    try:
        decision = model.decide(ledger.entries)
    except OutOfTime:
        return give_up("max_seconds")

    reading = decision.reading
    if isinstance(reading, Answer | Calls) and reading.thought:
        report(Thought(text=reading.thought))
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


def _keep_to_time(model: Boundary, ledger: Ledger) -> None:
    if (left := ledger.seconds_left()) is not None:
        model.line.ends = time.monotonic() + left


def _hand_over(ledger: Ledger, kit: Kit, last: Move, why: str) -> Update:
    brief, entries = ledger.loop.brief, ledger.entries
    records = [record for entry in entries for record in entry.records]
    numbering = entries[-1].numbering if entries else Numbering()
    answer, sources = cite(last.answer, numbering, records, brief, kit.settings)
    status = "done" if why == "answered" else "partial"
    outcome = Outcome(turn=last.turn, step=last.step, status=status, stop_reason=why, answer=answer, sources=sources)
    return {
        "moves": [move.stored() for move in (*ledger.loop.trail, last)],
        "calls": [record.stored() for record in records],
        "outcomes": [outcome.stored()],
    }
