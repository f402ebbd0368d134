"""The "if" or "unless" that a change depends on."""

from typing import NamedTuple

from planact.loop.effects import is_ordered
from planact.loop.hooks import Run
from planact.text.wording import branches
from planact.tools.base import Tool


class Condition(NamedTuple):
    text: str
    must_hold: bool


def condition_for(run: Run, tool: Tool) -> Condition | None:
    """None unless the task orders this tool on just one side of one condition, and something has been looked up."""
    if tool.is_familiar or not (run.trajectory.records and (split := branches(run.brief.turn.task))):
        return None
    text, orders = split
    cases = [case for case, order in orders.items() if is_ordered(tool, order)]
    return Condition(text, cases[0]) if len(cases) == 1 else None
