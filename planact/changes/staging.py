"""Working out what a call would do, for the user to decide on. Nothing is changed here."""

from collections.abc import Mapping
from dataclasses import dataclass

from planact.changes.display import defaults_of, describe, summarize, values_before
from planact.changes.ledger import Ledger
from planact.changes.subjects import Subjects
from planact.deadline import Cancelled, run_with_timeout
from planact.errors import one_line
from planact.loop.privacy import risk_of
from planact.prompts import Text
from planact.state import Call, StagedChange, Subject, ToolRequest
from planact.text.language import language_of
from planact.tools.base import Tool, ToolContext
from planact.tools.runtime import error_text

_MADE = Text("This same change was made before in this thread.", "同样的改动在本会话中已经做过一次。")
_UNKNOWN = Text(
    "This same change was begun before, and may have been made. Check that first.",
    "同样的改动之前已经开始过，可能已经完成。请先核实。",
)


@dataclass(frozen=True)
class Stager:
    tools: Mapping[str, Tool]
    request: ToolRequest
    """That of any call of the step."""
    context: ToolContext
    subjects: Subjects | None = None

    def stage(self, index: int, call: Call, given: Subject | None = None) -> StagedChange:
        """A call whose preview fails would fail too, so its verdict says that and nobody need be asked."""
        tool, language = self.tools[call.name], language_of(self.request.turn.task)
        subject = self._subject(tool, call, given)
        others = any(each.is_own_look_up and each.service != tool.service for each in self.tools.values())
        summary = summarize(call, subject, language)
        change = StagedChange(index=index, call=call, summary=summary, is_private=bool(subject) and others)
        defaults = defaults_of(call, tool.parameters, language)
        try:
            preview = self._own_preview(tool, call) or f"{describe(call, subject)}\n{defaults}".rstrip("\n")
        except Cancelled:
            raise
        except Exception as error:
            return change.model_copy(update={"verdict": "failed", "said": error_text(error)})
        request = self.request.model_copy(update={"index": index, "call": call})
        earlier = {entry.outcome for entry in Ledger.of(self.context).twins(request)} if tool.changes else set()
        risk = risk_of(tool, request, self.context.settings)
        again = _UNKNOWN if "unknown" in earlier else _MADE if "made" in earlier else None
        return change.model_copy(
            update={
                "about": f"{tool.name}: {one_line(tool.description, 160)}" if subject and tool.description else "",
                "preview": preview,
                "warnings": tuple(text(language) for text in (again, risk and risk.warning) if text),
                "before": values_before(call, subject),
                "is_again": again is not None,
            }
        )

    def is_outdated(self, shown: StagedChange, now: StagedChange) -> bool:
        """Whether what the user saw is no longer what would happen."""
        has_moved = any(shown.before.get(field, value) != value for field, value in now.before.items())
        has_own_preview = self.tools[shown.call.name].preview is not None
        return has_moved or (has_own_preview and now.preview != shown.preview) or now.is_again > shown.is_again

    def _subject(self, tool: Tool, call: Call, given: Subject | None) -> Subject | None:
        if self.subjects is None or tool.built_in:
            return given
        return self.subjects.renewed(given, call) if given else self.subjects.of(call)

    def _own_preview(self, tool: Tool, call: Call) -> str:
        if (preview := tool.preview) is None:
            return ""
        seconds = tool.timeout or self.context.settings.tool_timeout
        return run_with_timeout(seconds, lambda: preview(call.args, self.context))
