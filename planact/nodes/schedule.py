"""The join between waves: enter what the steps came back with, and skip what can no longer run."""

from planact.events import StepEnded
from planact.nodes.board import Board
from planact.nodes.markers import renumber
from planact.nodes.report import reporter
from planact.nodes.sources import Numbering
from planact.state import Blackboard, Outcome, Step, Update


def schedule(state: Blackboard) -> Update:
    board, n = Board(state), state.turn.n
    outcomes = {outcome.step: outcome for outcome in state.outcomes if outcome.turn == n}
    returned = [step for step in board.plan.values() if step.status == "pending" and step.id in outcomes]
    numbering = board.numbering.including(source for step in returned for source in board.sources_of(step.id))
    ended = [_ended(step, outcomes[step.id], board, numbering) for step in returned]
    ended += _skipped(Board(state.model_copy(update={"steps": [*state.steps, *ended]})))
    for step in ended:
        reporter(step.id)(StepEnded(status=step.status, result=step.result))
    return {"steps": [step.stored() for step in ended]}


def _ended(step: Step, outcome: Outcome, board: Board, numbering: Numbering) -> Step:
    """The step with its result, whose markers now count through the whole turn."""
    records = board.calls_by_step.get(step.id, ())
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


def _skipped(board: Board) -> list[Step]:
    if board.unmended:
        return []
    pending = [step for step in board.plan.values() if step.status == "pending"]
    dead = {step.id for step in board.plan.values() if step.status in ("failed", "skipped")}
    if board.spent:
        dead |= {step.id for step in pending}
    while dead and (more := {step.id for step in pending if dead.intersection(step.after)} - dead):
        dead |= more
    return [step.model_copy(update={"status": "skipped"}) for step in pending if step.id in dead]
