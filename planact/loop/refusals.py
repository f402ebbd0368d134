"""A step that code has refused, as the model is shown it."""

from planact.loop.hooks import Run
from planact.models.parsing.dialects import read_reply
from planact.models.parsing.replies import Calls
from planact.models.prompt.modes import written
from planact.state import Call, ModelStep

UNFOUNDED_CALL, UNFOUNDED_ANSWER = "unfounded_call", "unfounded_answer"


def as_action(call: Call) -> str:
    return f"Action: {written(call)}"[:300]


def refused_call(run: Run, move: ModelStep) -> Call | None:
    parsed = read_reply(move.unusable, run.tools)
    return parsed.calls[0] if isinstance(parsed, Calls) else None
