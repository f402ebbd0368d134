"""Where a change depends on a figure, the model only reads the figure off, and code compares it."""

import operator
import re
from decimal import Decimal

from planact import prompts
from planact.loop.conditions import Condition, condition_for
from planact.loop.effects import may_change
from planact.loop.evidence import found
from planact.loop.hooks import Run, Technique
from planact.loop.refusals import as_action
from planact.models.request import Request
from planact.state import ModelStep
from planact.text.wording import denies

FAULT = "ruled_out"
_TESTS = {
    operator.ge: re.compile(r"at least|or more|至少|以上"),
    operator.le: re.compile(r"at most|or (?:less|fewer)|至多|最多"),
    operator.gt: re.compile(r"\b(?:over|above|exceeds?|(?:more|greater|higher|longer) than)\b|超过|[大多高]于"),
    operator.lt: re.compile(r"\b(?:under|below|(?:less|fewer|lower|shorter) than)\b|[小少低]于"),
}
_NUMBER = re.compile(r"(?<![A-Za-z\d.-])\d+(?:,\d{3}\b)*(?:\.\d+)?")
_BOUND = re.compile(
    r"(?:\b(?:over|above|exceeds?|than|under|below|least|most)|[过于少多])\W{0,2}\d|\d\S* (?:\w+ )?or |以上"
)
_MORE_TO_IT = re.compile(
    r"\bor (?!more|less|fewer)|\band\b|[或且]"
    r"|\d ?(?:[km]\b|(?:thousand|million|minute|hour|week|month|year)|[万千%周年]|个月|小时)"
)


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
    tests, bounds = [test for test, words in _TESTS.items() if words.search(condition.text)], _numbers(condition.text)
    if len(tests) != 1 or len(bounds) != 1 or denies(condition.text) or not _is_plain(condition.text):
        return None
    # The bound is masked, so that the model cannot copy it.
    question = prompts.READ_OFF(run.language, condition=_NUMBER.sub("X", condition.text))
    figures = _numbers(run.ask_for(question, {"figure": {"type": "number"}}))[:1]
    known = (figure for figure in figures if figure in _numbers(found(run)))
    return next((figure for figure in known if tests[0](figure, bounds[0]) != condition.must_hold), None)


def _is_plain(condition: str) -> bool:
    """Not "below 10 or sold out", "order 17 is over budget" or "over 2 weeks", which a result may give in days."""
    return bool(_BOUND.search(condition)) and not _MORE_TO_IT.search(condition)


def _numbers(text: str) -> list[Decimal]:
    return [Decimal(number.replace(",", "")) for number in _NUMBER.findall(text)]
