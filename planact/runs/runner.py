"""Driving a graph through one turn, from its start or from where it stopped."""

import os
import secrets
import shlex
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.callbacks import Callbacks
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.runtime import Runtime
from langgraph.store.base import BaseStore
from langgraph.types import Command, StreamMode
from pydantic_core import to_jsonable_python

from planact.changes.ledger import Ledger
from planact.changes.undo import undo
from planact.deadline import Cancelled
from planact.deps import AgentDeps
from planact.errors import PlanactError, explain_imports
from planact.events import Event, Planned, Report, Started
from planact.graphs.wiring import Graph
from planact.integers import pack
from planact.models.providers.retry import ModelFailure
from planact.nodes.begin import open_turn
from planact.output.schema import OutputSchema
from planact.result import PlanStep, Result, Undone
from planact.runs.carryover import deps_for, relocated, remembered, tools_to_undo
from planact.runs.decisions import Approve, decide
from planact.runs.relay import Job
from planact.runs.segments import SEGMENT_TURNS, start_segment
from planact.runs.snapshot import Snapshot, read_snapshot
from planact.runs.stores.archive import Archive, Borrowed, title, unknown_thread
from planact.runs.stores.opening import DatabaseStore, open_archive
from planact.runs.summary import summarize
from planact.state import Blackboard, Task
from planact.tools.builtin.editing.journal import Journal
from planact.tools.mcp.pool import one_run
from planact.tools.runtime import Carried


@dataclass(frozen=True)
class Extras:
    """What one call brings along. None of it is stored, but for the schema of `output`."""

    output: object = None
    context: object = None
    callbacks: Callbacks = None


_NO_EXTRAS = Extras()


