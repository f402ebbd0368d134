"""Models served by Ollama."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

import httpx
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from pydantic import BaseModel

from planact.errors import PlanactError
from planact.install import find_server, list_models, ollama_tag
from planact.install.advice import is_older, keeps_one_prompt
from planact.install.server import OwnServer
from planact.models import phases
from planact.models.providers.base import LOGPROBS, MODEST_WINDOW, Facts, Profile, Provider, positive, unusable_proxy
from planact.models.providers.discovery import size_in
from planact.models.providers.failures import FailureKind
from planact.models.providers.ollama.chat import Body, Client, OllamaChat
from planact.models.providers.ollama.loading import KEEP_ALIVE, is_loaded, version_of, wants_keep_alive
from planact.models.providers.ollama.schema import for_ollama, in_order, sorts_fields
from planact.models.providers.retry import with_retries
from planact.settings import Settings
from planact.settings.address import explicit_url, is_loopback, is_nearby, without_login
from planact.text.tokens import TokenEstimator
from planact.tools.schema import Schema

# Penalties make a model misspell the figures and names that it should copy, and the library's models come with them.
_NO_PENALTIES = {"repeat_penalty": 1, "presence_penalty": 0}
_RECURRENT_FAMILIES = ("qwen35", "qwen35moe", "qwen3next")
_USUAL_BATCH, _LARGEST_BATCH = 512, 1664


class _Shown(BaseModel):
    capabilities: list[str] | None = None
    model_info: dict[str, Any] | None = None
    details: dict[str, Any] | None = None
    remote_host: str | None = None


class Ollama(Provider):
    # It has one slot by default, where steps that take turns evict each other's cache.
    usual_slots = 1
    is_nearby = True
    hides_cut_calls = True

    def __init__(self, name: str, settings: Settings, given: Any = None) -> None:
        """`given` is the user's own `ChatOllama`."""
        self.name = name
        self.tag = given.model if given else ollama_tag(name)
        self.settings = settings
        self.given = given
        self.url = (given.base_url or "its default address") if given else find_server(settings)
        self.http = given._client._client if given else self._connect()
        self.batch: int | None = None
        shown = self._show()
        self._version = version_of(self.http)
        self.info = shown.model_info or {}
        self.runs_model_itself = bool(self.info) and not shown.remote_host
        self.family = self.info.get("general.architecture")
        self.capabilities = ["tools", "thinking"] if shown.capabilities is None else shown.capabilities
        facts = self._read_facts(shown)
        self.profile = self._profile(facts)
        super().__init__(self._open(), self.profile, facts)
        self._keeps_alive: bool | None = None

    def expect(self, messages: Sequence[BaseMessage], tools: Sequence[Schema]) -> None:
        """A recurrent model's cache ends with the first batch, so that should span the text that all prompts share.

        The size is chosen once, since each change loads the model anew.
        """
        if self.batch is None:
            shared = "".join(message.text for message in messages[:-1]) + json.dumps(tools, ensure_ascii=False)
            # This errs low: a batch that reaches past the shared text is never reused.
            tokens = len(shared.encode(errors="replace")) // 5
            self.batch = min(max(tokens // 128 * 128, _USUAL_BATCH), _LARGEST_BATCH)

    def options(self, schema: Schema | None, think: bool, logprobs: bool) -> dict[str, Any]:
        options: dict[str, Any] = {"format": in_order(schema) if self.facts.sorts_fields else schema} if schema else {}
        return options | ({} if think else {"reasoning": False}) | (LOGPROBS if logprobs else {})

    @property
    def keeps_prompts(self) -> bool:
        return not keeps_one_prompt(self._version)

    def read_ahead(self, messages: list[BaseMessage], tools: Sequence[Schema], schema: Schema | None) -> None:
        # With any other change to the options, the task would load the model anew.
        limited = {"options": getattr(self.chat, "options", {}) | {"num_predict": 1}}
        list(self._stream(messages, tools, self.options(None if tools else schema, True, False) | limited))

    def _stream(
        self, messages: list[BaseMessage], tools: Sequence[Schema], options: dict[str, Any]
    ) -> Iterator[AIMessage]:
        for chunk in super()._stream(messages, tools, options):
            if tokens := chunk.response_metadata.get("logprobs"):
                # A copy, since LangChain joins the chunks that it has given out.
                in_openai_shape = chunk.response_metadata | {"logprobs": {"content": tokens}}
                yield chunk.model_copy(update={"response_metadata": in_openai_shape})
            else:
                yield chunk

    def is_finished(self, reply: AIMessage) -> bool:
        return bool(reply.response_metadata.get("done"))

    def reconnect(self) -> None:
        if not self.given:
            self.http.base_url = self.url = find_server(self.settings)

    def explain(self, kind: FailureKind, error: BaseException) -> str:
        if kind == "unreachable":
            return (
                f"Cannot reach Ollama at {without_login(self.url)}. "
                "Start it with `ollama serve`, or correct --base-url or OLLAMA_HOST."
            )
        if kind == "no_model":
            try:
                others = ", ".join(list_models(self.url))
            except (PlanactError, httpx.HTTPError):
                others = ""
            choices = f", or choose one of: {others}" if others else ""
            return f'Ollama has no model "{self.name}". Run `planact setup --model {self.name}`{choices}.'
        return super().explain(kind, error)

    def _connect(self) -> httpx.Client:
        timeout = httpx.Timeout(self.settings.model_timeout + 1, connect=5)
        key = os.environ.get("OLLAMA_API_KEY")
        headers = {"authorization": f"Bearer {key}"} if key else {}
        with unusable_proxy():
            return httpx.Client(
                base_url=self.url,
                headers=headers,
                timeout=timeout,
                follow_redirects=True,
                trust_env=not is_loopback(self.url),
            )

    def _show(self) -> _Shown:
        def ask() -> _Shown:
            reply = self.http.post("/api/show", json={"model": self.tag}, timeout=30)
            with suppress(ValueError):
                return _Shown.model_validate_json(reply.content)
            return _Shown()

        try:
            return with_retries(ask, lambda kind, error: kind == "unreachable" and not self.given, self.explain)
        except PlanactError:
            # A model that we cannot learn about may still answer; a server that is down must not be cached as one.
            if self.given:
                return _Shown()
            raise

    def _read_facts(self, shown: _Shown) -> Facts:
        parameters = positive(self.info.get("general.parameter_count"))
        window = positive(self.info.get(f"{self.family}.context_length"))
        facts = Facts("Ollama", parameters and parameters / 1e9, window, self._slots(), size_in(self.tag))
        if self.runs_model_itself and is_nearby(str(self.http.base_url)):
            facts.assumed_slots = self.settings.parallel_steps or self.usual_slots
        facts.sorts_fields = self.runs_model_itself and sorts_fields(shown.details, self._version)
        return facts

    def _slots(self) -> int | None:
        """Ollama does not tell. They are known if its variable is set here, or if planact started it without."""
        if is_loopback(self.url) and (slots := os.environ.get("OLLAMA_NUM_PARALLEL", "")).isdecimal():
            return positive(int(slots))
        own = OwnServer.load(self.settings.home) if not (self.given or explicit_url(self.settings)) else None
        return 1 if own and own.url == self.url else None

    def _profile(self, facts: Facts) -> Profile:
        vocabulary = positive(self.info.get(f"{self.family}.vocab_size"))
        # A larger window costs memory and time that most local machines do not have.
        window = min(facts.window or MODEST_WINDOW, MODEST_WINDOW)
        return Profile.of(
            self.settings,
            (self.given and self.given.num_ctx) or window,
            tools="tools" in self.capabilities,
            billions=facts.billions or facts.named_billions,
            estimator=TokenEstimator(wide=2.6) if vocabulary and vocabulary < 60_000 else TokenEstimator(),
        )

    def _open(self) -> BaseChatModel:
        settings, given, client = self.settings, self.given, Client(self.http, self._finish)
        wanted = {
            "num_ctx": self.profile.window,
            "num_predict": (given and given.num_predict) or self.profile.reply_room,
            "temperature": settings.temperature if given else settings.temperature or 0,
            "seed": settings.seed,
        }
        options = {name: value for name, value in wanted.items() if value is not None}
        self.thinks = settings.think and "thinking" in self.capabilities
        if not given:
            return OllamaChat(client=client, model=self.tag, options=options, reasoning=self.thinks)
        self.thinks = self.thinks if given.reasoning is None else bool(given.reasoning)
        chat = given.model_copy(update=options | {"reasoning": given.reasoning or self.thinks})
        chat._client = client
        return cast(BaseChatModel, chat)

    def _finish(self, body: Body) -> Body:
        functions = [tool["function"] for tool in body.get("tools", ())]
        body["tools"] = [
            {"type": "function", "function": each | {"parameters": for_ollama(each["parameters"])}}
            for each in functions
        ]
        # Otherwise Ollama drops the oldest messages without a word, the user's task among them.
        body["truncate"] = False
        is_recurrent = self.family in _RECURRENT_FAMILIES and not self.keeps_prompts
        batch = {"num_batch": self.batch} if is_recurrent else {}
        extra = self.settings.extra_body
        options = _NO_PENALTIES | batch | body["options"] | extra.get("options", {})
        if body.get("format") and not body.get("think") and self._ignores_format():
            body["_debug_render_only"] = True
        body = body | extra | {"options": options}
        if self._keeps_alive is None:
            self._keeps_alive = "keep_alive" not in body and wants_keep_alive(self.http, self.tag, options=options)
        # Ollama gives no figure for either.
        phases.enter("reading" if is_loaded(self.http, self.tag) else "loading")
        return body | {"keep_alive": KEEP_ALIVE} if self._keeps_alive else body

    def _ignores_format(self) -> bool:
        """The chat route waits for the thinking to end before it applies `format`, even where there is to be none.

        gpt-oss thinks whatever it is told, so it is spared.
        """
        return "thinking" in self.capabilities and self.family != "gptoss" and is_older(self._version, "0.31.2")
