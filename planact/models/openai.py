"""Models behind an OpenAI-compatible server."""

from typing import Any

import openai
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable
from langchain_openai import ChatOpenAI
from langchain_openai.chat_models.base import BaseChatOpenAI
from pydantic import SecretStr

from planact.errors import PlanactError
from planact.models.faults import Trouble
from planact.models.local import is_loopback
from planact.models.local.address import openai_url, without_login
from planact.models.provider import Profile, Provider
from planact.settings import OPENAI_URL, Settings
from planact.tools.schema import Schema


class OpenAI(Provider):
    def __init__(self, name: str, settings: Settings, given: BaseChatOpenAI | None = None) -> None:
        self.name = name
        self.url = (given.openai_api_base or OPENAI_URL) if given else openai_url(settings)
        self.key = settings.openai_api_key
        if not (given or settings.base_url or settings.openai_base_url or self.key):
            raise PlanactError(f'"openai:{name}" needs a server. Set OPENAI_API_KEY, or --base-url for a local one.')
        chat = given or ChatOpenAI(
            model=name,
            base_url=self.url,
            api_key=self.key or SecretStr("none"),
            temperature=settings.temperature,
            seed=settings.seed,
            timeout=openai.Timeout(settings.model_timeout + 1, connect=5),
            max_retries=0,
            stream_usage=True,
            http_socket_options=(),
            use_responses_api=False,
            http_client=openai.DefaultHttpxClient(trust_env=not is_loopback(self.url)),
            http_async_client=openai.DefaultAsyncHttpxClient(trust_env=False),
        )
        super().__init__(chat, Profile.of(settings, (chat.profile or {}).get("max_input_tokens")))
        if not given:
            # OpenAI itself wants the new name for the limit, which most other servers ignore.
            limit = "max_completion_tokens" if "api.openai.com" in self.url else "max_tokens"
            chat.extra_body = {limit: self.profile.reply_room}

    def schema_option(self, schema: Schema) -> dict[str, Any]:
        # Passed as `response_format`, it would make the client parse the reply and raise on a cut-off one.
        wanted = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        return {"extra_body": {**(getattr(self.chat, "extra_body", None) or {}), "response_format": wanted}}

    def after_silence(self, model: Runnable[Any, AIMessage], messages: list[BaseMessage]) -> AIMessage:
        # Some servers cannot stream, and answer with one JSON object whatever was asked.
        return model.invoke(messages, stream=False)

    def is_finished(self, reply: AIMessage) -> bool:
        return bool(reply.usage_metadata or {"finish_reason", "status"} & reply.response_metadata.keys())

    def explain(self, trouble: Trouble, error: BaseException) -> str:
        server = without_login(self.url)
        if trouble == "unreachable":
            return f"Cannot reach the model server at {server}. Start it, or correct --base-url."
        if trouble == "no_model":
            return f'{server} has no model "{self.name}". Check --model, and that the address ends in /v1.'
        if trouble == "no_key":
            return f"{server} refused the key. Set OPENAI_API_KEY to a valid one."
        message = super().explain(trouble, error)
        return message.replace(self.key.get_secret_value(), "…") if self.key else message
