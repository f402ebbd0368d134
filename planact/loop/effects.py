"""What a tool does, going by its name and description where it has no marks."""

import re
from collections.abc import Iterable

from planact.text.terms import terms
from planact.text.wording import denies, is_question, sentences_in
from planact.tools.base import Tool

_JOINT = re.compile(r"[_\W]+|(?<=[a-z])(?=[A-Z])")
_LOOKS = (
    r"(?:get|list|find|search|look|read|show|view|count|fetch|query|calculat|comput|convert|retriev|describ|tell)"
    r"|check(?! ?(?:in|out)\b)|查|搜|获取|列出|读|计算|统计"
)
_ASKS_TO_LOOK = re.compile(rf"\b(?:{_LOOKS}|who|what|which|when|where|how|know|see|give me)|列|看|告诉", re.IGNORECASE)
_READS = re.compile(
    rf"{_LOOKS}"
    r"|(?:what|which|who|when|where|whether|how|the|an?|is|has|returns?(?= (?:the|an?|all)\b))\b",
    re.IGNORECASE,
)
_REQUEST = re.compile(r"\b(?:please|(?:can|could|would|will) you)\b|请|帮我|把", re.IGNORECASE)
_NOUN_PHRASE = re.compile(r"[a-z]{2,}[^siua\W]s(?:$| (?:on|for|by|in|at|with|due)\b)|\w+ of\b")
_POSSESSIVE = re.compile(r"(?:(?:this|next|last|each|one) \w+|today)['’]s ", re.IGNORECASE)
_HANDS_OVER = re.compile(r"(?:give|return|report|provide)s?\b|给出|返回", re.IGNORECASE)
_WRITES = {"set", "add", "update", "delete", "remove", "cancel", "close", "move", "assign", "send", "book", "renew"}
_GETS = {"get", "find", "show", "view", "fetch", "look", "lookup", "describe"}
_KEYS = {"id", "code", "number", "no", "ref", "sku"}


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _JOINT.split(name) if word]


def terms_of(name: str) -> set[str]:
    return set(terms(" ".join(words_of(name))))


def noun_of(argument: str) -> set[str]:
    """What it is the id of: "shop" for `shop_code`."""
    return set(terms(" ".join(words_of(argument)[:-1])))


def purpose_of(tool: Tool) -> set[str]:
    return terms_of(tool.name).union(terms(tool.description))


def own_words(tool: Tool, others: Iterable[Tool]) -> set[str]:
    """Those of its purpose that no other has."""
    return purpose_of(tool).difference(*(purpose_of(other) for other in others if other is not tool))


def is_ordered(tool: Tool, task: str) -> bool:
    """Whether the task has the tool's verb as a command. "Close ticket 7" has, and "List the closed ones" has not."""
    return not set(words_of(tool.name)[:1]).isdisjoint(words_of(task)) and not (is_question(task) or denies(task))


def is_called_for(tool: Tool, task: str, others: Iterable[Tool]) -> bool:
    """By a sentence that starts with its verb, or a request with two words that only it has. And for nothing else."""
    verbs = [words_of(_REQUEST.sub("", sentence))[:1] for sentence in sentences_in(task)]
    is_described = len(own_words(tool, others).intersection(terms(task))) > 1 and _REQUEST.search(task)
    is_plain = not (is_question(task) or denies(task) or _ASKS_TO_LOOK.search(task))
    return is_plain and bool(words_of(tool.name)[:1] in verbs or is_described)


def may_change(tool: Tool) -> bool:
    """Users seldom mark their functions, so one that is not plainly for looking things up may change them."""
    if tool.is_specialist or tool.is_familiar:
        return tool.changes and tool.asks
    reads = _READS.match(" ".join(words_of(tool.name))) or _READS.match(tool.description) or _names_its_result(tool)
    return tool.changes or not reads or _gives_back(tool)


def _gives_back(tool: Tool) -> bool:
    """`return_book(loan_id)`, "Return a book", is worded like a docstring's "Return the price"."""
    return words_of(tool.name)[:1] == ["return"] and _takes_a_key(tool)


def plainly_reads(tool: Tool) -> bool:
    """By a name that starts with a word which has no other sense."""
    return not (tool.changes or _GETS.isdisjoint(words_of(tool.name)[:1]))


def _names_its_result(tool: Tool) -> bool:
    """As `washers`, `price_of` and "This week's loads" do. "Give" may start a change, but hardly one for nobody."""
    name = " ".join(words_of(tool.name))
    hands_over = _HANDS_OVER.match(tool.description) and not (
        _HANDS_OVER.match(name) or tool.parameters.get("properties")
    )
    is_a_noun = _NOUN_PHRASE.match(name) or _POSSESSIVE.match(tool.description)
    return bool(is_a_noun or hands_over) and not plainly_changes(tool)


def likely_reads(tool: Tool) -> bool:
    """Or it gives a list, and has no verb of change. Such a call is still checked like any change."""
    return not may_change(tool) or (tool.gives_a_list and not plainly_changes(tool))


def plainly_changes(tool: Tool) -> bool:
    """By its mark, or by a verb at either end of its name or at the start of its description."""
    name = words_of(tool.name)
    return tool.changes or not _WRITES.isdisjoint([*name[:1], *name[-1:], *words_of(tool.description)[:1]])


def acts_on_a_thing(tool: Tool) -> bool:
    """Its name's first word also starts its description, as a verb with an object: `let_plot`, "Let a plot"."""
    name, described = words_of(tool.name), words_of(tool.description)
    return name[:1] == described[:1] and described[1:2] in (["a"], ["an"], ["the"])


def alters_a_record(tool: Tool) -> bool:
    """Plainly so, like `set_stock(item_code)`. `add(a, b)` and `stock(item_id)` each have only half of the signs."""
    return may_change(tool) and _takes_a_key(tool) and not _WRITES.isdisjoint(words_of(tool.name)[:1])


def _takes_a_key(tool: Tool) -> bool:
    return any(map(is_key, tool.parameters.get("properties", ())))


def is_key(argument: str) -> bool:
    return not _KEYS.isdisjoint(words_of(argument)[-1:])
