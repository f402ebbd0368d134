"""Put what the opening search found before the task, in one message. The model then reads the task once, not thrice."""

import re
from dataclasses import replace

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import GuidedMode
from planact.models.request import Example, Request, Round

_LINES = re.compile(r"^(\[\d+\] .+) \(lines \d+-\d+\)$", re.MULTILINE)
"""They are for the user, who gets them with the sources."""
_LEAST_ROOM = 2000
"""In fewer tokens, the tools alone may leave less than a quarter."""


class PassagesFirst(Technique):
    presets = ("tiny", "small")
    order = 95

    def prepare(self, run: Run, request: Request) -> Request:
        turn, search, rounds = run.brief.turn, run.tool("search"), request.rounds
        is_guided = request.purpose == "reason" and isinstance(run.model.mode(request), GuidedMode)
        # The user's functions stand beside the task, and the server's cache would lose them behind the passages.
        if not (search and is_guided) or turn.own_tools:
            return request
        request = replace(request, examples=[_example(run, each, search.name) for each in request.examples])
        if not (rounds and rounds[0].move.is_opening and run.brief.is_whole_task) or turn.form:
            return request
        # The task is never trimmed, so long passages stay a step of their own.
        task, profile = _posed(run, rounds[0], run.brief.task), run.model.client.provider.profile
        fixed = "\n".join([run.settings.instructions, run.brief.system, task])
        fits = profile.estimator.count(fixed) <= profile.prompt_room // 4 and profile.prompt_room > _LEAST_ROOM
        return replace(request, task=task, rounds=rounds[1:]) if fits else request


def _example(run: Run, example: Example, search: str) -> Example:
    if not (example.rounds and example.rounds[0].move.calls[0].name == search):
        return example
    opening, *rest = example.rounds
    return replace(example, task=_posed(run, opening, example.task), rounds=tuple(rest), has_searched=True)


def _posed(run: Run, opening: Round, task: str) -> str:
    asked = opening.footer if task in opening.footer else prompts.REMINDER(run.language, task=task)
    return prompts.SEARCHED(run.language, found=_LINES.sub(r"\1", opening.outputs[0]), asked=asked)
