"""Opening a turn."""

import secrets
from datetime import date
from typing import Any

from langchain_core.messages import HumanMessage
from langgraph.runtime import Runtime, get_runtime

from planact.deps import AgentDeps
from planact.errors import PlanactError
from planact.events import Notice
from planact.loop.hooks import Run
from planact.models.providers.base import UNKNOWN_SIZE
from planact.output.schema import OutputSchema
from planact.planning.checking import check_plan
from planact.reporting import reporter
from planact.state import FORMAT, Blackboard, LoopInput, Step, Task, Turn, Update


def begin(state: Blackboard, deps: AgentDeps, graph: str) -> Update:
    if state.turns and state.turn.format > FORMAT:
        raise PlanactError("This thread was written by a newer planact. Upgrade planact to continue it.")
    last = state.messages[-1] if state.messages else None
    if not isinstance(last, HumanMessage) or not last.text.strip():
        raise PlanactError('The task is empty. Give one as the last user message, such as "What is 9*8-2?".')
    run, steps = open_turn(last.text, state, state.turn.n + 1 if state.turns else 1, graph, get_runtime(), deps)
    turn = run.brief.turn
    for outage in deps.remote_offer(turn.id).outages:
        reporter()(Notice(text=outage))
    provider = deps.provider(turn)
    if turn.n == 1 and provider.is_nearby and not provider.profile.billions and "auto" in deps.settings.techniques:
        reporter()(Notice(text=UNKNOWN_SIZE))
    for technique in run.techniques:
        turn = technique.begin(run, turn, state)
    return {"turns": [turn.stored()], "steps": [step.stored() for step in steps]}


def open_turn(
    task: str, given: Task, n: int, graph: str, runtime: Runtime[Any], deps: AgentDeps
) -> tuple[Run, list[Step]]:
    if given.plan is not None and graph == "react":
        raise PlanactError("The react graph runs no plan. Use plan_execute or auto.")
    form = None if given.answer_schema is None else OutputSchema.of_schema(given.answer_schema).schema
    turn_id, day = secrets.token_hex(8), date.today().isoformat()
    choices = deps.choices(runtime.context, turn_id, has_store=runtime.store is not None)
    turn = Turn(n=n, id=turn_id, task=task.strip(), date=day, graph=graph, form=form, **choices)
    steps = [] if given.plan is None else check_plan(given.plan, n, deps.tools_for(turn), turn.budget.plan_steps)
    turn = turn.model_copy(update={"techniques": tuple(deps.techniques(turn))})
    run = deps.run(LoopInput(turn=turn, task=turn.task, budget=turn.budget), report=lambda event: None)
    # A task that can never fit is refused here, while the thread is still free to take another.
    first = run.model.prompt(run.prepare(run.request))
    deps.provider(turn).expect(first.messages, first.tools)
    return run, steps
