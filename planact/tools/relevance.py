"""How well a tool fits a task, judged by the words that they share."""

import re

from planact.tools.base import Tool
from planact.tools.terms import terms

_JOINT = re.compile(r"[_.-]|(?<=[a-z])(?=[A-Z])")
_ANY_TOOL = frozenset(terms("get find calculate retrieve current"))
_TELLING = 2


def plainly_fits(tool: Tool, task: str) -> bool:
    """False says little: the task may use other words, or another language."""
    shared = set(terms(task)) & set(terms(f"{_JOINT.sub(' ', tool.name)} {tool.description}"))
    return len(shared - _ANY_TOOL) >= _TELLING
