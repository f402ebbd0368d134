"""Keep a search moving: show only new passages, search for what is still missing, and stop when nothing new comes."""

from dataclasses import replace

from langchain_core.messages import HumanMessage

from planact import prompts
from planact.citations.numbering import shown
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import PastStep
from planact.models.request import Request
from planact.state import CallRecord, ModelStep
from planact.text.terms import terms
from planact.text.wording import gives_up, names_in

HOP = "further search"


class FurtherHops(Technique):
    presets = ("tiny", "small")
    order = 35

    def render(self, run: Run, step: PastStep) -> PastStep:
        seen = {n for record in run.trajectory.records if record.move < step.move.n for n in record.numbers}
        if not (seen and any(record.observation.searched for record in step.records)):
            return step
        return replace(step, outputs=tuple(shown(_without(seen, record), run.language) for record in step.records))

    def prepare(self, run: Run, request: Request) -> Request:
        """The forced answer is asked for at the end of the same prompt, which the server has in its cache."""
        if request.question is not prompts.BEST_ANSWER or not run.brief.turn.briefing:
            return request
        return replace(run.request, tail=[HumanMessage(prompts.ANSWER_NOW(run.language, task=run.brief.task))])

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """A model that gives up after the opening search has often just named the next thing to look for."""
        search, steps = run.tool("search"), run.trajectory.steps
        if not (search and request.purpose == "reason" and step.is_final and gives_up(step.answer)):
            return step
        if len(steps) != 1 or not steps[0].move.is_opening:
            return step
        asked, read = set(terms(run.brief.task)), set(terms(steps[0].outputs[0]))
        leads = [name for name in names_in(f"{step.thought}\n{step.answer}") if set(terms(name)) <= read - asked]
        unmatched = [word for word in run.brief.task.split() if set(terms(word)) - read]
        if not (query := " ".join(dict.fromkeys([*leads, *unmatched]))) or not leads:
            return step
        return ModelStep(purpose=HOP, thought=step.thought, calls=(search.call(query),))


def _without(seen: set[int], record: CallRecord) -> CallRecord:
    if not record.observation.searched:
        return record
    new = [(n, source) for n, source in zip(record.numbers, record.observation.sources, strict=True) if n not in seen]
    observation = record.observation.model_copy(update={"sources": tuple(source for _, source in new)})
    return record.model_copy(update={"numbers": tuple(n for n, _ in new), "observation": observation})
