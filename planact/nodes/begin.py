"""Opening a turn."""

import secrets
from datetime import date

from langchain_core.messages import HumanMessage
from langgraph.runtime import get_runtime

from planact.errors import PlanactError
from planact.kit import Kit
from planact.nodes.plans import check_plan
from planact.state import FORMAT, Blackboard, Brief, Turn, Update


def begin(state: Blackboard, kit: Kit, graph: str) -> Update:
    if state.turns and state.turn.format > FORMAT:
        raise PlanactError("This thread was written by a newer planact. Upgrade planact to continue it.")
    last = state.messages[-1] if state.messages else None
    if not isinstance(last, HumanMessage) or not last.text.strip():
        raise PlanactError('The task is empty. Give one as the last user message, such as "What is 9*8-2?".')
    return open_turn(last.text, state.plan, len(state.turns) + 1, graph, get_runtime().context, kit)


def open_turn(task: str, plan: object, n: int, graph: str, context: object, kit: Kit) -> Update:
    day = date.today().isoformat()
    turn = Turn(n=n, id=secrets.token_hex(8), task=task.strip(), date=day, graph=graph, **kit.choices(context))
    if plan is not None and graph == "react":
        raise PlanactError("The react graph runs no plan. Use plan_execute or auto.")
    steps = [] if plan is None else check_plan(plan, n, kit.tools_for(turn), turn.budget.plan_steps)
    # A task that can never fit is refused here, while the thread is still free to take another.
    kit.boundary(Brief(turn=turn, task=turn.task, budget=turn.budget), lambda event: None).window().fit([])
    return {"turns": [turn.stored()], "steps": [step.stored() for step in steps]}
