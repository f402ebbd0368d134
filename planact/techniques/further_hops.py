"""Keep a search moving: show only new passages, search for what is still missing, and stop when nothing new comes."""

from dataclasses import replace

from planact import prompts
from planact.citations.numbering import shown
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import HOP, RECALLED, PastStep
from planact.models.request import Request
from planact.state import CallRecord, ModelStep
from planact.text.terms import terms
from planact.text.wording import gives_up, is_question, names_in


class FurtherHops(Technique):
    presets = ("tiny", "small")
    order = 5

    def next_step(self, run: Run) -> ModelStep | None:
        """A small model takes `recall` for the search. What it wanted to know is then searched for."""
        steps, search = run.trajectory.steps, run.tool("search")
        if not (search and steps and len(steps[-1].records) == 1) or run.trajectory.reason_to_stop():
            return None
        [record] = steps[-1].records
        is_recall = record.call.name == "recall" and run.tools["recall"].built_in
        if not (is_recall and record.observation.outcome != "ok" and terms(query := str(record.call.args["query"]))):
            return None
        is_new = all(each.call != search.call(query) for each in run.trajectory.records)
        return ModelStep(purpose=RECALLED, calls=(search.call(query),)) if is_new else None

    def render(self, run: Run, step: PastStep) -> PastStep:
        seen = {n for record in run.trajectory.records if record.move < step.move.n for n in record.numbers}
        if not (seen and any(record.observation.searched for record in step.records)):
            return step
        return replace(step, outputs=tuple(shown(_without(seen, record), run.language) for record in step.records))

    def prepare(self, run: Run, request: Request) -> Request:
        """The forced answer is asked for at the end of the same prompt, which the server has in its cache."""
        turn = run.brief.turn
        is_forced = request.question is prompts.BEST_ANSWER and (turn.briefing or turn.own_tools)
        return run.answer_now() if is_forced else request

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep | Request:
        search, steps = run.tool("search"), run.trajectory.steps
        if not (search and steps and request.purpose in ("reason", "read")) or request.tail:
            return step
        if _repeats_a_query(run, step):
            return run.answer_now()
        if step.calls and all(call.name == search.name for call in step.calls):
            made = [record.call for record in run.trajectory.records]
            is_back_at_start = len(made) == 1 and steps[0].move.is_opening and step.calls == (made[0],)
            said = f"{steps[-1].move.unusable}\n{step.thought}"
            if is_back_at_start and (query := _still_missing(run, said, steps[0].outputs[0])):
                return ModelStep(purpose=HOP, thought=step.thought, calls=(search.call(query),))
            if is_back_at_start and steps[0].records[0].observation.sources and is_question(run.brief.task):
                return run.answer_now(prompts.LOOK_AGAIN)
            was_in_vain = steps[-1].records and steps[-1].wasted
            return run.answer_now() if was_in_vain or all(call in made for call in step.calls) else step
        later = [record for past in steps[1:] for record in past.records]
        has_only_opened = steps[0].move.is_opening and all(record.observation.outcome == "error" for record in later)
        if not (has_only_opened and step.is_final and gives_up(step.answer)) or steps[-1].move.purpose == HOP:
            return step
        if query := _still_missing(run, f"{step.thought}\n{step.answer}", steps[0].outputs[0]):
            return ModelStep(purpose=HOP, thought=step.thought, calls=(search.call(query),))
        return step


def _repeats_a_query(run: Run, step: ModelStep) -> bool:
    """Shown its rows again, a small model asks for them a third time."""
    last = run.trajectory.steps[-1].records
    fruitful = [record.call for record in last if record.call.name == "sql" and record.observation.outcome == "ok"]
    return bool(fruitful) and list(step.calls) == fruitful


def _still_missing(run: Run, said: str, passages: str) -> str:
    """A model that is stuck has often just named the next thing to look for. The task's unmatched words go with it."""
    asked, read = set(terms(run.brief.task)), set(terms(passages))
    leads = [name for name in names_in(said) if set(terms(name)) <= read and set(terms(name)) - asked]
    unmatched = [word for word in run.brief.task.split() if set(terms(word)) - read]
    return " ".join(dict.fromkeys([*leads, *unmatched])) if leads else ""


def _without(seen: set[int], record: CallRecord) -> CallRecord:
    if not record.observation.searched:
        return record
    # The best passage is shown again: the model has overlooked it once, and now asks for it.
    hidden = seen - set(record.numbers[:1])
    new = [(n, source) for n, source in zip(record.numbers, record.observation.sources, strict=True) if n not in hidden]
    observation = record.observation.model_copy(update={"sources": tuple(source for _, source in new)})
    return record.model_copy(update={"numbers": tuple(n for n, _ in new), "observation": observation})
