"""Deriving a `Result` from the blackboard."""

from planact.changes.account import LINES_UNDER_ANSWER, account, changes_in, unrecorded
from planact.citations.claims import claims_in, unsourced
from planact.citations.numbering import shown
from planact.loop.trajectory import elapsed
from planact.output.schema import OutputSchema
from planact.planning.turn_view import TurnView
from planact.result import Result, Source, ToolCall, Usage
from planact.runs.decisions import waiting_for
from planact.runs.snapshot import Snapshot
from planact.state import all_moves, with_inner
from planact.text.language import language_of


def summarize(snapshot: Snapshot, form: OutputSchema | None = None) -> Result:
    """The latest turn, which has either ended or is waiting."""
    view, language = TurnView(snapshot.state), language_of(snapshot.state.turn.task)
    ending = snapshot.state.endings[-1] if snapshot.finished else None
    moves, output = all_moves(view.moves, view.calls), ending and ending.output
    changes = changes_in(view.calls, language)
    if not (ending or snapshot.pending):
        changes += unrecorded([entry for entry in snapshot.noted if entry.turn == view.state.turn.id], view.calls)
    so_far = [account(changes, language, LINES_UNDER_ANSWER)] if changes else []
    return Result(
        thread=snapshot.thread,
        status=ending.status if ending else "waiting",
        stop_reason=ending.stop_reason if ending else "approval",
        answer=ending.answer if ending else "\n\n".join([waiting_for(snapshot.pending, language), *so_far]),
        output=form.load(output) if form and ending and ending.status == "done" else output,
        calls=[
            ToolCall(**dict(record.call), output=shown(record, language), error=record.observation.outcome == "error")
            for record in with_inner(view.calls)
            if record.fate not in ("repeat", "reused")
        ],
        sources=[Source(**source.stored()) for source in (ending.sources if ending else ())],
        claims=claims_in(ending.answer, ending.sources, unsourced(view.calls)) if ending else [],
        plan=[step.public() for step in view.plan.values()],
        pending=snapshot.pending,
        changes=changes,
        account=account(changes, language),
        usage=Usage(
            model_calls=sum(move.model_calls for move in moves),
            input_tokens=sum(move.input_tokens for move in moves),
            output_tokens=sum(move.output_tokens for move in moves),
            seconds=round(elapsed([*view.moves, *view.calls]), 3),
        ),
    )
