"""Arguments that follow a tool's name with nothing to close them, as after `Action Input:`."""

import re
from dataclasses import replace

from planact.models.parsing.dialects import labels, pythonic
from planact.models.parsing.dialects.literals import QUOTES, Unreadable, read_value
from planact.models.parsing.dialects.objects import read_object
from planact.models.parsing.dialects.reply import Found, Parsed, Reply

NOTHING = re.compile(r"[\W_]*+(?:none|null|n/a|nothing|no input|无|没有)?[\s.。)）`*]*+", re.IGNORECASE)

_LEAD = re.compile(r"\s*+(?:(?P<fence>```)(?:[\w+-]*+[ ]*+\n|json)?\s*+|`)?")
_LINE_END = re.compile(r"[ \t`*.,;。]*+(?:$|<|Observation)", re.MULTILINE)
# A stop sequence can leave the first letters of "Observation" behind.
_MARKUP = re.compile(r"\n[ (*]{0,4}(?:```|<[/|\w]|PAUSE|Obs\w*+\s*+\Z)")
# Without quotes, a sentence under a bare value may be part of it, or a remark on it.
_MAY_HAVE_REMARK = re.compile(r"[^\n]*\w\n.*[.!。！…]", re.DOTALL)
_ONE_LINE = re.compile(r"[^\n]*+(?=\n[ ]*+\n)")


def read_input(reply: Reply, name: str, start: int, label: str = "") -> Found:
    text = reply.text
    lead = _LEAD.match(text, start)
    assert lead, "every part of the pattern is optional"
    if reply.is_final(name) and not text.startswith(("{", *QUOTES), lead.end()):
        return reply.call(name, labels.unwrap(label, text[start:]), len(text))
    if text.startswith(("{", "[", *QUOTES), lead.end()) and (found := _read_literal(reply, name, lead.end())):
        return found
    if reply.is_final(name):
        return reply.call(name, text[start:], len(text))
    end = _find_end(text, start, lead)
    if reply.cut and reply.ends_at(end):
        return reply.broken(name, unfinished=True)
    value = labels.unwrap(label, text[lead.end() : end])
    if "`" in lead[0]:
        value = value.removesuffix("`")
    elif value.startswith("**") and value.endswith("**"):
        value = value[2:-2]
    return Found([_read_bare(reply, name, value, is_loose=not lead["fence"])], end)


def _read_literal(reply: Reply, name: str, start: int) -> Found | None:
    is_object = reply.text.startswith("{", start)
    try:
        value, end = read_value(reply.text, start)
    except Unreadable as error:
        if reply.is_final(name):
            return reply.call(name, error.open_string, len(reply.text)) if reply.cut and error.open_string else None
        return reply.broken(name, unfinished=error.unfinished) if is_object or error.unfinished else None
    if is_object and value.keys() & {"name", "action", "tool"} and not value.keys() & set(reply.parameters(name)):
        whole_call = read_object(reply, start)
        if whole_call.moves:
            return whole_call
    if is_object or _LINE_END.match(reply.text, end):
        return reply.call(name, value, end)
    return None


def _find_end(text: str, start: int, lead: re.Match[str]) -> int:
    if lead["fence"] and (fence := text.find("```", lead.end())) >= 0:
        return fence
    label = labels.ANY.search(text, start)
    end = label.start() if label else len(text)
    if single_line := _ONE_LINE.match(text, lead.end(), end):
        return single_line.end()
    markup = _MARKUP.search(text, lead.end(), end)
    return markup.start() if markup else end


def _read_bare(reply: Reply, name: str, value: str, *, is_loose: bool) -> Parsed:
    if NOTHING.fullmatch(value):
        return reply.move(name, None)
    call = pythonic.CALL.match(value)
    if call and value.endswith(")") and reply.tool(call["name"]) is reply.tool(name) is not None:
        code = value[call.end() :]
    elif pythonic.starts_with_keyword(value, reply.parameters(name)):
        code = f"({value})"
    elif is_loose and _MAY_HAVE_REMARK.fullmatch(value):
        return reply.broken(name, unfinished=False).moves[0]
    else:
        return reply.move(name, value)
    found = pythonic.read_call(replace(reply, text=code, cut=False), name, 0)
    return (found if found.end == len(code) else reply.broken(name, unfinished=False)).moves[0]
