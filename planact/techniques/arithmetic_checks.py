"""Check an answer's arithmetic with the calculator. A small model reasons better in prose than in calls, but slips."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, InvalidOperation

from planact import prompts
from planact.errors import ToolError
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import PastStep
from planact.state import CallRecord, Claim, ModelStep
from planact.tools.base import ToolContext
from planact.tools.catalog import builtin

_NUMBER = r"[$€£¥]?\d+(?:,\d{3})*(?:\.\d+)?%?"
_GAP = " {0,2}"
_TERM = rf"\(*{_NUMBER}\)*"
# Both sides must stand whole: "2x + 3 = 7" and "8 + 4 = 2 * 6" claim nothing that can be checked.
_EQUATION = re.compile(
    r"(?<![A-Za-z\d.,:)+*/×÷^(-])(?<![\d)+*/×÷^-] )(?<![\d)+*/×÷^-]  )"
    rf"(?P<sum>{_TERM}(?:{_GAP}[-+*/×÷^x]{_GAP}{_TERM})+){_GAP}={_GAP}"
    r"[$€£¥]?(?P<value>-?\d+(?:,\d{3})*(?:\.\d+)?)"
    rf"(?![.,]?\d|[A-Za-z%万亿]|{_GAP}(?:[-+*/×÷^]{_GAP}[\d($]|\d|[Rr] ?\d|remainder|[mb]illion))"
)
_MOST_CHECKS = 12


class ArithmeticChecks(Technique):
    presets = ("tiny", "small")

    def review(self, run: Run, step: ModelStep) -> ModelStep:
        calculator = run.tool("calculate")
        if not calculator and run.trajectory.records and not step.stop_reason:
            return _corrected(run, step)
        if not (calculator and step.is_final) or step.stop_reason:
            return step
        working, known = f"{step.thought}\n{step.answer}".strip(), [record.call for record in run.trajectory.records]
        claims = [
            (call, claim) for left, claim in _claims(working).items() if (call := calculator.call(left)) not in known
        ]
        if not claims:
            return step
        calls, values = zip(*claims[:_MOST_CHECKS], strict=True)
        return ModelStep(thought=working, answer=step.answer, calls=calls, claims=values)

    def next_step(self, run: Run) -> ModelStep | None:
        steps = run.trajectory.steps
        holds = steps and steps[-1].move.claims and not _first_slip(steps[-1])
        return ModelStep(answer=steps[-1].move.answer) if holds else None

    def render(self, run: Run, step: PastStep) -> PastStep:
        """To the model it looks as if it had stopped to use the calculator just where it went wrong."""
        if not (step.move.claims and (slip := _first_slip(step))):
            return step
        [expression] = slip.call.args.values()
        thought = step.move.thought[: step.move.claims[slip.index].at] + expression
        return replace(
            step,
            move=ModelStep(n=step.move.n, thought=thought, calls=(slip.call,)),
            outputs=(step.outputs[slip.index],),
        )


def _corrected(run: Run, step: ModelStep) -> ModelStep:
    """Among a user's own functions there is seldom a calculator, so code does the sum and says what it gives."""
    working = f"{step.thought}\n{step.answer}".strip()
    for left, claim in _claims(working).items():
        with suppress(ToolError):
            value = builtin("calculator").run({"expression": left}, ToolContext(run.settings)).text
            correction = prompts.SLIP(run.language, sum=left, value=value)
            if not _holds(claim, value) and all(move.correction != correction for move in run.trajectory.loop.trail):
                return ModelStep(unusable=working[: claim.at] + left, fault="slip", correction=correction)
    return step


def _claims(text: str) -> dict[str, Claim]:
    """Each `a op b = c` in the text, by its left side."""
    found: dict[str, Claim] = {}
    for match in _EQUATION.finditer(text):
        if match["sum"].count("(") == match["sum"].count(")"):
            found.setdefault(match["sum"], Claim(value=match["value"], at=match.start()))
    return found


def _first_slip(step: PastStep) -> CallRecord | None:
    claims = step.move.claims
    return next((each for each in step.records if not _holds(claims[each.index], each.observation.text)), None)


def _holds(claim: Claim, result: str) -> bool:
    """True unless the calculator shows otherwise. A figure may be rounded, or cut short after its decimal point."""
    try:
        said, actual = Decimal(claim.value.replace(",", "")), Decimal(result)
    except InvalidOperation:
        return True
    places = len(claim.value.partition(".")[2])
    return abs(said - actual) < (Decimal(10) ** -places if places else Decimal("0.5"))
