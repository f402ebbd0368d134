"""`Agent`: a model, tools and settings, ready to run tasks."""

from collections.abc import AsyncGenerator, Generator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from langchain_core.callbacks import Callbacks
from langchain_core.language_models import BaseChatModel
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from planact.deps import AgentDeps
from planact.events import Event
from planact.result import PlanStep, Result, Undone
from planact.runs.decisions import Approve
from planact.runs.relay import arelay, aresult_of, relay, result_of
from planact.runs.runner import Extras, Runner
from planact.settings import listed_with_document_tools, with_document_tools
from planact.settings.loading import load_settings
from planact.tools.adapt import ToolLike
from planact.tools.base import Tool

Plan = Sequence[Mapping[str, Any] | PlanStep]


class More(TypedDict, total=False):
    output: object
    """A Pydantic model, another type or a JSON Schema, for `Result.output`."""
    context: object
    """What tools find as `runtime.context`. The model never sees it, and it is not stored."""
    callbacks: Callbacks


class Agent:
    """Runs tasks. Any setting can be given by name; the rest come from variables, `.env` and `planact.toml`."""

    def __init__(
        self,
        model: str | BaseChatModel | None = None,
        *,
        tools: Sequence[ToolLike] | None = None,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
        store: BaseStore | None = None,
        config: str | Path | None = None,
        **settings: Any,
    ) -> None:
        if settings.get("docs") and isinstance(tools, str):
            tools = listed_with_document_tools(tools)
        elif settings.get("docs") and isinstance(tools, list | tuple):
            tools = with_document_tools(tools)
        deps = AgentDeps.of(model, tools, lambda named: load_settings(settings | named, config=config))
        self._runner = Runner(deps, checkpointer, store)

    def run(self, task: str, *, thread: str | None = None, plan: Plan | None = None, **more: Unpack[More]) -> Result:
        """Run a task to its end. A given `plan` takes the planner's place, whatever the `graph` setting."""
        return result_of(self._runner.start(task, thread, plan, Extras(**more)))

    async def arun(
        self, task: str, *, thread: str | None = None, plan: Plan | None = None, **more: Unpack[More]
    ) -> Result:
        return await aresult_of(self._runner.start(task, thread, plan, Extras(**more)))

    def stream(
        self, task: str, *, thread: str | None = None, plan: Plan | None = None, **more: Unpack[More]
    ) -> Generator[Event, None, None]:
        """Events as they happen, ending with `Finished`. Closing the stream stops the run."""
        return relay(self._runner.start(task, thread, plan, Extras(**more)))

    def astream(
        self, task: str, *, thread: str | None = None, plan: Plan | None = None, **more: Unpack[More]
    ) -> AsyncGenerator[Event, None]:
        return arelay(self._runner.start(task, thread, plan, Extras(**more)))

    def resume(self, thread: str, *, approve: Approve = None, **more: Unpack[More]) -> Result:
        """Continue a thread that stopped. `approve` decides the calls that wait: all alike, or each by its `id`."""
        return result_of(self._runner.resume(thread, approve, Extras(**more)))

    async def aresume(self, thread: str, *, approve: Approve = None, **more: Unpack[More]) -> Result:
        return await aresult_of(self._runner.resume(thread, approve, Extras(**more)))

    def undo(self, thread: str) -> list[Undone]:
        """Take back what the thread changed: files, and calls of tools that have an `undo`. The rest is listed."""
        return self._runner.undo(thread)

    def as_tool(self, name: str, description: str) -> Tool:
        """This agent as a specialist, for another's `tools`. It takes one argument, `task`."""
        from planact.graphs.specialist import specialist

        return specialist(self._runner.deps, name, description)
