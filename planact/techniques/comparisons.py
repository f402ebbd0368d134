"""Where a change depends on a figure, the model only reads the figure off, and code compares it."""

from decimal import Decimal

from planact import prompts
from planact.loop.bounds import NUMBER, bound_in, numbers_in
from planact.loop.conditions import Condition, condition_for
from planact.loop.effects import may_change
from planact.loop.evidence import found
from planact.loop.hooks import Run, Technique
from planact.loop.refusals import as_action
from planact.models.request import Request
from planact.state import ModelStep

FAULT = "ruled_out"


class Comparisons(Technique):
    presets = ("tiny", "small")
    order = 41

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        for call in step.calls:
            tool = run.tools[call.name]
            condition = condition_for(run, tool) if may_change(tool) else None
            if condition and (figure := _figure_against(run, condition)) is not None:
                correction = prompts.FIGURE_RULES_OUT(run.language, figure=figure)
                return ModelStep(unusable=as_action(call), fault=FAULT, correction=correction)
        return step


def _figure_against(run: Run, condition: Condition) -> Decimal | None:
    """The figure of the results that is on the wrong side of the condition's one number, if there is such a one."""
    if not (bound := bound_in(condition.text)):
        return None
    # The bound is masked, so that the model cannot copy it.
    question = prompts.READ_OFF(run.language, condition=NUMBER.sub("X", condition.text))
    figures = numbers_in(run.ask_for(question, {"figure": {"type": "number"}}))[:1]
    known = (figure for figure in figures if figure in numbers_in(found(run)))
    return next((figure for figure in known if bound.admits(figure) != condition.must_hold), None)
