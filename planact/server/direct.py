"""The endpoint's backend without PostgreSQL and Redis: each run on a thread of this process, stored in SQLite."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, get_args

from langchain_core.runnables import RunnableConfig
from langgraph.store.base import BaseStore
from langgraph.types import Command

from planact.errors import PlanactError, explain_imports
from planact.events import Event, Report, Started
from planact.graphs.build import compile_graph
from planact.graphs.wiring import Graph
from planact.runs.carryover import remembered
from planact.runs.segments import SEGMENT_TURNS, start_segment
from planact.runs.snapshot import read_snapshot
from planact.runs.stores.archive import Archive, Busy
from planact.runs.stores.opening import DatabaseStore, open_archive
from planact.server.deps import TeamDeps
from planact.server.endpoint.backend import Run, failure
from planact.server.refusal import busy
from planact.server.threads import cancellable
from planact.server.user_store import UserStore
from planact.settings import GraphName
from planact.state import Blackboard
from planact.tools.mcp.pool import one_run


class DirectRuns:
    """They are listed, locked and stored as those of `planact run` are."""

    def __init__(self, deps: TeamDeps) -> None:
        self.users, self.store = deps.users, DatabaseStore(deps.settings)
        self._graphs = {name: compile_graph(name, deps, None, None) for name in get_args(GraphName)}
        self._slots = asyncio.Semaphore(deps.settings.worker_slots)
        # A store that cannot be used stops the start, and the first request need not wait for its set-up.
        self.store.batch([])

    def new_thread_id(self) -> str:
        return secrets.token_hex(6)

    @contextmanager
    def reading(self) -> Iterator[tuple[Graph, BaseStore]]:
        with open_archive(self.users.settings) as archive:
            yield self._graph("auto", archive), self.store

    async def execute(self, run: Run, report: Report) -> None:
        loop = asyncio.get_running_loop()

        def relay(event: Event) -> None:
            loop.call_soon_threadsafe(report, event)

        async with self._slots:
            try:
                await cancellable(partial(self._hold, run, relay))
            except Busy:
                raise busy(run.thread) from None

    def _hold(self, run: Run, report: Report) -> None:
        with one_run(), open_archive(self.users.settings) as archive, archive.lock(run.thread):
            if run.messages:
                settings = remembered(self.users.settings_of(run.user), run.graph)
                archive.note_start(run.thread, run.messages[-1]["content"], settings)
            else:
                archive.note_status(run.thread, "running")
            # If this fails, the listing finds the thread unlocked, and calls it stopped.
            self._stream(run, archive, report)
            if snapshot := read_snapshot(self._graph("auto", archive), run.thread):
                archive.note_status(run.thread, snapshot.status)

    def _stream(self, run: Run, archive: Archive, report: Report) -> None:
        # The sole user shares the command line's memory, as they do its workspace.
        store = UserStore(self.store, run.user) if self.users.keys else self.store
        graph = self._graph(run.graph, archive).copy({"store": store})
        place = self._place(run, archive)
        config: RunnableConfig = {"configurable": {"thread_id": run.thread, "user_id": run.user, **place}}
        given: Any = {"messages": run.messages} if run.messages else run.decisions and Command(resume=run.decisions)
        options: dict[str, Any] = {"stream_mode": ["custom", "updates"], "subgraphs": True, "durability": "sync"}
        has_started = False
        try:
            with explain_imports():
                for *_, event in graph.stream(given or None, config, **options):
                    if not has_started:
                        has_started = True
                        report(Started(thread=run.thread))
                    if isinstance(event, Event):
                        report(event)
        except PlanactError as error:
            raise failure(type(error).__name__, str(error), has_started) from error

    def _place(self, run: Run, archive: Archive) -> dict[str, str]:
        """Where in the thread the run starts. With none named, that is its latest checkpoint."""
        if not run.checkpoint:
            return {}
        graph, place = self._graph("auto", archive), {"checkpoint_ns": "", "checkpoint_id": run.checkpoint}
        config: RunnableConfig = {"configurable": {"thread_id": run.thread, **place}}
        stored = graph.get_state(config)
        if stored.tasks or len(stored.values["turns"]) < SEGMENT_TURNS:
            return place
        start_segment(graph, config, Blackboard.model_validate(stored.values), run.checkpoint)
        return {}

    def _graph(self, name: str, archive: Archive) -> Graph:
        return self._graphs[name].copy({"checkpointer": archive.saver})
