"""Calls written as JSON: `{"name": ..., "arguments": ...}` under any of its key names and wrappers."""

import re
from typing import Any

from planact.models.parsing.arguments import fold_name
from planact.models.parsing.dialects import labels
from planact.models.parsing.dialects.literals import Unreadable, read_value, skip_broken
from planact.models.parsing.dialects.reply import NAME, Found, Parsed, Reply, answer_from
from planact.models.parsing.replies import ParseError

OPENING = re.compile(r"(?:\[\s{0,40}+)?\{")

_NAME_KEYS = ("action", "tool", "toolname", "function", "functionname", "name", "行动", "工具")
_ARGUMENT_KEYS = ("arguments", "actioninput", "parameters", "args", "toolinput", "toolargs", "params", "input", "参数")
_THOUGHT_KEYS = ("thought", "analysis", "thoughts", "reasoning", "思考")
_WRAPPER_KEYS = ("toolcalls", "toolcall", "functioncall", "function", "action", "calls")
_ENVELOPE = {*_NAME_KEYS, *_ARGUMENT_KEYS, *_THOUGHT_KEYS, "type", "id", "index"}
_NO_ACTION = ("", "none", "null", "na")
_CALL_KEY = re.compile(r"""["'](?:arguments|action_input|parameters|tool)["']\s*+:""")
_CALL_START = re.compile(
    r"""[\[{\s]++["'](?:(?:thought|analysis|tool|tool_calls|arguments|action_input)["']|(?:name|action)["':\s]*+\w*+\Z)"""
)


def read_object(reply: Reply, start: int, *, marked: bool = False) -> Found:
    """Read the JSON at `start`. It may be mere data, unless a label or a tag has `marked` it as a call."""
    try:
        value, end = read_value(reply.text, start)
    except Unreadable as error:
        return _read_broken(reply, start, error, marked)
    moves = _moves(reply, value, marked)
    if marked and not moves:
        return reply.broken(unfinished=False)
    return Found(moves, end, _thought(value))


def _moves(reply: Reply, value: Any, marked: bool) -> list[Parsed]:
    if isinstance(value, list):
        return [move for item in value for move in _moves(reply, item, marked)]
    if not isinstance(value, dict):
        return []
    fields = _fields(value)
    for wrapper in _WRAPPER_KEYS:
        if isinstance(fields.get(wrapper), dict | list) and (moves := _moves(reply, fields[wrapper], marked)):
            return moves
    name = _name(fields)
    if fold_name(name) in _NO_ACTION:
        return _unnamed_moves(reply, value)
    flat = {key: item for key, item in value.items() if fold_name(key) not in _ENVELOPE}
    key = next((key for key in _ARGUMENT_KEYS if key in fields), None)
    if marked or _is_call(reply, name, key, fields, flat):
        return [reply.move(name, fields[key] if key else flat)]
    return []


def _is_call(reply: Reply, name: str, key: str | None, fields: dict[str, Any], flat: dict[str, Any]) -> bool:
    """Tell a call from a record that happens to have a `name` or an `action`."""
    if reply.is_final(name):
        return key is not None or "answer" in flat
    if reply.tool(name):
        return key is not None or flat.keys() <= set(reply.parameters(name))
    if not reply.tools or key is None or flat:
        return False
    return key == "actioninput" or (
        bool(re.fullmatch(NAME, name)) and (key == "arguments" or type(fields[key]) is dict)
    )


def _unnamed_moves(reply: Reply, value: dict[str, Any]) -> list[Parsed]:
    """Read `{"get_weather": {...}}`, `{"thought": ..., "answer": ...}` and a thought on its own."""
    rest = {key: item for key, item in value.items() if fold_name(key) not in _ENVELOPE}
    thinking = bool(reply.tools and _thought(value))
    if not rest:
        return [ParseError("empty")] if thinking else []
    if len(rest) == 1:
        [(name, args)] = rest.items()
        if reply.tool(name) and isinstance(args, dict):
            return [reply.move(name, args)]
        if reply.is_final(name) and (thinking or fold_name(name) == "finalanswer"):
            return [answer_from(args)]
    return []


def _read_broken(reply: Reply, start: int, error: Unreadable, marked: bool) -> Found:
    end = skip_broken(reply.text, start, error)
    moves: list[Parsed] = []
    for container in reversed(error.containers):
        if isinstance(container, list):
            moves += _moves(reply, container, marked)
            continue
        fields = _fields(container)
        name, thought = _name(fields), _thought(container)
        # Only the envelope is left open; the arguments themselves are whole.
        if name and any(isinstance(fields.get(key), dict) for key in _ARGUMENT_KEYS):
            return Found([*moves, *_moves(reply, container, marked)], end, thought)
        if reply.is_final(name) and reply.cut and error.open_string:
            return Found([*moves, answer_from(error.open_string)], end, thought)
        if reply.knows(name) or (reply.tools and name and _CALL_KEY.search(reply.text, start, end)):
            return Found([*moves, *reply.broken(name, unfinished=error.unfinished).moves], end)
        if name:
            break
    if marked or moves or (reply.tools and _CALL_START.match(reply.text, start)):
        return Found([*moves, *reply.broken(unfinished=error.unfinished).moves], end)
    # A stray bracket in a thought must not hide the action after it.
    label = labels.ANY.search(reply.text, start, end)
    return Found([], label.start() if label else end)


def _fields(value: dict[str, Any]) -> dict[str, Any]:
    return {fold_name(key): item for key, item in value.items()}


def _name(fields: dict[str, Any]) -> str:
    return next((fields[key] for key in _NAME_KEYS if isinstance(fields.get(key), str)), "")


def _thought(value: object) -> str:
    fields = _fields(value) if isinstance(value, dict) else {}
    return next((fields[key].strip() for key in _THOUGHT_KEYS if isinstance(fields.get(key), str)), "")
