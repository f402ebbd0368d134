"""Whether the figures that go into the calculator come from the user or from a result."""

import re
from decimal import Decimal

from planact import prompts
from planact.loop.evidence import figures_in, found, said
from planact.loop.hooks import Run
from planact.state import Call
from planact.tools.base import Tool

_COMMON = figures_in("0.25 0.5 0.75 52 60 100 365 366 1000 1024 3600") | set(map(Decimal, range(32)))
"""Counts, fractions that are written in words, and the sizes of units."""


def moves_a_date(run: Run, tool: Tool, call: Call) -> str:
    """Asked for a day of the week, a small model feels that the calculator needs a sum, and takes a day off."""
    if not (tool.built_in and tool.role == "calculate"):
        return ""
    from planact.tools.builtin.calculator.periods import bare_shift

    if not (amount := bare_shift(str(call.args.get("expression")))):
        return ""
    passages = [source.quote for source in run.trajectory.numbering.quoted]
    known = "\n".join([said(run), *passages, *(record.observation.text for record in run.trajectory.records)])
    is_founded = amount in re.findall(r"\d+(?:[.,]\d+)*", known)
    return "" if is_founded else prompts.MOVES_A_DATE(run.language, amount=amount)


def invents_a_figure(run: Run, tool: Tool, call: Call) -> str:
    """With no rate in the files, the model makes one up, and the calculator's result would then pass for a fact.

    It is told only once, since it may know the figure, as it does the centimetres in an inch.
    """
    if not (tool.built_in and tool.role == "calculate" and run.trajectory.numbering.quoted):
        return ""
    from planact.tools.builtin.calculator.periods import dates_in

    expression = str(call.args.get("expression"))
    known = figures_in(f"{said(run)}\n{found(run)}\n{run.brief.turn.date}")
    for figure in [] if dates_in(expression) else sorted(figures_in(expression) - _COMMON):
        # As 15% gives 0.15, 1.15 and 0.85, and 2 million gives 2000000.
        forms = {abs(figure - 1) * 100, *(figure.scaleb(power) for power in (0, 2, -3, -4, -6))}
        correction = prompts.NO_SUCH_FIGURE(run.language, figure=figure)
        if forms.isdisjoint(known) and all(move.correction != correction for move in run.trajectory.loop.trail):
            return correction
    return ""
