"""Asking about a pause in the chat, and reading the reply."""

import re
from typing import Any

from planact.result import PendingCall
from planact.server.endpoint import texts
from planact.server.endpoint.markdown import block, code
from planact.text.language import Language

_YES = (
    r"y|yes|yeah|yep|ok|okay|sure|approved?|allow(?: it)?|go ahead|do it"
    r"|是的?|好的?|对|對|行|可以|同意|批准|允许|允許|确认|確認"
)
# With any other word, or a question mark, it may be a condition.
_ONLY_YES = re.compile(
    rf"(?:(?:{_YES})[\s,.!*，。！]*(?:(?:please|thanks|谢谢|吧)[\s,.!，。！]*)?){{1,3}}", re.IGNORECASE
)


def question(call: PendingCall, language: Language) -> str:
    is_diff = bool(re.search(r"^@@ ", call.preview, re.MULTILINE))
    heading = texts.NEEDS_APPROVAL(language, name=code(call.name or "tool"))
    return "\n\n".join([heading, block(call.preview, "diff" if is_diff else "text"), texts.HOW_TO_DECIDE(language)])


def decision(call: PendingCall, reply: str) -> dict[str, Any]:
    if _ONLY_YES.fullmatch(reply.lstrip("*")):
        return {"approve": True, "preview": call.preview}
    return {"approve": False, "reason": reply}
