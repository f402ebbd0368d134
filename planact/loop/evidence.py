"""What a run has been told and has found, for the checks on calls and answers."""

from planact.errors import ToolError
from planact.loop.hooks import Run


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


def exists(run: Run, name: str) -> bool:
    from planact.tools.workspace import readable

    try:
        readable(name, run.settings)
    except ToolError:
        return False
    return True
