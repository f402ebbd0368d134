"""Pausing after the plan is made, so that the user can accept it, edit it, ask for another, or end the turn."""

import time
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AIMessage

from planact.deps import AgentDeps
from planact.errors import PlanactError
from planact.events import Planned
from planact.loop.pauses import can_pause, pause
from planact.models.prompt.modes import written
from planact.nodes.planner import planner
from planact.planning.checking import Draft, check_plan
from planact.planning.turn_view import TurnView
from planact.prompts import Text
from planact.reporting import reporter
from planact.result import PendingCall
from planact.state import Blackboard, ModelStep, Outcome, Step, Update
from planact.text.language import Language, language_of
from planact.tools.mcp.pool import hang_up

FEEDBACK = "feedback"

_SCHEMA = {
    "type": "object",
    "properties": {"steps": {"type": "array", "items": Draft.model_json_schema()}},
    "required": ["steps"],
}
_AFTER = Text(" (after {ids})", "（依赖 {ids}）")
_DECLINED = Text("The plan was declined, so nothing was run.", "计划被拒绝，因此什么都没有执行。")


def review(state: Blackboard, deps: AgentDeps) -> Update:
    if not can_pause():
        raise PlanactError("review_plan needs a run that can pause. Give the graph a checkpointer and a thread_id.")
    steps, language = list(TurnView(state).plan.values()), language_of(state.turn.task)
    args = {"steps": [step.public().model_dump(exclude={"status", "result"}, exclude_none=True) for step in steps]}
    pending = PendingCall(kind="plan", name="plan", args=args, preview=_outline(steps, language))
    while True:
        decision = pause(pending, _SCHEMA)
        if decision.type == "approve":
            return {}
        if not decision.edited_action:
            return _plan_again(state, steps, decision.text, deps) if decision.text else _decline(state, language)
        try:
            edited = _checked(decision.edited_action.args.get("steps"), state, deps)
        except PlanactError as error:
            pending = pending.model_copy(update={"error": str(error)})
        else:
            reporter()(Planned(steps=[step.public() for step in edited]))
            return {"steps": [*_dropped(steps), *(step.stored() for step in edited)]}


def _outline(steps: Sequence[Step], language: Language) -> str:
    return "\n".join(
        f"{step.id}. {' '.join(step.task.split())}"
        + (_AFTER(language, ids=", ".join(step.after)) if step.after else "")
        + (f"\n   {written(step.call)}" if step.call else "")
        for step in steps
    )


def _checked(given: object, state: Blackboard, deps: AgentDeps) -> list[Step]:
    """A step that keeps its id keeps what the user was not shown of it."""
    turn, before = state.turn, TurnView(state).plan
    steps = check_plan(given, turn.n, deps.tools_for(turn), max(turn.budget.plan_steps, len(before)))
    calls = [step.call for step in before.values()]
    if deps.tool_settings().is_confined and any(step.call and step.call not in calls for step in steps):
        raise PlanactError("On a server only the model calls tools. Give each new step just its task.")
    shown = ("task", "after", "call", "by_user")
    return [
        before.get(step.id, step).model_copy(update={name: getattr(step, name) for name in shown}) for step in steps
    ]


def _plan_again(state: Blackboard, steps: Sequence[Step], feedback: str, deps: AgentDeps) -> Update:
    """The planner sees the task with all that the user has asked of the plan."""
    note = ModelStep(turn=state.turn.n, purpose=FEEDBACK, answer=feedback, started=time.time())
    wishes = [move.answer for move in (*TurnView(state).moves, note) if move.purpose == FEEDBACK]
    turn = state.turn.model_copy(update={"task": "\n".join([state.turn.task, *wishes])})
    made = planner(state.model_copy(update={"turns": [*state.turns[:-1], turn], "steps": []}), deps)
    return made | {"steps": [*_dropped(steps), *made["steps"]], "moves": [*made["moves"], note.stored()]}


def _decline(state: Blackboard, language: Language) -> Update:
    hang_up(state.turn.id)
    ending = Outcome(turn=state.turn.n, status="partial", stop_reason="declined", answer=_DECLINED(language))
    skipped = [step.model_copy(update={"status": "skipped"}).stored() for step in TurnView(state).plan.values()]
    return {"steps": skipped, "messages": [AIMessage(ending.answer)], "endings": [ending.stored()]}


def _dropped(steps: Sequence[Step]) -> list[dict[str, Any]]:
    return [step.model_copy(update={"dropped": True}).stored() for step in steps]
