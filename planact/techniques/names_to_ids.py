"""Where the model has looked up an id that it lacked, and only looks it up again, put the id into its refused call."""

from planact.loop.evidence import found, said
from planact.loop.hooks import Run, Technique
from planact.loop.items import Item, lists_in, named_texts
from planact.loop.refusals import refused_call
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.terms import terms
from planact.text.wording import makes_exceptions, scope_of_all


class NamesToIds(Technique):
    presets = ("tiny", "small")
    order = 4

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
            args |= _first_of_all(run, call, items)
        return step if args == call.args else ModelStep(calls=(call.model_copy(update={"args": args}),))


def _id_for(argument: str, given: object, items: list[Item]) -> object:
    """The id of the one item that has this name, or else the value as it was."""
    name = terms(given) if isinstance(given, str) else []
    named = [item for item in items if name and name in (terms(str(value)) for value in item.values())]
    return _value_for(argument, named[0], given) if len(named) == 1 else given


def _first_of_all(run: Run, call: Call, items: list[Item]) -> Item:
    """In a task on "all packed orders", the first packed one takes the place of a guessed id. `each_item` goes on."""
    task, known = run.brief.task, set(terms(f"{said(run)}\n{found(run)}"))
    guessed = [argument for argument, given in call.args.items() if not known.issuperset(terms(str(given)))]
    asked = set(terms(scope_of_all(task))) - set(terms(call.name.replace("_", " ")))
    fits = [len(named_texts(item, asked)) for item in items]
    if len(guessed) != 1 or len(set(fits)) < 2 or makes_exceptions(task):
        return {}
    return {guessed[0]: _value_for(guessed[0], items[fits.index(max(fits))], call.args[guessed[0]])}


def _value_for(argument: str, item: Item, default: object) -> object:
    """A `loan_id` is a loan's `loan_id`, or its `id`."""
    return item.get(argument, item.get(argument.rpartition("_")[2], default))
