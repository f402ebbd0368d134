"""Write: the model names a file and the facts that it needs. Once code has searched for them, it gives the text."""

import os

from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, text
from planact.state import Call, ModelStep
from planact.steps.asking import ask, instructions, message, steps_taken
from planact.steps.found import found, shown
from planact.steps.orient import searching

_MOST_SEARCHES = 4


def write(run: Run) -> ModelStep:
    if not (earlier := steps_taken(run, "write")):
        needs = {"type": "array", "items": text(100), "minItems": 1, "maxItems": _MOST_SEARCHES}
        reply = ask(run, __file__, [message(run)], fields(file=text(120), search=needs), "needs")
        # A free call can read a file before it changes it, and can save a query's rows as a table.
        path = run.settings.workspace / reply["file"]
        if os.path.exists(path) or path.suffix.lower() in (".csv", ".xlsx"):  # noqa: PTH110
            return ModelStep(then=FREE)
        return searching(run, "write", *reply["search"]).model_copy(update={"note": reply["file"]})
    lines = {"type": "array", "items": {"type": "string"}, "minItems": 1}
    reply = ask(
        run, __file__, [instructions(run), shown(run, found(run, 2)), message(run)], fields(lines=lines), "text"
    )
    content = "\n".join(reply["lines"])
    call = Call(name="write_file", args={"path": earlier[0].note, "content": f"{content}\n"})
    return ModelStep(calls=(call,), note=content, then="report")
