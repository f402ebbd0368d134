"""Which end of an order a task asks for."""

import re
from typing import Literal

End = Literal["earliest", "latest", "lowest", "highest"]

_NO_PERIOD = r"(?! (?:week|month|year|night|name|\w+day)s?\b)"
_RUNNER_UP = re.compile(r"\b(?:second|third|two|three|next[ -]\w+est)\b|第[二三]|次[大小高低早晚]", re.I)
_EARLIEST = re.compile(rf"\b(?:(?:first|next){_NO_PERIOD}|earliest|soonest|oldest)\b|最[早先旧老]|第一|下一", re.I)
_LATEST = re.compile(rf"\b(?:last{_NO_PERIOD}|latest|newest|youngest|most recent(?:ly)?)\b|最[晚后新近迟]", re.I)
_LOWEST = re.compile(
    r"\b(?:least expensive|(?:low|few|small|cheap|short|light|young)est)\b|最(?:[低少小短轻]|便宜)", re.I
)
_HIGHEST = re.compile(r"\b(?:(?:larg|bigg|high|long|heavi|dear)est|most expensive)\b|最[大高多长重贵]", re.I)


def end_in_time(task: str) -> End | None:
    """None for "next week", and for a task on both ends."""
    if _RUNNER_UP.search(task):
        return None
    early, late = _EARLIEST.search(task), _LATEST.search(task)
    return None if bool(early) == bool(late) else "earliest" if early else "latest"


def end_in_size(task: str) -> End | None:
    """None for "the quickest", which is the most speed or the fewest minutes."""
    if _RUNNER_UP.search(task):
        return None
    if _LOWEST.search(task):
        return "lowest"
    return "highest" if _HIGHEST.search(task) else None
