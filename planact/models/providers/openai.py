"""Models behind an OpenAI-compatible server."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import httpx
import openai
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable
from langchain_openai import ChatOpenAI
from langchain_openai.chat_models.base import BaseChatOpenAI
from pydantic import SecretStr

from planact.errors import PlanactError
from planact.models.providers.base import LOGPROBS, Profile, Provider, positive, unusable_proxy
from planact.models.providers.failures import FailureKind, wording
from planact.settings import OPENAI_URL, Settings
from planact.settings.address import is_loopback, openai_url, without_login
from planact.tools.schema import Schema

_OWN_SERVERS = ("llamacpp", "vllm", "sglang")
_LEAST_WINDOW = 256


class OpenAI(Provider):
    def __init__(self, name: str, settings: Settings, given: BaseChatOpenAI | None = None) -> None:
        self.name, self.settings, self.thinks = name, settings, settings.think
        self.url = (given.openai_api_base or OPENAI_URL) if given else openai_url(settings)
        self.key = settings.openai_api_key
        if not (given or settings.base_url or settings.openai_base_url or self.key):
            raise PlanactError(f'"openai:{name}" needs a server. Set OPENAI_API_KEY, or --base-url for a local one.')
        self.chat = given or self._open()
        host = urlsplit(self.url).hostname or ""
        listed = {} if host == "api.openai.com" else self._listed()
        self.profile = self._read_profile(listed)
        self.fields: dict[str, Any] = {}
        """What planact adds to each request. A field that the server refuses is taken out."""
        self.switch = ""
        """The field that turns thinking on and off."""
        if not given:
            # OpenAI itself wants the new name for the limit, which most other servers ignore.
            limit = "max_completion_tokens" if host == "api.openai.com" else "max_tokens"
            is_own = is_loopback(self.url) or listed.get("owned_by") in _OWN_SERVERS
            temperature = (settings.temperature or 0) if is_own else settings.temperature
            wanted = {limit: self.profile.reply_room, "temperature": temperature, "seed": settings.seed}
            self.fields = {name: value for name, value in wanted.items() if value is not None}
            self.switch = _thinking_switch(host, name, is_own)

    def options(self, schema: Schema | None, think: bool, logprobs: bool) -> dict[str, Any]:
        body = self.fields | _thinking(self.switch, think and self.thinks) | (LOGPROBS if logprobs else {})
        body |= {**(getattr(self.chat, "extra_body", None) or {}), **self.settings.extra_body}
        if schema:
            # Passed as an argument, it would make the client parse the reply and raise on a cut-off one.
            body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        return {"extra_body": body} if body else {}

    def adapt(self, error: BaseException) -> bool:
        named = set(re.findall(r"\w+", wording(error)))
        if "reasoning_effort" in named and "reasoning_effort" not in self.fields and not self.thinks:
            self.fields = self.fields | {"reasoning_effort": "none"}
        elif "max_completion_tokens" in named and "max_tokens" in self.fields:
            self.fields = {name.replace("max_", "max_completion_"): value for name, value in self.fields.items()}
        elif refused := named & self.fields.keys() & {"temperature", "seed"}:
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
            return ChatOpenAI(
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

    def _listed(self) -> dict[str, Any]:
        """What the server says of the model, with llama.cpp's `meta` merged in. Many say little, or nothing."""
        with suppress(
            httpx.HTTPError, httpx.InvalidURL, ImportError, ValueError, LookupError, TypeError, AttributeError
        ):
            entries = self._get(f"{self.url}/models")["data"]
            # A server of one model answers to any name.
            [entry] = [entry for entry in entries if entry.get("id") == self.name] or entries
            listed: dict[str, Any] = entry | (entry.get("meta") or {})
            if "n_params" in listed and "n_ctx" not in listed:
                with suppress(httpx.HTTPError, ValueError, LookupError, TypeError):
                    properties = self._get(f"{self.url.removesuffix('/v1')}/props")
                    listed["n_ctx"] = properties["default_generation_settings"]["n_ctx"]
            return listed
        return {}

    def _get(self, url: str) -> Any:
        key = getattr(self.chat, "openai_api_key", None)
        headers = {"authorization": f"Bearer {key.get_secret_value()}"} if isinstance(key, SecretStr) else {}
        return httpx.get(url, headers=headers, timeout=5, trust_env=not is_loopback(url)).json()

    def _read_profile(self, listed: dict[str, Any]) -> Profile:
        # As llama.cpp, vLLM and OpenRouter name it.
        windows = [positive(listed.get(name)) for name in ("n_ctx", "max_model_len", "context_length")]
        known = (self.chat.profile or {}).get("max_input_tokens")
        window = next((size for size in windows if size and size >= _LEAST_WINDOW), known)
        billions = (parameters := positive(listed.get("n_params"))) and parameters / 1e9
        return Profile.of(self.settings, window, billions=billions)


def _thinking_switch(host: str, model: str, is_own_server: bool) -> str:
    """Hosted services refuse a field that they do not know, so the others get none."""
    if host.endswith("aliyuncs.com"):
        return "enable_thinking"
    if host.endswith("deepseek.com") or model.startswith("deepseek-"):
        return "thinking"
    return "chat_template_kwargs" if is_own_server else ""


def _thinking(switch: str, on: bool) -> dict[str, Any]:
    values = {
        "enable_thinking": on,
        "thinking": {"type": "enabled" if on else "disabled"},
        "chat_template_kwargs": {"enable_thinking": on},
    }
    return {switch: values[switch]} if switch else {}
