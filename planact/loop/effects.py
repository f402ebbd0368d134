"""What a tool does, going by its name and description where it has no marks."""

import re

from planact.text.wording import denies, is_question
from planact.tools.base import Tool

_JOINT = re.compile(r"[_\W]+|(?<=[a-z])(?=[A-Z])")
_READS = re.compile(
    r"(?:get|list|find|search|look|read|show|view|count|check|fetch|query|calculat|comput|convert|retriev|describ|tell)"
    r"|(?:what|which|who|when|where|whether|how|the|an?|is|has|returns?(?= (?:the|an?|all)\b))\b"
    r"|查|搜|获取|列出|读|计算|统计",
    re.IGNORECASE,
)
_WRITES = {"set", "add", "update", "delete", "remove", "cancel", "close", "move", "assign", "send", "book", "renew"}
_KEYS = {"id", "code", "number", "ref", "sku"}


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _JOINT.split(name) if word]


def is_ordered(tool: Tool, task: str) -> bool:
    """Whether the task has the tool's verb as a command. "Close ticket 7" has, and "List the closed ones" has not."""
    return not set(words_of(tool.name)[:1]).isdisjoint(words_of(task)) and not (is_question(task) or denies(task))


def may_change(tool: Tool) -> bool:
    """Users seldom mark their functions, so one that is not plainly for looking things up may change them."""
    if tool.is_specialist or tool.is_familiar:
        return tool.changes and tool.asks
    return tool.changes or not (_READS.match(" ".join(words_of(tool.name))) or _READS.match(tool.description))


def alters_a_record(tool: Tool) -> bool:
    """Plainly so, like `set_stock(item_code)`. `add(a, b)` and `stock(item_id)` each have only half of the signs."""
    keys = {word for argument in tool.parameters.get("properties", ()) for word in words_of(argument)[-1:]}
    return may_change(tool) and bool(_WRITES.intersection(words_of(tool.name)[:1]) and keys & _KEYS)
