"""Resolving the operator's settings and a request's context into live objects, which never enter state."""

import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from langchain_core.language_models import BaseChatModel
from pydantic import BaseModel, Field, ValidationError

from planact.errors import PlanactError, suggest
from planact.events import Report
from planact.models.boundary import Boundary
from planact.models.completion import Line
from planact.models.connect import connect
from planact.models.local import model_name
from planact.models.provider import Provider
from planact.settings import Mode, Settings
from planact.state import Brief, Budget, Turn
from planact.tools.adapt import ToolLike
from planact.tools.base import Tool
from planact.tools.catalog import choose_tools


class RunContext(BaseModel):
    """What one request may choose. Addresses, paths, keys and approval stay the operator's."""

    model: str | None = Field(None, description="An Ollama tag, hf:REPO or openai:NAME.")
    mode: Mode | None = Field(None, description="How the model is asked for tool calls.")
    tools: list[str] | None = Field(None, description="Some of the operator's tools, by name.")
    max_steps: int | None = Field(None, ge=1, description="Model turns in one loop, up to the operator's limit.")
    max_plan_steps: int | None = Field(None, ge=1, description="Steps in a plan, up to the operator's limit.")
    max_replans: int | None = Field(None, ge=0, description="How often a plan is mended, up to the operator's limit.")
    max_tokens: int | None = Field(None, ge=1, description="Token budget, up to the operator's.")
    max_seconds: float | None = Field(None, gt=0, description="Time budget, up to the operator's.")


@dataclass
class Kit:
    """The operator's settings, models and tools. Nothing is read or opened until a run needs it."""

    load: Callable[[], Settings]
    chat: BaseChatModel | None = None
    wanted: Sequence[ToolLike] | None = None

    def __post_init__(self) -> None:
        self._providers: dict[str, Provider] = {}
        self._lock = threading.Lock()

    @classmethod
    def of(
        cls,
        model: str | BaseChatModel | None,
        tools: Sequence[ToolLike] | None,
        load: Callable[[dict[str, Any]], Settings],
    ) -> "Kit":
        """Split the `model` and `tools` arguments into settings and objects, and report a bad one at once."""
        if not (model is None or isinstance(model, str) or hasattr(model, "stream")):
            raise PlanactError(f"{model!r} is not a model. Give a name or a LangChain chat model.")
        if not (tools is None or isinstance(tools, Collection)):
            raise PlanactError("`tools` takes a list. Put the tool in brackets.")
        named = isinstance(tools, str)
        settings = load({"model": model if isinstance(model, str) else None, "tools": tools if named else None})
        kit = cls(lambda: settings, None if isinstance(model, str) else model, None if named else tools)
        _ = kit.tools
        return kit

    def but(self, settings: Settings, wanted: Sequence[ToolLike] | None) -> "Kit":
        return Kit(lambda: settings, self.chat, wanted)

    @cached_property
    def settings(self) -> Settings:
        return self.load()

    @cached_property
    def tools(self) -> dict[str, Tool]:
        return choose_tools(self.settings, self.wanted)

    def choices(self, context: object) -> dict[str, Any]:
        """The fields of a `Turn` that the request and the operator decide between them."""
        asked, settings = _read_context(context), self.settings
        for name in asked.tools or ():
            if name not in self.tools:
                raise PlanactError(f'The tool "{name}" is not on offer. {suggest(name, self.tools)}')
        names = tuple(self.tools if asked.tools is None else asked.tools)
        return {
            "model": asked.model or (f"<{type(self.chat).__name__}>" if self.chat else model_name(settings)),
            "mode": asked.mode or settings.mode,
            "tools": names,
            "own_tools": tuple(name for name in names if not self.tools[name].built_in),
            "approval": settings.approval,
            "budget": Budget(
                steps=_least(asked.max_steps, settings.max_steps),
                tokens=_least(asked.max_tokens, settings.max_tokens),
                seconds=_least(asked.max_seconds, settings.max_seconds),
                plan_steps=_least(asked.max_plan_steps, settings.max_plan_steps),
                replans=_least(asked.max_replans, settings.max_replans),
            ),
        }

    def tools_for(self, turn: Turn) -> dict[str, Tool]:
        if missing := [name for name in turn.tools if name not in self.tools]:
            raise PlanactError(f"This run uses tools that are now missing: {', '.join(missing)}. Pass them again.")
        return {name: self.tools[name] for name in turn.tools}

    def provider(self, turn: Turn) -> Provider:
        with self._lock:
            if turn.model not in self._providers:
                model = self.chat if turn.model.startswith("<") else turn.model
                if model is None:
                    raise PlanactError(f"This run uses a {turn.model[1:-1]} object. Pass it again as `model`.")
                self._providers[turn.model] = connect(model, self.settings)
            return self._providers[turn.model]

    def parallel_steps(self, turn: Turn) -> int:
        return self.settings.parallel_steps or self.provider(turn).parallel_steps

    def boundary(self, brief: Brief, report: Report) -> Boundary:
        line = Line(self.provider(brief.turn), self.settings, report)
        line.allow(brief.budget.seconds)
        return Boundary(line, brief, self.tools_for(brief.turn))


def _read_context(context: object) -> RunContext:
    # Inside another application's graph the context is that application's, and says nothing to us.
    if not isinstance(context, RunContext | Mapping):
        return RunContext()
    try:
        return RunContext.model_validate(context)
    except ValidationError as error:
        problem = error.errors()[0]
        raise PlanactError(f'"{problem["loc"][0]}" in the context is not valid: {problem["msg"]}.') from None


def _least(*limits: float | None) -> Any:
    return min((limit for limit in limits if limit is not None), default=None)
