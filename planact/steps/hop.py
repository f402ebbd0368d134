"""Hop: a question may describe someone whom it does not name. The name is found first, and put in its place."""

import re

from planact.loop.hooks import Run
from planact.models.form import fields, or_null, text
from planact.state import ModelStep
from planact.steps.asking import MARKER, ask, named_by_hop, steps_taken
from planact.steps.found import searches, shown, sources_of
from planact.steps.orient import searching, searching_for_task
from planact.steps.select.matching import holds, less, words
from planact.steps.sifting import sifted

_BLANK = re.compile(r"(?<![A-Za-z\d])X(?![A-Za-z\d])")
_PARTICLE, _LONGEST_KEY = 2, 5
_SURE, _LIKELY = 0.8, 0.66


def hop(run: Run) -> ModelStep:
    """It splits the question and searches for the first part. Then it comes back to read the name."""
    if not (earlier := steps_taken(run, "hop")):
        return _split(run)
    first, rest = earlier[-1].thought, earlier[-1].note
    best, is_promising = sifted(run, first, searches(run))
    # A split without a blank may be about the small talk, and the model then names anybody.
    passages = shown(run, best) if is_promising or _BLANK.search(rest) else ""
    parts = [f"Question: {first}", passages, f"Question: {first}"]
    schema = fields(facts=text(300), name=or_null(text(80)))
    reply = ask(run, __file__, parts, schema, "name") if passages else {}
    if (
        not (name := reply.get("name"))
        or not holds(passages, name)
        or name.count(",") > 1
        or not (any(map(str.isalpha, name)) or len(name) <= _LONGEST_KEY)
    ):
        return searching_for_task(run)
    filled = _BLANK.sub(lambda _: name, rest) if _BLANK.search(rest) else f"{rest} {name}"
    # The model may slip into an example's language. What is left of the task's own words then finds more.
    own = [] if _shares_words(run.brief.task, rest) else [f"{less(run.brief.task, first.split())} {name}"]
    step = searching(run, "read", filled, *own)
    return step.model_copy(update={"thought": filled, "note": f"{first} {name}. {sources_of(reply['facts'], run)}"})


def name_found(run: Run) -> str:
    if not named_by_hop(run):
        return ""
    *_, split, named = steps_taken(run, "hop")
    return MARKER.sub("", named.note).removeprefix(split.thought).strip(" .")


def _split(run: Run) -> ModelStep:
    # The user's own X, as in "X-ray", could not be told from the blank.
    if _BLANK.search(run.brief.task):
        return searching_for_task(run)
    # With no other place to restate the question, the model does so in `first`.
    asked = [f"Question: {run.brief.task}"]
    reply = ask(run, __file__, asked, fields(first=or_null(text(200)), find=text(200)), "split")
    # Its doubt shows one token early, where it has to open a text or not.
    certainty = min(reply.weakest('"first":'), reply.weakest("null"))
    if not reply["first"] and certainty < (_SURE if _BLANK.search(reply["find"]) else _LIKELY):
        reply = ask(run, __file__, asked, fields(first=text(200), find=text(200)), "split")
    if not reply["first"]:
        return searching_for_task(run)
    update = {"thought": reply["first"], "note": reply["find"]}
    return searching(run, "hop", reply["first"]).model_copy(update=update)


def _shares_words(task: str, written: str) -> bool:
    return any(holds(task, word) for word in words(written) if len(word.encode()) > _PARTICLE)
