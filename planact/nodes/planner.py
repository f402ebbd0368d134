"""Making a plan, and mending one after a step has failed."""

from collections.abc import Sequence
from contextlib import suppress

from langchain_core.messages import HumanMessage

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
from planact.nodes.drafts import plan_schema, questions_schema, read_drafts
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

    def ask(found: str) -> str:
        return request(language, task=task, notes=found)

    def build(window: Window) -> Prompt:
        if window.profile.small:
            examples = [
                (prompts.PLAN(language, task=asked), to_json({"steps": steps}))
                for asked, steps in PLAN_EXAMPLES[language]
            ]
            system = window.system(prompts.SMALL_PLANNER(language))
            return window.single(ask, notes, system, examples, questions_schema(limit))
        rules = prompts.PLANNER(language, limit=limit)
        system = window.system(f"{rules}\n\n{prompts.PLANNER_TOOLS(language, tools=describe(window.mode.tools))}")
        if not model.tools or window.cost([system, HumanMessage(ask(""))]) > window.profile.prompt_room:
            system = window.system(rules)
        return window.single(ask, notes, system, schema=plan_schema(window.mode.tools, limit))

    with suppress(OutOfTime):
        return read_drafts(model.ask(build).text)
    return []
