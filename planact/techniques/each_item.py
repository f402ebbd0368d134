"""Run "all" and "each" in code: a change to one item of a list goes on to the rest."""

from collections.abc import Iterator

from planact.loop.effects import may_change, purpose_of
from planact.loop.evidence import said
from planact.loop.hooks import Run, Technique
from planact.loop.items import (
    Item,
    Pick,
    is_meant,
    lists_in,
    named_fields,
    named_texts,
    picked,
    records_in,
    sets_a_bound,
    spared,
)
from planact.loop.trajectory import EACH
from planact.state import Call, ModelStep
from planact.text.terms import terms
from planact.text.wording import exception_to_all, has_condition, makes_exceptions, means_all, scope_of_all

_SPARING = "except excluding apart aside other keep leave"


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
        for pick in picked(run, last.call):
            if others := [(item, call) for item, call in _likewise(run, last.call, pick) if call not in made]:
                is_plain = _says_no_more(run, last.call, pick)
                calls = [
                    call
                    for item, call in others
                    if is_plain or is_meant(run, item, with_reason=sets_a_bound(run, call))
                ]
                return ModelStep(purpose=EACH, calls=tuple(calls)) if calls else None
        return None


def _says_no_more(run: Run, done: Call, pick: Pick) -> bool:
    """Whether each word of the task is a value that the others share, the change itself, or what the list is of.

    Shown a record that has only a customer's code, the model denies that it is that customer's.
    """
    task, left_out = run.brief.task, spared(run.brief.task, pick)
    words = set(terms(task))
    if left_out:
        before, exception, _ = task.partition(exception_to_all(task))
        words = set(terms(f"{before} {exception}")) - set(terms(f"{left_out} {_SPARING}"))
        task = before
    named = named_texts(pick.item, set(terms(task))) - {pick.field}
    if not ((named or left_out) and scope_of_all(task)) or makes_exceptions(task) or has_condition(task):
        return False
    listings = [record.call for record in run.trajectory.records if pick.items in lists_in(record.observation.text)]
    given = [str(value) for call in (listings[0], done) for name, value in call.args.items() if name != pick.argument]
    known = [listings[0].name, *given, *(name for key in given for name in _names_of(run, key, pick))]
    known += [*(pick.item[name] for name in named), "please every each everything"]
    return words <= set(terms(" ".join(known))) | purpose_of(run.tools[done.name])


def _names_of(run: Run, key: str, pick: Pick) -> Iterator[str]:
    """What other results say beside this id."""
    for record in run.trajectory.records:
        for item in records_in(record.observation.text, "id"):
            if item not in pick.items and key in map(str, item.values()):
                yield from map(str, item.values())


def _likewise(run: Run, done: Call, pick: Pick) -> Iterator[tuple[Item, Call]]:
    """The other items of the list that `done` took its id from, each with the same call."""
    items, first, field, argument = pick
    # A text or an amount that was made for the first item is not for the others.
    elsewhere = [
        record.observation.text for record in run.trajectory.records if items not in lists_in(record.observation.text)
    ]
    shared = "\n".join([said(run), *elsewhere]).casefold()
    if not all(str(value).casefold() in shared for name, value in done.args.items() if name != argument):
        return
    # Where the task names a value of the first item, such as "open", the others must share it.
    named, left_out = named_fields(first, set(terms(run.brief.task))) - {field}, spared(run.brief.task, pick)
    for item in items:
        if field in item and item not in left_out and all(item.get(name) == first[name] for name in named):
            yield item, Call(name=done.name, args=done.args | {argument: item[field]})
