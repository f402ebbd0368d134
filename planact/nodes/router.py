"""Choosing between one loop and a plan: in code where the case is plain, else with one short model call."""

from contextlib import suppress

from planact import prompts
from planact.deadline import OutOfTime
from planact.deps import AgentDeps
from planact.events import Routed
from planact.loop.hooks import Run
from planact.models.parsing.dialects import strip_thinking
from planact.models.request import Request
from planact.planning.task_kinds import asks_for_report, may_be_study
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.reports.wishes import model_wants_report, wants_report
from planact.state import Blackboard, ModelStep, Update

_CHOICES = {"simple": "react", "research": "plan_execute"}
_SCHEMA = {"type": "object", "properties": {"kind": {"enum": list(_CHOICES)}}, "required": ["kind"]}
_READ_TOKENS = 300


def router(state: Blackboard, deps: AgentDeps) -> Update:
    view, report = TurnView(state), reporter()
    run = deps.run(view.whole_task())
    task = state.turn.task
    if view.plan:
        choice, why = "plan_execute", "a plan was given"
    elif not run.tools:
        choice, why = "react", "there are no tools to plan with"
    elif asks_for_report(task) or (wanted := wants_report(run)):
        choice, why = "plan_execute", "the task asks for a report"
    elif wanted is None:
        choice, why = "plan_execute" if model_wants_report(run) else "react", "the model chose it"
    elif may_be_study(task):
        choice, why = _ask(run)
    else:
        choice, why = "react", "the task is a direct question or request"
    report(Routed(graph=choice, why=why))
    return {"moves": [run.model.record(ModelStep(purpose="route", thought=why, answer=choice)).stored()]}


def _ask(run: Run) -> tuple[str, str]:
    values = {"task": run.model.builder.estimator.head(run.brief.task, _READ_TOKENS)}
    request = Request(
        "route", system=prompts.ROUTER(run.language), question=prompts.ROUTE, values=values, schema=_SCHEMA
    )
    with suppress(OutOfTime):
        reply = strip_thinking(run.ask(request).text).lower()
        named = {graph for kind, graph in _CHOICES.items() if kind in reply or graph in reply}
        if len(named) == 1:
            return named.pop(), "the model chose it"
    return "react", "the model made no clear choice"
