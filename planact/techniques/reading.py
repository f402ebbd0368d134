"""Have what code has found read in a prompt without tools, where the model reads better, in fewer tokens."""

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.loop.refusals import UNFOUNDED_ANSWER
from planact.loop.trajectory import HOP, PastStep
from planact.models.request import Example, Request
from planact.state import ModelStep
from planact.text.wording import gives_up

_EXAMPLES = {
    "en": (
        "[1] Ada Lund.txt\nAda Lund is a potter from Harwick.\n[2] Osk Canal.txt\nThe Osk Canal opened in 1821.\n"
        "[3] Harwick.txt\nHarwick is a market town on the Teal River.",
        "Which river runs past the home town of the potter Ada Lund?",
        "Ada Lund is from Harwick [1]. Harwick is on the Teal River [3]. So the answer is the Teal River.",
    ),
    "zh": ("[1] 青河.txt\n青河在北部。它全长82公里，流入白湖。", "青河有多长？", "它全长82公里，流入白湖 [1]。"),
}


class Reading(Technique):
    presets = ("tiny", "small")
    order = 90

    def prepare(self, run: Run, request: Request) -> Request:
        steps = run.trajectory.steps
        if request.purpose != "reason" or not (steps and _is_left_to_read(run, steps[0])):
            return request
        if request.tail or not all(
            step.move.purpose == HOP or step.move.fault == UNFOUNDED_ANSWER for step in steps[1:]
        ):
            return request
        asked = "\n".join(filter(None, [run.brief.task, steps[-1].move.correction]))
        found, task, answer = _EXAMPLES[run.language]
        return Request(
            "read",
            tools=request.tools,
            offered=request.offered,
            system=prompts.READ(run.language),
            examples=[Example(prompts.PASSAGES(run.language, findings=found, task=task), answer)],
            question=prompts.PASSAGES,
            values={"task": asked},
            findings=[output for round_ in request.rounds for output in round_.outputs],
        )

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """Code follows only names with capitals, and only in one search. Beyond that, the model gets its tools."""
        may_go_on = run.language == "zh" or len(run.tools) > 1
        if not (request.purpose == "read" and may_go_on and step.is_final and gives_up(step.answer)):
            return step
        correction = prompts.SEARCH_ON(run.language, names=", ".join(run.tools))
        return ModelStep(unusable=f"Final Answer: {step.answer}"[:300], fault="unsought", correction=correction)


def _is_left_to_read(run: Run, search: PastStep) -> bool:
    """Whether the opening search found passages, and there is no tool but searches."""
    turn = run.brief.turn
    if turn.facts or turn.form or turn.mode != "auto" or run.settings.prompt:
        return False
    has_passages = search.move.is_opening and search.records[0].observation.outcome == "ok"
    return has_passages and all(tool.role in ("search", "web_search") for tool in run.tools.values())
