"""What the wording of a task says of how wide it is."""

import re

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
_SUMS_UP = re.compile(
    r"\b(?:summar(?:y|i[sz]e)|sum up|recap|overview|gist|digest|(?:main|key) (?:points|findings|ideas)|tl;?dr)\b"
    r"|总结|概括|概述|摘要|归纳|要点|主要内容|大意",
    re.I,
)
_COVERS_WHOLE = re.compile(
    r"\b(?:whole|entire|all|each|every(?:thing)?|translate|proofread|outline|review)\b|\babout\W*$"
    r"|全文|整[个份篇]|所有|全部|每[一个项条]|翻译|校对|[讲说写][了的]是?什么",
    re.I,
)
_WEIGHS = re.compile(r"\b(?:compar(?:e|ison)|contrast|versus)\b|比较|对比|比选", re.I)


def asks_for_report(task: str) -> bool:
    request = _request(task)
    return bool(_ASKS_FOR_A_STUDY.search(request)) and not _ASKS_HOW.search(request)


def may_be_study(task: str) -> bool:
    return bool(_MAY_BE_A_STUDY.search(_request(task)))


def sums_up(task: str) -> bool:
    return bool(_SUMS_UP.search(_request(task)))


def covers_whole(task: str) -> bool:
    return bool(_COVERS_WHOLE.search(_request(task)))


def weighs(task: str) -> bool:
    return bool(_WEIGHS.search(_request(task)))


def _request(task: str) -> str:
    """Without names and quotations. A long task is mostly pasted material, with the request at one end."""
    return _NAMES.sub(" ", task if len(task) < 600 else f"{task[:300]}\n{task[-300:]}").strip()
