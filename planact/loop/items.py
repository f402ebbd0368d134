"""The records that a function has listed, and which of them a task means."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from planact import prompts
from planact.loop.bounds import is_within
from planact.loop.effects import is_key
from planact.loop.evidence import found
from planact.loop.hooks import Run
from planact.models.prompt.modes import to_json
from planact.state import Call
from planact.text.terms import terms
from planact.text.wording import clauses_in, compares, exception_to_all, has_condition, makes_exceptions, means_all

Item = dict[str, Any]
STATES = ("state", "status")


class Pick(NamedTuple):
    """A call's `argument` is the `field` of `item`, and no other of `items` has that value."""

    items: list[Item]
    item: Item
    field: str
    argument: str


def picked(run: Run, call: Call, *, fewest: int = 2) -> list[Pick]:
    """One for each item that the call took an id from, those of the longest lists first."""
    picks = (
        Pick(items, item, field, argument)
        for record in run.trajectory.records
        for items in lists_in(record.observation.text)
        for item in items
        for field, value in item.items()
        for argument, given in call.args.items()
        if str(value) == str(given) and len({str(other.get(field)) for other in items}) == len(items) >= fewest
    )
    kept: list[Pick] = []
    for pick in sorted(picks, key=lambda pick: -len(pick.items)):
        if all(pick.argument != other.argument and pick.item != other.item for other in kept):
            kept.append(pick)
    return kept


def lists_in(text: str) -> list[list[Item]]:
    with suppress(ValueError):
        value = json.loads(text)
        candidates = value.values() if isinstance(value, dict) else [value]
        return [each for each in candidates if isinstance(each, list) and all(isinstance(item, dict) for item in each)]
    return []


def records_in(text: str, argument: str) -> list[Item]:
    """A mapping may be one record, or pair names with ids, either way round. Those ids go under `argument`."""
    items = [item for each in lists_in(text) for item in each]
    with suppress(ValueError):
        if not items and isinstance(mapping := json.loads(text), dict):
            if not argument or any(map(is_key, mapping)):
                return [mapping]
            pairs = (pair for key, value in mapping.items() for pair in ((key, value), (value, key)))
            return [{argument: key, "": name} for key, name in pairs]
    return items


def is_meant(run: Run, item: Item, *, with_reason: bool) -> bool | None:
    """A small model compares numbers rightly only if it first says why, so code rules out what it can."""
    if means_all(run.brief.task) and not has_condition(run.brief.task) and is_within(run.brief.task, item) is False:
        return False
    text = prompts.IS_MEANT_AND_WHY if with_reason else prompts.IS_MEANT
    return run.confirm(text(run.language, task=run.brief.task, item=to_json(item)), with_reason=with_reason)


def sets_a_bound(run: Run, call: Call) -> bool:
    """As in "each order of 20 or more". A number that went into a call is an id or an amount, and no bound."""
    task, used = run.brief.task, str([call.args, *(record.call.args for record in run.trajectory.records)])
    numbers = set(re.findall(r"\d+", task)) - set(re.findall(r"\d+", used))
    # "By 2 weeks" goes in as 14 days.
    derived = set(re.findall(r"\d+", str(call.args))) - set(re.findall(r"\d+", f"{task} {found(run)}"))
    return means_all(task) and not has_condition(task) and (len(numbers) > len(derived) or compares(task))


def named_fields(item: Item, asked: set[str]) -> set[str]:
    """Those whose whole value is among these words."""
    return {name for name, value in item.items() if set() < set(terms(str(value))) <= asked}


def named_texts(item: Item, asked: set[str]) -> set[str]:
    """A number in a task is more often a bound or an amount than a field's value."""
    return {name for name in named_fields(item, asked) if isinstance(item[name], str)}


def of_the_kind(words: str, call: Call, pick: Pick) -> Item | None:
    """An item with a value that the words name and the picked one lacks, as "all the waiting orders" names a state."""
    asked = set(terms(words)) - set(terms(call.name.replace("_", " ")))
    return next((item for item in pick.items if named_texts(item, asked) > named_texts(pick.item, asked)), None)


def namesake(run: Run, call: Call, pick: Pick) -> Item | None:
    """The "Quince tree" that the task names in full, where it has only the "tree" of the picked "Plum tree"."""
    task = run.brief.task
    if compares(task) or has_condition(task) or means_all(task) or run.brief.history:
        return None
    asked, plain = (
        set(terms(task)),
        set(terms(" ".join(each for each in clauses_in(task) if not makes_exceptions(each)))),
    )
    done = [record.call.args.get(pick.argument) for record in run.trajectory.records if record.call.name == call.name]
    own = named_fields(pick.item, asked)
    for item in pick.items:
        for field in named_texts(item, plain) - own:
            is_alike = not set(terms(item[field])).isdisjoint(terms(str(pick.item.get(field))))
            if is_alike and _words_of(pick.item) & asked < _words_of(item) & asked and item.get(pick.field) not in done:
                return item
    return None


def spared(task: str, pick: Pick) -> list[Item]:
    """The items that the task's exception names, by a value or their id, and that no other fits better."""
    words = set(terms(exception_to_all(task)))
    fields = [named_texts(item, words) | named_fields(item, words) & {pick.field} for item in pick.items]
    named = [{str(item[name]) for name in names} for item, names in zip(pick.items, fields, strict=True)]
    fitting = [
        item for item, own in zip(pick.items, named, strict=True) if own and not any(own < each for each in named)
    ]
    return fitting if len(fitting) < len(pick.items) else []


def in_place_of_the_spared(task: str, pick: Pick) -> Item:
    """Of the other items, the first with most of the values that the rest of the task names."""
    asked, left_out = set(terms(task.replace(exception_to_all(task), " "))), spared(task, pick)
    return max((item for item in pick.items if item not in left_out), key=lambda item: len(named_texts(item, asked)))


def listed_for(run: Run, field: str) -> Item | None:
    """Of the listed items that have this field, the only one that the task names."""
    asked, records = set(terms(run.brief.task)), run.trajectory.records
    items = [item for record in records for each in lists_in(record.observation.text) for item in each if field in item]
    named = {to_json(item): item for item in items if named_texts(item, asked)}
    return next(iter(named.values())) if len(named) == 1 else None


def better_fit(run: Run, call: Call, pick: Pick) -> Item | None:
    """An item that has each word of the task that the picked one has, and more."""
    task = run.brief.task
    if means_all(task) or has_condition(task):
        return None
    given = [str(value) for name, value in call.args.items() if name != pick.argument]
    # "Close the oldest" does not ask for one that is closed.
    asked = set(terms(task)) - set(terms(" ".join([call.name.replace("_", " "), *given])))
    done = [record.call.args.get(pick.argument) for record in run.trajectory.records if record.call.name == call.name]

    def fit(item: Item) -> set[str]:
        return asked & _words_of(item)

    best = max((item for item in pick.items if item.get(pick.field) not in done), key=lambda i: len(fit(i)), default={})
    return best if fit(best) > fit(pick.item) else None


def _words_of(item: Item) -> set[str]:
    return set(terms(" ".join(map(str, item.values()))))
