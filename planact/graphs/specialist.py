"""One agent as another's tool. Its loop runs as a subgraph of the tool node, so it pauses and resumes with the run."""

import re
from typing import Any, Literal

from langgraph.runtime import get_runtime

from planact import prompts
from planact.citations.markers import renumber
from planact.deps import AgentDeps, least
from planact.errors import PlanactError, ToolError
from planact.events import Notice
from planact.graphs.loop import build_loop
from planact.reporting import depth, on_behalf, reporter
from planact.state import LoopInput, LoopOutput, Source, SpecialistResult, ToolRequest, Turn
from planact.text.language import language_of
from planact.tools.base import Tool, ToolContext

DEEPEST = 3
_TASK = {"type": "string", "description": "The whole task, with all that is needed to do it."}


def specialist(deps: AgentDeps, name: str, description: str) -> Tool:
    if not re.fullmatch(r"[\w-]{1,64}", name):
        raise PlanactError(f'"{name}" cannot name a tool. Use at most 64 letters, digits, _ and -.')

    def run(args: dict[str, Any], context: ToolContext) -> SpecialistResult:
        assert context.request is not None
        if depth() >= DEEPEST:
            raise ToolError(f"Specialists nest at most {DEEPEST} deep. Do this task yourself.")
        if not (task := args["task"].strip()):
            raise ToolError("Give the task.")
        own = deps.but(deps.settings.under(context.settings), deps.wanted)
        with on_behalf(name):
            brief = _brief(task, context.request, own, deps.settings.stricter(context.request.turn.approval))
            for outage in own.remote_offer(brief.turn.id).outages:
                reporter(brief.step)(Notice(text=outage))
            done = LoopOutput.model_validate(build_loop(own).invoke({"brief": brief.stored()}))
        return _hand_back(done, task)

    parameters = {"type": "object", "properties": {"task": _TASK}, "required": ["task"]}
    changes = bool(deps.settings.mcp) or any(tool.changes for tool in deps.tools.values())
    # Its calls ask for approval and keep deadlines one by one.
    text = " ".join(description.split())
    return Tool(name, text, parameters, run, changes, asks=False, is_specialist=True, inner=deps.tools)


def _brief(task: str, request: ToolRequest, deps: AgentDeps, approval: str) -> LoopInput:
    outer = request.turn
    choices = deps.choices(None, outer.id, has_store=get_runtime().store is not None) | {"approval": approval}
    turn = Turn(n=outer.n, id=outer.id, task=task, date=outer.date, graph="react", **choices)
    turn = turn.model_copy(update={"techniques": tuple(deps.techniques(turn))})
    limits = {
        "steps": least(turn.budget.steps, outer.budget.steps),
        "tokens": least(turn.budget.tokens, request.tokens_left),
        "seconds": least(turn.budget.seconds, request.seconds_left),
    }
    budget = turn.budget.model_copy(update=limits)
    return LoopInput(turn=turn, task=task, step=request.step, budget=budget, exposure=request.exposure)


def _hand_back(done: LoopOutput, task: str) -> SpecialistResult:
    (ending,), language = done.outcomes, language_of(task)
    # Its numbers mean nothing to the caller, whose own join numbers the sources.
    text = renumber(ending.answer, dict.fromkeys(source.n for source in ending.sources))[0]
    if ending.status == "partial":
        text += f"\n{prompts.PARTIAL(language, why=prompts.STOP_REASONS[ending.stop_reason](language))}"
    sources = tuple(Source.model_validate(source.stored()) for source in ending.sources)
    outcome: Literal["ok", "error"] = "ok" if ending.status == "done" else "error"
    return SpecialistResult(
        text=text, outcome=outcome, sources=sources, moves=tuple(done.moves), calls=tuple(done.calls)
    )
