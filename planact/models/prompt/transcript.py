"""What came before, as messages cut to fit their room: worked examples, earlier turns, and this loop's steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from planact import prompts
from planact.models.prompt.modes import TextMode, to_json
from planact.models.providers.base import Profile
from planact.models.request import Example, Round
from planact.state import Call, Exchange, LoopInput
from planact.text.excerpts import shorten
from planact.text.language import Language
from planact.text.tokens import TokenEstimator

_SUMMARY_TOKENS = 120


@dataclass(frozen=True)
class Transcript:
    brief: LoopInput
    language: Language
    profile: Profile

    @property
    def estimator(self) -> TokenEstimator:
        return self.profile.estimator

    def cost(self, messages: Sequence[BaseMessage]) -> int:
        return sum(
            self.estimator.message(message.text + "".join(map(to_json, getattr(message, "tool_calls", ()))))
            for message in messages
        )

    def history(self, room: int) -> list[BaseMessage]:
        """The latest turns of the conversation."""
        pairs = [self._exchange(exchange, room // 2 - 8) for exchange in self.brief.history]
        return [message for pair in pairs[_first_kept([self.cost(pair) for pair in pairs], room) :] for message in pair]

    def examples(self, examples: Sequence[Example], mode: TextMode, room: int) -> list[BaseMessage]:
        messages: list[BaseMessage] = []
        for example in examples:
            work = [message for round_ in example.rounds for message in mode.replay(round_.move, round_.outputs)]
            shown = [HumanMessage(example.task), *work, *mode.conclude(example)]
            if self.cost([*messages, *shown]) <= room:
                messages += shown
        return messages

    def _exchange(self, exchange: Exchange, limit: int) -> list[BaseMessage]:
        return [HumanMessage(self.cut(exchange.task, limit)), AIMessage(self.cut(exchange.answer, limit))]

    def steps(self, rounds: Sequence[Round], mode: TextMode, room: int) -> tuple[list[BaseMessage], int]:
        """Recent rounds whole, the ones before them in short, and the oldest not at all."""
        kept = [self._render(round_, mode) for round_ in rounds]
        costs = [cost for _, cost in kept]
        if sum(costs) > room:
            start = _first_kept(costs, room * 3 // 4)
            recent = kept[start:] or self._squeeze(rounds[-1], mode, room * 3 // 4)
            older = [self._render(round_, mode, _SUMMARY_TOKENS) for round_ in rounds[: min(start, len(rounds) - 1)]]
            kept = older[_first_kept([cost for _, cost in older], room // 4) :] + recent
        return [message for messages, _ in kept for message in messages], sum([cost for _, cost in kept])

    def _squeeze(self, round_: Round, mode: TextMode, room: int) -> list[tuple[list[BaseMessage], int]]:
        limit = room // max(len(round_.outputs), 1)
        while limit >= 8:
            if (rendered := self._render(round_, mode, limit))[1] <= room:
                return [rendered]
            limit = limit * 3 // 4
        return []

    def _render(self, round_: Round, mode: TextMode, limit: int | None = None) -> tuple[list[BaseMessage], int]:
        """Kept on the round, so that a step does not count the tokens of those before it again."""
        key = type(mode), self.estimator.scale, limit
        if key not in round_.rendered:
            shown = round_ if limit is None else self._cut_round(round_, limit)
            messages = mode.replay(shown.move, shown.outputs)
            round_.rendered[key] = messages, self.cost(messages)
        return round_.rendered[key]

    def _cut_round(self, round_: Round, limit: int) -> Round:
        calls = tuple(self._cut_call(call, limit) for call in round_.move.calls)
        texts = {name: self.estimator.head(getattr(round_.move, name), limit) for name in ("thought", "unusable")}
        move = round_.move.model_copy(update={"calls": calls, **texts})
        return Round(move, tuple(self.cut(text, limit) for text in round_.outputs))

    def _cut_call(self, call: Call, limit: int) -> Call:
        args = {
            name: value if self.estimator.count(text := str(value)) <= limit else self.estimator.head(text, limit) + "…"
            for name, value in call.args.items()
        }
        return Call(name=call.name, args=args)

    def cut(self, text: str, limit: int) -> str:
        return shorten(text, self.brief.task, limit, self.estimator, prompts.CUT(self.language))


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
