"""Whether one call may run: by the decision on its change set, or by asking now."""

from planact import prompts
from planact.changes.approval import policy_of, put_to_user
from planact.changes.display import summarize
from planact.changes.staging import Stager
from planact.loop.privacy import risk_of
from planact.state import StagedChange, ToolRequest
from planact.text.language import language_of
from planact.tools.base import Tool, ToolContext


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
    if policy == "allow" or not (risk or tool.needs_approval):
        return unasked
    if policy != "ask":
        refusal = risk.refusal if risk and not tool.needs_approval else prompts.REFUSALS[policy]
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


def _edits(diff: str) -> list[str]:
    return [line for line in diff.split("\n") if not line.startswith((" ", "@@"))]
