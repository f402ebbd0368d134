"""Making a plan, and fixing one after a step has failed."""

from collections.abc import Sequence
from contextlib import suppress

from planact import prompts
from planact.clerical.plans import plan_extraction, plan_match
from planact.deadline import OutOfTime
from planact.deps import AgentDeps
from planact.events import Notice, Planned
from planact.loop.hooks import Run
from planact.models.prompt.modes import describe
from planact.models.request import Request
from planact.nodes.router import EXTRACT, MATCH, REPORT, RESEARCH, ROUTE, TALLY, kinds_of_plan
from planact.planning.checking import Draft, repair_plan
from planact.planning.drafts import plan_schema, read_drafts
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.reports.folder import Folder
from planact.reports.steps import fill_gaps, plan_report
from planact.state import Blackboard, ModelStep, Step, Update


def planner(state: Blackboard, deps: AgentDeps) -> Update:
    view, report = TurnView(state), reporter()
    if view.plan:
        report(Planned(steps=[step.public() for step in view.plan.values()]))
        return {}
    run = deps.run(view.whole_task())
    routed = next((move.thought for move in view.moves if move.purpose == "route"), None)
    kind = routed or ROUTE.of(run, list(dict.fromkeys([RESEARCH, *kinds_of_plan(run)])))
    steps = _steps_of(kind, run) or _plan(run)
    report(Planned(steps=[step.public() for step in steps]))
    return {
        "steps": [step.stored() for step in steps],
        "moves": [run.model.record(ModelStep(purpose="plan", answer=_outline(steps))).stored()],
    }


def _steps_of(kind: str | None, run: Run) -> list[Step]:
    """None for research, and where the kind turns out not to suit the task."""
    with suppress(OutOfTime):
        if kind == REPORT:
            return plan_report(Folder(run))
        if kind in (EXTRACT, TALLY, MATCH):
            # The loop is a better second try at such a job than a plan of searches.
            whole = Step(turn=run.brief.turn.n, id="1", task=run.brief.turn.task)
            return (plan_match(run) if kind == MATCH else plan_extraction(run)) or [whole]
    return []


def _plan(run: Run) -> list[Step]:
    turn, limit = run.brief.turn, run.brief.turn.budget.plan_steps
    for request in (prompts.PLAN, prompts.PLAN_AGAIN):
        if steps := repair_plan(_ask(run, request, limit), turn.n, run.tools, limit):
            return steps
    reporter()(Notice(text="The model gave no usable plan, so the task runs as one step."))
    return [Step(turn=turn.n, id="1", task=turn.task)]


def replanner(state: Blackboard, deps: AgentDeps) -> Update:
    view, report = TurnView(state), reporter()
    run = deps.run(view.whole_task())
    new, changed = _replace(view, run) if view.to_replan else fill_gaps(view, Folder(run))
    if new:
        report(Planned(steps=[step.public() for step in (view.plan | {s.id: s for s in changed + new}).values()]))
    elif view.to_replan:
        report(Notice(text="The model found no other way to do the failed step."))
    return {
        "steps": [step.stored() for step in changed + new],
        "moves": [run.model.record(ModelStep(purpose="replan", answer=_outline(new))).stored()],
    }


def _replace(view: TurnView, run: Run) -> tuple[list[Step], list[Step]]:
    """New steps for one that failed, and the changed ones: what waited for it then waits for them."""
    language, plan, failed = run.language, list(view.plan.values()), view.to_replan[0]
    limit = view.room_for_steps
    notes = [prompts.STEP_NOTES[step.status](language, id=step.id, task=step.task, result=step.result) for step in plan]
    drafts = _ask(run, prompts.REPLAN, limit, [*notes, prompts.TO_REPLACE(language, task=failed.task)])
    new = [
        step.model_copy(update={"after": step.after or failed.after})
        for step in repair_plan(drafts, failed.turn, run.tools, limit, plan)
    ]
    replacements = tuple(step.id for step in new)
    changed = [failed.model_copy(update={"replaced_by": replacements})] + [
        step.model_copy(update={"after": (*(name for name in step.after if name != failed.id), *replacements)})
        for step in plan
        if new and step.status == "pending" and failed.id in step.after
    ]
    return new, changed


def _outline(steps: Sequence[Step]) -> str:
    return "\n".join(f"{step.id}. {step.task}" for step in steps)


def _ask(run: Run, question: prompts.Text, limit: int, notes: Sequence[str] = ()) -> list[Draft]:
    tools = run.request.offered_tools
    described = prompts.PLANNER_TOOLS(run.language, tools=describe(tools)) if tools else ""
    request = Request(
        "plan",
        system=prompts.PLANNER(run.language, limit=limit),
        optional_system=f"{described}\n\n{run.brief.turn.briefing}".strip(),
        question=question,
        values={"task": run.brief.task, "limit": limit},
        findings=notes,
        schema=plan_schema(tools, limit),
    )
    with suppress(OutOfTime):
        return read_drafts(run.ask(request).text)
    return []
