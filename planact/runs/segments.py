"""Keeping a long conversation quick: its state is cut back now and then to what later turns need.

Nothing is lost. The state names the checkpoint from before the cut, which holds the segment of turns before it.
"""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Overwrite

from planact.graphs.wiring import Graph
from planact.loop.privacy import exposure_of_thread
from planact.state import REMEMBERED_TURNS, Blackboard, CallRecord, Citation, Outcome, Update

SEGMENT_TURNS = 10
_CALLS_OF_A_KIND = 6
_LOGS = ("steps", "moves", "calls", "outcomes", "endings")


def start_segment(graph: Graph, config: RunnableConfig, state: Blackboard, checkpoint: str) -> None:
    """`state` is that of a finished turn, at `checkpoint`. That turn stays whole, since its result may be asked for."""
    n = state.turn.n
    logs: dict[str, Any] = {name: [each for each in getattr(state, name) if each.turn == n] for name in _LOGS}
    logs["turns"] = [state.turn]
    logs["calls"] = _latest_of_each_kind([record for record in state.calls if record.turn < n]) + logs["calls"]
    logs["endings"] = [_markers(end) for end in state.endings[-REMEMBERED_TURNS:-1] if end.sources] + logs["endings"]
    kept = {name: [record.stored() for record in log] for name, log in logs.items()}
    kept["messages"] = [
        message.model_copy(update={"response_metadata": {}}) for message in state.conversation[-2 * REMEMBERED_TURNS :]
    ]
    update: Update = {name: Overwrite(values) for name, values in kept.items()}
    exposure = exposure_of_thread(state).model_copy(update={"said": ()})
    update |= {"previous_segment": checkpoint, "earlier_exposure": exposure.stored()}
    # The new checkpoint holds all of the update. Without a second copy as a write, the cut is one atomic step.
    saver: Any = copy(graph.checkpointer)
    saver.put_writes = lambda *args, **kwargs: None
    graph.copy({"checkpointer": saver}).update_state(config, update, "answer")


def with_earlier_segments(graph: Graph, thread: str, latest: Blackboard) -> Blackboard:
    segments = [latest]
    while checkpoint := segments[-1].previous_segment:
        stored = graph.get_state({"configurable": {"thread_id": thread, "checkpoint_id": checkpoint}})
        segments.append(Blackboard.model_validate(stored.values))
        if not segments[-1].turns:
            raise ValueError("its earlier turns are missing")
    whole: dict[str, list[Any]] = {name: [] for name in ("turns", *_LOGS)}
    messages: dict[str | None, Any] = {}
    for segment in reversed(segments):
        known = whole["turns"][-1].n if whole["turns"] else 0
        whole["turns"] += [turn for turn in segment.turns if turn.n > known]
        for name in _LOGS:
            whole[name] += [record for record in getattr(segment, name) if record.turn > known]
        for message in segment.messages:
            messages.setdefault(message.id, message)
    return latest.model_copy(update=whole | {"messages": list(messages.values()), "previous_segment": ""})


def _markers(ending: Outcome) -> Outcome:
    """The numbers of an earlier answer's sources tell its markers from other numbers in brackets."""
    numbers = tuple(Citation(n=source.n, title="", url="") for source in ending.sources)
    return ending.model_copy(update={"sources": numbers, "output": None})


def _latest_of_each_kind(records: Sequence[CallRecord]) -> list[CallRecord]:
    """However old they are, a later turn may want the last page that was opened, or the last few results."""
    kept, counts = [], Counter[object]()
    for record in reversed(records):
        result = record.observation
        kind = record.call.name, record.fate, result.outcome, result.searched, bool(result.page)
        counts[kind] += 1
        if counts[kind] <= (1 if result.searched else _CALLS_OF_A_KIND):
            kept.append(record)
    return kept[::-1]
