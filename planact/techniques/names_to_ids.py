"""Where the model has looked up an id that it lacked, and only looks it up again, put the id into its refused call."""

from collections.abc import Sequence

from planact.loop.evidence import found, said
from planact.loop.hooks import Run, Technique
from planact.loop.ids import id_fields
from planact.loop.items import Item, is_meant, lists_in, named_texts
from planact.loop.refusals import refused_call
from planact.models.request import Request
from planact.state import Call, CallRecord, ModelStep
from planact.text.terms import terms
from planact.text.wording import makes_exceptions, scope_of_all


class NamesToIds(Technique):
    presets = ("tiny", "small")
    order = 3

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """The call that it gives is checked like any other."""
        steps = run.trajectory.steps
        if len(steps) < 2 or not step.calls or list(step.calls) != [record.call for record in steps[-1].records]:
            return step
        if not (call := refused_call(run, steps[-2].move)):
            return step
        items = [item for record in steps[-1].records for each in lists_in(record.observation.text) for item in each]
        args = {argument: _id_for(argument, value, items) for argument, value in call.args.items()}
        if args == call.args:
            args |= _first_of_all(run, call, steps[-1].records)
        return step if args == call.args else ModelStep(calls=(call.model_copy(update={"args": args}),))


def _id_for(argument: str, given: object, items: list[Item]) -> object:
    """The id of the one item that has this name, or else the value as it was."""
    name = terms(given) if isinstance(given, str) else []
    named = [item for item in items if name and name in (terms(str(value)) for value in item.values())]
    keys = [key for key in (argument, argument.rpartition("_")[2]) if len(named) == 1 and key in named[0]]
    return named[0][keys[0]] if keys else given


def _first_of_all(run: Run, call: Call, records: Sequence[CallRecord]) -> Item:
    """In a task on "all packed orders", the first packed one takes the place of a guessed id. `each_item` goes on."""
    task, known = run.brief.task, set(terms(f"{said(run)}\n{found(run)}"))
    guessed = [argument for argument, given in call.args.items() if not known.issuperset(terms(str(given)))]
    if len(guessed) != 1 or makes_exceptions(task):
        return {}
    argument, asked = guessed[0], set(terms(scope_of_all(task))) - set(terms(call.name.replace("_", " ")))
    for record in records:
        for items in lists_in(record.observation.text):
            item = _first_with_all(items, asked)
            value = next((item[field] for field in id_fields(argument, record.call) if field in item), None)
            if value is not None and is_meant(run, item, with_reason=False):
                return {argument: value}
    return {}


def _first_with_all(items: list[Item], asked: set[str]) -> Item:
    """The first that has every value that is asked for, if some item has not."""
    named = [named_texts(item, asked) for item in items]
    every = set().union(*named)
    return items[named.index(every)] if every in named and any(each != every for each in named) else {}
