"""Putting changes to the user, and applying their decision to each."""

from collections.abc import Sequence
from typing import Literal

from planact.changes.display import question
from planact.changes.staging import Stager
from planact.loop.pauses import Decision, can_pause, pause
from planact.models.parsing.arguments import check_call
from planact.models.parsing.replies import ParseError
from planact.models.prompt.modes import usage, written
from planact.result import Change, PendingCall
from planact.settings import Settings
from planact.state import Call, StagedChange, Subject, Turn
from planact.text.language import language_of
from planact.tools.base import Tool

Policy = Literal["allow", "ask", "denied", "cannot_ask"]


def policy_of(turn: Turn, settings: Settings) -> Policy:
    """The stricter of then and now holds: a process that allows everything must still hear that a call was declined."""
    policies = {turn.approval, settings.approval}
    if policies == {"allow"}:
        return "allow"
    return "denied" if "deny" in policies else "ask" if can_pause() else "cannot_ask"


def put_to_user(changes: Sequence[StagedChange], stager: Stager, given: Sequence[Subject] = ()) -> list[StagedChange]:
    """Ask once about those that are open. Some may come back open, to be asked about again.

    The run pauses here. On resume its node runs again from the top, so nothing before this may have an effect.
    """
    asked = [change for change in changes if change.verdict == "open"]
    pending = _pending(asked, stager)
    insists = stager.context.settings.insists_on_asking or any(change.is_again for change in asked)
    decision = pause(pending, *(stager.tools[change.call.name].parameters for change in asked), insists=insists)
    # A client may answer a question that has since been replaced.
    was_seen = decision.preview in (None, pending.preview)
    decided = {}
    for change, own in zip(asked, decision.for_each(len(asked)), strict=True):
        subject = given[change.index] if given and not change.is_edited else None
        if own is not None and (was_seen or len(asked) == 1 or decision.type == "reject"):
            decided[change.index] = _decided(change, own, stager, subject, was_seen and decision.change is None)
    return [decided.get(change.index, change) for change in changes]


def _pending(changes: Sequence[StagedChange], stager: Stager) -> PendingCall:
    """A set has no `args`, so that a program which checks one call's cannot approve the others unseen."""
    tools = [stager.tools[name] for name in dict.fromkeys(change.call.name for change in changes)]
    return PendingCall(
        name=", ".join(tool.name for tool in tools),
        args=changes[0].call.args if len(changes) == 1 else {},
        preview=question(changes, language_of(stager.request.turn.task)),
        step=stager.request.step,
        error=" ".join(change.error for change in changes if change.error),
        changes=[Change(**dict(change.call), summary=change.summary) for change in changes],
        undeclared=[tool.name for tool in tools if tool.is_undeclared],
    )


def _decided(
    change: StagedChange, decision: Decision, stager: Stager, subject: Subject | None, is_final: bool
) -> StagedChange:
    if decision.type in ("reject", "respond"):
        verdict = "declined" if decision.type == "reject" else "replaced"
        return change.model_copy(update={"verdict": verdict, "said": decision.text})
    if change.error and not decision.edited_action:
        return change
    now = change if change.error else stager.stage(change.index, change.call, subject)
    is_final = is_final and not stager.is_outdated(change, now)
    if decision.edited_action:
        # Once a call is edited, its old arguments are out of reach: each later question is about the new ones.
        now = _edited(change, Call(name=change.call.name, args=decision.edited_action.args), stager)
    now = now.model_copy(update={"is_edited": change.is_edited or decision.edited_action is not None})
    return (
        now.model_copy(update={"verdict": "approved"}) if is_final and now.verdict == "open" and not now.error else now
    )


def _edited(change: StagedChange, call: Call, stager: Stager) -> StagedChange:
    tool = stager.tools[call.name]
    checked = check_call(tool.name, call.args, {tool.name: tool})
    if isinstance(checked, ParseError):
        text = written(call)
        return StagedChange(index=change.index, call=call, summary=text, preview=text, error=_misfit(checked, tool))
    return stager.stage(change.index, checked)


def _misfit(error: ParseError, tool: Tool) -> str:
    why = [error.kind.replace("_", " "), error.argument and f'"{error.argument}"', error.detail]
    return f"The edit is not valid: {' '.join(filter(None, why))}. The call is {usage(tool)}."
