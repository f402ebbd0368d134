"""The node of each kind of step: it takes the step, and stores what came of it."""

from collections.abc import Callable

from planact.citations.numbering import shown
from planact.deadline import OutOfTime
from planact.deps import AgentDeps
from planact.events import Action, Observed, Thought
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE, Trajectory
from planact.models.prompt.builder import TooLong
from planact.state import CallRecord, Loop, ModelStep, Update
from planact.steps.asking import Strayed
from planact.steps.calculate import calculate
from planact.steps.choose import choose
from planact.steps.hop import hop
from planact.steps.query import query
from planact.steps.read import read
from planact.steps.report import report
from planact.steps.select.step import select
from planact.steps.write import write

STEPS: dict[str, Callable[[Run], ModelStep]] = {
    step.__name__: step for step in (choose, hop, read, query, calculate, select, write, report)
}


def take_step(name: str, loop: Loop, deps: AgentDeps) -> Update:
    run = deps.run(loop.brief, Trajectory(loop))
    run.model.client.allow(run.trajectory.seconds_left())
    try:
        step = STEPS[name](run)
    except Strayed as strayed:
        step = strayed.step
    except (OutOfTime, TooLong):
        step = ModelStep(then=FREE)
    if step.thought:
        run.model.client.report(Thought(text=step.thought))
    step = step.model_copy(update={"purpose": name})
    if not run.made:
        return {"trail": [run.model.record(step, len(loop.trail)).stored()]}
    # The calls that code made within the step come before it, as a move of their own.
    place = {"turn": loop.brief.turn.n, "step": loop.brief.step}
    calls = tuple(record.call for record in run.made)
    before = ModelStep(n=len(loop.trail), purpose="look up", calls=calls, then=name, **place)
    records = [each.model_copy(update={"move": before.n, "index": n, **place}) for n, each in enumerate(run.made)]
    for record in records:
        _announce(run, record)
    return {
        "trail": [before.stored(), run.model.record(step, before.n + 1).stored()],
        "records": [record.stored() for record in records],
    }


def _announce(run: Run, record: CallRecord) -> None:
    run.model.client.report(Action(**dict(record.call)))
    failed = record.observation.outcome == "error"
    run.model.client.report(Observed(name=record.call.name, output=shown(record, run.language), error=failed))
