"""Choosing between one loop and a plan: in code where the case is plain, else with one short model call."""

import re
from contextlib import suppress

from planact import prompts
from planact.deadline import OutOfTime
from planact.deps import AgentDeps
from planact.events import Routed
from planact.loop.hooks import Run
from planact.models.parsing.dialects import strip_thinking
from planact.models.request import Request
from planact.planning.turn_view import TurnView
from planact.reporting import reporter
from planact.state import Blackboard, ModelStep, Update

_NAMES = re.compile(
    r"""```.*?```|https?://[!-~]+|[\w./\\-]{1,100}\.[a-z]{2,4}\b|"[^"\n]*"|“[^“”\n]*”|《[^《》\n]*》""", re.S | re.A
)
_ASKS_FOR_A_STUDY = re.compile(
    r"\b(?:write|give|prepare|produce|compile|create|draft|make|put together)\b[^.?!]{0,20}?\ban? (?:[\w-]+ ){0,3}"
    r"(?:report|survey|briefing|literature review|itinerary)\b"
    r"|(?:写|给出|生成|整理|形成|输出|做|出具)[^。？！]{0,20}(?:报告|综述|简报|攻略|行程)",
    re.I,
)
_MAY_BE_A_STUDY = re.compile(
    r"(?:^|[.?!,;]\s+|\b(?:and|then|please|to|you|me)\s+)"
    r"(?:research|investigate|compare|contrast|analy[sz]e|evaluate|assess|survey|review|plan|explore|study)\b"
    r"|\b(?:pros and cons|in[- ]depth|comprehensive|comparison|overview of|trade-?offs)\b"
    r"|调查|调研|研究一下|^研究|比较|对比|分析|评估|规划|制定|梳理|优缺点|利弊|全面|深入",
    re.I,
)
_ASKS_HOW = re.compile(r"^(?:how|what|why|when|who)\b|(?:如何|怎么|怎样)(?:写|做|生成|整理)", re.I)
_CHOICES = {"simple": "react", "research": "plan_execute"}
_SCHEMA = {"type": "object", "properties": {"kind": {"enum": list(_CHOICES)}}, "required": ["kind"]}
_READ_TOKENS = 300


def router(state: Blackboard, deps: AgentDeps) -> Update:
    view, report = TurnView(state), reporter()
    run = deps.run(view.whole_task())
    # A long task is mostly pasted material, with the request at one end.
    task = state.turn.task
    request = _NAMES.sub(" ", task if len(task) < 600 else f"{task[:300]}\n{task[-300:]}").strip()
    if view.plan:
        choice, why = "plan_execute", "a plan was given"
    elif not run.tools:
        choice, why = "react", "there are no tools to plan with"
    elif _ASKS_FOR_A_STUDY.search(request) and not _ASKS_HOW.search(request):
        choice, why = "plan_execute", "the task asks for a report"
    elif _MAY_BE_A_STUDY.search(request):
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
