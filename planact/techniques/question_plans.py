"""Ask for a plan as a few plain questions. A small model has enough to do in splitting the task; code orders them."""

from dataclasses import replace

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.models.prompt.modes import to_json
from planact.models.request import Example, Request

_MOST_QUESTIONS = 4
_EXAMPLES = {
    "en": {
        "Write a report on the honey trade.": [
            "Who produces the most honey?",
            "Who buys the most honey?",
            "What threatens honey production?",
        ],
        "How tall is the tower that the designer of the Alder Bridge built?": [
            "Who designed the Alder Bridge?",
            "How tall is the tower that this designer built?",
        ],
        "Which is longer, the Varn River or the Osk Canal?": [
            "How long is the Varn River?",
            "How long is the Osk Canal?",
        ],
    },
    "zh": {
        "调查蜂蜜贸易，写一份报告。": ["蜂蜜的主要产地是哪里？", "谁购买蜂蜜最多？", "蜂蜜生产面临什么威胁？"],
        "青河和白渠哪个更长？": ["青河有多长？", "白渠有多长？"],
    },
}


class QuestionPlans(Technique):
    presets = ("tiny", "small")

    def prepare(self, run: Run, request: Request) -> Request:
        if request.purpose != "plan":
            return request
        examples = [
            Example(prompts.PLAN(run.language, task=task), to_json({"steps": steps}))
            for task, steps in _EXAMPLES[run.language].items()
        ]
        most = min(request.values["limit"], _MOST_QUESTIONS)
        steps = {"type": "array", "items": {"type": "string"}, "maxItems": most}
        schema = {"type": "object", "properties": {"steps": steps}, "required": ["steps"]}
        system = prompts.SMALL_PLANNER(run.language)
        return replace(request, system=system, optional_system="", examples=examples, schema=schema)
