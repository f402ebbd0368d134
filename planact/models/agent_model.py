"""The model boundary: a request goes in, and a step comes out, with calls, an answer or a correction."""

import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from langchain_core.messages import AIMessage, HumanMessage

from planact import prompts
from planact.models.alternatives import choices_in
from planact.models.client import Completion, ModelClient, Prompt
from planact.models.form import Filled, Form
from planact.models.parsing.arguments import check_call
from planact.models.parsing.dialects import load_value, read_reply, strip_thinking
from planact.models.parsing.observations import find_invented_observation
from planact.models.parsing.replies import Answer, Calls, ParsedReply, ParseError
from planact.models.prompt.builder import PromptBuilder
from planact.models.prompt.modes import FINISH, MODES, GuidedMode, SchemaMode, TextMode, usage
from planact.models.providers.failures import FailureKind
from planact.models.providers.retry import ModelFailure
from planact.models.request import Request
from planact.models.verdict import share_of_yes
from planact.state import Call, LoopInput, ModelStep
from planact.text.language import Language, language_of
from planact.tools.base import Tool

_OBSERVATION = re.compile(r"^\W*(?:observation|观察)[^\n:：]{0,4}[:：][^\n]*\Z", re.IGNORECASE | re.MULTILINE)
_LARGEST_SCALE = 4
_LONGEST_DRAFT, _LONGEST_VERDICT = 700, 6
_QUOTED_CHARACTERS = 300


