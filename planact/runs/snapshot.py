"""A thread as it stands, read back from its checkpoints."""

from collections.abc import Sequence
from dataclasses import dataclass

from langgraph.types import Interrupt, StateSnapshot

from planact.changes.ledger import Entry
from planact.graphs.wiring import Graph
from planact.integers import unpack
from planact.loop.trajectory import Trajectory
from planact.result import PendingCall
from planact.runs.segments import with_earlier_segments
from planact.runs.stores.archive import DAMAGE, check_format, damaged_thread
from planact.state import Blackboard, Loop


@dataclass(frozen=True)
class Snapshot:
    thread: str
    state: Blackboard
    """With the moves and calls of loops that are still under way."""
    pending: list[PendingCall]
    opening: bool
    """A task was stored, and its turn has not begun."""
    sealed: bool = True
    """A checkpoint follows the last write. LangGraph drops writes without one when it is given new input."""
    insisting: frozenset[str] = frozenset()
    """The ids of those pending calls that the `allow` setting does not approve."""
    checkpoint: str = ""
    noted: Sequence[Entry] = ()
    """The thread's ledger, which also has the changes that a stopped turn did not get to store."""

    @property
    def finished(self) -> bool:
        endings = self.state.endings
        return not self.opening and bool(endings) and endings[-1].turn == self.state.turn.n

    @property
    def status(self) -> str:
        return self.state.endings[-1].status if self.finished else "waiting" if self.pending else "unfinished"

    def turns(self) -> list["Snapshot"]:
        """The thread as it stood at the end of each turn that has begun."""
        return [
            Snapshot(
                self.thread,
                self.state.model_copy(
                    update={"turns": [turn], "endings": [end for end in self.state.endings if end.turn == turn.n]}
                ),
                self.pending if turn is self.state.turn else [],
                opening=False,
                noted=self.noted,
            )
            for turn in self.state.turns
        ]


def read_snapshot(graph: Graph, thread: str, whole: bool = False) -> Snapshot | None:
    """`graph` must have every node that the run's own has, as `auto` does. Only if `whole` is every turn there."""
    try:
        stored = graph.get_state({"configurable": {"thread_id": thread}}, subgraphs=True)
        if stored.created_at is None:
            return None
        state = Blackboard.model_validate(stored.values)
        if whole:
            state = with_earlier_segments(graph, thread, state)
        loops = [
            Loop.model_validate(task.state.values)
            for task in stored.tasks
            if not task.result and isinstance(task.state, StateSnapshot) and "brief" in task.state.values
        ]
    except DAMAGE as error:
        raise damaged_thread(thread, error) from error
    # `next` leaves out a node whose writes are stored, but until `begin` has written there is no turn.
    opening = "begin" in stored.next or any(task.name == "__start__" for task in stored.tasks)
    if not (state.turns or opening):
        raise damaged_thread(thread, ValueError("its task is missing"))
    if state.turns:
        check_format(state.turn.format, f'The thread "{thread}"')
    moves = [move for loop in loops for move in loop.trail]
    calls = [record for loop in loops for record in Trajectory(loop).records]
    pauses = [pause for task in stored.tasks if not task.result for pause in _pauses(task.state)]
    pauses += [pause for task in stored.tasks if task.name == "review" and not task.result for pause in task.interrupts]
    return Snapshot(
        thread,
        state.model_copy(update={"moves": state.moves + moves, "calls": state.calls + calls}),
        list(map(_pending, pauses)),
        opening=opening,
        sealed=not stored.tasks,
        insisting=frozenset(pause.id for pause in pauses if isinstance(pause.value, dict) and "insists" in pause.value),
        checkpoint=stored.config["configurable"]["checkpoint_id"],
    )


def _pauses(loop: object) -> list[Interrupt]:
    tasks = loop.tasks if isinstance(loop, StateSnapshot) else ()
    return [pause for task in tasks if not task.result for pause in task.interrupts]


def _pending(pause: Interrupt) -> PendingCall:
    if isinstance(pause.value, dict) and {"name", "args", "preview"} <= pause.value.keys():
        return PendingCall.model_validate({**unpack(pause.value), "id": pause.id})
    # A user's tool paused by itself.
    return PendingCall(name="", args={}, preview=str(pause.value), id=pause.id)
