"""A chat model with what planact needs to know of it. This base class serves any LangChain chat model."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable

from planact.deadline import OutOfTime, check_cancelled
from planact.errors import PlanactError, one_line
from planact.models import phases
from planact.models.providers.failures import FailureKind, diagnose, wording
from planact.settings import Settings
from planact.text.tokens import TokenEstimator
from planact.tools.schema import Schema

MODEST_WINDOW = 8192
UNKNOWN_SIZE = (
    "The model's size is unknown, so it gets none of the help for small models. "
    "Give its parameters in billions, as in --model-size 4."
)
LOGPROBS = {"logprobs": True, "top_logprobs": 5}

# By a server's address and its number of slots, so that agents and specialists which use one server share them.
_free_slots: dict[tuple[str, int], threading.Semaphore] = {}


@dataclass
class Facts:
    """What a server tells of itself and its model, and what to fall back on."""

    server: str = ""
    billions: float | None = None
    window: int | None = None
    slots: int | None = None
    """How many requests it works on at once."""
    named_billions: float | None = None
    assumed_window: int = MODEST_WINDOW
    assumed_slots: int | None = None
    """None for a server that may well take any number, such as vLLM or a gateway."""
    sorts_fields: bool = False


@dataclass
class Profile:
    """What a model can do. A server that proves it wrong corrects it."""

    window: int
    reply_room: int
    tools: bool = True
    schemas: bool = True
    logprobs: bool = True
    billions: float | None = None
    estimator: TokenEstimator = field(default_factory=TokenEstimator)
    unparsed: int = 0
    """How many of its latest replies in a row the server could not parse."""

    @classmethod
    def of(cls, settings: Settings, window: int | None, **known: Any) -> "Profile":
        window = settings.context_window or window or MODEST_WINDOW
        # Thinking counts against the reply limit.
        usual = min(window // 4, 8192) * (2 if settings.think else 1)
        known["billions"] = settings.model_size or known.get("billions")
        return cls(window, min(settings.max_reply_tokens or usual, window // 2), **known)

    @property
    def loops(self) -> bool:
        """It may say the same thing over and over, up to the reply limit. A larger model means its repeats."""
        return self.billions is not None and self.billions < 10

    @property
    def prompt_room(self) -> int:
        return self.window - self.reply_room

    @property
    def observation_room(self) -> int:
        return min(self.prompt_room // 3, 8000)


class Provider:
    url = ""
    usual_slots = 4
    is_nearby = False
    """The server is the user's own, so its model may well be small."""
    runs_model_itself = False
    """The server is of a kind that does, and so is no gateway to a paid service."""
    thinks = False
    hides_cut_calls = False
    """The server sends nothing of a call that the reply limit cuts off."""

    def __init__(self, chat: BaseChatModel, profile: Profile, facts: Facts | None = None) -> None:
        self.chat = chat
        self.profile = profile
        self.facts = facts or Facts()

    @property
    def slots(self) -> int | None:
        return self.facts.slots or self.facts.assumed_slots

    @property
    def parallel_steps(self) -> int:
        return self.slots or self.usual_slots

    @contextmanager
    def slot(self, ends: float | None) -> Iterator[None]:
        """Wait here for one. In the server's own queue, the wait would count against the model's time-out."""
        if not (slots := self.slots):
            yield
            return
        free = _free_slots.setdefault((self.url, slots), threading.Semaphore(slots))
        if not free.acquire(blocking=False):
            phases.enter("waiting")
            while not free.acquire(timeout=0.1):
                check_cancelled()
                if ends is not None and time.monotonic() >= ends:
                    raise OutOfTime
        try:
            yield
        finally:
            free.release()

    def stream(
        self,
        messages: list[BaseMessage],
        tools: Sequence[Schema],
        schema: Schema | None,
        think: bool,
        logprobs: bool = False,
    ) -> Iterator[AIMessage]:
        """With `logprobs`, a chunk has OpenAI's `response_metadata["logprobs"]["content"]`, if the server gives it."""
        self.expect(messages, tools)
        schema = schema if self.profile.schemas and not tools else None
        logprobs = logprobs and self.profile.logprobs
        chunks = self._stream(messages, tools, self.options(schema, think, logprobs))
        try:
            first = list(islice(chunks, 1))
        except Exception as error:
            if not (logprobs and ("logprob" in wording(error).lower() or diagnose(error) == "refused")):
                raise
            chunks = self._stream(messages, tools, self.options(schema, think, logprobs=False))
            first = list(islice(chunks, 1))
            self.profile.logprobs = False
        yield from first
        yield from chunks

    def _stream(
        self, messages: list[BaseMessage], tools: Sequence[Schema], options: dict[str, Any]
    ) -> Iterator[AIMessage]:
        model: Runnable[Any, AIMessage] = self.chat.bind_tools(tools) if tools else self.chat
        if options:
            model = model.bind(**options)
        try:
            yield from model.stream(messages)
        except ValueError as error:
            if "No generation chunks" not in str(error):
                raise
            yield self.after_silence(model, messages)

    def after_silence(self, model: Runnable[Any, AIMessage], messages: list[BaseMessage]) -> AIMessage:
        """The reply, where the stream held nothing at all."""
        return AIMessage("")

    def expect(self, messages: Sequence[BaseMessage], tools: Sequence[Schema]) -> None:
        """Hear of a prompt that is to come."""

    @property
    def keeps_prompts(self) -> bool:
        """Its cache holds more than the latest prompt."""
        return True

    def read_ahead(self, messages: list[BaseMessage], tools: Sequence[Schema], schema: Schema | None) -> None:
        """Have the server read this prompt into its cache, and write one token."""

    def options(self, schema: Schema | None, think: bool, logprobs: bool) -> dict[str, Any]:
        """The call's arguments: to decode under `schema`, to turn thinking off, and to get token probabilities."""
        return {}

    def adapt(self, error: BaseException) -> bool:
        """Change what the server has refused in the request, and say whether there was anything to change."""
        return False

    def is_finished(self, reply: AIMessage) -> bool:
        return True

    def reconnect(self) -> None:
        """Called after a refused connection, before the next try."""

    def explain(self, kind: FailureKind, error: BaseException) -> str:
        """The cause and the remedy, in one line."""
        reason = one_line(wording(error) or error).rstrip(".")
        if kind == "no_tools":
            return "This model does not support tool calling. Use --mode text or --mode auto."
        if kind == "no_schema":
            return f"The server refused the tools or a schema: {reason}. Use --mode text or --mode auto."
        if kind == "overflow":
            return "The prompt does not fit the model's window. Set --context-window to its real size."
        return f"The model call failed: {reason}. Check the model's server, then try again."


def positive(reported: object) -> int | None:
    """A count that a server reported, unless it makes no sense."""
    return reported if type(reported) is int and 0 < reported < 2**53 else None


@contextmanager
def unusable_proxy() -> Iterator[None]:
    """For making an HTTP client, which reads the proxy variables."""
    try:
        yield
    except (ValueError, ImportError) as error:
        raise PlanactError(
            f"Cannot connect to the model's server: {one_line(error).rstrip('.')}. "
            "Set ALL_PROXY and HTTPS_PROXY to an http:// or socks5:// address, or list the server in NO_PROXY."
        ) from error
