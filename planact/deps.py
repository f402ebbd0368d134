"""Resolving the operator's settings and a request's context into live objects, which never enter state."""

import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import ensure_config
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from planact.changes.effects import with_declarations
from planact.errors import PlanactError, suggest
from planact.events import Report
from planact.install import model_name
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import Trajectory
from planact.models.agent_model import AgentModel
from planact.models.client import ModelClient
from planact.models.providers.base import Provider
from planact.models.providers.connect import connect
from planact.reporting import reporter
from planact.settings import Mode, Settings, is_code
from planact.state import Budget, Loop, LoopInput, Remote, Turn
from planact.techniques import presets
from planact.tools.adapt import ToolLike
from planact.tools.base import Tool
from planact.tools.catalog import MEMORY_TOOLS, choose_tools, other_names
from planact.tools.mcp.offer import Offer, offer, reach

_KEPT_PROVIDERS = 16


class RunContext(BaseModel):
    """What one request may choose. Addresses, paths, keys and approval stay the operator's."""

    # Other values are for tools, which find them in their `ToolRuntime`.
    model_config = ConfigDict(extra="allow")

    model: str | None = Field(None, description="An Ollama tag, hf:REPO or openai:NAME.")
    mode: Mode | None = Field(None, description="How the model is asked for tool calls.")
    tools: list[str] | None = Field(None, description="Some of the operator's tools, by name.")
    max_steps: int | None = Field(None, ge=1, description="Model turns in one loop, up to the operator's limit.")
    max_plan_steps: int | None = Field(None, ge=1, description="Steps in a plan, up to the operator's limit.")
    max_replans: int | None = Field(
        None, ge=0, description="How often a plan is replanned, up to the operator's limit."
    )
    max_tokens: int | None = Field(None, ge=1, description="Token budget, up to the operator's.")
    max_seconds: float | None = Field(None, gt=0, description="Time budget, up to the operator's.")
    review_plan: bool | None = Field(None, description="Pause after planning, to accept or change the plan.")
    tool_messages: bool | None = Field(
        None, description="Put tool calls and results in `messages`, and list the sources. By default, only in Studio."
    )

    def __getitem__(self, name: str) -> Any:
        return dict(self)[name]

    def get(self, name: str, default: Any = None) -> Any:
        return dict(self).get(name, default)


