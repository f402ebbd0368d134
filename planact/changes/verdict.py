"""Whether one call may run: by the decision on its change set, or by asking now."""

from planact import prompts
from planact.changes.approval import policy_of, put_to_user
from planact.changes.commit import Committed, failed
from planact.changes.display import summarize
from planact.changes.staging import Stager
from planact.loop.privacy import risk_of
from planact.models.prompt.modes import written
from planact.prompts import Text
from planact.state import Call, Observation, StagedChange, ToolRequest
from planact.text.language import Language, language_of
from planact.tools.base import Tool, ToolContext

_REASON = Text(
    "The user declined this call of {tool}, so it was not run. They said: {reason}",
    "用户拒绝了这次 {tool} 调用，因此没有执行。用户说：{reason}",
)
_EDITED = Text(
    "The user changed your call to {call}. That is what they want, so do not make yours again.",
    "用户把你的调用改成了 {call}。这是用户的意思，不要再做原来的调用。",
)
_NOT_ALLOWED = Text("this run may not make changes", "本次运行不允许改动")
_SKIPPED = Text("not run, since a change before it failed", "前面的改动失败，因此没有执行")


def verdict_on(tool: Tool, request: ToolRequest, context: ToolContext) -> StagedChange:
    """The call as the user left it, which is what runs. It may pause the run, so nothing before it has an effect."""
    language, staged = language_of(request.turn.task), request.staged
    policy, risk = policy_of(request.turn, context.settings), risk_of(tool, request, context.settings)
    if staged and staged.verdict != "approved":
        return staged
    unasked = staged or StagedChange(
        index=request.index,
        call=request.call,
        summary=summarize(request.call, request.subject, language),
        verdict="approved",
    )
    is_denied = policy == "denied" and tool.changes and not tool.is_specialist
    if policy == "allow" or not (risk or tool.needs_approval or is_denied):
        return unasked
    if policy != "ask":
        refusal = risk.refusal if risk and not (tool.needs_approval or is_denied) else prompts.REFUSALS[policy]
        return unasked.model_copy(update={"verdict": "refused", "said": refusal(language, tool=tool.name)})
    if staged and not tool.writes_files:
        return staged
    stager = Stager({tool.name: tool}, request, context)
    change = stager.stage(request.index, unasked.call, request.subject)
    # An earlier change of the set, or someone else since the approval, may have written to the same file.
    if staged and change.verdict == "open" and _edits(change.preview) == _edits(staged.preview):
        return staged
    while change.verdict == "open":
        (change,) = put_to_user([change], stager)
    return change


def not_made(change: StagedChange, language: Language) -> Committed:
    """What the model and the account are told of a call that did not run."""
    match change.verdict:
        case "failed":
            return failed(change.said, language)
        case "skipped":
            return failed(_SKIPPED(language), language)._replace(outcome="skipped")
        case "replaced":
            return Committed("declined", Observation(text=change.said), change.said)
        case "refused":
            return Committed("declined", failed(change.said, language).observation, _NOT_ALLOWED(language))
    refusal = (_REASON if change.said else prompts.REFUSALS["declined"])(
        language, tool=change.call.name, reason=change.said
    )
    return Committed("declined", failed(refusal, language).observation, change.said)


def with_edit_noted(observation: Observation, call: Call, request: ToolRequest, context: ToolContext) -> Observation:
    """The prompt replays the call as the model made it, so the result has to say what took its place."""
    if call == request.call:
        return observation
    whole = written(call)
    start = context.estimator.head(whole, context.room // 4)
    note = _EDITED(language_of(request.turn.task), call=start if start == whole else f"{start}…")
    return observation.model_copy(update={"text": f"{note}\n{observation.text}".rstrip()})


def _edits(diff: str) -> list[str]:
    return [line for line in diff.split("\n") if not line.startswith((" ", "@@"))]
