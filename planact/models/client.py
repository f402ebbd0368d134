"""One streamed model call, under a deadline and with retries."""

import json
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.ai import add_ai_message_chunks

from planact.deadline import OutOfTime, Overdue, check_cancelled, run_with_timeout
from planact.errors import PlanactError
from planact.events import Notice, Phase, Prompted, Report, Token, Working
from planact.models import phases
from planact.models.parsing.arguments import fix_surrogates
from planact.models.parsing.dialects import strip_thinking
from planact.models.providers.base import Provider, positive
from planact.models.providers.failures import Babbling, FailureKind, Unfinished
from planact.models.providers.retry import with_retries
from planact.reporting import running_node
from planact.result import Usage
from planact.settings import Settings
from planact.state import Chosen
from planact.tools.schema import Schema

_BABBLE_TOKENS = 20
_LOOP_CHARACTERS = 60
_MARKER = re.compile(r"\[\d+\]")
_UNSEEN_TOKENS = 20


@dataclass(frozen=True)
class Prompt:
    messages: list[BaseMessage]
    tokens: int
    tools: Sequence[Schema] = ()
    schema: Schema | None = None
    is_form: bool = False
    """Its reply is not for people to watch, and comes with probabilities where the server gives them."""

    def __str__(self) -> str:
        parts = [f"[tools]\n{json.dumps(self.tools, ensure_ascii=False)}"] if self.tools else []
        for message in self.messages:
            calls = [json.dumps(call, ensure_ascii=False) for call in getattr(message, "tool_calls", ())]
            parts.append("\n".join(filter(None, [f"[{message.type}]", message.text, *calls])))
        if self.schema:
            parts.append(f"[schema]\n{json.dumps(self.schema, ensure_ascii=False)}")
        return "\n".join(parts)


@dataclass(frozen=True)
class Completion:
    text: str
    calls: list[tuple[str, object]]
    """The server's own tool calls, unchecked. Streamed arguments are still JSON text, which may be incomplete."""
    cut: bool = False
    lost: Literal["cut_off", "malformed"] | None = None
    """Why the server held back what the model wrote, if it did."""
    tokens: Sequence[tuple[str, float]] = ()
    """Each with the logarithm of its probability, where that was asked for and given."""
    rivals: Sequence[Sequence[tuple[str, float]]] = ()
    """For each of `tokens`, the few that were likeliest in its place."""

    @property
    def is_spent(self) -> bool:
        """It reached the reply limit with nothing said."""
        return self.cut and not (self.calls or self.lost or strip_thinking(self.text))


