"""Asking about a pause in the chat, and reading the reply."""

import json
import re
from contextlib import suppress
from typing import Any

from planact.integers import pack
from planact.loop.pauses import numbers_in
from planact.output.markdown import inert
from planact.result import PendingCall
from planact.server.endpoint import texts
from planact.server.endpoint.markdown import block, code, escaped
from planact.text.language import Language

# The commands that a question tells the user to type.
_YES = re.compile(r"\**(?:yes|是)[\s*.!。！]*", re.IGNORECASE)
_NO = re.compile(r"\**(?:no|否)\** *(?:[,:.!，：。！\n][\s*]*(?P<reason>.*))?", re.IGNORECASE | re.DOTALL)
_OBJECT = re.compile(r"(?:`+(?:json)?\s*)?(\{.*\})\s*`*", re.DOTALL)
_EDIT = re.compile(r"(\d{1,4})[.:]?\s+(.*)", re.DOTALL)


def question(call: PendingCall, language: Language) -> str:
    match call.kind:
        case "question":
            parts = [inert(call.preview)]
        case "plan":
            parts = [texts.PLAN_TO_REVIEW(language), block(call.preview, "text"), texts.HOW_TO_REVIEW(language)]
        case "call":
            is_diff = bool(re.search(r"^@@ ", call.preview, re.MULTILINE))
            heading = texts.NEEDS_APPROVAL(language, name=code(call.name or "tool"))
            how = texts.HOW_TO_CHOOSE if len(call.changes) > 1 else texts.HOW_TO_DECIDE
            parts = [heading, block(call.preview, "diff" if is_diff else "text"), how(language)]
    return "\n\n".join(filter(None, [escaped(call.error), *parts]))


def is_yes(reply: str) -> bool:
    return bool(_YES.fullmatch(reply))


def decision(call: PendingCall, reply: str) -> dict[str, Any] | None:
    """None if the reply is no command. It may mean anything, or be the client's own request for a title."""
    read = _read(call, reply)
    return read | {"preview": call.preview} if read else None


def _read(call: PendingCall, reply: str) -> dict[str, Any] | None:
    if call.kind == "question":
        return {"type": "respond", "message": reply}
    if is_yes(reply):
        return {"type": "approve"}
    if refusal := _NO.fullmatch(reply):
        return {"type": "reject", "message": refusal["reason"] or None}
    if len(call.changes) > 1:
        return _read_for_set(call, reply)
    if changes := _changes(call.args, reply):
        return {"type": "edit", "edited_action": {"args": pack(call.args | changes)}}
    return {"type": "reject", "message": reply} if call.kind == "plan" else None


def _read_for_set(call: PendingCall, reply: str) -> dict[str, Any] | None:
    """A number that is no change's pauses the run again, with the cause."""
    if numbers := numbers_in(reply):
        return {"type": "approve", "only": numbers}
    if (edit := _EDIT.fullmatch(reply)) and 0 < (number := int(edit[1])) <= len(call.changes):
        args = call.changes[number - 1].args
        if changes := _changes(args, edit[2]):
            return {"type": "edit", "change": number, "edited_action": {"args": pack(args | changes)}}
    return None


def _changes(args: dict[str, Any], reply: str) -> dict[str, Any]:
    """An edit runs unasked, so JSON that names anything but the call's arguments is not taken for one."""
    with suppress(ValueError, RecursionError):
        if (match := _OBJECT.fullmatch(reply)) and (given := json.loads(match[1])).keys() <= args.keys():
            json.dumps(given, ensure_ascii=False, allow_nan=False).encode()  # A request can carry nothing else.
            return dict(given)
    return {}