@dataclass(frozen=True)
class AgentModel:
    client: ModelClient
    brief: LoopInput

    @cached_property
    def language(self) -> Language:
        return language_of(self.brief.turn.task)

    @property
    def builder(self) -> PromptBuilder:
        return PromptBuilder(self.brief, self.language, self.client.provider.profile, self.client.settings)

    def prompt(self, request: Request) -> Prompt:
        return self.builder.question(request) if request.question else self.builder.turn(request, self.mode(request))

    def mode(self, request: Request) -> TextMode:
        name = self.brief.turn.mode
        if self.client.settings.prompt:
            return TextMode(request.offered_tools, self.language)
        if name == "auto":
            name = request.mode if self.client.provider.profile.tools else "text"
        return (GuidedMode if name == "text" and request.guided else MODES[name])(request.offered_tools, self.language)

    def step(self, request: Request) -> ModelStep:
        reply = self.complete(request)
        is_decoded = not (reply.calls or request.question) and isinstance(self.mode(request), SchemaMode)
        parsed, reply = (is_decoded and self._parse_decoded(reply, request)) or (_parse(reply, request.tools), reply)
        if isinstance(parsed, Answer) and request.tools:
            parsed = find_invented_observation(reply.text, self.brief.task, self._results(request)) or parsed
        if isinstance(parsed, Calls):
            return ModelStep(thought=parsed.thought, calls=parsed.calls)
        if isinstance(parsed, Answer):
            return ModelStep(thought=parsed.thought, answer=parsed.text, stop_reason="max_reply_tokens" * reply.cut)
        unusable = strip_thinking(reply.text)[:_QUOTED_CHARACTERS]
        return ModelStep(unusable=unusable, fault=parsed.kind, correction=self._correction(parsed, request))

    def complete(self, request: Request) -> Completion:
        return self._complete(lambda: self.prompt(request), lambda text: self._invents_observation(text, request))

    def fill(self, form: Form) -> Filled:
        filled = Filled.read(self._complete(lambda: self.builder.form(form), lambda text: False), form.schema)
        self.client.choices += choices_in(filled, form.schema)
        return filled

    def draft(self, system: str, question: str, *earlier: tuple[str, str]) -> str:
        """A short reply in plain prose, which is for code to compare and not for people to watch."""
        form = Form(system, earlier, question, {})
        reply = self._complete(lambda: self.builder.form(form), lambda text: len(text) > _LONGEST_DRAFT)
        return strip_thinking(reply.text).strip()

    def chance_of_yes(self, form: Form) -> float | None:
        """For a question that has no schema and asks for yes or no. None if the reply starts with neither."""

        def is_enough(text: str) -> bool:
            return len(strip_thinking(text).strip()) > _LONGEST_VERDICT

        return share_of_yes(self._complete(lambda: self.builder.form(form), is_enough))

    def free_step(self, reply: Completion, tools: Mapping[str, Tool]) -> ModelStep | None:
        """The calls or the answer in a reply that ignored its form, if it holds any."""
        parsed = _parse(reply, tools)
        if isinstance(parsed, Calls):
            return ModelStep(thought=parsed.thought, calls=parsed.calls)
        if isinstance(parsed, Answer) and "Final Answer:" in reply.text and not reply.cut:
            return ModelStep(thought=parsed.thought, answer=parsed.text)
        return None

    def _complete(self, build: Callable[[], Prompt], enough: Callable[[str], bool]) -> Completion:
        """Call the model. Where the server proves our profile of it wrong, correct that and build the prompt anew."""
        profile = self.client.provider.profile
        could = profile.tools, profile.schemas
        while True:
            prompt = build()
            try:
                reply = self.client.complete(prompt, enough)
            except ModelFailure as failure:
                if self._learn(failure.kind, prompt):
                    continue
                if failure.kind in ("garbled", "babbling"):
                    return Completion("", [], lost="malformed" if failure.kind == "garbled" else "cut_off")
                # Doing without them did not help, so they were not the cause.
                profile.tools, profile.schemas = could
                raise
            profile.unparsed = 0
            return reply

    def record(self, step: ModelStep, n: int = 0) -> ModelStep:
        """The step with its place in the run, and with all that this model's calls have chosen and cost."""
        place, started = {"turn": self.brief.turn.n, "step": self.brief.step, "n": n}, self.client.started
        cost = dict(self.client.usage) | {"started": started, "seconds": time.time() - started}
        return step.model_copy(update=place | cost | {"choices": tuple(self.client.choices)})

    def _learn(self, kind: FailureKind, prompt: Prompt) -> bool:
        """Correct the profile so that the next prompt differs, and say whether that was possible."""
        profile = self.client.provider.profile
        profile.unparsed += kind == "garbled"
        is_refused = kind in ("no_tools", "no_schema") or (kind == "garbled" and profile.unparsed > 1)
        if kind == "overflow" and profile.estimator.scale < _LARGEST_SCALE:
            growth = max(1.3, 1.2 * profile.prompt_room / prompt.tokens)
            profile.estimator = replace(profile.estimator, scale=profile.estimator.scale * min(growth, 2))
        elif is_refused and prompt.tools and self.brief.turn.mode == "auto":
            profile.tools = False
        elif is_refused and prompt.schema and profile.schemas:
            profile.schemas = False
        else:
            return False
        return True

    def _correction(self, error: ParseError, request: Request) -> str:
        tool = request.tools.get(error.tool)
        return prompts.CORRECTIONS[error.kind](
            self.language,
            tool=error.tool[:60],
            argument=error.argument[:60],
            detail=error.detail[:160],
            names=", ".join(request.offered_tools) or prompts.NOTHING(self.language),
            usage=usage(tool) if tool else error.tool,
        )

    def _results(self, request: Request) -> list[str]:
        """All that the model has been given, and so may restate."""
        outputs = [output for past in request.rounds for output in past.outputs]
        earlier = [f"{exchange.task}\n{exchange.answer}" for exchange in self.brief.history]
        attached = (source.quote for source in self.brief.attached)
        return [*outputs, *earlier, *self.brief.inputs, *attached, *self.brief.turn.facts]

    def _invents_observation(self, text: str, request: Request) -> bool:
        # A stop string would do this on the server, but would also cut answers, arguments and thinking.
        if request.question or request.tail or ("</think>" not in text and self.client.settings.think):
            return False
        return bool(_OBSERVATION.search(text[-200:])) and isinstance(read_reply(text, request.tools, cut=True), Calls)

    def _parse_decoded(self, reply: Completion, request: Request) -> tuple[ParsedReply, Completion] | None:
        """Read a reply that kept to the schema. Some servers ignore it, so others go to the dialect reader."""
        text = strip_thinking(reply.text)
        match load_value(text) if text.startswith(("{", "```")) else None:
            case {"call": {"name": str(name), **call}, **rest}:
                thought, args = str(rest.get("analysis", "")), call.get("parameters", {})
            case _:
                cut_short = text.startswith('{"analysis"') or (reply.cut and text.startswith("{"))
                return (ParseError("cut_off"), reply) if cut_short else None
        if name != FINISH or name in request.tools:
            checked = check_call(name, args, request.tools)
            return checked if isinstance(checked, ParseError) else Calls((checked,), thought), reply
        tail = [AIMessage(text), HumanMessage(prompts.WRITE_ANSWER(self.language))]
        reply = self.complete(replace(request, tail=tail))
        parsed = read_reply(reply.text, request.tools, cut=reply.cut)
        if isinstance(parsed, Answer) and parsed.text.startswith('{"analysis"'):
            parsed = Answer(thought) if thought else ParseError("empty")
        return parsed, reply


def _parse(reply: Completion, tools: Mapping[str, Tool]) -> ParsedReply:
    if reply.calls:
        # A server may give a call that was cut off with no arguments, and it would run with its defaults.
        return ParseError("cut_off", reply.calls[-1][0]) if reply.cut else _parse_native(reply, tools)
    if reply.lost or reply.is_spent:
        return ParseError(reply.lost or "no_room")
    parsed = read_reply(reply.text, tools, cut=reply.cut)
    is_part_of_a_set = (
        reply.cut and isinstance(parsed, Calls) and any(tools[call.name].changes for call in parsed.calls)
    )
    return ParseError("cut_off") if is_part_of_a_set else parsed


def _parse_native(reply: Completion, tools: Mapping[str, Tool]) -> ParsedReply:
    calls: list[Call] = []
    for name, args in reply.calls:
        if isinstance(args, str):
            args = _load_arguments(args) if args else {}
        if args is None:
            if calls:
                break
            return ParseError("cut_off", name)
        checked = check_call(name, args, tools)
        if isinstance(checked, ParseError):
            return checked
        calls.append(checked)
    return Calls(tuple(calls), strip_thinking(reply.text))


def _load_arguments(text: str) -> object | None:
    try:
        whole: object = json.loads(text)
    except (ValueError, RecursionError):
        return load_value(text)
    return whole
