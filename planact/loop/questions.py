"""Putting a call of `ask_user` to the user."""

from planact.loop.pauses import can_pause, pause
from planact.prompts import Text
from planact.result import PendingCall
from planact.state import ToolRequest
from planact.text.language import language_of
from planact.tools.base import Tool, ToolContext

ANSWERED = Text("The user answered: {answer}", "用户回答：{answer}")
_IF_UNANSWERED = Text("{question}\nWithout an answer: {assumption}", "{question}\n如不回答：{assumption}")


def users_answer(tool: Tool, request: ToolRequest, context: ToolContext) -> str:
    """Empty if nobody answers. The tool itself then runs, and states the assumption."""
    args, language = request.call.args, language_of(request.turn.task)
    chosen = [settings.ask_user for settings in context.settings.with_callers if settings.ask_user is not None]
    # Whoever allows or denies every change beforehand does not expect the run to wait.
    is_attended = all(chosen) if chosen else request.turn.approval == "ask"
    question, assumption = args["question"].strip(), args.get("assumption", "").strip()
    if not (question and is_attended and can_pause()):
        return ""
    preview = _IF_UNANSWERED(language, question=question, assumption=assumption) if assumption else question
    pending = PendingCall(kind="question", name=tool.name, args=args, preview=preview, step=request.step)
    decision = pause(pending, tool.parameters)
    return "" if decision.type == "approve" else decision.text
