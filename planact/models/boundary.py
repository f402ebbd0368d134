"""The model boundary: from a brief and the rounds so far to calls, an answer, or a fault to tell the model."""

import json
import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage

from planact import prompts
from planact.language import Language, language_of
from planact.models.arguments import check_call
from planact.models.completion import Completion, Line, Prompt
from planact.models.dialects import load_value, read_reply, strip_thinking
from planact.models.faults import Trouble
from planact.models.modes import FINISH, MODES, GuidedMode, Round, SchemaMode, TextMode, usage
from planact.models.reading import Answer, Calls, Fault, Reading, Request
from planact.models.retry import ModelFailure
from planact.models.shortlist import Shortlist, shortlist
from planact.models.window import Window
from planact.state import Brief, Move
from planact.tools.base import Tool

_OBSERVATION = re.compile(r"^\W*(?:observation|观察)[^\n:：]{0,4}[:：][^\n]*\Z", re.IGNORECASE | re.MULTILINE)
_WORD = re.compile(r"[\w-]+")
_LARGEST_SCALE = 4


@dataclass(frozen=True)
class Decision:
    reading: Reading
    reply: Completion


@dataclass(frozen=True)
class Boundary:
    line: Line
    brief: Brief
    tools: Mapping[str, Tool]
    tried: tuple[str, ...] = ()
    """The tools that the model has called, or tried to. They stay on offer."""
    prefers_native: bool = False

    @property
    def language(self) -> Language:
        return language_of(self.brief.turn.task)

    @property
    def small(self) -> bool:
        return self.line.provider.profile.small

    def window(self) -> Window:
        return Window(self.brief, self._mode(), self.line.provider.profile, self.line.settings, self._short.only_named)

    def after(self, trail: Sequence[Move]) -> "Boundary":
        if len(self._short.offered) == len(self.tools):
            return self
        written = " ".join(text for move in trail for text in (*(call.name for call in move.calls), move.unusable))
        return replace(self, tried=tuple(name for name in _WORD.findall(written) if name in self.tools))

    def decide(self, rounds: Sequence[Round]) -> Decision:
        reply = self.ask(lambda window: window.fit(rounds), self._invents_observation)
        if not reply.calls and isinstance(self._mode(), SchemaMode) and (decoded := self._read_decoded(reply, rounds)):
            return decoded
        return Decision(self.read(reply), reply)

    def read(self, reply: Completion) -> Reading:
        if reply.calls:
            return self._read_native(reply)
        if reply.lost or reply.is_spent:
            return Fault(reply.lost or "no_room")
        return read_reply(reply.text, self.tools, cut=reply.cut)

    def ask(self, build: Callable[[Window], Prompt], enough: Callable[[str], bool] | None = None) -> Completion:
        """Call the model. Where the server proves our profile of it wrong, correct that and build the prompt anew."""
        profile = self.line.provider.profile
        could = profile.tools, profile.schemas
        while True:
            prompt = build(self.window())
            try:
                reply = self.line.complete(prompt, enough)
            except ModelFailure as failure:
                if self._learn(failure.trouble, prompt):
                    continue
                if failure.trouble in ("garbled", "babbling"):
                    return Completion("", [], lost="malformed" if failure.trouble == "garbled" else "cut_off")
                # Doing without them did not help, so they were not the cause.
                profile.tools, profile.schemas = could
                raise
            profile.unparsed = 0
            return reply

    def _learn(self, trouble: Trouble, prompt: Prompt) -> bool:
        """Correct the profile so that the next prompt differs, and say whether that was possible."""
        profile = self.line.provider.profile
        profile.unparsed += trouble == "garbled"
        # Each server words its refusal in its own way, so any refusal is worth a plainer request.
        is_refused = trouble in ("no_tools", "no_schema", "refused") or (trouble == "garbled" and profile.unparsed > 1)
        if trouble == "overflow" and profile.ruler.scale < _LARGEST_SCALE:
            growth = max(1.3, 1.2 * profile.prompt_room / prompt.tokens)
            profile.ruler = replace(profile.ruler, scale=profile.ruler.scale * min(growth, 2))
        elif is_refused and prompt.tools and self.brief.turn.mode == "auto":
            profile.tools = False
        elif is_refused and prompt.schema and profile.schemas:
            profile.schemas = False
        else:
            return False
        return True

    def move(self, **fields: Any) -> Move:
        """The record of what was decided on this line, with its cost."""
        where, started = {"turn": self.brief.turn.n, "step": self.brief.step}, self.line.started
        return Move(**where, started=started, seconds=time.time() - started, **vars(self.line.meter), **fields)

    def correct(self, fault: Fault) -> str:
        tool = self.tools.get(fault.tool)
        return prompts.CORRECTIONS[fault.kind](
            self.language,
            tool=fault.tool[:60],
            argument=fault.argument[:60],
            detail=fault.detail[:160],
            names=", ".join(self._short.offered) or prompts.NOTHING(self.language),
            usage=usage(tool) if tool else fault.tool,
        )

    @cached_property
    def _short(self) -> Shortlist:
        return shortlist(self.tools, self.brief, self.line.provider.profile, self.tried)

    def _mode(self) -> TextMode:
        name, profile = self.brief.turn.mode, self.line.provider.profile
        if self.line.settings.prompt:
            return TextMode(self._short.offered, self.language)
        if name == "auto":
            name = "native" if profile.tools and (self.prefers_native or not profile.small) else "text"
        return (GuidedMode if name == "text" and profile.small else MODES[name])(self._short.offered, self.language)

    def _invents_observation(self, text: str) -> bool:
        # A stop string would do this on the server, but would also cut answers, arguments and thinking.
        if "</think>" not in text and self.line.settings.think:
            return False
        return bool(_OBSERVATION.search(text[-200:])) and isinstance(read_reply(text, self.tools, cut=True), Calls)

    def _read_native(self, reply: Completion) -> Reading:
        requests: list[Request] = []
        for number, (name, args) in enumerate(reply.calls, 1):
            if isinstance(args, str):
                # No arguments at all are complete ones, unless the reply was cut off just there.
                args = _load_arguments(args) if args or (reply.cut and number == len(reply.calls)) else {}
            if args is None:
                if requests:
                    break
                return Fault("cut_off", name)
            checked = check_call(name, args, self.tools)
            if isinstance(checked, Fault):
                return checked
            requests.append(checked)
        return Calls(tuple(requests), strip_thinking(reply.text).strip())

    def _read_decoded(self, reply: Completion, rounds: Sequence[Round]) -> Decision | None:
        """Read a reply that kept to the schema. Some servers ignore it, so others go to the dialect reader."""
        text = strip_thinking(reply.text).strip()
        match load_value(text) if text.startswith(("{", "```")) else None:
            case {"call": {"name": str(name), **call}, **rest}:
                thought, args = str(rest.get("analysis", "")), call.get("parameters", {})
            case _:
                cut_short = text.startswith('{"analysis"') or (reply.cut and text.startswith("{"))
                return Decision(Fault("cut_off"), reply) if cut_short else None
        if name != FINISH or name in self.tools:
            checked = check_call(name, args, self.tools)
            return Decision(checked if isinstance(checked, Fault) else Calls((checked,), thought), reply)
        tail = [AIMessage(text), HumanMessage(prompts.WRITE_ANSWER(self.language))]
        reply = self.ask(lambda window: window.fit(rounds, tail))
        reading = read_reply(reply.text, self.tools, cut=reply.cut)
        if isinstance(reading, Answer) and reading.text.startswith('{"analysis"'):
            reading = Answer(thought) if thought else Fault("empty")
        return Decision(reading, reply)


def _load_arguments(text: str) -> object | None:
    try:
        whole: object = json.loads(text)
    except (ValueError, RecursionError):
        return load_value(text)
    return whole
