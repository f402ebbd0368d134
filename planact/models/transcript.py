"""What came before, as messages cut to fit their room: worked examples, earlier turns, and this loop's steps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from planact import prompts
from planact.models.examples import examples_for
from planact.models.modes import Round, TextMode, to_json
from planact.models.provider import Profile
from planact.models.tokens import Ruler
from planact.state import Brief, Call, Exchange, Move
from planact.tools.excerpt import shorten

_SUMMARY_TOKENS = 120
_SOURCE = re.compile(r"\[\d+\] ")


@dataclass(frozen=True)
class Transcript:
    brief: Brief
    mode: TextMode
    profile: Profile

    @property
    def ruler(self) -> Ruler:
        return self.profile.ruler

    def cost(self, messages: Sequence[BaseMessage]) -> int:
        return sum(
            self.ruler.message(message.text + "".join(map(to_json, getattr(message, "tool_calls", ()))))
            for message in messages
        )

    def history(self, room: int) -> list[BaseMessage]:
        """The latest turns of the conversation."""
        pairs = [self._exchange(exchange, room // 2 - 8) for exchange in self.brief.history]
        return [message for pair in pairs[_first_kept([self.cost(pair) for pair in pairs], room) :] for message in pair]

    def examples(self, room: int) -> list[BaseMessage]:
        messages: list[BaseMessage] = []
        for example in examples_for(self.mode):
            if not example.calls:
                work = self.mode.conclude(example.answer, example.thought)
            else:
                work = [*self._replay(example.move, example.outputs, example.task), *self.mode.conclude(example.answer)]
            shown = [HumanMessage(example.task), *work]
            if self.cost([*messages, *shown]) <= room:
                messages += shown
        return messages

    def _exchange(self, exchange: Exchange, limit: int) -> list[BaseMessage]:
        return [HumanMessage(self.cut(exchange.task, limit)), AIMessage(self.cut(exchange.answer, limit))]

    def steps(self, rounds: Sequence[Round], room: int) -> tuple[list[BaseMessage], int]:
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
            outputs = tuple(self.cut(text, limit) for text in outputs)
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

    def cut(self, text: str, limit: int) -> str:
        return shorten(text, self.brief.task, limit, self.ruler, self.mode.language)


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
