"""The join between waves: enter what the steps came back with, and skip what can no longer run."""

from planact.citations.markers import renumber
from planact.citations.numbering import Numbering
from planact.events import StepEnded
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.state import Blackboard, Outcome, Step, Update


def schedule(state: Blackboard) -> Update:
    view = TurnView(state)
    outcomes = view.outcomes
    returned = [step for step in view.plan.values() if step.status == "pending" and step.id in outcomes]
    numbering = view.numbering.including(source for step in returned for source in view.sources_of(step.id))
    ended = [_ended(step, outcomes[step.id], view, numbering) for step in returned]
    ended += _skipped(TurnView(state.model_copy(update={"steps": [*state.steps, *ended]})))
    for step in ended:
        reporter(step.id)(StepEnded(status=step.status, result=step.result))
    return {"steps": [step.stored() for step in ended]}


def _ended(step: Step, outcome: Outcome, view: TurnView, numbering: Numbering) -> Step:
    """The step with its result, whose markers now count through the whole turn."""
    records = view.calls_by_step.get(step.id, ())
    found_nothing = bool(records) and not any(record.observation.outcome == "ok" for record in records)
    failure = outcome.stop_reason if outcome.status == "partial" else "nothing_found" if found_nothing else ""
    numbers = dict(zip((source.n for source in outcome.sources), numbering.numbers(outcome.sources), strict=True))
    return step.model_copy(
        update={
            "status": "failed" if failure else "done",
            "failure": failure,
            "result": renumber(outcome.answer, numbers)[0] if numbers else outcome.answer,
            "sources": tuple(source.model_copy(update={"n": numbers[source.n]}) for source in outcome.sources),
        }
    )


def _skipped(view: TurnView) -> list[Step]:
    if view.to_replan:
        return []
    pending = [step for step in view.plan.values() if step.status == "pending"]
    dead = {step.id for step in view.plan.values() if step.status in ("failed", "skipped")}
    if view.spent:
        dead |= {step.id for step in pending}
    while dead and (more := {step.id for step in pending if dead.intersection(step.after) and not step.write} - dead):
        dead |= more
    return [step.model_copy(update={"status": "skipped"}) for step in pending if step.id in dead]
