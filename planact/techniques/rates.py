"""Check that a rate is multiplied by the task's amount of its unit, and that a fixed fee is not."""

import re
from collections.abc import Iterator

from planact import prompts
from planact.loop.evidence import FIGURE, figures_in, value_of
from planact.loop.hooks import Run, Technique
from planact.loop.refusals import as_action
from planact.models.request import Request
from planact.state import ModelStep
from planact.text.quantities import Quantity, quantities_in, rates_in, speaks_of
from planact.text.wording import sentences_in

FAULT = "misused_rate"
_PRODUCT = re.compile(r"[\d,.]*\W{0,2}[*/×÷x]\W{0,2}[\d,.]*")
_SUM = rf"\(((?:{FIGURE.pattern})(?:\+{FIGURE.pattern})+)\)"
_SUM_TIMES = re.compile(rf"{_SUM}[*×]({FIGURE.pattern})|({FIGURE.pattern})[*×]{_SUM}")


class Rates(Technique):
    presets = ("tiny", "small")
    order = 52

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """The model is told only once, since the amount may be about something else."""
        calculator = run.tool("calculate")
        if not calculator or request.tail or any(move.fault == FAULT for move in run.trajectory.loop.trail):
            return step
        sums = [call for call in step.calls if call.name == calculator.name]
        if not (sums and (amounts := [each for each in quantities_in(run.brief.task) if each.figure != 1])):
            return step
        calls = [*(record.call for record in run.trajectory.records), *sums]
        used = figures_in(" ".join(str(call.args) for call in calls if call.name == calculator.name))
        passages = "\n".join(source.quote for source in run.trajectory.numbering.quoted)
        for call in sums:
            expression = re.sub(r"[\s£$€¥]", "", "".join(map(str, call.args.values())))
            for amount in amounts:
                check = _fee_multiplied if amount.figure in used else _rate_left_bare
                for correction in check(run, expression, amount, passages):
                    return ModelStep(unusable=as_action(call), fault=FAULT, correction=correction)
        return step


def _rate_left_bare(run: Run, expression: str, amount: Quantity, passages: str) -> Iterator[str]:
    """For six weeks, a small model adds in one week's price. A sum of several rates may be a right first step."""
    by_figure = {rate.figure: rate for rate in rates_in(passages) if rate.unit == amount.unit}
    added = (value_of(match[0]) for match in FIGURE.finditer(_PRODUCT.sub(" ", expression)))
    if len(bare := [by_figure[figure] for figure in added if figure in by_figure]) == 1:
        rate = bare[0]
        yield prompts.BARE_RATE(run.language, rate=rate.figure, per=rate.text, amount=amount.text, n=amount.figure)


def _fee_multiplied(run: Run, expression: str, amount: Quantity, passages: str) -> Iterator[str]:
    """As in `(129 + 55) * 3`, where only the sentence with 129 speaks of hours."""
    sentences = sentences_in(passages)
    rated = {figure for each in sentences if _has_a_rate(each, amount) for figure in figures_in(each)}
    for match in _SUM_TIMES.finditer(expression):
        added, times = figures_in(match[1] or match[4]), value_of(match[2] or match[3])
        for fee in sorted(added - rated) if times == amount.figure and added & rated else ():
            holders = [each for each in sentences if fee in figures_in(each)]
            if holders and not speaks_of(" ".join(holders), amount.unit):
                rest = "+".join(each for each in (match[1] or match[4]).split("+") if value_of(each) != fee)
                mended = expression.replace(match[0], f"(({rest}) * {times} + {fee})")
                yield prompts.FIXED_FEE(run.language, fee=fee, sentence=holders[0][:200], mended=mended)


def _has_a_rate(sentence: str, amount: Quantity) -> bool:
    return any(rate.unit == amount.unit for rate in rates_in(sentence))
