"""Write: the model names a file and the facts that it needs. Once code has searched for them, it gives the text."""

from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, text
from planact.state import Call, ModelStep
from planact.steps.asking import ask, instructions, message, passages, steps_taken
from planact.steps.orient import searching

_MOST_SEARCHES = 4


def write(run: Run) -> ModelStep:
    if not (earlier := steps_taken(run, "write")):
        needs = {"type": "array", "items": text(100), "maxItems": _MOST_SEARCHES}
        reply = ask(run, __file__, [message(run)], fields(file=text(120), search=needs), "needs")
        # Changing a file takes reading it first, which a free call can do.
        if not reply["file"] or (run.settings.workspace / reply["file"]).exists():
            return ModelStep(then=FREE)
        return searching(run, "write", *reply["search"]).model_copy(update={"note": reply["file"]})
    lines = {"type": "array", "items": {"type": "string"}, "minItems": 1}
    reply = ask(run, __file__, [instructions(run), passages(run, most=2), message(run)], fields(lines=lines), "text")
    content = "\n".join(reply["lines"])
    call = Call(name="write_file", args={"path": earlier[0].note, "content": f"{content}\n"})
    return ModelStep(calls=(call,), note=content, then="report")
