"""`Agent`: a model, tools and settings, ready to run tasks."""

from collections.abc import AsyncGenerator, Generator, Mapping, Sequence
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from planact.config import load_settings
from planact.events import Event
from planact.kit import Kit
from planact.result import PlanStep, Result
from planact.runs.relay import arelay, aresult_of, relay, result_of
from planact.runs.runner import Approve, Runner
from planact.tools.adapt import ToolLike

Plan = Sequence[Mapping[str, Any] | PlanStep]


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
        kit = Kit.of(model, tools, lambda named: load_settings(settings | named, config=config))
        self._runner = Runner(kit, checkpointer, store)

    def run(self, task: str, *, thread: str | None = None, plan: Plan | None = None) -> Result:
        """Run a task to its end. A given `plan` takes the planner's place, whatever the `graph` setting."""
        return result_of(self._runner.start(task, thread, plan))

    async def arun(self, task: str, *, thread: str | None = None, plan: Plan | None = None) -> Result:
        return await aresult_of(self._runner.start(task, thread, plan))

    def stream(self, task: str, *, thread: str | None = None, plan: Plan | None = None) -> Generator[Event, None, None]:
        """Events as they happen, ending with `Finished`. Closing the stream stops the run."""
        return relay(self._runner.start(task, thread, plan))

    def astream(self, task: str, *, thread: str | None = None, plan: Plan | None = None) -> AsyncGenerator[Event, None]:
        return arelay(self._runner.start(task, thread, plan))

    def resume(self, thread: str, *, approve: Approve = None) -> Result:
        """Continue a thread that stopped. `approve` decides the calls that wait: all alike, or each by its `id`."""
        return result_of(self._runner.resume(thread, approve))

    async def aresume(self, thread: str, *, approve: Approve = None) -> Result:
        return await aresult_of(self._runner.resume(thread, approve))
