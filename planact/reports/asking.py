"""One small question to the model, after its worked examples. Their texts are in `asking.yaml`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from planact.deadline import OutOfTime
from planact.loop.examples import load
from planact.loop.hooks import Run
from planact.models.form import Form, fields
from planact.models.parsing.dialects import strip_thinking
from planact.models.request import Example, Request
from planact.prompts import Text
from planact.tools.schema import Schema

_MOST_FINDINGS_TOKENS = 900


def write(run: Run, findings: Sequence[str], **values: object) -> str:
    """A paragraph from the findings. Empty if the time is up."""
    system, template, shown = _question("write", run)
    examples = [Example(asked, reply) for asked, reply in shown]
    request = Request("report", examples, question=template, values=values, findings=findings, system=system)
    with suppress(OutOfTime):
        return strip_thinking(run.ask(request).text)
    return ""


def fill(name: str, run: Run, material: str, wanted: Schema, /, **values: object) -> dict[str, Any] | None:
    """The `wanted` fields. None if the reply does not fit, or the time is up."""
    system, template, examples = _question(name, run)
    system = "\n\n".join(filter(None, [system, run.settings.instructions]))
    question = template(run.language, findings=run.model.builder.share([material], 2 * room_of(run)), **values)
    with suppress(OutOfTime):
        return run.fill(Form(system, examples, question, fields(**wanted))).values
    return None


def _question(name: str, run: Run) -> tuple[str, Text, list[tuple[str, Any]]]:
    """Its system text, its template and its examples."""
    written = load(__file__)[name]
    template, own = Text(written["en"]["template"], written["zh"]["template"]), written[run.language]
    return own["system"], template, [(template(run.language, **each["ask"]), each["reply"]) for each in own["examples"]]


def room_of(run: Run) -> int:
    """The tokens of material for one question. A small model attends to little more, whatever its window."""
    return min(_MOST_FINDINGS_TOKENS, run.model.client.provider.profile.prompt_room // 3)


def short_task(run: Run) -> str:
    return run.model.builder.cut(run.brief.turn.task, room_of(run) // 2)


def batches(costs: Sequence[int], room: int) -> list[slice]:
    """Runs of neighbours that each fit the room, or are a single one."""
    starts: list[int] = []
    free = 0
    for at, cost in enumerate(costs):
        if cost > free or not starts:
            starts.append(at)
            free = room
        free -= cost
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(costs)], strict=False)]
