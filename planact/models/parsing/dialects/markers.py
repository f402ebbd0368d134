"""Calls announced by a tag or a special token that the server did not recognise."""

import re

from planact.models.parsing.dialects import elements, objects, pythonic
from planact.models.parsing.dialects.inputs import read_input
from planact.models.parsing.dialects.literals import skip
from planact.models.parsing.dialects.reply import NAME, Found, Reply

_MARKERS = (
    r"<(?:tool_?calls?|function_?calls?|tool_use|tools)>",  # Qwen, SmolLM, GLM
    r"\[TOOL_(?:CALLS|REQUEST)\]",  # Mistral
    r"<\|python_(?:tag|start)\|>",  # Llama
    r"```tool_(?:code|call)|<start_function_call>|<\|tool_call>",  # Gemma
    r"<[｜|]tool[▁_]call[▁_](?:begin|start)[｜|]>(?:function<[｜|]tool[▁_]sep[｜|]>)?",  # DeepSeek, Kimi, LFM
    r"<\|tool_calls?\|>|functools(?=\[\s?\{)",  # Granite, Phi
    r"(?:<\|channel\|>\w{1,20}[ ])?to=(?=functions\.)",  # gpt-oss
)
MARKER = re.compile(rf"(?<!`)(?:{'|'.join(_MARKERS)})(?!`)", re.IGNORECASE)

_LEAD = re.compile(r"\s*+(?:```\w*+\s*+)?(?:call:)?")
_NAME = re.compile(rf"(?:<(?:tool_)?name>\s*+)?(?P<name>{NAME})(?:\s*+</(?:tool_)?name>|:\d++)?")
_BEFORE_ARGUMENTS = re.compile(
    r"(?:\s++|:|\[CALL_ID\]\w*+|\[ARGS\]|<[｜|](?:tool[▁_](?:sep|call_argument_begin)|constrain|message)[｜|]>"
    r"|<\|channel\|>\w++|json\b)*+"
)


def read_marked(reply: Reply, marker: re.Match[str]) -> Found | None:
    text = reply.text
    start = skip(_LEAD, text, marker.end())
    if objects.OPENING.match(text, start):
        return objects.read_object(reply, start, marked=True)
    if function := elements.FUNCTION.match(text, start):
        return elements.read_function(reply, function)
    if name := _NAME.match(text, start):
        position = skip(_BEFORE_ARGUMENTS, text, name.end())
        if text.startswith(("{", "```json"), position):
            return read_input(reply, name["name"], position)
        if text.startswith("<", position):
            return elements.read_parameters(reply, name["name"], position)
        if "[ARGS]" in text[name.end() : position]:
            return reply.broken(name["name"], unfinished=position == len(text))
    if call := pythonic.CALL.match(text, start):
        return pythonic.read_code(reply, call)
    if MARKER.match(text, start) or reply.line_before(marker.start()).strip():
        return None  # A wrapper around the real marker, or a sentence about one.
    return reply.broken(unfinished=reply.cut or reply.ends_at(name.end() if name else start))
