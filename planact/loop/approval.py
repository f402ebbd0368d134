"""Asking a person before a call runs: one that changes things, one that could leak private data, or a question."""

from dataclasses import dataclass
from typing import Literal

from planact import prompts
from planact.errors import ToolError
from planact.loop.pauses import can_pause, pause
from planact.loop.privacy import risk_of
from planact.models.parsing.arguments import check_call
from planact.models.parsing.replies import ParseError
from planact.models.prompt.modes import usage, written
from planact.prompts import Text
from planact.result import PendingCall
from planact.state import Call, Observation, ToolRequest
from planact.text.language import language_of
from planact.tools.base import Tool, ToolContext

_REASON = Text(
    "The user declined this call of {tool}, so it was not run. They said: {reason}",
    "用户拒绝了这次 {tool} 调用，因此没有执行。用户说：{reason}",
)
_EDITED = Text(
    "The user changed your call to {call}. That is what they want, so do not make yours again.",
    "用户把你的调用改成了 {call}。这是用户的意思，不要再做原来的调用。",
)
_ANSWER = Text("The user answered: {answer}", "用户回答：{answer}")
_IF_UNANSWERED = Text("{question}\nWithout an answer: {assumption}", "{question}\n如不回答：{assumption}")


@dataclass(frozen=True)
class Verdict:
    kind: Literal["run", "refused", "failed", "answered", "replaced"]
    """A question is answered. A call is replaced when the person gives its result, and it does not run."""
    call: Call
    """As the person left it, which is what runs."""
    text: str = ""
    """For the model, in place of the call's result."""
    said: str = ""
    """The person's own words."""


def seek_approval(tool: Tool, request: ToolRequest, context: ToolContext) -> Verdict:
    """May pause the run. On resume this runs again from the top, so nothing before it may have an effect."""
    call, language = request.call, language_of(request.turn.task)
    if tool.built_in and tool.name == "ask_user":
        return _ask(tool, request, context)
    # The stricter of then and now holds: a process that allows everything must still hear that a call was declined.
    policies = {request.turn.approval, context.settings.approval}
    if policies == {"allow"}:
        return Verdict("run", call)
    risk = risk_of(tool, request, context.settings)
    if not (risk or (tool.changes and tool.asks)):
        return Verdict("run", call)
    if "deny" in policies or not can_pause():
        refusal = risk.refusal if risk else prompts.REFUSALS["denied" if "deny" in policies else "cannot_ask"]
        return Verdict("refused", call, refusal(language, tool=tool.name))
    return _review(tool, request, context, f"\n{risk.warning(language)}" if risk else "")


def with_edit_noted(observation: Observation, call: Call, request: ToolRequest, context: ToolContext) -> Observation:
    """The prompt replays the call as the model made it, so the result has to say what took its place."""
    if call == request.call:
        return observation
    whole = written(call)
    start = context.estimator.head(whole, context.room // 4)
    note = _EDITED(language_of(request.turn.task), call=start if start == whole else f"{start}…")
    return observation.model_copy(update={"text": f"{note}\n{observation.text}".rstrip()})


def _review(tool: Tool, request: ToolRequest, context: ToolContext, warning: str) -> Verdict:
    """Once the call is edited, its old arguments are out of reach: each later question is about the new ones."""
    call, language, error, is_decided = request.call, language_of(request.turn.task), "", False
    while True:
        try:
            preview = tool.preview(call.args, context) if tool.preview and not error else written(call)
        except (ToolError, OSError) as failure:
            # The call would fail anyway, so nobody need be asked.
            return Verdict("failed", call, str(failure))
        if is_decided:
            return Verdict("run", call)
        pending = PendingCall(name=tool.name, args=call.args, preview=preview + warning, step=request.step, error=error)
        decision = pause(pending, tool.parameters, context.settings.insists_on_asking)
        if decision.type == "respond":
            return Verdict("replaced", call, decision.text, decision.text)
        if decision.type == "reject":
            refusal = _REASON if decision.text else prompts.REFUSALS["declined"]
            return Verdict("refused", call, refusal(language, tool=tool.name, reason=decision.text), decision.text)
        if decision.edited_action:
            call, error = _checked(Call(name=tool.name, args=decision.edited_action.args), tool)
        # If the file has changed while the run waited, what was approved is no longer what would happen.
        is_decided = not error and decision.preview in (None, pending.preview)


def _checked(edited: Call, tool: Tool) -> tuple[Call, str]:
    checked = check_call(tool.name, edited.args, {tool.name: tool})
    if not isinstance(checked, ParseError):
        return checked, ""
    why = [checked.kind.replace("_", " "), checked.argument and f'"{checked.argument}"', checked.detail]
    return edited, f"The edit is not valid: {' '.join(filter(None, why))}. The call is {usage(tool)}."


def _ask(tool: Tool, request: ToolRequest, context: ToolContext) -> Verdict:
    """Without an answer the tool itself runs, and states the assumption."""
    call, language = request.call, language_of(request.turn.task)
    chosen = [settings.ask_user for settings in context.settings.with_callers if settings.ask_user is not None]
    # Whoever allows or denies every change beforehand does not expect the run to wait.
    is_attended = all(chosen) if chosen else request.turn.approval == "ask"
    question, assumption = call.args["question"].strip(), call.args.get("assumption", "").strip()
    if not (question and is_attended and can_pause()):
        return Verdict("run", call)
    preview = _IF_UNANSWERED(language, question=question, assumption=assumption) if assumption else question
    pending = PendingCall(kind="question", name=tool.name, args=call.args, preview=preview, step=request.step)
    decision = pause(pending, tool.parameters)
    if decision.type == "approve" or not decision.text:
        return Verdict("run", call)
    return Verdict("answered", call, _ANSWER(language, answer=decision.text), decision.text)
