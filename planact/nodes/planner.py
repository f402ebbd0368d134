"""Making a plan, and mending one after a step has failed."""

from collections.abc import Sequence
from contextlib import suppress

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage

from planact import prompts
from planact.deadline import OutOfTime
from planact.events import Notice, Planned
from planact.kit import Kit
from planact.models.boundary import Boundary
from planact.models.completion import Prompt
from planact.models.examples import PLAN_EXAMPLES
from planact.models.modes import describe, to_json
from planact.models.window import Window
from planact.nodes.board import Board
from planact.nodes.drafts import plan_schema, read_drafts
from planact.nodes.plans import Draft, repair_plan
from planact.nodes.report import reporter
from planact.state import Blackboard, Step, Update


def planner(state: Blackboard, kit: Kit) -> Update:
    board, turn, report = Board(state), state.turn, reporter()
    if board.plan:
        report(Planned(steps=[step.public() for step in board.plan.values()]))
        return {}
    model = kit.boundary(board.whole_task(), report)
    limit = turn.budget.plan_steps
    steps: list[Step] = []
    for request in (prompts.PLAN, prompts.PLAN_AGAIN):
        if steps := repair_plan(_ask(model, request, limit), turn.n, model.tools, limit):
            break
    else:
        report(Notice(text="The model gave no usable plan, so the task runs as one step."))
        steps = [Step(turn=turn.n, id="1", task=turn.task)]
    report(Planned(steps=[step.public() for step in steps]))
    return {
        "steps": [step.stored() for step in steps],
        "moves": [model.move(purpose="plan", answer=_outline(steps)).stored()],
    }


def replanner(state: Blackboard, kit: Kit) -> Update:
    """Replace one failed step with new ones. What waited for it then waits for them."""
    board, report = Board(state), reporter()
    model = kit.boundary(board.whole_task(), report)
    language, plan, failed = model.language, list(board.plan.values()), board.unmended[0]
    limit = board.room_for_steps
    notes = [prompts.STEP_NOTES[step.status](language, id=step.id, task=step.task, result=step.result) for step in plan]
    drafts = _ask(model, prompts.REPLAN, limit, [*notes, prompts.TO_MEND(language, task=failed.task)])
    new = [
        step.model_copy(update={"after": step.after or failed.after})
        for step in repair_plan(drafts, state.turn.n, model.tools, limit, plan)
    ]
    stand_ins = tuple(step.id for step in new)
    changed = [failed.model_copy(update={"replaced_by": stand_ins})] + [
        step.model_copy(update={"after": (*(name for name in step.after if name != failed.id), *stand_ins)})
        for step in plan
        if new and step.status == "pending" and failed.id in step.after
    ]
    if new:
        report(Planned(steps=[step.public() for step in (board.plan | {s.id: s for s in changed + new}).values()]))
    else:
        report(Notice(text="The model found no other way to do the failed step."))
    return {
        "steps": [step.stored() for step in changed + new],
        "moves": [model.move(purpose="replan", answer=_outline(new)).stored()],
    }


def _outline(steps: Sequence[Step]) -> str:
    return "\n".join(f"{step.id}. {step.task}" for step in steps)


def _ask(model: Boundary, request: prompts.Text, limit: int, notes: Sequence[str] = ()) -> list[Draft]:
    language, task = model.language, model.brief.task

    def build(window: Window) -> Prompt:
        # A small model has enough to do in splitting the task, so it is not asked for calls as well.
        small = window.profile.small
        parts = [prompts.PLANNER(language, limit=limit)]
        if model.tools and not small:
            parts.append(prompts.PLANNER_TOOLS(language, tools=describe(model.tools)))
        system: SystemMessage = window.system("\n\n".join(parts))
        if window.cost([system, HumanMessage(request(language, task=task, notes=""))]) > window.profile.prompt_room:
            system = window.system(parts[0])
        examples = [
            message
            for example, steps in (PLAN_EXAMPLES[language] if small else ())
            for message in (HumanMessage(prompts.PLAN(language, task=example)), AIMessage(to_json({"steps": steps})))
        ]
        prompt = window.single(lambda found: request(language, task=task, notes=found), notes, system, examples)
        return Prompt(prompt.messages, prompt.tokens, schema=plan_schema({} if small else model.tools, limit))

    with suppress(OutOfTime):
        return read_drafts(model.ask(build).text)
    return []
