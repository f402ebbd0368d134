"""The loop's decision: hand over to a kind of step, let the model call freely, or end."""

from planact.citations.checking import cite
from planact.citations.numbering import as_result
from planact.deadline import OutOfTime
from planact.deps import AgentDeps
from planact.events import Notice
from planact.loop.hooks import Run
from planact.loop.trajectory import Trajectory
from planact.loop.writing import forced_answer
from planact.models.prompt.builder import TooLong
from planact.state import Loop, ModelStep, Outcome, Update
from planact.steps.orient import orient


def reason(loop: Loop, deps: AgentDeps) -> Update:
    trajectory = Trajectory(loop)
    if trajectory.unanswered():
        return {}
    run = deps.run(loop.brief, trajectory)
    if loop.trail and loop.trail[-1].is_final:
        return _finish(run, loop.trail[-1], loop.trail[:-1])
    if trajectory.next_step and not _is_spent(trajectory):
        return {}
    step = _given_call(run) or orient(run) or _decide(run)
    step = run.model.record(step, len(loop.trail))
    return _finish(run, step, loop.trail) if step.is_final else {"trail": [step.stored()]}


def _is_spent(trajectory: Trajectory) -> bool:
    """Saying what a call gave costs nothing."""
    return trajectory.next_step != "report" and bool(trajectory.reason_to_stop())


def _given_call(run: Run) -> ModelStep | None:
    """A plan's step may be one call, whose result is the answer."""
    if run.brief.call is None:
        return None
    if steps := run.trajectory.steps:
        return ModelStep(answer=as_result(steps[0].records[0], run.language))
    return ModelStep(calls=(run.brief.call,))


def _decide(run: Run) -> ModelStep:
    run.model.client.allow(run.trajectory.seconds_left())
    try:
        if step := run.next_step():
            return step
        if why := run.trajectory.reason_to_stop():
            return forced_answer(run, why)
        step = run.decide()
    except OutOfTime:
        return forced_answer(run, "max_seconds")
    except TooLong:
        # One step that cannot fit fails alone. For the whole task, that is the user's to fix.
        if run.brief.is_whole_task:
            raise
        return forced_answer(run, "context_window")
    if step.correction:
        run.model.client.report(Notice(text=f"The model was told: {step.correction}"))
    return step


def _finish(run: Run, last: ModelStep, before: list[ModelStep]) -> Update:
    trajectory = run.trajectory
    answer, sources = cite(last.answer, trajectory.numbering, trajectory.records, run.brief, run.settings)
    outcome = Outcome(
        turn=last.turn,
        step=last.step,
        status="partial" if last.stop_reason else "done",
        stop_reason=last.stop_reason or "answered",
        answer=answer,
        sources=sources,
    )
    return {
        "moves": [move.stored() for move in (*before, last)],
        "calls": [record.stored() for record in trajectory.records],
        "outcomes": [outcome.stored()],
    }
