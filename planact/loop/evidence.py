"""What a run has been told and has found, for the checks on calls and answers."""

import re
from decimal import Decimal

from planact.errors import ToolError
from planact.loop.hooks import Run

FIGURE = re.compile(r"(?<![\d.])\d{1,30}(?:,\d{3})*(?:\.\d{1,20})?")


def said(run: Run) -> str:
    """All that came from the user."""
    brief = run.brief
    earlier = [exchange.task for exchange in brief.history]
    return "\n".join(
        [run.settings.instructions, brief.system, *brief.turn.facts, *earlier, brief.turn.task, brief.task]
    )


def found(run: Run) -> str:
    """All that came from tools, in this turn or before. An error may only be repeating the model's own guess."""
    results = [record.observation for record in run.trajectory.records if record.observation.outcome == "ok"]
    quotes = [f"{source.title}\n{source.quote}" for source in run.trajectory.numbering.quoted]
    earlier = [*run.brief.turn.earlier, *(exchange.answer for exchange in run.brief.history), *run.brief.inputs]
    return "\n".join([*earlier, *quotes, *(result.text for result in results)])


def figures_in(text: str) -> set[Decimal]:
    return set(map(value_of, FIGURE.findall(text)))


def value_of(figure: str) -> Decimal:
    return Decimal(figure.replace(",", ""))


def exists(run: Run, name: str) -> bool:
    from planact.tools.workspace import readable

    try:
        readable(name, run.settings)
    except ToolError:
        return False
    return True
