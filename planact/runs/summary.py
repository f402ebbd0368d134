"""Deriving a `Result` from the blackboard."""

from planact.language import language_of
from planact.nodes.board import Board
from planact.nodes.ledger import elapsed
from planact.nodes.sources import shown
from planact.result import Result, Source, ToolCall, Usage
from planact.state import Blackboard


def summarize(thread: str, state: Blackboard) -> Result:
    turn, ending = state.turn, state.endings[-1]
    board = Board(state)
    moves, records = board.moves, board.calls
    return Result(
        thread=thread,
        status=ending.status,
        stop_reason=ending.stop_reason,
        answer=ending.answer,
        calls=[
            ToolCall(
                **record.call.stored(),
                output=shown(record, language_of(turn.task)),
                error=record.observation.outcome == "error",
            )
            for record in records
            if record.fate not in ("repeat", "reused")
        ],
        sources=[Source(**source.stored()) for source in ending.sources],
        plan=[step.public() for step in board.plan.values()],
        usage=Usage(
            model_calls=sum(move.model_calls for move in moves),
            input_tokens=sum(move.input_tokens for move in moves),
            output_tokens=sum(move.output_tokens for move in moves),
            seconds=round(elapsed([*moves, *records]), 3),
        ),
    )
