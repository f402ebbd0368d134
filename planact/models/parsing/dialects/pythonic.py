"""Calls written as code: `tool(a, b=2)`, `Tool[a]` and `[one(...), two(...)]`, with or without quotes."""

import re
from typing import Any

from planact.models.parsing.dialects.literals import QUOTES, Unreadable, read_value, skip_space
from planact.models.parsing.dialects.reply import NAME, Found, Parsed, Reply
from planact.models.parsing.replies import ParseError

CALL = re.compile(rf"(?P<list>\[\s{{0,40}}+)?(?P<print>print\()?(?P<name>{NAME})(?=[(\[（])")
OPENING = re.compile(rf"^[ \t]{{0,8}}+`?(?=\[?(?:print\()?{NAME}[(\[（])|(?=\[\s{{0,40}}+{NAME}\()", re.MULTILINE)
CLOSERS = {"(": ")", "[": "]", "（": "）"}

_KEYWORD = re.compile(r"(\w++)[ ]?(=(?!=)|[:：])\s*+")
_BOUNDARY = re.compile(r"[()\[\]（）]|[,，\n][ ]*+(?=(\w++)[ ]?[=:：])")
_NEXT_CALL = re.compile(rf"[ ]*+[,;]\s*+(?={NAME}\()")
_LIST_END = re.compile(r"[\s,]*+\]")
_LINE_END = re.compile(r"[ \t`;.。]*+(?:$|<)", re.MULTILINE)
_CODE_FENCE = re.compile(r"```\w*+\s*+")


def read_unmarked(reply: Reply, start: int) -> Found | None:
    """Read a call that nothing announces. It has to stand alone, or it may be an example within an answer."""
    call = CALL.match(reply.text, start)
    if call is None or _is_inside_program(reply.text, start):
        return None
    listed = call["list"] and reply.tools and start == 0 and _KEYWORD.match(reply.text, call.end() + 1)
    if not (listed or reply.knows(_name(call))):
        return None
    found = read_code(reply, call)
    return found if _LINE_END.match(reply.text, found.end) else Found([], found.end)


def read_code(reply: Reply, first: re.Match[str]) -> Found:
    """Read the call that `CALL` matched, and those listed after it."""
    moves: list[Parsed] = []
    call: re.Match[str] | None = first
    while call:
        found = read_call(reply, _name(call), call.end())
        moves += found.moves
        end = found.end + bool(call["print"] and reply.text.startswith(")", found.end))
        comma = _NEXT_CALL.match(reply.text, end)
        call = CALL.match(reply.text, comma.end()) if comma else None
    closer = _LIST_END.match(reply.text, end) if first["list"] else None
    return Found(moves, closer.end() if closer else end)


def read_call(reply: Reply, name: str, bracket: int) -> Found:
    """Read the arguments that open at `bracket`."""
    text, parameters = reply.text, reply.parameters(name)
    try:
        positional, named, end = _read_arguments(text, bracket, parameters)
    except Unreadable as error:
        if reply.is_final(name) and reply.cut:
            return reply.call(name, error.open_string or text[bracket + 1 :], len(text))
        return reply.broken(name, unfinished=error.unfinished)
    inner = text[bracket + 1 : end - 1].strip()
    if positional and not named:
        if len(positional) == 1 and isinstance(positional[0], str | dict | list):
            return reply.call(name, positional[0], end)
        # As written, because `1,000` is not two arguments and `3.10` is not 3.1.
        if not inner.startswith(QUOTES) and (len(positional) == 1 or len(positional) > len(parameters)):
            return reply.call(name, inner, end)
    free = [key for key in parameters if key not in named]
    if len(positional) > len(free) and (tool := reply.tool(name)):
        return Found([ParseError("malformed", tool.name, detail="too many arguments")], end)
    return reply.call(name, dict(zip(free, positional, strict=False)) | named, end)


def starts_with_keyword(text: str, parameters: list[str]) -> bool:
    return _keyword(text, 0, parameters) is not None


def _name(call: re.Match[str]) -> str:
    return call["name"].removesuffix(".call")


def _is_inside_program(text: str, start: int) -> bool:
    if text.count("```", 0, start) % 2 == 0:
        return False
    fence = _CODE_FENCE.match(text, text.rfind("```", 0, start))
    return fence is not None and not CALL.match(text, fence.end())


def _keyword(text: str, position: int, parameters: list[str]) -> re.Match[str] | None:
    keyword = _KEYWORD.match(text, position)
    if keyword and (keyword[1] in parameters or (keyword[2] == "=" and text.startswith(QUOTES, keyword.end()))):
        return keyword
    return None


def _read_arguments(text: str, bracket: int, parameters: list[str]) -> tuple[list[Any], dict[str, Any], int]:
    positional: list[Any] = []
    named: dict[str, Any] = {}
    position = bracket + 1
    while not text.startswith(CLOSERS[text[bracket]], position := skip_space(text, position)):
        first = not positional and not named
        if keyword := _keyword(text, position, parameters) if first else _KEYWORD.match(text, position):
            named[keyword[1]], position = _read_argument(text, keyword.end(), bracket, parameters, phrase=False)
        else:
            value, position = _read_argument(text, position, bracket, parameters, phrase=first)
            positional.append(value)
        position += text.startswith((",", "，"), position)
    return positional, named, position + 1


def _read_argument(text: str, start: int, bracket: int, parameters: list[str], *, phrase: bool) -> tuple[Any, int]:
    """Read a literal, or else unquoted text. Only a `phrase`, such as `"exact words" site:org`, may mix the two."""
    strict = text.startswith("{", start) or (text.startswith(QUOTES, start) and not phrase)
    if not text.startswith("(", start):  # More often arithmetic than a tuple.
        try:
            value, end = read_value(text, start)
        except Unreadable as error:
            if strict or error.unfinished:
                raise
        else:
            after = skip_space(text, end)
            next_line = "\n" in text[end:after] and _keyword(text, after, parameters)
            if next_line or text.startswith((",", "，", CLOSERS[text[bracket]]), after):
                return value, after
            if strict:
                raise Unreadable(after, unfinished=after == len(text))
    return _read_unquoted(text, start, text[bracket], parameters)


def _read_unquoted(text: str, start: int, opener: str, parameters: list[str]) -> tuple[str, int]:
    depth = 0
    for boundary in _BOUNDARY.finditer(text, start):
        depth += (boundary[0] == opener) - (boundary[0] == CLOSERS[opener])
        if depth < 0 or (depth == 0 and boundary[1] in parameters):
            return text[start : boundary.start()].strip(), boundary.start()
    raise Unreadable(len(text), unfinished=True)
