"""Models behind an OpenAI-compatible server."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import httpx
import openai
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGenerationChunk
from langchain_core.runnables import Runnable
from langchain_openai import ChatOpenAI
from langchain_openai.chat_models.base import BaseChatOpenAI
from pydantic import SecretStr

from planact.deadline import run_async
from planact.errors import PlanactError
from planact.install.api import open_client
from planact.models import phases
from planact.models.providers.base import LOGPROBS, Facts, Profile, Provider, unusable_proxy
from planact.models.providers.discovery import DEFAULT_SLOTS, LLAMA_CPP, LM_STUDIO, OLLAMA, discover, size_in
from planact.models.providers.failures import FailureKind, wording
from planact.models.providers.ollama.schema import in_order
from planact.settings import OPENAI_URL, Settings
from planact.settings.address import is_loopback, is_nearby, openai_url, without_login
from planact.tools.schema import Schema


class _Chat(ChatOpenAI):
    """LangChain drops what llama.cpp says of how far it has read."""

    def _convert_chunk_to_generation_chunk(self, chunk: dict[str, Any], *args: Any) -> ChatGenerationChunk | None:
        match chunk:
            case {"prompt_progress": {"processed": int(done), "total": int(total)}}:
                phases.enter("reading", done, total)
                return None
        return super()._convert_chunk_to_generation_chunk(chunk, *args)


class OpenAI(Provider):
    def __init__(self, name: str, settings: Settings, given: BaseChatOpenAI | None = None) -> None:
        self.name, self.settings, self.thinks = name, settings, settings.think
        self.url = (given.openai_api_base or OPENAI_URL) if given else openai_url(settings)
        self.key = settings.openai_api_key
        if not (given or settings.base_url or settings.openai_base_url or self.key):
            raise PlanactError(f'"openai:{name}" needs a server. Set OPENAI_API_KEY, or --base-url for a local one.')
        chat, host = given or self._open(), urlsplit(self.url).hostname or ""
        facts = Facts() if host == "api.openai.com" else self._discover(chat)
        facts.window = facts.window or (chat.profile or {}).get("max_input_tokens")
        if facts.server in DEFAULT_SLOTS and is_nearby(self.url):
            facts.assumed_slots = settings.parallel_steps or DEFAULT_SLOTS[facts.server]
        billions = facts.billions or facts.named_billions
        super().__init__(chat, Profile.of(settings, facts.window or facts.assumed_window, billions=billions), facts)
        self.is_nearby = is_nearby(self.url) or bool(facts.server)
        self.runs_model_itself = bool(facts.server)
        self.fields: dict[str, Any] = {}
        """What planact adds to each request. A field that the server refuses is taken out."""
        self.switch = ""
        """The field that turns thinking on and off."""
        if not given:
            # OpenAI itself wants the new name for the limit, which most other servers ignore.
            limit = "max_completion_tokens" if host == "api.openai.com" else "max_tokens"
            temperature = (settings.temperature or 0) if self.is_nearby else settings.temperature
            wanted = {limit: self.profile.reply_room, "temperature": temperature, "seed": settings.seed}
            wanted["return_progress"] = True if facts.server == LLAMA_CPP else None
            self.fields = {name: value for name, value in wanted.items() if value is not None}
            self.switch = _thinking_switch(host, name, facts.server, self.is_nearby)

    def options(self, schema: Schema | None, think: bool, logprobs: bool) -> dict[str, Any]:
        body = self.fields | _thinking(self.switch, think and self.thinks) | (LOGPROBS if logprobs else {})
        body |= {**(getattr(self.chat, "extra_body", None) or {}), **self.settings.extra_body}
        if schema:
            schema = in_order(schema) if self.facts.sorts_fields else schema
            # Passed as an argument, it would make the client parse the reply and raise on a cut-off one.
            body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        return {"extra_body": body} if body else {}

    def read_ahead(self, messages: list[BaseMessage], tools: Sequence[Schema], schema: Schema | None) -> None:
        """Async, since that hangs up the moment it is cancelled. The task then gets the slot and its cache."""
        body = self.options(None if tools else schema, think=True, logprobs=False).get("extra_body", {})
        model = self.chat.bind_tools(tools) if tools else self.chat
        run_async(model.ainvoke(messages, extra_body=body | {"max_tokens": 1}))

    def adapt(self, error: BaseException) -> bool:
        named = set(re.findall(r"\w+", wording(error)))
        if "reasoning_effort" in named - {*self.fields, self.switch} and not self.thinks:
            self.fields = self.fields | {"reasoning_effort": "none"}
        elif "max_completion_tokens" in named and "max_tokens" in self.fields:
            self.fields = {name.replace("max_", "max_completion_"): value for name, value in self.fields.items()}
        elif refused := named & self.fields.keys() & {"temperature", "seed", "return_progress"}:
            self.fields = {name: value for name, value in self.fields.items() if name not in refused}
        elif self.switch in named and "reasoning_content" not in named:
            self.switch = ""
        else:
            return False
        return True

    def after_silence(self, model: Runnable[Any, AIMessage], messages: list[BaseMessage]) -> AIMessage:
        # Some servers cannot stream, and answer with one JSON object whatever was asked.
        return model.invoke(messages, stream=False)

    def is_finished(self, reply: AIMessage) -> bool:
        return bool(reply.usage_metadata or {"finish_reason", "status"} & reply.response_metadata.keys())

    def explain(self, kind: FailureKind, error: BaseException) -> str:
        server = without_login(self.url)
        if kind == "unreachable":
            return f"Cannot reach the model server at {server}. Start it, or correct --base-url."
        if kind == "no_model":
            return f'{server} has no model "{self.name}". Check --model, and that the address ends in /v1.'
        if kind == "no_key":
            return f"{server} refused the key. Set OPENAI_API_KEY to a valid one."
        message = super().explain(kind, error)
        return message.replace(self.key.get_secret_value(), "…") if self.key else message

    def _open(self) -> ChatOpenAI:
        with unusable_proxy():
            return _Chat(
                model=self.name,
                base_url=self.url,
                api_key=self.key or SecretStr("none"),
                temperature=None,
                timeout=openai.Timeout(self.settings.model_timeout + 1, connect=5),
                max_retries=0,
                stream_usage=True,
                http_socket_options=(),
                use_responses_api=False,
                http_client=openai.DefaultHttpxClient(trust_env=not is_loopback(self.url)),
                http_async_client=openai.DefaultAsyncHttpxClient(trust_env=False),
            )

    def _discover(self, chat: BaseChatOpenAI) -> Facts:
        key = chat.openai_api_key
        headers = {"authorization": f"Bearer {key.get_secret_value()}"} if isinstance(key, SecretStr) else {}
        with (
            suppress(httpx.HTTPError, httpx.InvalidURL, ValueError),
            open_client(self.url, self.settings.model_timeout) as http,
        ):
            http.headers.update(headers)
            return discover(http, self.name, is_nearby(self.url))
        return Facts(named_billions=size_in(self.name))


def _thinking_switch(host: str, model: str, server: str, is_own_server: bool) -> str:
    """Hosted services refuse a field that they do not know, so the others get none."""
    if server in (OLLAMA, LM_STUDIO):
        return "reasoning_effort"
    if host.endswith("aliyuncs.com"):
        return "enable_thinking"
    if host.endswith("deepseek.com") or (model.startswith("deepseek-") and not server):
        return "thinking"
    return "chat_template_kwargs" if is_own_server else ""


def _thinking(switch: str, on: bool) -> dict[str, Any]:
    if switch == "reasoning_effort":
        # These servers think unless told not to, and refuse a level for a model that cannot.
        return {} if on else {switch: "none"}
    values = {
        "enable_thinking": on,
        "thinking": {"type": "enabled" if on else "disabled"},
        "chat_template_kwargs": {"enable_thinking": on},
    }
    return {switch: values[switch]} if switch else {}