@dataclass
class AgentDeps:
    """The operator's settings, models and tools. Nothing is read or opened until a run needs it."""

    load: Callable[[], Settings]
    chat: BaseChatModel | None = None
    wanted: Sequence[ToolLike] | None = None

    def __post_init__(self) -> None:
        self._providers: dict[str, Provider] = {}
        self._lock = threading.Lock()
        self.in_use = threading.Event()
        """Set by the first task."""

    @classmethod
    def of(
        cls,
        model: str | BaseChatModel | None,
        tools: Sequence[ToolLike] | None,
        load: Callable[[dict[str, Any]], Settings],
    ) -> "AgentDeps":
        """Split the `model` and `tools` arguments into settings and objects, and report a bad one at once."""
        if not (model is None or isinstance(model, str) or hasattr(model, "stream")):
            raise PlanactError(f"{model!r} is not a model. Give a name or a LangChain chat model.")
        if not (tools is None or isinstance(tools, Collection)):
            raise PlanactError("`tools` takes a list. Put the tool in brackets.")
        named = isinstance(tools, str)
        # Files and modules go into the settings either way: a resumed run loads them again, and no tool may write them.
        code = [str(item) for item in tools or () if isinstance(item, str | PathLike) and is_code(str(item))]
        settings = load({"model": model if isinstance(model, str) else None, "tools": tools if named else code or None})
        deps = cls(lambda: settings, None if isinstance(model, str) else model, None if named else tools)
        _ = deps.tools
        return deps

    def tool_settings(self) -> Settings:
        """What the tools of the current run are given."""
        return self.settings

    def but(self, settings: Settings, wanted: Sequence[ToolLike] | None) -> "AgentDeps":
        other = AgentDeps(lambda: settings, self.chat, wanted)
        other.in_use = self.in_use
        return other

    @cached_property
    def settings(self) -> Settings:
        settings = self.load()
        presets.choose(settings)  # Refuses an unknown name.
        return settings

    @property
    def entries(self) -> Sequence[ToolLike] | None:
        """The tools that were asked for, or None for the default set."""
        return self.settings.tools if self.wanted is None else self.wanted

    @cached_property
    def tools(self) -> dict[str, Tool]:
        """All but those of MCP servers, which last only for a run."""
        return with_declarations(choose_tools(self.settings, self.entries), self.settings)

    def remote_offer(self, turn_id: str) -> Offer:
        return offer(self.settings, None if self.entries is None else other_names(self.entries), self.tools, turn_id)

    def remote_tools(self, remotes: dict[str, Remote], turn_id: str) -> dict[str, Tool]:
        return with_declarations(reach(remotes, self.settings, turn_id), self.settings)

    def choices(self, context: object, turn_id: str, has_store: bool = True) -> dict[str, Any]:
        """The fields of a `Turn` that the request and the operator decide between them."""
        asked, settings, remotes = _read_context(context), self.settings, self.remote_offer(turn_id).remotes
        unusable = MEMORY_TOOLS if self.entries is None and not has_store else ()
        on_offer = [name for name in (*self.tools, *remotes) if name not in unusable]
        for name in asked.tools or ():
            if name not in on_offer:
                raise PlanactError(f'The tool "{name}" is not on offer. {suggest(name, on_offer)}')
        names = tuple(on_offer if asked.tools is None else asked.tools)
        return {
            "model": asked.model or (f"<{type(self.chat).__name__}>" if self.chat else model_name(settings)),
            "mode": asked.mode or settings.mode,
            "tools": names,
            "own_tools": tuple(name for name in names if name in self.tools and not self.tools[name].built_in),
            "remotes": {name: remote for name, remote in remotes.items() if name in names},
            "approval": settings.approval,
            "review_plan": settings.review_plan if asked.review_plan is None else asked.review_plan,
            "tool_messages": _is_from_studio() if asked.tool_messages is None else asked.tool_messages,
            "budget": Budget(
                steps=least(asked.max_steps, settings.max_steps),
                tokens=least(asked.max_tokens, settings.max_tokens),
                seconds=least(asked.max_seconds, settings.max_seconds),
                plan_steps=least(asked.max_plan_steps, settings.max_plan_steps),
                replans=least(asked.max_replans, settings.max_replans),
            ),
        }

    def tools_for(self, turn: Turn) -> dict[str, Tool]:
        tools = self.tools | self.remote_tools(turn.remotes, turn.id) if turn.remotes else self.tools
        if missing := [name for name in turn.tools if name not in tools]:
            raise PlanactError(f"This run uses tools that are now missing: {', '.join(missing)}. Pass them again.")
        return {name: tools[name] for name in turn.tools}

    def provider(self, turn: Turn) -> Provider:
        self.in_use.set()
        return self.provider_of(turn.model)

    def provider_of(self, name: str) -> Provider:
        with self._lock:
            if name not in self._providers:
                model = self.chat if name.startswith("<") else name
                if model is None:
                    raise PlanactError(f"This run uses a {name[1:-1]} object. Pass it again as `model`.")
                self._providers[name] = connect(model, self.settings)
                # On a server, requests can name models without end.
                if len(self._providers) > _KEPT_PROVIDERS:
                    del self._providers[next(iter(self._providers))]
            return self._providers[name]

    def parallel_steps(self, turn: Turn) -> int:
        return self.settings.parallel_steps or self.provider(turn).parallel_steps

    def techniques(self, turn: Turn) -> dict[str, Technique]:
        names = turn.techniques
        if names is None:
            names = presets.choose(self.settings, self.provider(turn).profile.billions)
        return {name: technique for name, technique in presets.known().items() if name in names}

    def run(self, brief: LoopInput, trajectory: Trajectory | None = None, report: Report | None = None) -> Run:
        trajectory = trajectory or Trajectory(Loop(brief=brief))
        client = ModelClient(self.provider(brief.turn), self.settings, report or reporter(brief.step))
        client.subject = trajectory.subject
        client.allow(brief.budget.seconds)
        tools, techniques = self.tools_for(brief.turn), list(self.techniques(brief.turn).values())
        return Run(AgentModel(client, brief), tools, trajectory, techniques, self.tool_settings())


def _read_context(context: object) -> RunContext:
    # Inside another application's graph the context is that application's, and says nothing to us.
    if not isinstance(context, RunContext | Mapping):
        return RunContext()
    try:
        return RunContext.model_validate(context)
    except ValidationError as error:
        problem = error.errors()[0]
        raise PlanactError(f'"{problem["loc"][0]}" in the context is not valid: {problem["msg"]}.') from None


def _is_from_studio() -> bool:
    """Studio marks its runs. Where we are a subgraph of its run, `messages` are another application's."""
    metadata = ensure_config()["metadata"]
    return metadata.get("from_studio") is True and "|" not in metadata.get("langgraph_checkpoint_ns", "")


def least(*limits: float | None) -> Any:
    return min((limit for limit in limits if limit is not None), default=None)
