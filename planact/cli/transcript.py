"""A stored thread as plain text."""

from textwrap import indent

from planact.cli.checklist import Checklist
from planact.cli.outcome import with_sources
from planact.models.prompt.modes import written
from planact.runs.snapshot import Snapshot
from planact.runs.summary import summarize
from planact.state import Call


def transcript(snapshot: Snapshot) -> str:
    lines = []
    for turn in snapshot.turns():
        result, asked = summarize(turn), turn.state.turn
        lines += [f"Task: {asked.task}", Checklist(result.plan).lines().plain]
        for call in result.calls:
            lines += [f"Action: {written(Call(name=call.name, args=call.args))}", indent(call.output, "  ")]
        lines += [f"Waiting ({call.id}):\n{indent(call.preview, '  ')}" for call in result.pending]
        if turn.finished:
            lines.append(f"Answer: {with_sources(result)}")
        if (result.changes or turn.finished) and not (turn.finished and result.account in result.answer):
            lines.append(result.account)
        usage = result.usage
        lines.append(
            f"({turn.status}; {asked.date}, {asked.model}, {usage.model_calls} model calls, "
            f"{usage.input_tokens + usage.output_tokens} tokens, {usage.seconds:.1f} s)\n"
        )
    if snapshot.opening:
        lines.append("The latest task has not begun.")
    return "\n".join(filter(None, lines)).rstrip()
