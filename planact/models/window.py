"""Building a prompt that fits the window, leaves room to reply, and holds the task whole."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from planact import prompts
from planact.errors import PlanactError
from planact.models.completion import Prompt
from planact.models.examples import examples_for
from planact.models.modes import Round, TextMode, describe, to_json
from planact.models.provider import Profile
from planact.models.tokens import Ruler
from planact.settings import Settings
from planact.state import Brief, Call, Exchange, Move
from planact.tools.excerpt import fair_shares, shorten
from planact.tools.schema import Schema

_SUMMARY_TOKENS = 120
_LEAST_ROUND_TOKENS = 150
_LEAST_SHARE_TOKENS = 60
_SOURCE = re.compile(r"\[\d+\] ")
_PLACEHOLDER = re.compile(r"\{(tools|tool_names|input|agent_scratchpad)\}")


class TooLong(PlanactError):
    """What must be in the prompt does not fit the window."""


@dataclass(frozen=True)
class Window:
    brief: Brief
    mode: TextMode
    profile: Profile
    settings: Settings

    @property
    def ruler(self) -> Ruler:
        return self.profile.ruler

    def system(self, protocol: str = "") -> SystemMessage:
        language = self.mode.language
        role = "\n\n".join(filter(None, [self.settings.instructions, self.brief.system])) or prompts.ROLE(language)
        return SystemMessage(
            "\n\n".join(filter(None, [role, protocol, prompts.DATE(language, date=self.brief.turn.date)]))
        )

    def fit(self, rounds: Sequence[Round], tail: Sequence[BaseMessage] = ()) -> Prompt:
        template = self.settings.prompt
        system = self.system("" if template else self.mode.instructions())
        tools = self.mode.native_tools()
        tools_cost = self.ruler.count(to_json(tools)) if tools else 0
        asked = self._task(self.profile.prompt_room - self.cost([system]) - tools_cost - _LEAST_ROUND_TOKENS)
        task = self._fill(template, asked, "") if template else asked
        fixed = self.cost([system, HumanMessage(task), *tail]) + tools_cost
        reserved = _LEAST_ROUND_TOKENS if self.mode.tools else 0
        room = self.room_after(fixed + reserved) + reserved
        examples = self._examples(room // 3) if self.profile.small and not template else []
        lead = [*examples, *self.history(room // 3)]
        lead_cost = self.cost(lead)
        steps, steps_cost = self._steps(rounds, room - lead_cost)
        if template:
            task, steps = self._fill(template, asked, "".join(f"{step.text}\n" for step in steps)), []
        messages = [system, *lead, HumanMessage(task), *steps, *tail]
        return Prompt(messages, fixed + lead_cost + steps_cost, tools, None if tail else self.mode.schema())

    def single(
        self,
        ask: Callable[[str], str],
        findings: Sequence[str],
        system: SystemMessage | None = None,
        examples: Sequence[tuple[str, str]] = (),
        schema: Schema | None = None,
    ) -> Prompt:
        """A prompt for one request without tools. `ask` words it around as much of the findings as fits."""
        system = system or self.system()
        room = self.room_after(self.cost([system, HumanMessage(ask(""))]))
        shown = [message for asked, reply in examples for message in (HumanMessage(asked), AIMessage(reply))]
        lead = [*(shown if self.cost(shown) <= room // 2 else ()), *self.history(room // 4)]
        messages = [system, *lead, HumanMessage(ask(self.share(findings, room - self.cost(lead))))]
        return Prompt(messages, self.cost(messages), schema=schema)

    def room_for_findings(self, request: str) -> int:
        room = self.room_after(self.cost([self.system(), HumanMessage(request)]))
        return room - self.cost(self.history(room // 4))

    def _task(self, room: int) -> str:
        brief, language = self.brief, self.mode.language
        if brief.task == brief.turn.task and not brief.inputs:
            return brief.task
        goal, step = prompts.GOAL(language, goal=brief.turn.task), prompts.STEP(language, task=brief.task)
        inputs = self.share(brief.inputs, (room - self.ruler.count(goal + step)) // 2)
        return "\n\n".join(filter(None, [goal, inputs and prompts.INPUTS(language, inputs=inputs), step]))

    def room_after(self, fixed: int) -> int:
        if fixed > self.profile.prompt_room:
            raise TooLong(
                f"The task is too long: with the tools and instructions it takes about {fixed} tokens, and the context "
                f"window has room for {self.profile.prompt_room}. Shorten it, offer fewer --tools, or raise "
                "--context-window."
            )
        return self.profile.prompt_room - fixed

    def cost(self, messages: Sequence[BaseMessage]) -> int:
        return sum(
            self.ruler.message(message.text + "".join(map(to_json, getattr(message, "tool_calls", ()))))
            for message in messages
        )

    def history(self, room: int) -> list[BaseMessage]:
        """The latest turns of the conversation."""
        pairs = [self._exchange(exchange, room // 2 - 8) for exchange in self.brief.history]
        return [message for pair in pairs[_first_kept([self.cost(pair) for pair in pairs], room) :] for message in pair]

    def _examples(self, room: int) -> list[BaseMessage]:
        messages: list[BaseMessage] = []
        for example in examples_for(self.mode.tools, self.mode.language):
            if example.args is None:
                work = self.mode.conclude(example.answer, example.thought)
            else:
                work = [
                    *self._replay(example.move, (example.output,), example.task),
                    *self.mode.conclude(example.answer),
                ]
            shown = [HumanMessage(example.task), *work]
            if self.cost([*messages, *shown]) <= room:
                messages += shown
        return messages

    def _exchange(self, exchange: Exchange, limit: int) -> list[BaseMessage]:
        return [HumanMessage(self._cut(exchange.task, limit)), AIMessage(self._cut(exchange.answer, limit))]

    def _steps(self, rounds: Sequence[Round], room: int) -> tuple[list[BaseMessage], int]:
        """Recent rounds whole, the ones before them in short, and the oldest not at all."""
        key = (type(self.mode).__name__, self.ruler.scale)
        kept = [round_.rendered.get(key) or self._render(round_, key) for round_ in rounds]
        costs = [cost for _, cost in kept]
        if sum(costs) > room:
            start = _first_kept(costs, room * 3 // 4)
            recent = kept[start:] or self._squeeze(rounds[-1], room * 3 // 4)
            short_key = (*key, "short")
            older = [
                round_.rendered.get(short_key) or self._render(round_, short_key, _SUMMARY_TOKENS)
                for round_ in rounds[: min(start, len(rounds) - 1)]
            ]
            kept = older[_first_kept([cost for _, cost in older], room // 4) :] + recent
        return [message for messages, _ in kept for message in messages], sum([cost for _, cost in kept])

    def _squeeze(self, round_: Round, room: int) -> list[tuple[list[BaseMessage], int]]:
        limit = room // max(len(round_.outputs), 1)
        while limit >= 8:
            if (rendered := self._render(round_, None, limit))[1] <= room:
                return [rendered]
            limit = limit * 3 // 4
        return []

    def _render(self, round_: Round, key: object, limit: int | None = None) -> tuple[list[BaseMessage], int]:
        move, outputs = round_.move, round_.outputs
        if limit is not None:
            outputs = tuple(self._cut(text, limit) for text in outputs)
            calls = tuple(self._cut_call(call, limit) for call in move.calls)
            texts = {name: self.ruler.head(getattr(move, name), limit) for name in ("thought", "unusable")}
            move = move.model_copy(update={"calls": calls, **texts})
        messages = self._replay(move, outputs, self.brief.task)
        round_.rendered[key] = messages, self.cost(messages)
        return round_.rendered[key]

    def _replay(self, move: Move, outputs: tuple[str, ...], task: str) -> list[BaseMessage]:
        # After reading some sources, a small model has lost the question.
        if self.profile.small and outputs and _SOURCE.match(outputs[-1]):
            reminder = prompts.REMINDER(self.mode.language, task=self.ruler.head(task, _SUMMARY_TOKENS))
            outputs = (*outputs[:-1], f"{outputs[-1]}\n\n{reminder}")
        return self.mode.replay(move, outputs)

    def _cut_call(self, call: Call, limit: int) -> Call:
        args = {
            name: value if self.ruler.count(text := str(value)) <= limit else self.ruler.head(text, limit) + "…"
            for name, value in call.args.items()
        }
        return Call(name=call.name, args=args)

    def share(self, texts: Sequence[str], room: int) -> str:
        """The latest texts, one after another, each cut to a fair share of the room."""
        costs = [self.ruler.count(text) for text in texts]
        start = 0
        while start < len(texts) and sum(min(cost, _LEAST_SHARE_TOKENS) + 2 for cost in costs[start:]) > room:
            start += 1
        texts = texts[start:]
        shares = fair_shares(costs[start:], room - 2 * len(texts))
        return "\n".join(map(self._cut, texts, shares))

    def _cut(self, text: str, limit: int) -> str:
        return shorten(text, self.brief.task, limit, self.ruler, self.mode.language)

    def _fill(self, template: str, task: str, scratchpad: str) -> str:
        values = {
            "tools": describe(self.mode.tools),
            "tool_names": ", ".join(self.mode.tools),
            "input": task,
            "agent_scratchpad": scratchpad,
        }
        # Templates written for str.format double their literal braces.
        if "{{" in template:
            template = template.replace("{{", "{").replace("}}", "}")
        return _PLACEHOLDER.sub(lambda match: values[match[1]], template)


def _first_kept(costs: Sequence[int], room: int) -> int:
    """Where to start so that the rest fits. The start moves in strides, since each move spoils the server's cache."""
    start = total = 0
    for end, cost in enumerate(costs):
        total += cost
        if total > room:
            while total > room or (start < end and total > room // 2):
                total -= costs[start]
                start += 1
    return start
