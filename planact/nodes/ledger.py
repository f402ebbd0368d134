"""The books of one loop: what is still to run, what was done before, and what is left to spend."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from planact import prompts
from planact.language import language_of
from planact.models.modes import Round
from planact.state import Call, CallRecord, Loop, Move, Order, Work
from planact.tools.base import Tool

STRIKES = 3


def elapsed(work: Iterable[Work]) -> float:
    """Time spent working: overlaps count once, and a wait between processes not at all."""
    total = end = 0.0
    for start, seconds in sorted((item.started, item.seconds) for item in work):
        total += max(0, start + seconds - max(start, end))
        end = max(end, start + seconds)
    return total


def tokens_used(moves: Iterable[Move]) -> int:
    return sum(move.input_tokens + move.output_tokens for move in moves)


@dataclass(frozen=True)
class Ledger:
    loop: Loop

    def records_of(self, move: Move) -> list[CallRecord]:
        found = []
        for record in reversed(self.loop.records):
            if record.move < move.n:
                break
            if record.move == move.n:
                found.append(record)
        return sorted(found, key=lambda record: record.index)

    def unanswered(self) -> list[tuple[int, Call]]:
        """The calls of the latest move that have no result yet."""
        if not self.loop.trail:
            return []
        move = self.loop.trail[-1]
        answered = {record.index for record in self.records_of(move)}
        return [(index, call) for index, call in enumerate(move.calls) if index not in answered]

    def ready(self, tools: Mapping[str, Tool]) -> list[tuple[int, Call]]:
        """The calls to run now: one at a time if any changes things, and else all but the twins of another."""
        waiting = self.unanswered()
        if waiting and any(tools[call.name].changes for call in self.loop.trail[-1].calls):
            return waiting[:1]
        calls = [call for _, call in waiting]
        return [
            (index, call)
            for place, (index, call) in enumerate(waiting)
            if tools[call.name].repeatable or call not in calls[:place]
        ]

    def order(self, index: int, call: Call) -> Order:
        brief, earlier = self.loop.brief, self._earlier(call)
        return Order(
            turn=brief.turn,
            step=brief.step,
            task=brief.task,
            move=self.loop.trail[-1].n,
            index=index,
            call=call,
            earlier=earlier.observation if earlier else None,
            seconds_left=self.seconds_left(),
        )

    def _earlier(self, call: Call) -> CallRecord | None:
        """The same call, if nothing has been changed since it was made."""
        for record in reversed(self.loop.records):
            if record.call.args == call.args and record.call.name == call.name and record.fate != "repeat":
                return record
            if record.changed:
                break
        return None

    def rounds(self) -> list[Round]:
        return [move.memo.get("round") or self._round(move) for move in self.loop.trail]

    def _round(self, move: Move) -> Round:
        round_ = move.memo["round"] = Round(move, tuple(shown(self.records_of(move), self.loop.brief.turn.task)))
        return round_

    def seconds_left(self) -> float | None:
        limit = self.loop.brief.budget.seconds
        return None if limit is None else limit - elapsed([*self.loop.trail, *self.loop.records])

    def reason_to_stop(self) -> str | None:
        budget, trail = self.loop.brief.budget, self.loop.trail
        if len(trail) >= STRIKES and all(map(self._is_wasted, trail[-STRIKES:])):
            return "stuck"
        if len(trail) >= budget.steps:
            return "max_steps"
        if budget.tokens is not None and tokens_used(trail) >= budget.tokens:
            return "max_tokens"
        if (left := self.seconds_left()) is not None and left <= 0:
            return "max_seconds"
        return None

    def _is_wasted(self, move: Move) -> bool:
        return all(record.fate == "repeat" for record in self.records_of(move))


def shown(records: Sequence[CallRecord], task: str) -> list[str]:
    """The text that the model sees for each call."""
    language = language_of(task)
    texts = [record.observation.text or prompts.NO_OUTPUT(language) for record in records]
    return [
        prompts.REPEAT(language, output=text) if record.fate == "repeat" else text
        for record, text in zip(records, texts, strict=True)
    ]
