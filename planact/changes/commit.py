"""Making one change, at most once, and telling what became of it."""

from http.client import IncompleteRead
from subprocess import TimeoutExpired
from typing import NamedTuple

import httpx
from langgraph.errors import GraphBubbleUp

from planact.changes.ledger import Ledger
from planact.deadline import Cancelled, Overdue, run_with_timeout
from planact.errors import OutcomeUnknown, ToolError
from planact.prompts import FAILED, OVERDUE, Text
from planact.result import ChangeOutcome
from planact.state import Observation, ToolRequest
from planact.text.language import Language, language_of
from planact.tools.base import Tool, ToolContext
from planact.tools.runtime import error_text, traced

_INTERRUPTED = Text("The run was stopped during this call.", "运行在这次调用期间被中断。")
_UNKNOWN = Text(
    "Its outcome is unknown: the change may have been made. Do not make it again, and tell the user to check.",
    "结果未知：改动可能已经完成。不要再做一次，请让用户核实。",
)
_LOST_REPLIES = (TimeoutError, ConnectionError, httpx.TransportError, IncompleteRead, TimeoutExpired, OutcomeUnknown)
_GATEWAY_GAVE_UP = (502, 504)


class Committed(NamedTuple):
    outcome: ChangeOutcome
    observation: Observation
    why: str = ""
    """For the user, if it was not made."""


def commit(tool: Tool, request: ToolRequest, summary: str, context: ToolContext) -> Committed:
    """A change is never retried, and never given up halfway for the sake of the run's time budget."""
    language, args = language_of(request.turn.task), request.call.args
    seconds = tool.timeout or context.settings.tool_timeout

    def make() -> tuple[str, Observation]:
        try:
            observation = traced(tool, args, lambda: tool.run(args, context))
        except (GraphBubbleUp, Cancelled):
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, ImportError) and tool.built_in:
                raise
            failure = Observation(text=error_text(error), outcome="error")
            return "unknown" if is_lost_reply(error) else "failed", failure
        return "failed" if observation.outcome == "error" else "made", observation

    def make_once() -> tuple[str, Observation | None]:
        if tool.writes_files:  # The journal of files can tell what a crash left, and so finish the call.
            return make()
        entry = Ledger.of(context).once(request, summary, make)
        return entry.outcome, entry.observation

    try:
        # The ledger is kept on the call's own thread, so it learns of an end that nobody waited for.
        return result_of(*run_with_timeout(seconds, make_once), language)
    except Overdue:
        return _unknown(OVERDUE(language, tool=tool.name, seconds=round(seconds, 2)), language)
    except ToolError as error:
        return failed(str(error), language)


def result_of(outcome: str, observation: Observation | None, language: Language) -> Committed:
    """From what the ledger holds of a call."""
    if observation is None or outcome == "unknown":
        return _unknown(observation.text if observation else _INTERRUPTED(language), language)
    return failed(observation.text, language) if outcome == "failed" else Committed("made", observation)


def failed(why: str, language: Language) -> Committed:
    return Committed("failed", Observation(text=FAILED(language, error=why), outcome="error"), why)


def _unknown(why: str, language: Language) -> Committed:
    return Committed("unknown", failed(f"{why}\n{_UNKNOWN(language)}", language).observation, why)


def is_lost_reply(error: BaseException | None) -> bool:
    """Client libraries wrap these in errors of their own."""
    seen = set()
    while error is not None and id(error) not in seen:
        status = getattr(getattr(error, "response", error), "status_code", None) or getattr(error, "status", None)
        if isinstance(error, _LOST_REPLIES) or status in _GATEWAY_GAVE_UP:
            return True
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return False
