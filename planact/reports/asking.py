"""One small question to the model, after its worked examples."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from planact.deadline import OutOfTime
from planact.loop.hooks import Run
from planact.models.parsing.dialects import load_value, strip_thinking
from planact.models.prompt.modes import to_json
from planact.models.request import Example, Request
from planact.prompts import Text
from planact.tools.schema import Schema

_MOST_FINDINGS_TOKENS = 900


@dataclass(frozen=True)
class Question:
    system: Text
    template: Text
    examples: Mapping[str, Sequence[tuple[Mapping[str, str], object]]]

    def ask(
        self,
        run: Run,
        findings: Sequence[str],
        schema: Schema | None = None,
        template: Text | None = None,
        **values: object,
    ) -> str:
        """Empty if the time is up."""
        examples = [
            Example(self.template(run.language, **given), reply if isinstance(reply, str) else to_json(reply))
            for given, reply in self.examples[run.language]
        ]
        request = Request(
            "report",
            system=self.system(run.language),
            examples=examples,
            question=template or self.template,
            values=values,
            findings=findings,
            schema=schema,
        )
        with suppress(OutOfTime):
            return strip_thinking(run.ask(request).text)
        return ""

    def fill(self, run: Run, findings: Sequence[str], fields: Schema, /, **values: object) -> dict[str, Any] | None:
        """The fields that the model gave, under their names here. None if its reply is no object."""
        schema = {"type": "object", "properties": fields, "required": list(fields)}
        reply = load_value(self.ask(run, findings, schema, None, **values))
        if not isinstance(reply, dict):
            return None
        given = {str(name).casefold(): value for name, value in reply.items()}
        return {name: given[name.casefold()] for name in fields if name.casefold() in given}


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
