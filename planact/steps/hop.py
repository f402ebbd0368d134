"""Hop: a question may describe someone whom it does not name. The name is found first, and put in its place."""

import re

from planact.loop.hooks import Run
from planact.models.form import fields, or_null, text
from planact.state import ModelStep
from planact.steps.asking import ask, steps_taken
from planact.steps.focus import focused
from planact.steps.found import found, sources_of
from planact.steps.orient import searching, searching_for_task
from planact.steps.select.matching import holds

_BLANK = re.compile(r"(?<![A-Za-z\d])X(?![A-Za-z\d])")


def hop(run: Run) -> ModelStep:
    """It splits the question and searches for the first part. Then it comes back to read the name."""
    if not (earlier := steps_taken(run, "hop")):
        return _split(run)
    first, rest = earlier[-1].thought, earlier[-1].note
    passages = focused(run, first, found(run))
    parts = [f"Question: {first}", passages, f"Question: {first}"]
    reply = ask(run, __file__, parts, fields(facts=text(300), name=or_null(text(80))), "name") if passages else {}
    if not (name := reply.get("name")) or not holds(passages, name):
        return searching_for_task(run)
    filled = _BLANK.sub(lambda _: name, rest) if _BLANK.search(rest) else f"{rest} {name}"
    step = searching(run, "read", filled)
    return step.model_copy(update={"thought": filled, "note": f"{first} {name}. {sources_of(reply['facts'], run)}"})


def _split(run: Run) -> ModelStep:
    forms = [fields(first={"type": "null"}), fields(first=text(200), then=text(200))]
    reply = ask(run, __file__, [f"Question: {run.brief.task}"], {"anyOf": forms}, "split")
    if not reply["first"]:
        return searching_for_task(run)
    return searching(run, "hop", reply["first"]).model_copy(update={"thought": reply["first"], "note": reply["then"]})
