"""The history of one loop: what is still to run, what was done before, and what is left to spend."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from planact.citations.numbering import Numbering, identity, shown
from planact.loop.privacy import joined
from planact.loop.staleness import brings_nothing_new
from planact.models.request import Round
from planact.state import Call, CallRecord, ChangeSet, Loop, ModelStep, Move, StagedChange, ToolRequest, Work, all_moves
from planact.text.language import language_of
from planact.tools.base import Tool

STRIKES = 3
FREE = "call"
"""The step in which the model calls any tool, or answers, as in plain ReAct."""


def elapsed(work: Iterable[Work]) -> float:
    """Time spent working: overlaps count once, and a wait between processes not at all."""
    total = end = 0.0
    for start, seconds in sorted((item.started, item.seconds) for item in work):
        total += max(0, start + seconds - max(start, end))
        end = max(end, start + seconds)
    return total


def tokens_used(moves: Iterable[ModelStep], records: Iterable[CallRecord]) -> int:
    return sum(move.input_tokens + move.output_tokens for move in all_moves(moves, records))


@dataclass(frozen=True, kw_only=True)
class PastStep(Round):
    records: tuple[CallRecord, ...]
    numbering: Numbering

    @property
    def is_shown(self) -> bool:
        """A step that only hands over to another tells the model nothing."""
        return bool(self.move.calls or self.move.correction)

    @property
    def wasted(self) -> bool:
        return not self.move.then and all(record.fate in ("repeat", "stale") for record in self.records)


@dataclass(frozen=True)
class Trajectory:
    loop: Loop

    def records_of(self, move: ModelStep) -> list[CallRecord]:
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

    @property
    def next_step(self) -> str:
        """The kind of step that the latest move hands over to, if it is not a free call."""
        then = self.loop.trail[-1].then if self.loop.trail else ""
        return "" if then == FREE else then

    @property
    def subject(self) -> str:
        """For the user: where the latest results came from, or else the plan's step."""
        brief, trail = self.loop.brief, self.loop.trail
        latest = self.records_of(trail[-1]) if trail else []
        titles = [source.title for record in latest for source in record.observation.sources]
        names = titles or [record.call.name for record in latest]
        return ", ".join(dict.fromkeys(names)) or ("" if brief.is_whole_task else brief.task)

    def ready(self, tools: Mapping[str, Tool]) -> list[tuple[int, Call]]:
        """The calls to run now: one at a time if any changes things, and else all but the twins of another."""
        waiting = self.unanswered()
        if waiting and _changes_things(self.loop.trail[-1], tools):
            return waiting[:1]
        calls = [call for _, call in waiting]
        return [
            (index, call)
            for place, (index, call) in enumerate(waiting)
            if tools[call.name].repeatable or call not in calls[:place]
        ]

    @property
    def change_set(self) -> ChangeSet | None:
        """That of the latest move, once it is staged."""
        sets, trail = self.loop.change_sets, self.loop.trail
        return sets[-1] if sets and sets[-1].move == trail[-1].n else None

    def new_changes(self, tools: Mapping[str, Tool]) -> list[tuple[int, Call]]:
        """The calls that wait and need approval, but for those that only repeat one."""
        new: list[tuple[int, Call]] = []
        for index, call in self.unanswered():
            tool, previous = tools[call.name], new[-1][1] if new else None
            if tool.needs_approval and (
                tool.repeatable or tool.asks_again or not (call == previous or self._earlier(call))
            ):
                new.append((index, call))
        return new

    def request(self, index: int, call: Call) -> ToolRequest:
        brief, records, earlier = self.loop.brief, self.loop.records, self._earlier(call)
        opened = max([place for place, record in enumerate(records) if record.observation.page], default=-1)
        changes = sum([record.changed for record in records])
        tokens, latest = self.tokens_left(), self.loop.trail[-1]
        return ToolRequest(
            turn=brief.turn,
            step=brief.step,
            task=brief.task,
            move=latest.n,
            index=index,
            call=call,
            decided=latest.started,
            is_planned=brief.call is not None,
            subject=latest.subjects[index] if latest.subjects else None,
            staged=self._staged(index),
            earlier=earlier.observation if earlier else None,
            seconds_left=self.seconds_left(),
            tokens_left=tokens and tokens // len(self.unanswered()),
            reusable=self.loop.known.get(call.key) if self.loop.known and not changes else None,
            changes=changes,
            unreachable=tuple({record.observation.unreachable for record in records}.union(brief.unreachable) - {""}),
            page=records[opened].observation.page if opened >= 0 else brief.page,
            times=sum(record.call == call for record in records[opened + 1 :]) if opened >= 0 or brief.page else 0,
            exposure=joined([brief.exposure, *[record.exposure for record in records if record.move < latest.n]]),
        )

    def _staged(self, index: int) -> StagedChange | None:
        """A change may rest on one of another kind before it, as a deletion does on a copy."""
        change = (
            next((each for each in self.change_set.changes if each.index == index), None) if self.change_set else None
        )
        if change and change.verdict == "approved":
            for record in self.records_of(self.loop.trail[-1]):
                if (
                    record.effect
                    and record.effect.outcome in ("failed", "unknown")
                    and record.call.name != change.call.name
                ):
                    return change.model_copy(update={"verdict": "skipped"})
        return change

    def _earlier(self, call: Call) -> CallRecord | None:
        """The same call, if nothing has been changed since. The other changes of its own set do not count."""
        changed_in = None
        for record in reversed(self.loop.records):
            if changed_in is not None and (record.move != changed_in or changed_in == self.loop.trail[-1].n):
                break
            # Pydantic is slow to compare two calls, so their arguments rule out most first.
            is_same = record.call.args == call.args and record.call == call and record.fate != "repeat"
            is_same = is_same or (record.proposed is not None and record.proposed == call)
            if is_same and (record.effect.outcome != "skipped" if record.effect else changed_in is None):
                return record
            if record.changed:
                changed_in = record.move
        return None

    @cached_property
    def steps(self) -> list[PastStep]:
        """Each step with those of its calls that have ended, their sources numbered."""
        steps: list[PastStep] = []
        for move in self.loop.trail:
            steps.append(move.memo.get("step") or self._join(move, steps))
        return steps

    @property
    def records(self) -> list[CallRecord]:
        return [record for step in self.steps for record in step.records]

    @property
    def numbering(self) -> Numbering:
        return self.steps[-1].numbering if self.steps else Numbering(self.loop.brief.sources)

    def _join(self, move: ModelStep, before: list[PastStep]) -> PastStep:
        numbering = before[-1].numbering if before else Numbering(self.loop.brief.sources)
        records: list[CallRecord] = []
        for record in self.records_of(move):
            if record.fate == "ran" and self._is_stale(record, numbering):
                record = record.model_copy(update={"fate": "stale"})
            if sources := record.observation.sources:
                numbering = numbering.including(sources)
                record = record.model_copy(update={"numbers": numbering.numbers(sources)})
            records.append(record)
        outputs = tuple(shown(record, language_of(self.loop.brief.turn.task)) for record in records)
        step = PastStep(move, outputs, records=tuple(records), numbering=numbering)
        if len(records) == len(move.calls):
            move.memo["step"] = step
        return step

    def _is_stale(self, record: CallRecord, numbering: Numbering) -> bool:
        if found := set(map(identity, record.observation.sources)):
            earlier = numbering.quoted[len(self.loop.brief.sources) :]
            return record.observation.searched and found <= set(map(identity, earlier))
        return brings_nothing_new(record, self.loop.records)

    def seconds_left(self) -> float | None:
        limit = self.loop.brief.budget.seconds
        return None if limit is None else limit - elapsed([*self.loop.trail, *self.loop.records])

    def tokens_left(self) -> int | None:
        limit = self.loop.brief.budget.tokens
        return None if limit is None else limit - tokens_used(self.loop.trail, self.loop.records)

    def reason_to_stop(self) -> str | None:
        budget, trail = self.loop.brief.budget, self.loop.trail
        latest = self.steps[-STRIKES:]
        if len(latest) == STRIKES and all(step.wasted for step in latest):
            return "max_reply_tokens" if all(step.move.fault == "no_room" for step in latest) else "stuck"
        if sum(not (move.is_opening or move.then) for move in trail) >= budget.steps:
            return "max_steps"
        if (tokens := self.tokens_left()) is not None and tokens <= 0:
            return "max_tokens"
        if (left := self.seconds_left()) is not None and left <= 0:
            return "max_seconds"
        return None


def _changes_things(move: Move, tools: Mapping[str, Tool]) -> bool:
    return any(tools[call.name].changes for call in move.calls)
