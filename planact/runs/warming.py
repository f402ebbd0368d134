"""Doing the slow start of the first task before it comes: the model, the start of its prompt, and the folder's index.

The graph is rehearsed on a placeholder up to its first prompt, so nothing here knows what that prompt is. The steps'
forms follow, on a server that keeps several prompts.
"""

from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from langgraph.store.memory import InMemoryStore
from langsmith import tracing_context

from planact.deadline import Cancelled, run_with_timeout, spawn
from planact.deps import AgentDeps
from planact.graphs.build import compile_graph
from planact.install import model_name
from planact.loop.hooks import Run
from planact.models.client import ModelClient, Prompt
from planact.models.providers.base import Provider
from planact.models.providers.connect import is_hosted
from planact.settings import Settings
from planact.state import Observation, Turn
from planact.steps.openings import usual_forms
from planact.tools.base import Tool, ToolContext
from planact.tools.mcp.offer import Offer

_PLACEHOLDER = "Hello"
_WIND_DOWN_SECONDS = 2


@contextmanager
def warming_up(deps: AgentDeps, tool_settings: Settings, notify: Callable[[str], None]) -> Iterator[None]:
    """It works in the background until a real task comes. A failure is dropped, since that task will meet it too."""
    jobs = [partial(_read_ahead, deps, tool_settings)] if not is_hosted(deps.settings) else []
    if any(tool.built_in and tool.role == "search" for tool in deps.tools.values()):
        from planact.tools.builtin.documents import prepare_search

        jobs.append(partial(prepare_search, _PLACEHOLDER, ToolContext(tool_settings, notify=notify)))
    running = [spawn(job, deps.in_use) for job in jobs]
    try:
        yield
    finally:
        deps.in_use.set()
        futures.wait(running, _WIND_DOWN_SECONDS)


def _read_ahead(deps: AgentDeps, tool_settings: Settings) -> None:
    provider = deps.provider_of(model_name(deps.settings))
    if not provider.runs_model_itself:
        return
    for prompt in _prompts(_Rehearsal(deps, provider, tool_settings), provider):
        send = partial(provider.read_ahead, prompt.messages, prompt.tools, prompt.schema)
        with provider.slot(None):
            run_with_timeout(deps.settings.model_timeout, send)


def _prompts(rehearsal: "_Rehearsal", provider: Provider) -> Iterator[Prompt]:
    graph = compile_graph(rehearsal.settings.graph, rehearsal, None, InMemoryStore())
    try:
        with tracing_context(enabled=False):
            graph.invoke({"messages": [("user", _PLACEHOLDER)]})
    except _FirstPrompt as first:
        yield first.prompt
    if (run := rehearsal.last_run) and provider.keeps_prompts and provider.profile.schemas:
        yield from map(run.model.builder.form, usual_forms(run, _PLACEHOLDER))


class _FirstPrompt(Cancelled):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class _Stopping(ModelClient):
    def complete(self, prompt: Prompt, enough: Callable[[str], bool]) -> NoReturn:
        raise _FirstPrompt(prompt)


class _Rehearsal(AgentDeps):
    """No tool runs, no MCP server is started, and the first model call ends the run."""

    def __init__(self, real: AgentDeps, provider: Provider, tool_settings: Settings) -> None:
        super().__init__(real.load, real.chat, real.wanted)
        self.tools = {name: _idle(tool) for name, tool in real.tools.items()}
        self._provider, self._tool_settings = provider, tool_settings
        self.last_run: Run | None = None

    def provider(self, turn: Turn) -> Provider:
        return self._provider

    def tool_settings(self) -> Settings:
        return self._tool_settings

    def remote_offer(self, turn_id: str) -> Offer:
        return Offer({}, [])

    def run(self, *args: Any, **options: Any) -> Run:
        run = super().run(*args, **options)
        client = _Stopping(self._provider, self.settings, lambda event: None)
        self.last_run = replace(run, model=replace(run.model, client=client))
        return self.last_run


def _idle(tool: Tool) -> Tool:
    def run(args: dict[str, Any], context: ToolContext) -> Observation:
        if tool.role != "search":
            raise Cancelled
        return Observation(outcome="empty", searched=True)

    return replace(tool, run=run, preview=None)