@dataclass
class ModelClient:
    """Makes the model calls behind one decision, and adds up their cost."""

    provider: Provider
    settings: Settings
    report: Report
    subject: str = ""
    """What the user is told that these calls are about."""
    usage: Usage = field(default_factory=Usage)
    choices: list[Chosen] = field(default_factory=list)
    started: float = field(default_factory=time.time)
    ends: float | None = None
    """When the run's time budget ends, on the monotonic clock."""

    def allow(self, seconds: float | None) -> None:
        self.ends = None if seconds is None else time.monotonic() + seconds

    def complete(self, prompt: Prompt, enough: Callable[[str], bool]) -> Completion:
        """`enough` sees the text so far at each colon, and can end the reply early."""
        if self.settings.show_prompt:
            self.report(Prompted(text=str(prompt)))
        reply = with_retries(lambda: self._attempt(prompt, enough, think=True), self._recover, self.provider.explain)
        if not (reply.is_spent and self.provider.thinks):
            return reply
        self.report(Notice(text="Thinking used up the reply, so it is off for this call. Raise --max-reply-tokens."))
        return with_retries(lambda: self._attempt(prompt, enough, think=False), self._recover, self.provider.explain)

    def _recover(self, kind: FailureKind, error: BaseException) -> bool:
        if kind in ("refused", "no_tools", "no_schema"):
            return self.provider.adapt(error)
        if kind == "unreachable":
            self.provider.reconnect()
        elif kind in ("passing", "babbling"):
            self.report(Notice(text=f"The model call failed ({type(error).__name__})."))
        return kind in ("unreachable", "passing", "babbling")

    def _attempt(self, prompt: Prompt, enough: Callable[[str], bool], think: bool) -> Completion:
        node = running_node()

        def announce(phase: Phase, done: int = 0, total: int = 0) -> None:
            total = total or prompt.tokens * (phase == "reading")
            self.report(Working(node=node, subject=self.subject, phase=phase, done=done, total=total))

        with phases.heard_by(announce), self.provider.slot(self.ends):
            announce("reading")
            reply = self._call(prompt, enough, think)
        announce("replied")
        return reply

    def _call(self, prompt: Prompt, enough: Callable[[str], bool], think: bool) -> Completion:
        timeout = self.settings.model_timeout
        left = timeout if self.ends is None else self.ends - time.monotonic()
        if left <= 0:
            raise OutOfTime
        try:
            reply = run_with_timeout(min(timeout, left), lambda: self._stream(prompt, enough, think))
        except Overdue:
            if left < timeout:
                self._charge(prompt, AIMessage(""))
                raise OutOfTime from None
            raise PlanactError(
                f"The model timed out after {timeout:g} seconds. Raise --model-timeout, or use a smaller model."
            ) from None
        self._charge(prompt, reply)
        facts = reply.response_metadata
        cut = any(facts.get(key) in ("length", "max_tokens") for key in ("done_reason", "finish_reason", "stop_reason"))
        # vLLM gives "tool_calls" as the reason for a call that ran out of tokens.
        spent = reply.usage_metadata["output_tokens"] if reply.usage_metadata else 0
        cut = cut or (bool(_raw_calls(reply)) and spent == self.provider.profile.reply_room)
        lost = cut and prompt.tools and self.provider.hides_cut_calls and self._wrote_unseen(reply)
        places = (facts.get("logprobs") or {}).get("content") or ()
        tokens = [(each["token"], each["logprob"]) for each in places]
        rivals = [[(each["token"], each["logprob"]) for each in place.get("top_logprobs") or ()] for place in places]
        text = fix_surrogates(reply.text)
        return Completion(text, _raw_calls(reply), cut, "cut_off" if lost else None, tokens, rivals)

    def _wrote_unseen(self, reply: AIMessage) -> bool:
        """Whether the server counted far more tokens than it sent."""
        sent = self.provider.profile.estimator.count(reply.text + reply.additional_kwargs.get("reasoning_content", ""))
        return bool(reply.usage_metadata and reply.usage_metadata["output_tokens"] > 1.2 * sent + _UNSEEN_TOKENS)

    def _stream(self, prompt: Prompt, enough: Callable[[str], bool], think: bool) -> AIMessage:
        chunks: list[AIMessage] = []
        text = thought = ""
        loops = self.provider.profile.loops
        for chunk in self.provider.stream(prompt.messages, prompt.tools, prompt.schema, think, prompt.is_form):
            check_cancelled()
            if not chunks:
                phases.enter("writing")
            chunks.append(chunk)
            if thinking := chunk.additional_kwargs.get("reasoning_content"):
                self.report(Token(text=fix_surrogates(thinking), thinking=True, first=not (text or thought)))
                thought += thinking
                if loops and _start_of_loop(thought):
                    return AIMessage("", response_metadata={"done_reason": "length"})
            if piece := str(chunk.text):
                if not prompt.is_form:
                    self.report(Token(text=fix_surrogates(piece), first=not (text or thought)))
                text += piece
                may_end = prompt.is_form or ":" in piece or "：" in piece
                if isinstance(chunk, AIMessageChunk) and may_end and enough(text):
                    logprobs = _joined(chunks).response_metadata.get("logprobs")
                    return AIMessage(text, response_metadata={"logprobs": logprobs} if logprobs else {})
                if loops and (end := _start_of_loop(text)):
                    return AIMessage(text[:end], response_metadata={"done_reason": "length"})
        reply = _joined(chunks)
        if self.provider.is_finished(reply):
            return reply
        self._charge(prompt, reply)
        tail = [chunk.text.strip() for chunk in chunks if chunk.text][-_BABBLE_TOKENS:]
        babbling = len(tail) == _BABBLE_TOKENS and len(set(tail)) == 1
        raise (Babbling if babbling else Unfinished)("the reply broke off in the middle")

    def _charge(self, prompt: Prompt, reply: AIMessage) -> None:
        """Where the server reports no usage, our own count stands in, so that a token budget still works."""
        self.usage.model_calls += 1
        if (usage := reply.usage_metadata) and positive(usage["input_tokens"]) and positive(usage["output_tokens"]):
            self.usage.input_tokens += usage["input_tokens"]
            self.usage.output_tokens += usage["output_tokens"]
        else:
            self.usage.input_tokens += prompt.tokens
            self.usage.output_tokens += self.provider.profile.estimator.count(f"{reply.text}{reply.tool_calls or ''}")


def _joined(chunks: Sequence[AIMessage]) -> AIMessage:
    streamed = [chunk for chunk in chunks if isinstance(chunk, AIMessageChunk)]
    return add_ai_message_chunks(*streamed) if streamed else chunks[0]


def _start_of_loop(text: str) -> int:
    """Where the text starts to say the same thing over and over, as it would up to the reply limit; else 0."""
    # It may count its sources up as it goes.
    text = _MARKER.sub(lambda marker: "#" * len(marker[0]), text)
    previous = text.rfind(text[-_LOOP_CHARACTERS:], 0, len(text) - 1)
    if previous < 0:
        return 0
    period = len(text) - _LOOP_CHARACTERS - previous
    span = max(3 * period, 4 * _LOOP_CHARACTERS)
    tail = text[-span:]
    return len(text) - span + period if len(tail) == span and tail[period:] == tail[:-period] else 0


def _raw_calls(reply: AIMessage) -> list[tuple[str, object]]:
    # On a streamed reply `tool_calls` quietly completes cut-off JSON, so read what really arrived.
    if pieces := getattr(reply, "tool_call_chunks", None):
        return [(fix_surrogates(piece["name"] or ""), piece["args"] or "") for piece in pieces]
    return [(call["name"] or "", call["args"] or {}) for call in (*reply.tool_calls, *reply.invalid_tool_calls)]
