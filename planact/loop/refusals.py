"""A step that code has refused, as the model is shown it."""

from planact.models.prompt.modes import written
from planact.state import Call

UNFOUNDED_CALL = "unfounded_call"


def as_action(call: Call) -> str:
    return f"Action: {written(call)}"[:300]
