"""One small question to the model, after its worked examples."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from planact.deadline import OutOfTime
from planact.loop.hooks import Run
from planact.models.form import Form, fields
from planact.models.parsing.dialects import strip_thinking
from planact.models.request import Example, Request
from planact.prompts import Text
from planact.tools.schema import Schema

_MOST_FINDINGS_TOKENS = 900


@dataclass(frozen=True)
class Question:
    system: Text
    template: Text
    examples: Mapping[str, Sequence[tuple[Mapping[str, str], object]]]

    def ask(self, run: Run, findings: Sequence[str], template: Text | None = None, **values: object) -> str:
        """For a reply in prose. Empty if the time is up."""
        examples = [Example(asked, reply) for asked, reply in self._shown(run)]
        system, question = self.system(run.language), template or self.template
        request = Request("report", examples, question=question, values=values, findings=findings, system=system)
        with suppress(OutOfTime):
            return strip_thinking(run.ask(request).text)
        return ""

    def fill(self, run: Run, findings: Sequence[str], wanted: Schema, /, **values: object) -> dict[str, Any] | None:
        """None if the reply does not fit, or the time is up."""
        system = "\n\n".join(filter(None, [self.system(run.language), run.settings.instructions]))
        question = self.template(run.language, findings=run.model.builder.share(findings, 2 * room_of(run)), **values)
        with suppress(OutOfTime):
            return run.fill(Form(system, self._shown(run), question, fields(**wanted))).values
        return None

    def _shown(self, run: Run) -> list[tuple[str, Any]]:
        return [(self.template(run.language, **given), reply) for given, reply in self.examples[run.language]]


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
