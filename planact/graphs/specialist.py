"""One agent as another's tool. Its loop runs as a subgraph of the tool node, so it pauses and resumes with the run."""

import re
from typing import Any, Literal

from langgraph.runtime import get_runtime

from planact import prompts
from planact.errors import PlanactError, ToolError
from planact.events import Notice
from planact.graphs.loop import build_loop
from planact.kit import Kit, least
from planact.language import language_of
from planact.nodes.markers import renumber
from planact.nodes.report import depth, on_behalf, reporter
from planact.state import Brief, Handback, Handover, Order, Source, Turn
from planact.tools.base import Scene, Tool

DEEPEST = 3
_TASK = {"type": "string", "description": "The whole task, with all that is needed to do it."}


def specialist(kit: Kit, name: str, description: str) -> Tool:
    if not re.fullmatch(r"[\w-]{1,64}", name):
        raise PlanactError(f'"{name}" cannot name a tool. Use at most 64 letters, digits, _ and -.')

    def run(args: dict[str, Any], scene: Scene) -> Handback:
        assert scene.order is not None
        if depth() >= DEEPEST:
            raise ToolError(f"Specialists nest at most {DEEPEST} deep. Do this task yourself.")
        if not (task := args["task"].strip()):
            raise ToolError("Give the task.")
        own = kit.but(kit.settings.under(scene.settings), kit.wanted)
        with on_behalf(name):
            brief = _brief(task, scene.order, own, kit.settings.stricter(scene.order.turn.approval))
            for outage in own.remote_offer(brief.turn.id).outages:
                reporter(brief.step)(Notice(text=outage))
            done = Handover.model_validate(build_loop(own).invoke({"brief": brief.stored()}))
        return _hand_back(done, task)

    parameters = {"type": "object", "properties": {"task": _TASK}, "required": ["task"]}
    changes = bool(kit.settings.mcp) or any(tool.changes for tool in kit.tools.values())
    # Its calls ask for approval and keep deadlines one by one.
    return Tool(name, " ".join(description.split()), parameters, run, changes, asks=False, is_specialist=True)


def _brief(task: str, order: Order, kit: Kit, approval: str) -> Brief:
    outer = order.turn
    choices = kit.choices(None, outer.id, has_store=get_runtime().store is not None) | {"approval": approval}
    turn = Turn(n=outer.n, id=outer.id, task=task, date=outer.date, graph="react", **choices)
    limits = {
        "steps": least(turn.budget.steps, outer.budget.steps),
        "tokens": least(turn.budget.tokens, order.tokens_left),
        "seconds": least(turn.budget.seconds, order.seconds_left),
    }
    return Brief(turn=turn, task=task, step=order.step, budget=turn.budget.model_copy(update=limits))


def _hand_back(done: Handover, task: str) -> Handback:
    (ending,), language = done.outcomes, language_of(task)
    # Its numbers mean nothing to the caller, whose own join numbers the sources.
    text = renumber(ending.answer, dict.fromkeys(source.n for source in ending.sources))[0]
    if ending.status == "partial":
        text += f"\n{prompts.PARTIAL(language, why=prompts.STOP_REASONS[ending.stop_reason](language))}"
    sources = tuple(Source.model_validate(source.stored()) for source in ending.sources)
    outcome: Literal["ok", "error"] = "ok" if ending.status == "done" else "error"
    return Handback(text=text, outcome=outcome, sources=sources, moves=tuple(done.moves), calls=tuple(done.calls))
