"""Choosing between one loop and a plan: in code where the case is plain, else with one short model call."""

import re
from contextlib import suppress

from langchain_core.messages import SystemMessage

from planact import prompts
from planact.deadline import OutOfTime
from planact.events import Routed
from planact.kit import Kit
from planact.models.boundary import Boundary
from planact.models.completion import Prompt
from planact.models.dialects import strip_thinking
from planact.models.examples import ROUTE_EXAMPLES
from planact.models.modes import to_json
from planact.models.window import Window
from planact.nodes.board import Board
from planact.nodes.report import reporter
from planact.state import Blackboard, Update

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


def router(state: Blackboard, kit: Kit) -> Update:
    board, report = Board(state), reporter()
    model = kit.boundary(board.whole_task(), report)
    # A long task is mostly pasted material, with the request at one end.
    task = state.turn.task
    request = _NAMES.sub(" ", task if len(task) < 600 else f"{task[:300]}\n{task[-300:]}").strip()
    if board.plan:
        choice, why = "plan_execute", "a plan was given"
    elif not model.tools:
        choice, why = "react", "there are no tools to plan with"
    elif _ASKS_FOR_A_STUDY.search(request) and not _ASKS_HOW.search(request):
        choice, why = "plan_execute", "the task asks for a report"
    elif _MAY_BE_A_STUDY.search(request):
        choice, why = _ask(model)
    else:
        choice, why = "react", "the task is a direct question or request"
    report(Routed(graph=choice, why=why))
    return {"moves": [model.move(purpose="route", thought=why, answer=choice).stored()]}


def _ask(model: Boundary) -> tuple[str, str]:
    def build(window: Window) -> Prompt:
        examples = [
            (task, to_json({"kind": kind})) for task, kind in ROUTE_EXAMPLES[model.language] if window.profile.small
        ]
        task = window.ruler.head(model.brief.task, _READ_TOKENS)
        return window.single(lambda found: task, (), SystemMessage(prompts.ROUTER(model.language)), examples, _SCHEMA)

    with suppress(OutOfTime):
        reply = strip_thinking(model.ask(build).text).lower()
        named = {graph for kind, graph in _CHOICES.items() if kind in reply or graph in reply}
        if len(named) == 1:
            return named.pop(), "the model chose it"
    return "react", "the model made no clear choice"
