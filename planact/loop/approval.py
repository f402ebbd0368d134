"""Asking a person before a tool changes things."""

from typing import Literal

from langgraph.runtime import get_runtime
from langgraph.types import interrupt

from planact.integers import pack
from planact.models.prompt.modes import written
from planact.result import PendingCall
from planact.state import ToolRequest
from planact.tools.base import Tool, ToolContext

Verdict = Literal["allowed", "declined", "denied", "cannot_ask"]


def seek_approval(tool: Tool, request: ToolRequest, context: ToolContext) -> Verdict:
    """Pauses the run. On resume this runs again from the top, so nothing before it may have an effect."""
    # The stricter of then and now holds: a process that allows everything must still hear that a call was declined.
    policies = {request.turn.approval, context.settings.approval}
    if policies == {"allow"}:
        return "allowed"
    if "deny" in policies:
        return "denied"
    where = get_runtime().execution_info
    if where is None or where.thread_id is None:
        return "cannot_ask"
    preview = tool.preview(request.call.args, context) if tool.preview else written(request.call)
    question = PendingCall(name=tool.name, args=request.call.args, preview=preview, step=request.step)
    insists = {"insists": True} if context.settings.insists_on_asking else {}
    while True:
        reply = interrupt(pack(question.model_dump(mode="json", exclude={"id"})) | insists)
        decision = reply if isinstance(reply, dict) else {"approve": reply}
        if decision.get("approve") not in (True, "approve", "yes"):
            return "declined"
        # If the file has changed while the run waited, what was approved is no longer what would happen.
        if decision.get("preview", preview) == preview:
            return "allowed"
