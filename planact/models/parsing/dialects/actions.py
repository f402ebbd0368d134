"""Calls written after an `Action:` label."""

import re

from planact.models.parsing.dialects import labels, objects, pythonic
from planact.models.parsing.dialects.inputs import NOTHING, read_input
from planact.models.parsing.dialects.literals import skip
from planact.models.parsing.dialects.reply import NAME, Found, Reply

NO_ACTION = re.compile(
    r"[\s`*\"'(\[（]*+(?:(?:none|null|n/a|nothing|no(?:[ _](?:action|tools?))?|not needed)(?![\w-])"
    r"|无|不需要|不用|没有)",
    re.IGNORECASE,
)

_LEAD = re.compile(r"\s*+(?:```(?:\w*+[ ]*+\n|json)?\s*+)?[`*]*+")
_NAME = re.compile(rf"[\[\"']?((?i:final answer)|{NAME})[\]\"'`*]*+[ ]*+")
_WORD = re.compile(r"[A-Za-z][\w.-]*+(?<![.-])", re.ASCII)
_BEFORE_INPUT = re.compile(r"[\s`*,;，>#-]*+(?:\d{1,2}[.)][ ])?")
_PLAIN_WORDS = re.compile(r"[\w .*]*+\s*+")
_SEPARATOR = re.compile(r"(?:[:：,-]|with(?: (?:input|arguments))?\b:?)?[ ]*+")


def read_action(reply: Reply, label: re.Match[str]) -> Found | None:
    """Read what follows the label, or return None if that is no call, as in `Action: None` or a meeting's minutes."""
    text = reply.text
    start = skip(_LEAD, text, label.end())
    if objects.OPENING.match(text, start):
        return objects.read_object(reply, start, marked=is_react(reply, label))
    if start == len(text):
        return reply.broken(unfinished=reply.cut) if is_react(reply, label) else None
    word = _NAME.match(text, start)
    name = word[1].rstrip(".") if word else ""
    if not reply.tool(name) and (NO_ACTION.match(text, start) or _leads_to_answer(reply, start)):
        return None
    if input_label := _find_input(reply, start):
        return _read_labelled(reply, start, input_label)
    call = pythonic.CALL.match(text, start)
    if call and (reply.knows(call["name"]) or is_react(reply, label) or "_" in name):
        return pythonic.read_code(reply, call)
    if word and reply.knows(name) and (found := _read_unlabelled(reply, name, word.end(), label)):
        return found
    if word and reply.tools and is_react(reply, label) and not text[word.end() : reply.line_end(start)].strip():
        return reply.broken(unfinished=True) if reply.cut else reply.call(name, None, word.end())
    return None


def is_react(reply: Reply, label: re.Match[str]) -> bool:
    """Whether the label belongs to a ReAct transcript, and so is not just a word in an answer."""
    if "tool" in label[0].lower() or "工具" in label[0]:
        return False
    opening = len(reply.text) - len(reply.text.lstrip("`\n "))
    return bool(labels.ACTION.match(reply.text, opening) or labels.THOUGHT.search(reply.text, 0, label.start()))


def _leads_to_answer(reply: Reply, start: int) -> bool:
    """Whether the action, if there is one, is only words before a final answer, as in `Action: Respond`."""
    answer = labels.FINAL.search(reply.text, start, start + 200)
    return bool(answer and _PLAIN_WORDS.fullmatch(reply.text, start, answer.start()))


def _find_input(reply: Reply, start: int) -> re.Match[str] | None:
    """The `Action Input:` on the action's own line or the next one."""
    line_end = reply.line_end(start)
    label = labels.INPUT.search(reply.text, start, line_end + 200)
    if label is None:
        return None
    if label.start() < line_end:
        within_arguments = any(mark in reply.text[start : label.start()] for mark in "({")
        return None if within_arguments else label
    return label if _BEFORE_INPUT.fullmatch(reply.text, line_end, label.start()) else None


def _read_labelled(reply: Reply, start: int, label: re.Match[str]) -> Found:
    call = pythonic.CALL.match(reply.text, start)
    if call:
        inline = pythonic.read_code(reply, call)
        rest = reply.text[label.end() : reply.line_end(label.end())]
        if inline.end > label.start() or (rest.strip() and NOTHING.fullmatch(rest) and rest.strip() != "{"):
            return inline
    line = reply.text[start : min(label.start(), reply.line_end(start))]
    return read_input(reply, call["name"] if call else _name_in(reply, line), label.end(), label[0])


def _name_in(reply: Reply, line: str) -> str:
    """The tool meant by a line such as `Use the calculator tool`."""
    line = line.strip(" \t`*\"'[],;，。.")
    if reply.knows(line):
        return line
    named = {tool.name for word in _WORD.findall(line[:200]) if (tool := reply.tool(word))}
    return named.pop() if len(named) == 1 else line


def _read_unlabelled(reply: Reply, name: str, position: int, label: re.Match[str]) -> Found | None:
    """Read `tool (a)`, `tool: a`, `tool {...}`, or a name with its arguments, if any, on the next line."""
    text = reply.text
    if text[position : position + 1] in pythonic.CLOSERS:
        found = pythonic.read_call(reply, name, position)
        if NOTHING.fullmatch(text, found.end, reply.line_end(found.end)):
            return found
    start = skip(_SEPARATOR, text, position)
    if position == reply.line_end(position):
        if not reply.is_final(name) and not text[position:].lstrip().startswith(("{", "```")):
            unfinished = reply.cut and not labels.ANY.search(text, position)
            return reply.broken(name, unfinished=True) if unfinished else reply.call(name, None, position)
    elif start == position and (text[position].islower() or (reply.is_final(name) and text[position] not in '{"')):
        return None  # "Action: calculator is needed" describes an action without taking it.
    return read_input(reply, name, start, label[0])
