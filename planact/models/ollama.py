"""Models served by Ollama."""

import json
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

import httpx
from langchain_core.messages import AIMessage
from langchain_core.runnables import Runnable
from langchain_ollama import ChatOllama

from planact.errors import PlanactError
from planact.models.faults import Trouble
from planact.models.local import find_server, is_loopback, list_models, ollama_tag
from planact.models.local.address import without_login
from planact.models.provider import MODEST_WINDOW, Profile, Provider
from planact.models.retry import persist
from planact.models.tokens import Ruler
from planact.settings import Settings
from planact.tools.schema import Schema

_tools_in_full: ContextVar[Sequence[Schema]] = ContextVar("planact_tools_in_full", default=())


class Ollama(Provider):
    # It has one slot by default, where steps that take turns evict each other's cache.
    parallel_steps = 1

    def __init__(self, name: str, settings: Settings, given: ChatOllama | None = None) -> None:
        self.name = name
        self.tag = given.model if given else ollama_tag(name)
        self.settings = settings
        self.given = given
        self.url = (given.base_url or "its default address") if given else find_server(settings)
        self.shown = self._show()
        self.profile = self._read_profile()
        self.chat = self._open()

    def bound(self, tools: Sequence[Schema], schema: Schema | None) -> Runnable[Any, AIMessage]:
        _tools_in_full.set(tools)
        return super().bound(tools, schema)

    def schema_option(self, schema: Schema) -> dict[str, Any]:
        return {"format": schema}

    def is_finished(self, reply: AIMessage) -> bool:
        return bool(reply.response_metadata.get("done"))

    def reconnect(self) -> None:
        if not self.given and (url := find_server(self.settings)) != self.url:
            self.url = url
            self.chat = self._open()

    def explain(self, trouble: Trouble, error: BaseException) -> str:
        if trouble == "unreachable":
            return (
                f"Cannot reach Ollama at {without_login(self.url)}. "
                "Start it with `ollama serve`, or correct --base-url or OLLAMA_HOST."
            )
        if trouble == "no_model":
            try:
                others = ", ".join(list_models(self.url))
            except (PlanactError, httpx.HTTPError):
                others = ""
            choices = f", or choose one of: {others}" if others else ""
            return f'Ollama has no model "{self.name}". Run `planact setup --model {self.name}`{choices}.'
        return super().explain(trouble, error)

    def _show(self) -> dict[str, Any]:
        def ask() -> dict[str, Any]:
            if self.given:
                return self.given._client.show(self.tag).model_dump(by_alias=True)
            trust_env = not is_loopback(self.url)
            reply = httpx.post(f"{self.url}/api/show", json={"model": self.tag}, timeout=30, trust_env=trust_env)
            return dict(reply.json()) if reply.is_success else {}

        try:
            return persist(ask, lambda trouble, error: trouble == "unreachable" and not self.given, self.explain)
        except PlanactError:
            # A model that we cannot learn about may still answer; a server that is down must not be cached as one.
            if self.given:
                return {}
            raise

    def _read_profile(self) -> Profile:
        facts = self.shown.get("model_info") or {}
        family = facts.get("general.architecture")
        capabilities = self.shown.get("capabilities")
        parameters = facts.get("general.parameter_count")
        # A larger window costs memory and time that most local machines do not have.
        window = min(facts.get(f"{family}.context_length") or MODEST_WINDOW, MODEST_WINDOW)
        return Profile.of(
            self.settings,
            (self.given and self.given.num_ctx) or window,
            tools=capabilities is None or "tools" in capabilities,
            billions=parameters / 1e9 if parameters else None,
            ruler=Ruler(wide=2.6) if (facts.get(f"{family}.vocab_size") or 10**6) < 60_000 else Ruler(),
        )

    def _open(self) -> ChatOllama:
        settings = self.settings
        if given := self.given:
            options = {
                "num_ctx": self.profile.window,
                "num_predict": given.num_predict or self.profile.reply_room,
                "temperature": settings.temperature,
                "seed": settings.seed,
                "reasoning": settings.think if given.reasoning is None else None,
            }
            return given.model_copy(update={name: value for name, value in options.items() if value is not None})
        return ChatOllama(
            model=self.tag,
            base_url=self.url,
            num_ctx=self.profile.window,
            num_predict=self.profile.reply_room,
            temperature=settings.temperature or 0,
            seed=settings.seed,
            # Ollama's default penalty makes a small model misspell the figures and names that it should copy.
            repeat_penalty=1 if self.profile.small else None,
            reasoning=settings.think and "thinking" in (self.shown.get("capabilities") or ["thinking"]),
            client_kwargs={
                "timeout": httpx.Timeout(settings.model_timeout + 1, connect=5),
                "trust_env": not is_loopback(self.url),
                # The one hook that can replace a request without also switching off proxy settings.
                "auth": _complete_request,
            },
        )


def _complete_request(request: httpx.Request) -> httpx.Request:
    """Add what the client library cannot send."""
    body = json.loads(request.content)
    # Otherwise Ollama drops the oldest messages without a word, the user's task among them.
    body["truncate"] = False
    # The library strips nested fields, unions and bounds from tool schemas.
    body["tools"] = _tools_in_full.get()
    headers = {name: value for name, value in request.headers.items() if name != "content-length"}
    content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
    return httpx.Request(request.method, request.url, headers=headers, content=content, extensions=request.extensions)
