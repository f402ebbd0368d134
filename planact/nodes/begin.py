"""Opening a turn."""

import secrets
from datetime import date
from typing import Any

from langchain_core.messages import HumanMessage
from langgraph.runtime import Runtime, get_runtime

from planact.errors import PlanactError
from planact.events import Notice
from planact.forms import Form
from planact.kit import Kit
from planact.memory import Memory
from planact.nodes.plans import check_plan
from planact.nodes.report import reporter
from planact.state import FORMAT, Blackboard, Brief, Step, Task, Turn, Update


def begin(state: Blackboard, kit: Kit, graph: str) -> Update:
    if state.turns and state.turn.format > FORMAT:
        raise PlanactError("This thread was written by a newer planact. Upgrade planact to continue it.")
    last = state.messages[-1] if state.messages else None
    if not isinstance(last, HumanMessage) or not last.text.strip():
        raise PlanactError('The task is empty. Give one as the last user message, such as "What is 9*8-2?".')
    runtime = get_runtime()
    turn, steps = open_turn(last.text, state, len(state.turns) + 1, graph, runtime, kit)
    for outage in kit.remote_offer(turn.id).outages:
        reporter()(Notice(text=outage))
    if runtime.store and _offers_facts(turn, kit):
        facts = tuple(fact.text for fact in Memory(runtime.store).search(turn.task))
        turn = turn.model_copy(update={"facts": facts})
    return {"turns": [turn.stored()], "steps": [step.stored() for step in steps]}


def open_turn(task: str, given: Task, n: int, graph: str, runtime: Runtime[Any], kit: Kit) -> tuple[Turn, list[Step]]:
    if given.plan is not None and graph == "react":
        raise PlanactError("The react graph runs no plan. Use plan_execute or auto.")
    form = None if given.answer_schema is None else Form.of_schema(given.answer_schema).schema
    turn_id, day = secrets.token_hex(8), date.today().isoformat()
    choices = kit.choices(runtime.context, turn_id, has_store=runtime.store is not None)
    turn = Turn(n=n, id=turn_id, task=task.strip(), date=day, graph=graph, form=form, **choices)
    steps = [] if given.plan is None else check_plan(given.plan, n, kit.tools_for(turn), turn.budget.plan_steps)
    # A task that can never fit is refused here, while the thread is still free to take another.
    first = kit.boundary(Brief(turn=turn, task=turn.task, budget=turn.budget), lambda event: None).window().fit([])
    kit.provider(turn).expect(first.messages, first.tools)
    return turn, steps


def _offers_facts(turn: Turn, kit: Kit) -> bool:
    if kit.settings.offer_facts is not None:
        return kit.settings.offer_facts
    # A small model does not think of calling `recall`.
    return "recall" in turn.tools and "recall" not in turn.own_tools and kit.provider(turn).profile.small
