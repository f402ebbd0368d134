"""Calls written as XML, by Qwen, GLM and others. Values are not escaped, so an XML parser cannot read them."""

import re

from planact.models.parsing.dialects.inputs import read_input
from planact.models.parsing.dialects.literals import skip, skip_space
from planact.models.parsing.dialects.reply import NAME, Found, Reply

_NAMED = rf"(?:=|[ ]name=)[ ]?[\"']?(?P<name>{NAME})[\"']?"
FUNCTION = re.compile(rf"(?<!`)<(?:｜DSML｜)?(?:function|invoke|tool|tool_call){_NAMED}>?")
TOOL_TAG = re.compile(rf"^<(?P<name>{NAME})>", re.MULTILINE)

_PARAMETER = re.compile(rf"<(?P<tag>(?:｜DSML｜)?(?:parameter|param|arg)){_NAMED}[^<>\n]{{0,40}}>")
_KEY_VALUE = re.compile(r"<arg_key>(?P<name>[^<]*+)</arg_key>\s*+<(?P<tag>arg_value)>")
_ELEMENT = re.compile(rf"<(?P<tag>(?P<name>{NAME}))>")
_WRAPPER = re.compile(r"(?:\s*+</?(?:arguments|parameters|args)>)?\s*+")
_CALL_END = re.compile(r"</(?:function|invoke|tool_call)>")


def read_function(reply: Reply, tag: re.Match[str]) -> Found:
    return read_parameters(reply, tag["name"], tag.end())


def read_tool_tag(reply: Reply, tag: re.Match[str]) -> Found | None:
    """Read `<get_weather><city>Oslo</city></get_weather>`."""
    if reply.tool(tag["name"]) and reply.text.startswith(("<", "{"), skip_space(reply.text, tag.end())):
        return read_function(reply, tag)
    return None


def read_parameters(reply: Reply, name: str, position: int) -> Found:
    """Read arguments given as elements, or else as one JSON object."""
    text, args = reply.text, {}
    position = skip(_WRAPPER, text, position)
    if text.startswith(("{", "```"), position):
        return read_input(reply, name, position)
    while opening := _PARAMETER.match(text, position) or _KEY_VALUE.match(text, position) or _element(text, position):
        span = _find_closing(text, opening)
        if span is None:
            if reply.is_final(name) and reply.cut:
                return reply.call(name, text[opening.end() :], len(text))
            return reply.broken(name, unfinished=True)
        # One line break on each side is layout. Any other white space may matter, as in a file's content.
        args[opening["name"].strip()] = text[opening.end() : span[0]].removeprefix("\n").removesuffix("\n")
        position = skip(_WRAPPER, text, span[1])
    if text.startswith("</", position) or (args and not reply.cut and not text.startswith("<param", position)):
        return reply.call(name, args, position)
    return reply.broken(name, unfinished=reply.cut or ">" not in text[position:])


def _element(text: str, position: int) -> re.Match[str] | None:
    element = _ELEMENT.match(text, position)
    return element if element and not element["name"].startswith("tool_") else None


def _find_closing(text: str, opening: re.Match[str]) -> tuple[int, int] | None:
    """The span of a value's closing tag. Where that was forgotten, the next tag of the call stands in for it."""
    following = _PARAMETER.search(text, opening.end()) if opening.re is _PARAMETER else None
    limit = following.start() if following else len(text)
    closer = f"</{opening['tag']}>"
    if (end := text.find(closer, opening.end(), limit)) >= 0:
        return end, end + len(closer)
    stand_in = _CALL_END.search(text, opening.end(), limit) or following
    return (stand_in.start(), stand_in.start()) if stand_in else None
