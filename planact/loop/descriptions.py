"""Which record a task means, where it has no word of the one that the model picked."""

import json
import re
from contextlib import suppress

from planact import prompts
from planact.loop.evidence import said
from planact.loop.hooks import Run
from planact.loop.items import Item, Pick
from planact.models.prompt.modes import to_json
from planact.state import Call
from planact.text.terms import terms
from planact.text.wording import compares, means_all

_MOST_CHOICES = 12
_LONGEST_LABEL = 80
_BY_FIGURE = re.compile(
    r"(?<![\w-])\d|\b(?:\w{3,}est|first|last|next|over|under|\w+day|tomorrow|week|month)\b|[第今明昨周月]|超过",
    re.IGNORECASE,
)
"""Names do not show which record is the largest, is over 40 kilos, or is tomorrow's."""
_NONE = "none of these"


def described_item(run: Run, call: Call, pick: Pick) -> Item | None:
    """For "the cooks' uniforms" a small model takes the first of a list. Given only names, it finds the jackets."""
    task, labels = run.brief.task, _labels(pick)
    is_by_figure = compares(task) or _BY_FIGURE.search(task)
    if not labels or means_all(task) or is_by_figure or run.brief.history or _is_singled_out(run, call, pick):
        return None
    choice = {"reason": {"type": "string"}, "choice": {"type": "string", "enum": [*labels, _NONE]}}
    reply = run.ask_for(prompts.WHICH_ONE(run.language, task=task, choices=", ".join(map(to_json, labels))), choice)
    with suppress(ValueError, KeyError, TypeError):
        return pick.items[labels.index(json.loads(reply)["choice"])]
    return None


def _labels(pick: Pick) -> list[str]:
    """Each item's words that vary in the list, if those tell them apart. Codes and dates describe nothing."""
    fields = ([item.get(name) for item in pick.items] for name in pick.item if name != pick.field)
    worded = [list(map(str, values)) for values in fields if all(map(_is_worded, values)) and len(set(values)) > 1]
    labels = [", ".join(values) for values in zip(*worded, strict=True)]
    return labels if len(set(labels)) == len(pick.items) <= _MOST_CHOICES else []


def _is_worded(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST_LABEL and not re.search(r"\d", value)


def _is_singled_out(run: Run, call: Call, pick: Pick) -> bool:
    """By a word of the user's that some other item lacks, or by a refusal that has pointed to it."""
    asked = set(terms(said(run)))
    fits = [asked & set(terms(" ".join(map(str, item.values())))) for item in (pick.item, *pick.items)]
    was_shown = any(to_json(pick.item)[:300] in move.correction for move in run.trajectory.loop.trail)
    has_begun = any(r.call.name == call.name and r.observation.outcome != "error" for r in run.trajectory.records)
    return was_shown or has_begun or any(fits[0] - other for other in fits)
