"""How well a tool fits a task, judged by the words that they share."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from planact.text.keywords import keywords
from planact.text.ranking import best_first
from planact.tools.base import Tool
from planact.tools.schema import notes, signature

JOINT = re.compile(r"[_.-]|(?<=[a-z])(?=[A-Z])")
_TELLING, _RARE = 2, 0.1


def plainly_fits(tool: Tool, tools: Collection[Tool], task: str) -> bool:
    """It shares words with the task that few other `tools` have. False says little: the task may use other words."""
    holders = Counter(word for each in tools for word in set(keywords(_purpose(each))))
    shared = set(keywords(task)) & set(keywords(_purpose(tool)))
    return sum(holders[word] <= max(2, _RARE * len(tools)) for word in shared) >= _TELLING


def ranked(tools: Iterable[Tool], task: str) -> list[Tool]:
    """Those that share a word with the task, the best first. What a tool is for counts twice."""

    def words(tool: Tool) -> list[str]:
        fields = JOINT.sub(" ", "\n".join([signature(tool.parameters), *notes(tool.parameters)]))
        return 2 * keywords(_purpose(tool)) + keywords(fields)

    return best_first([(tool, words(tool)) for tool in tools], keywords(JOINT.sub(" ", task)))


def _purpose(tool: Tool) -> str:
    return f"{JOINT.sub(' ', tool.name)} {tool.description}"
