"""Which record a task means, where it has no word of the one that the model picked."""

import json
import re
from contextlib import suppress

from planact import prompts
from planact.loop.effects import purpose_of
from planact.loop.evidence import found, said
from planact.loop.hooks import Run
from planact.loop.items import STATES, Item, Pick, is_meant, picked
from planact.models.prompt.modes import to_json
from planact.state import Call
from planact.text.terms import terms
from planact.text.wording import compares, gives_up, has_condition, means_all

_MOST_CHOICES = 12
_LONGEST_LABEL = 80
_BY_FIGURE = re.compile(
    r"(?<![\w-])\d|\b(?:\w{3,}est|first|last|next|over|under|\w+day|tomorrow|week|month)\b|[第今明昨周月]|超过",
    re.IGNORECASE,
)
"""Names do not show which record is the largest, is over 40 kilos, or is tomorrow's."""
_NONE = "none of these"


def described_item(run: Run, call: Call, pick: Pick) -> Item | None:
    """None if the task speaks of a thing that the list does not have."""
    task, labels = run.brief.task, _labels(pick) if len(pick.items) > 1 else _strange_label(run, call, pick)
    is_by_figure = compares(task) or _BY_FIGURE.search(task)
    if not labels or means_all(task) or is_by_figure or run.brief.history or _is_singled_out(run, call, pick):
        return pick.item
    place = _chosen(run, labels) if len(labels) > 1 else None
    place = pick.items.index(pick.item) if place is None else place
    return None if _is_another_thing(run, labels[place], pick.items[place]) else pick.items[place]


def is_a_stand_in(run: Run, call: Call, thought: str) -> bool:
    """As in "The lasagne is not found. I cancel the wraps", where the task says nothing of what to do in that case."""
    task = run.brief.task
    if not gives_up(thought) or has_condition(task) or means_all(task) or run.brief.history:
        return False
    picks = picked(run, call, fewest=1)[:1]
    return any(_strange_label(run, call, pick) for pick in picks)


def _chosen(run: Run, labels: list[str]) -> int | None:
    """For "the cooks' uniforms" a small model takes the first of a list. Given only names, it finds the jackets."""
    choice = {"reason": {"type": "string"}, "choice": {"type": "string", "enum": [*labels, _NONE]}}
    question = prompts.WHICH_ONE(run.language, task=run.brief.task, choices=", ".join(map(to_json, labels)))
    with suppress(ValueError, KeyError, TypeError):
        return labels.index(json.loads(run.ask_for(question, choice))["choice"])
    return None


def _is_another_thing(run: Run, label: str, item: Item) -> bool:
    """Asked to cancel an order that is not there, it takes any. It must deny twice, since it is quick to deny once."""
    verdict = {"task_names": {"type": "string"}, "verdict": {"type": "string", "enum": ["can be", "different"]}}
    reply = run.ask_for(prompts.SAME_THING(run.language, task=run.brief.task, label=label), verdict)
    return '"different"' in reply and is_meant(run, item, with_reason=True) is False


def _labels(pick: Pick) -> list[str]:
    """Each item's words that vary in the list, if those tell them apart. Codes and dates describe nothing."""
    fields = ([item.get(name) for item in pick.items] for name in pick.item if name != pick.field)
    worded = [list(map(str, values)) for values in fields if all(map(_is_worded, values)) and len(set(values)) > 1]
    labels = [", ".join(values) for values in zip(*worded, strict=True)]
    return labels if len(set(labels)) == len(pick.items) <= _MOST_CHOICES else []


def _strange_label(run: Run, call: Call, pick: Pick) -> list[str]:
    """What the picked item is, if the task has no word of that, and has one that nothing explains."""
    calls = [call, *(record.call for record in run.trajectory.records)]
    given, asked = set(terms(str([each.args for each in calls]))), set(terms(run.brief.task))
    values = (value for name, value in pick.item.items() if name not in (pick.field, *STATES) and _is_worded(value))
    label = ", ".join(value for value in values if given.isdisjoint(terms(value)))
    explained = given.union(terms(found(run)), *map(purpose_of, run.tools.values()))
    return (
        [label] if label and asked.isdisjoint(terms(f"{label} {pick.item[pick.field]}")) and asked - explained else []
    )


def _is_worded(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST_LABEL and not re.search(r"\d", value)


def _is_singled_out(run: Run, call: Call, pick: Pick) -> bool:
    """By a word of the user's that some other item lacks, or by a refusal that has pointed to it."""
    asked = set(terms(said(run)))
    fits = [asked & set(terms(" ".join(map(str, item.values())))) for item in (pick.item, *pick.items)]
    was_shown = any(to_json(pick.item)[:300] in move.correction for move in run.trajectory.loop.trail)
    has_begun = any(r.call.name == call.name and r.observation.outcome != "error" for r in run.trajectory.records)
    return was_shown or has_begun or any(fits[0] - other for other in fits)
