"""The books of one turn: where its plan stands, what each step is told, and what is left to spend."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage

from planact import prompts
from planact.citations.markers import renumber
from planact.citations.numbering import Numbering
from planact.loop.privacy import exposure_of_thread
from planact.loop.trajectory import elapsed, tokens_used
from planact.state import (
    REMEMBERED_TURNS,
    Blackboard,
    Budget,
    Call,
    CallRecord,
    Exchange,
    Exposure,
    LoopInput,
    ModelStep,
    Outcome,
    Source,
    Step,
)
from planact.text.language import language_of

_LONGEST_TITLE = 80
_KEPT_LOOK_UPS = 10
_QUOTE_CHARACTERS = 300


@dataclass(frozen=True)
class TurnView:
    state: Blackboard

    @cached_property
    def moves(self) -> list[ModelStep]:
        n = self.state.turn.n
        return [move for move in self.state.moves if move.turn == n]

    @cached_property
    def calls(self) -> list[CallRecord]:
        n = self.state.turn.n
        return [record for record in self.state.calls if record.turn == n]

    @cached_property
    def calls_by_step(self) -> dict[str, list[CallRecord]]:
        found = defaultdict(list)
        for record in self.calls:
            found[record.step].append(record)
        return found

    @cached_property
    def plan(self) -> dict[str, Step]:
        """Each step's latest entry, in the plan's order."""
        n = self.state.turn.n
        plan: dict[str, Step] = {}
        for step in self.state.steps:
            if step.turn == n:
                plan[step.id] = step
                if step.dropped:
                    del plan[step.id]
        return plan

    @cached_property
    def exposure(self) -> Exposure:
        return exposure_of_thread(self.state)

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        n = self.state.turn.n
        return {outcome.step: outcome for outcome in self.state.outcomes if outcome.turn == n}

    @cached_property
    def numbering(self) -> Numbering:
        """The sources of the steps that have ended, in the order that `schedule` entered them."""
        n = self.state.turn.n
        ended = {step.id: None for step in self.state.steps if step.turn == n and step.status in ("done", "failed")}
        return Numbering(tuple(source for name in ended for source in self.sources_of(name)))

    def sources_of(self, step: str) -> list[Source]:
        return [source for record in self.calls_by_step.get(step, ()) for source in record.observation.sources]

    @cached_property
    def left(self) -> Budget:
        budget = self.state.turn.budget
        tokens = budget.tokens and budget.tokens - tokens_used(self.moves, self.calls)
        seconds = budget.seconds and budget.seconds - elapsed([*self.moves, *self.calls])
        return budget.model_copy(update={"tokens": tokens, "seconds": seconds})

    @property
    def spent(self) -> str | None:
        """The budget that has run out, if any."""
        left = {"max_tokens": self.left.tokens, "max_seconds": self.left.seconds}
        return next((name for name, amount in left.items() if amount is not None and amount <= 0), None)

    @cached_property
    def to_replan(self) -> list[Step]:
        """The failed steps that the replanner is still to see, if it may see any."""
        failed = [step for step in self.plan.values() if step.status == "failed" and step.replaced_by is None]
        if not (failed := [step for step in failed if not (step.read or step.extract)]) or self.spent:
            return []
        return failed if self._replans < self.state.turn.budget.replans else []

    @property
    def _replans(self) -> int:
        return sum(move.purpose == "replan" for move in self.moves)

    @cached_property
    def is_report(self) -> bool:
        return any(step.write for step in self.plan.values())

    @cached_property
    def title(self) -> str:
        titles = (step.write.title for step in self.plan.values() if step.write and step.write.title)
        return next(titles, self.state.turn.task.partition("\n")[0][:_LONGEST_TITLE])

    @cached_property
    def gaps(self) -> list[tuple[str, str]]:
        """The item and topic of each cell without a note. A section on a topic has no item."""
        noted = {(note.item, note.topic) for outcome in self.outcomes.values() for note in outcome.notes}
        readings = [step.read for step in self.plan.values() if step.read and step.status == "done"]
        sections = {step.write.heading for step in self.plan.values() if step.write and step.write.kind == "topic"}
        wanted = [(each.item, topic) for each in readings for topic in each.topics if each.item or topic in sections]
        return [gap for gap in dict.fromkeys(wanted) if gap not in noted]

    @property
    def has_gaps_to_fill(self) -> bool:
        """A report's reading has just ended with a gap in its notes, and may be extended once."""
        if not self.is_report or any(step.status == "pending" and not step.write for step in self.plan.values()):
            return False
        if any(step.write and step.status != "pending" for step in self.plan.values()):
            return False
        return bool(self.state.turn.budget.replans and not self._replans and not self.spent and self.gaps)

    @property
    def room_for_steps(self) -> int:
        return self.state.turn.budget.plan_steps - sum(
            step.status in ("pending", "done") and not (step.read or step.write) for step in self.plan.values()
        )

    @property
    def ready(self) -> list[Step]:
        """A section is written from whatever its steps found, and only once no other step can run."""
        done = {step.id for step in self.plan.values() if step.status == "done"}
        pending = {step.id: step for step in self.plan.values() if step.status == "pending"}
        return [step for step in pending.values() if not step.write and done.issuperset(step.after)] or [
            step for step in pending.values() if step.write and pending.keys().isdisjoint(step.after)
        ]

    def whole_task(self) -> LoopInput:
        messages, turn = self.state.conversation, self.state.turn
        cited = {end.answer: end.sources for end in self.state.endings}
        history, tasks = [], {each.task for each in self.state.turns}
        spoken = [message for message in messages[-2 * REMEMBERED_TURNS - 1 :] if message.type != "system"]
        for asked, then in pairwise(spoken):
            if isinstance(asked, HumanMessage) and isinstance(then, AIMessage):
                # Each turn numbers its sources anew, so an old marker would now point at something else.
                sources = cited.get(then.text, ())
                answer = renumber(then.text, dict.fromkeys(source.n for source in sources))[0]
                quote = sources[0].quote[:_QUOTE_CHARACTERS] if sources else ""
                history.append(Exchange(task=asked.text, answer=answer, quote=quote))
            elif isinstance(asked, HumanMessage) and asked.text.strip() not in {"", *tasks}:
                history.append(Exchange(task=asked.text, answer=prompts.UNANSWERED(language_of(asked.text))))
        return LoopInput(
            turn=turn,
            task=turn.task,
            budget=self.left,
            system=self.system,
            history=tuple(history),
            sources=self.state.attached,
            page=_last_page(self.state.calls),
            exposure=self.exposure,
            look_ups=self.look_ups,
        )

    def brief(self, step: Step, among: int) -> LoopInput:
        """For one of `among` steps that run together, and so share the tokens that are left."""
        turn, left = self.state.turn, self.left
        if step.task == turn.task and len(self.plan) == 1:
            return self.whole_task().model_copy(update={"step": step.id, "call": step.call})
        needed = [self.plan[name] for name in step.after]
        cited = {source.n: source for other in needed for source in other.sources}
        local = {n: number for number, n in enumerate(cited, 1)}
        return LoopInput(
            turn=turn,
            step=step.id,
            task=step.task,
            call=step.call,
            system=self.system,
            budget=left.model_copy(update={"tokens": left.tokens and max(1, left.tokens // among)}),
            inputs=tuple(renumber(finding(other), local)[0] for other in needed),
            sources=tuple(Source.model_validate(source.stored()) for source in cited.values()),
            page=_last_page([record for name in step.after for record in self.calls_by_step.get(name, ())]),
            unreachable=tuple({record.observation.unreachable for record in self.calls} - {""}),
            exposure=self.exposure,
            look_ups=self.look_ups,
        )

    @cached_property
    def look_ups(self) -> tuple[Call, ...]:
        theirs = {*self.state.turn.own_tools, *self.state.turn.remotes}
        ran = [record.call for record in self.state.calls if record.fate == "ran" and not record.changed]
        return tuple(call for call in ran if call.name in theirs)[-_KEPT_LOOK_UPS:]

    def known(self) -> dict[str, Any]:
        """What earlier waves' calls gave, if they began after the last change. An error is worth another try."""
        changed = max((record.started + record.seconds for record in self.calls if record.changed), default=0)
        return dict(
            record.reusable
            for record in self.calls
            if record.fate in ("ran", "stale") and record.started > changed and record.observation.outcome != "error"
        )

    @property
    def system(self) -> str:
        return "\n\n".join(
            dict.fromkeys(str(message.text) for message in self.state.messages if message.type == "system")
        )


def _last_page(records: list[CallRecord]) -> str:
    return next((record.observation.page for record in reversed(records) if record.observation.page), "")


def finding(step: Step) -> str:
    """A step's result for another prompt, with a marker for each source, even where its model wrote none."""
    result = step.result
    if step.sources and not renumber(result, {source.n: source.n for source in step.sources})[1]:
        result += " " + "".join(f"[{source.n}]" for source in step.sources)
    return f"- {step.task}\n{result}"
