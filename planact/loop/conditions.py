"""The "if" or "unless" that a change depends on."""

from typing import NamedTuple

from planact.loop.effects import is_ordered, may_change, purpose_of
from planact.loop.hooks import Run
from planact.text.terms import terms
from planact.text.wording import branches, denies, sentences_in
from planact.tools.base import Tool


class Condition(NamedTuple):
    text: str
    must_hold: bool
    is_ordered: bool
    """Whether that side has the tool's own verb, and does not only describe it."""


def condition_for(run: Run, tool: Tool) -> Condition | None:
    """None unless the task orders this tool on just one side of one condition, and something has been looked up."""
    if tool.is_familiar or not (run.trajectory.records and (split := branches(run.brief.turn.task))):
        return None
    text, orders = split
    ordered = [case for case, order in orders.items() if is_ordered(tool, order)]
    cases = ordered or [case for case, order in orders.items() if _describes(run, tool, order, text)]
    return Condition(text, cases[0], bool(ordered)) if len(cases) == 1 else None


def _describes(run: Run, tool: Tool, order: str, condition: str) -> bool:
    """As "put it on hold" does `pause_job`. No other change has as many of its words, and no other sentence."""

    def shared(changer: Tool, text: str) -> int:
        return len(purpose_of(changer) & set(terms(text)))

    rivals = [shared(other, order) for other in run.tools.values() if other is not tool and may_change(other)]
    sentences = sentences_in(run.brief.turn.task)
    elsewhere = [shared(tool, each) for each in sentences if condition not in each and order.strip() not in each]
    return not denies(order) and shared(tool, order) > max([0, *rivals, *elsewhere])
