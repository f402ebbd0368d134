"""Ask for a plan as a few plain questions. A small model has enough to do in splitting the task; code orders them."""

from dataclasses import replace

from planact import prompts
from planact.loop.examples import load
from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import to_json
from planact.models.request import Example, Request

_MOST_QUESTIONS = 4


class QuestionPlans(Technique):
    presets = ("tiny", "small")

    def prepare(self, run: Run, request: Request) -> Request:
        if request.purpose != "plan":
            return request
        examples = [
            Example(prompts.PLAN(run.language, task=task), to_json({"steps": steps}))
            for task, steps in load(__file__)[run.language].items()
        ]
        most = min(request.values["limit"], _MOST_QUESTIONS)
        steps = {"type": "array", "items": {"type": "string"}, "maxItems": most}
        schema = {"type": "object", "properties": {"steps": steps}, "required": ["steps"]}
        system = prompts.SMALL_PLANNER(run.language)
        return replace(request, system=system, optional_system="", examples=examples, schema=schema)
