"""How techniques join the loop. Nodes reach the model only through a `Run`, which calls the hooks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from planact.events import Thought
from planact.loop.trajectory import PastStep, Trajectory
from planact.models.agent_model import AgentModel
from planact.models.client import Completion
from planact.models.form import Filled, Form
from planact.models.prompt.shortlist import shortlist
from planact.models.request import Request
from planact.settings import Settings
from planact.state import Blackboard, CallRecord, LoopInput, ModelStep, Turn
from planact.text.language import Language
from planact.tools.base import Tool

_WORD = re.compile(r"[\w-]+")


class Technique:
    """One kind of help for a weak model. It keeps no state, and each hook does nothing by default."""

    presets: ClassVar[tuple[str, ...]] = ()
    """The presets that include it. With none, it runs only where the `techniques` setting names it."""
    order: ClassVar[int] = 50
    """Lower numbers run first."""

    def begin(self, run: "Run", turn: Turn, state: Blackboard) -> Turn:
        """Add to a turn before it is stored. `state` holds the thread's earlier turns."""
        return turn

    def next_step(self, run: "Run") -> ModelStep | None:
        """Act in the model's place."""
        return None

    def render(self, run: "Run", step: PastStep) -> PastStep:
        """Change how a past step is shown to the model."""
        return step

    def prepare(self, run: "Run", request: Request) -> Request:
        """Change a request of any purpose before it becomes a prompt."""
        return request

    def review(self, run: "Run", step: ModelStep) -> ModelStep:
        """Accept or change the step that the model proposes."""
        return step


@dataclass(frozen=True)
class Run:
    """What one node works with. Outside the loop, its trajectory is empty."""

    model: AgentModel
    tools: Mapping[str, Tool]
    trajectory: Trajectory
    techniques: Sequence[Technique]
    settings: Settings
    """As tools are given them: on a server, with the user's own workspace."""
    made: list[CallRecord] = field(default_factory=list)
    """The look-ups that a step has made by itself, for its node to store."""

    @property
    def brief(self) -> LoopInput:
        return self.model.brief

    @property
    def language(self) -> Language:
        return self.model.language

    def tool(self, role: str) -> Tool | None:
        """The first tool with this role."""
        return next((tool for tool in self.tools.values() if tool.role == role), None)

    def next_step(self) -> ModelStep | None:
        return next(filter(None, (technique.next_step(self) for technique in self.techniques)), None)

    @cached_property
    def request(self) -> Request:
        """The loop's next turn, before any technique has prepared it."""
        steps = self.trajectory.steps
        # A tool that the model has called, or tried to, stays on offer.
        tried = (name for step in steps for name in _names_in(step.move) if name in self.tools)
        offered, only_named = shortlist(self.tools, self.brief, self.model.client.provider.profile, tried)
        rounds = [step.move.memo.get("rendered") or self._render(step) for step in steps if step.is_shown]
        return Request("reason", tools=self.tools, offered=offered, only_named=only_named, rounds=rounds)

    def prepare(self, request: Request) -> Request:
        for technique in self.techniques:
            request = technique.prepare(self, request)
        return request

    def ask(self, request: Request) -> Completion:
        return self.model.complete(self.prepare(request))

    def fill(self, form: Form) -> Filled:
        """Ask one short question, whose reply is decoded under a schema."""
        return self.model.fill(form)

    def decide(self) -> ModelStep:
        """A free turn of the model."""
        step = self.model.step(self.prepare(self.request))
        if step.thought:
            self.model.client.report(Thought(text=step.thought))
        for technique in self.techniques:
            step = technique.review(self, step)
        return step

    def _render(self, step: PastStep) -> PastStep:
        memo = step.move.memo
        for technique in self.techniques:
            step = technique.render(self, step)
        memo["rendered"] = step
        return step


def _names_in(move: ModelStep) -> list[str]:
    return [*(call.name for call in move.calls), *_WORD.findall(move.unusable)]
