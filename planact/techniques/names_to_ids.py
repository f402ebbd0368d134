"""Where the model has looked up the id for a name, and only looks it up again, put the id into its refused call."""

from planact.loop.hooks import Run, Technique
from planact.loop.items import Item, lists_in
from planact.models.parsing.dialects import read_reply
from planact.models.parsing.replies import Calls
from planact.models.request import Request
from planact.state import ModelStep
from planact.text.terms import terms


class NamesToIds(Technique):
    presets = ("tiny", "small")
    order = 4

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """The call that it gives is checked like any other."""
        steps = run.trajectory.steps
        if len(steps) < 2 or not step.calls or list(step.calls) != [record.call for record in steps[-1].records]:
            return step
        refused = read_reply(steps[-2].move.unusable, run.tools)
        if not isinstance(refused, Calls):
            return step
        call = refused.calls[0]
        items = [item for record in steps[-1].records for each in lists_in(record.observation.text) for item in each]
        args = {argument: _id_for(argument, value, items) for argument, value in call.args.items()}
        return step if args == call.args else ModelStep(calls=(call.model_copy(update={"args": args}),))


def _id_for(argument: str, given: object, items: list[Item]) -> object:
    """The id of the one item that has this name, or else the value as it was."""
    name = terms(given) if isinstance(given, str) else []
    named = [item for item in items if name and name in (terms(str(value)) for value in item.values())]
    keys = [key for key in (argument, argument.rpartition("_")[2]) if len(named) == 1 and key in named[0]]
    return named[0][keys[0]] if keys else given