class Runner:
    def __init__(
        self, deps: AgentDeps, checkpointer: BaseCheckpointSaver[Any] | None = None, store: BaseStore | None = None
    ) -> None:
        self.deps, self.checkpointer = deps, checkpointer
        # Whoever keeps the checkpoints elsewhere does not expect facts under `home`, unless they chose their tools.
        has_database = checkpointer is None or deps.entries is not None
        self.store = DatabaseStore(deps.settings) if store is None and has_database else store
        self._forms: dict[str, OutputSchema | None] = {}
        self._graphs: dict[str, Graph] = {}

    def start(
        self,
        task: str,
        thread: str | None = None,
        plan: object = None,
        extras: Extras = _NO_EXTRAS,
        abandon: bool = False,
    ) -> Job:
        """With `abandon`, the new task takes the place of an unfinished one."""
        given, fresh = _input(task, plan), thread is None
        form = None if extras.output is None else OutputSchema.of(extras.output)
        given["answer_schema"] = form and pack(form.schema)
        thread = secrets.token_hex(6) if thread is None else _checked(thread)
        name = self.deps.settings.graph if plan is None else "plan_execute"

        @one_run()
        @explain_imports()
        def job(report: Report) -> Result:
            outage = self._vet(given, name)
            with self._holding(thread) as archive:
                before = None if fresh else self._read(archive, thread)
                if before and not (before.finished or abandon):
                    raise PlanactError(
                        f'The thread "{thread}" has an unfinished task. Continue it with '
                        f"`{self.resume_command(thread)}{' --approve' * bool(before.pending)}`, remove it with "
                        f"`planact runs delete {shlex.quote(thread)}`, or use another thread."
                    )
                if before and before.finished:
                    self._close_turn(before, archive)
                archive.note_start(thread, given["messages"][0][1], remembered(self.deps.settings, name))
                graph, self._forms[thread] = self._graph(name, archive), form
                with self._resumable(archive, thread):
                    if outage:
                        graph.invoke(given, _config(thread), interrupt_before=["begin"], durability="sync")
                        raise outage
                    return self._drive(graph, given, archive, thread, report, extras)

        return Job(job, self.resume_command(thread))

    def resume(self, thread: str, approve: Approve = None, extras: Extras = _NO_EXTRAS) -> Job:
        thread = _checked(thread)
        form = None if extras.output is None else OutputSchema.of(extras.output)

        @one_run()
        @explain_imports()
        def job(report: Report) -> Result:
            with self._holding(thread) as archive:
                snapshot = self._to_resume(archive, thread)
                decisions = decide(snapshot, approve, self.deps.settings.approval)
                self._match_form(snapshot, form)
                if snapshot.finished or (snapshot.pending and not decisions):
                    return self._conclude(snapshot, archive)
                turn = None if snapshot.opening else snapshot.state.turn
                stored = relocated(archive.settings_of(thread), self.deps.settings)
                deps = deps_for(turn, stored, self.deps)
                graph = _compile(turn.graph if turn else deps.settings.graph, deps, archive.saver, self.store)
                archive.note_settings(thread, stored)
                archive.note_status(thread, "running")
                with self._resumable(archive, thread):
                    given: Command[Any] | None = Command(resume=decisions) if decisions else None
                    return self._drive(graph, given, archive, thread, report, extras)

        return Job(job, self.resume_command(thread))

    def read(self, thread: str) -> Snapshot:
        with self._open() as archive:
            if (snapshot := read_snapshot(self._graph("auto", archive), thread, whole=True)) is None:
                raise unknown_thread(thread)
            return replace(snapshot, noted=Ledger(Journal(self.deps.settings.home, thread)).entries())

    def undo(self, thread: str) -> list[Undone]:
        settings = self.deps.settings
        journal = Journal(settings.home, thread := _checked(thread))
        with self._holding(thread) as archive:
            # A thread in the user's own checkpointer has a journal, but is not listed.
            if not journal.folder.exists() and self._read(archive, thread) is None:
                raise unknown_thread(thread)
            return undo(journal, lambda: tools_to_undo(archive.settings_of(thread), self.deps))

    @one_run()
    def plan(self, task: str, plan: object, report: Report) -> list[PlanStep]:
        """Make or check a plan, and store nothing."""
        graph = _compile("plan_execute", self.deps, None, None)
        for event in graph.stream(_input(task, plan), stream_mode="custom", interrupt_after=["planner"]):
            if isinstance(event, Planned):
                steps = event.steps
            elif isinstance(event, Event):
                report(event)
        return steps

    def resume_command(self, thread: str) -> str:
        settings = self.deps.settings
        usual = "home" not in settings.model_fields_set or os.environ.get("PLANACT_HOME") == str(settings.home)
        flags = [] if usual else ["--home", str(settings.home)]
        if (url := settings.database_url) and os.environ.get("PLANACT_DATABASE_URL") != url.get_secret_value():
            flags += ["--database-url", "URL"]  # The address itself may hold a password.
        if settings.config_file and not os.environ.get("PLANACT_CONFIG"):
            flags += ["--config", str(settings.config_file)]
        return shlex.join(["planact", "resume", thread, *flags])

    def _close_turn(self, last: Snapshot, archive: Archive) -> None:
        graph, config = self._graph("auto", archive), _config(last.thread)
        if not last.sealed:
            graph.invoke(None, config, durability="sync")
        # In the user's own checkpointer, the state is theirs to read too, so it stays whole.
        elif self.checkpointer is None and len(last.state.turns) >= SEGMENT_TURNS:
            start_segment(graph, config, last.state, last.checkpoint)

    def _to_resume(self, archive: Archive, thread: str) -> Snapshot:
        snapshot, task = self._read(archive, thread), archive.open_task(thread)
        # The index is written first, so it can name a task that no checkpoint holds.
        if task is not None and (snapshot is None or (snapshot.finished and task != title(snapshot.state.turn.task))):
            raise PlanactError(
                f'The latest task on the thread "{thread}" was stopped before it was saved. Run it again.'
            )
        if snapshot is None:
            raise unknown_thread(thread)
        return snapshot

    def _match_form(self, snapshot: Snapshot, given: OutputSchema | None) -> None:
        """A checkpoint holds the schema, and only this process the type."""
        schema = snapshot.state.answer_schema if snapshot.opening else snapshot.state.turn.form
        if given and given.schema != schema:
            raise PlanactError("`output` is not the form that this run began with. Give that one, or none.")
        known = given or self._forms.get(snapshot.thread)
        self._forms[snapshot.thread] = known if known and known.schema == schema else None

    def _vet(self, given: dict[str, Any], name: str) -> ModelFailure | None:
        """Refuse bad input before it is stored. A server that is down is not the input's fault."""
        try:
            asked = Task(plan=given["plan"], answer_schema=given["answer_schema"])
            open_turn(given["messages"][0][1], asked, 0, name, Runtime(store=self.store), self.deps)
        except ModelFailure as outage:
            return outage
        return None

    def _drive(self, graph: Graph, given: Any, archive: Archive, thread: str, report: Report, extras: Extras) -> Result:
        # Whoever has seen `Started` can resume, so for a new task it waits for the first node's update.
        if announced := not isinstance(given, dict):
            report(Started(thread=thread))
        modes: list[StreamMode] = ["custom", "values"] if announced else ["custom", "values", "updates"]
        # With LangGraph's default durability, a kill inside a tool loses the model call before it.
        options: dict[str, Any] = {"stream_mode": modes, "subgraphs": True, "durability": "sync"}
        config = _config(thread) | RunnableConfig(callbacks=extras.callbacks)
        context = Carried(extras.context, self._forms.get(thread))
        values: Any = {}
        for inside, mode, event in graph.stream(given, config, context=context, **options):
            if mode == "values":
                values = values if inside else event
            elif not announced:
                announced = True
                report(Started(thread=thread))
            if isinstance(event, Event):
                report(event)
        # Only a turn that waits need be read back, for the state of its loops.
        ended = Snapshot(thread, Blackboard.model_validate(values), [], opening=False)
        snapshot = ended if ended.finished else self._read(archive, thread)
        assert snapshot is not None
        # The turn began by asking, and is now resumed with leave to go on.
        has_leave = self.deps.settings.approval == "allow" and snapshot.state.turn.approval == "ask"
        if has_leave and (leave := decide(snapshot, None, "allow")):
            return self._drive(graph, Command(resume=leave), archive, thread, report, extras)
        return self._conclude(snapshot, archive)

    def _conclude(self, snapshot: Snapshot, archive: Archive) -> Result:
        result = summarize(snapshot, self._forms.pop(snapshot.thread, None) if snapshot.finished else None)
        result._home = self.deps.settings.home
        archive.note_status(snapshot.thread, result.status)
        return result

    @contextmanager
    def _resumable(self, archive: Archive, thread: str) -> Iterator[None]:
        try:
            with archive.explaining():
                yield
        except (PlanactError, Cancelled) as error:
            with suppress(Exception):  # The listing works the status out too, and the first error is the one to tell.
                archive.note_status(thread, "stopped")
            if isinstance(error, Cancelled):
                raise
            raise PlanactError(f"{error} Then continue with `{self.resume_command(thread)}`.") from error

    @contextmanager
    def _holding(self, thread: str) -> Iterator[Archive]:
        with self._open() as archive, archive.lock(thread):
            yield archive

    def _open(self) -> AbstractContextManager[Archive]:
        if self.checkpointer is None:
            return open_archive(self.deps.settings)
        return nullcontext(Borrowed(self.checkpointer))

    def _read(self, archive: Archive, thread: str) -> Snapshot | None:
        return read_snapshot(self._graph("auto", archive), thread)

    def _graph(self, name: str, archive: Archive) -> Graph:
        if name not in self._graphs:
            self._graphs[name] = _compile(name, self.deps, None, self.store)
        return self._graphs[name].copy({"checkpointer": archive.saver})


def _compile(name: str, deps: AgentDeps, saver: BaseCheckpointSaver[Any] | None, store: BaseStore | None) -> Graph:
    # This import compiles the three ready-made graphs, which building an `Agent` need not wait for.
    from planact.graphs.build import compile_graph

    return compile_graph(name, deps, saver, store)


def _input(task: str, plan: object) -> dict[str, Any]:
    if not isinstance(task, str) or not task.strip():
        raise PlanactError('The task is empty. Give one as text, such as "What is 9*8-2?".')
    text = task.encode(errors="replace").decode()
    return {"messages": [("user", text)], "plan": pack(to_jsonable_python(plan, fallback=str))}


def _checked(thread: object) -> str:
    if not (name := str(thread)).strip() or len(name) > 200 or not name.isprintable():
        raise PlanactError("A thread's id must be 1 to 200 printable characters. Choose another.")
    return name


def _config(thread: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread}}
