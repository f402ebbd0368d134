"""Write: the model names a file and the facts that it needs. Once code has searched for them, it gives the text."""

import os
import re
from difflib import get_close_matches

from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, text
from planact.state import Call, ModelStep
from planact.steps.asking import ask, instructions, message, steps_taken, today
from planact.steps.expressions import evaluate
from planact.steps.found import searches, shown, sought_by
from planact.steps.orient import searching
from planact.steps.parts import split, write_in_parts
from planact.steps.rows import rows_for
from planact.steps.sifting import sifted
from planact.text.evidence import Evidence
from planact.text.filenames import TABLES, TEXTS, file_names

_MOST_SEARCHES = 4
_ALIKE = 0.85
_SUM = re.compile(r"\{([\d.()]+(?: ?[-+*/] ?[\d.()]+)+)\}")


def write(run: Run) -> ModelStep:
    if not (earlier := steps_taken(run, "write")):
        needs = {"type": "array", "items": text(100), "minItems": 1, "maxItems": _MOST_SEARCHES}
        schema = fields(file=text(120), search=needs, sum={"type": "boolean"})
        reply = ask(run, __file__, [message(run)], schema, "needs")
        # A free call can read a file before it changes it, and can save a query's rows as a table.
        path = run.settings.workspace / (name := _as_typed(reply["file"], run.brief.task))
        if os.path.exists(path) or path.suffix.lower() in (".csv", ".xlsx"):  # noqa: PTH110
            return ModelStep(then=FREE)
        step = split(run) if reply["sum"] else searching(run, "write", *reply["search"])
        return step.model_copy(update={"note": name})
    if earlier[0].thought:
        return write_in_parts(run, earlier[0].note, earlier[0].thought)
    lines = {"type": "array", "items": {"type": "string"}, "minItems": 1}
    parts = [instructions(run), *_passages(run), message(run)]
    written = "\n".join(ask(run, __file__, parts, fields(lines=lines), "text")["lines"])
    content = _SUM.sub(lambda each: _worked_out(each, run), written)
    is_invented = Evidence("\n".join([*parts, str(today(run))])).lacks(_SUM.sub("", written)) or _SUM.search(content)
    call = Call(name="write_file", args={"path": earlier[0].note, "content": f"{content}\n"})
    return ModelStep(calls=(call,), note=content, then="report", stop_reason="unverified" if is_invented else "")


def _as_typed(name: str, task: str) -> str:
    """The model may add an accent or a letter to a name that the task has."""
    typed = [] if name in task else file_names(task, f"{TEXTS}|{TABLES}")
    return next(iter(get_close_matches(name, typed, cutoff=_ALIKE)), name)


def _passages(run: Run) -> list[str]:
    """Each once, though several searches may find the same list, and then the rows of it that each search is for."""
    found = {sought_by(search): sifted(run, sought_by(search), [search]).passages for search in searches(run)}
    once = {source.quote: (n, source) for best in found.values() for n, source in best}
    rows = (line for sought, best in found.items() for line in rows_for(sought, best).splitlines())
    return [shown(run, once.values()), "\n".join(dict.fromkeys(rows))]


def _worked_out(written: re.Match[str], run: Run) -> str:
    try:
        value = float(evaluate(written[1], run))
    except (ToolError, ValueError):
        return written[0]
    return f"{value:.2f}".removesuffix(".00")
