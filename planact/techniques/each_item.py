"""Run "all" and "each" in code: a change to one item of a list goes on to the rest."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from planact import prompts
from planact.loop.evidence import may_change, said
from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import to_json
from planact.state import Call, ModelStep
from planact.text.terms import terms
from planact.text.wording import means_all

EACH = "each item"

Item = dict[str, Any]


class EachItem(Technique):
    presets = ("tiny", "small")

    def next_step(self, run: Run) -> ModelStep | None:
        steps = run.trajectory.steps
        if not (steps and steps[-1].records and means_all(run.brief.task)) or steps[-1].move.purpose == EACH:
            return None
        last = steps[-1].records[-1]
        if last.fate != "ran" or last.observation.outcome == "error" or not may_change(run.tools[last.call.name]):
            return None
        made = [record.call for record in run.trajectory.records if record.call.name == last.call.name]
        calls = [call for item, call in _likewise(run, last.call) if call not in made and _is_meant(run, item)]
        return ModelStep(purpose=EACH, calls=tuple(calls)) if calls else None


def _is_meant(run: Run, item: Item) -> bool | None:
    return run.confirm(prompts.IS_MEANT(run.language, task=run.brief.task, item=to_json(item)), with_reason=False)


def _likewise(run: Run, done: Call) -> Iterator[tuple[Item, Call]]:
    """The other items of the longest list that `done` took its id from, each with the same call."""
    places = [
        (items, item, field, argument)
        for record in run.trajectory.records
        for items in _lists(record.observation.text)
        for item in items
        for field, value in item.items()
        for argument, given in done.args.items()
        if str(value) == str(given) and len({str(other.get(field)) for other in items}) == len(items) > 1
    ]
    if not places:
        return
    items, first, field, argument = max(places, key=lambda place: len(place[0]))
    # A text or an amount that was made for the first item is not for the others.
    elsewhere = [
        record.observation.text for record in run.trajectory.records if items not in _lists(record.observation.text)
    ]
    shared = "\n".join([said(run), *elsewhere]).casefold()
    if not all(str(value).casefold() in shared for name, value in done.args.items() if name != argument):
        return
    asked = set(terms(run.brief.task))
    # Where the task names a value of the first item, such as "open", the others must share it.
    named = {name for name, value in first.items() if name != field and set() < set(terms(str(value))) <= asked}
    for item in items:
        if field in item and all(item.get(name) == first[name] for name in named):
            yield item, Call(name=done.name, args=done.args | {argument: item[field]})


def _lists(text: str) -> list[list[Item]]:
    with suppress(ValueError):
        value = json.loads(text)
        candidates = value.values() if isinstance(value, dict) else [value]
        return [each for each in candidates if isinstance(each, list) and all(isinstance(item, dict) for item in each)]
    return []
