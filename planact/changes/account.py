"""What a turn changed, as code recorded it. The model's prose is never the record of a change."""

from collections import Counter
from collections.abc import Iterable, Sequence

from planact.changes.display import summarize
from planact.changes.ledger import Entry
from planact.errors import one_line
from planact.prompts import Text
from planact.result import Change, ChangeOutcome
from planact.state import CallRecord, Effect, Outcome, with_inner
from planact.text.language import Language
from planact.tools.base import Tool

LINES_UNDER_ANSWER = 20

_NOTHING = Text("Nothing was changed.", "没有做任何改动。")
_HEADING = Text("Changes: {counts}.", "改动：{counts}。")
_COUNT = Text("{count} {outcome}", "{outcome} {count} 项")
_MORE = Text("{count} more", "另有 {count} 项")
_CHECK = Text(
    "A change whose outcome is unknown may have been made. Check that before you ask for it again.",
    "结果未知的改动可能已经完成。再次要求之前请先核实。",
)
_OUTCOMES: dict[ChangeOutcome, Text] = {
    "made": Text("made", "已完成"),
    "declined": Text("declined", "已拒绝"),
    "failed": Text("failed", "失败"),
    "skipped": Text("skipped", "已跳过"),
    "unknown": Text("unknown", "结果未知"),
}


def changes_in(records: Iterable[CallRecord], language: Language) -> list[Change]:
    """In the order that they were tried, with those of specialists."""
    tried = sorted(with_inner(records), key=lambda record: record.started)
    effects = [(record.call, record.effect or _of_older_run(record, language)) for record in tried]
    return [Change(**dict(call), **dict(effect)) for call, effect in effects if effect]


def unrecorded(entries: Iterable[Entry], records: Iterable[CallRecord]) -> list[Change]:
    """Those of the ledger that began during none of these calls, since the turn was stopped or given up."""
    spans = [(record.started, record.started + record.seconds) for record in records]
    outcomes: dict[str, ChangeOutcome] = {"unknown": "unknown", "failed": "failed"}
    return [
        Change(**dict(entry.call), summary=entry.summary, outcome=outcomes.get(entry.outcome, "made"))
        for entry in entries
        if not any(start <= entry.began <= end for start, end in spans)
    ]


def account(changes: Sequence[Change], language: Language, most: int | None = None) -> str:
    """With `most`, only so many of each outcome are listed."""
    if not changes:
        return _NOTHING(language)
    counts = Counter(change.outcome for change in changes)
    words = {outcome: text(language) for outcome, text in _OUTCOMES.items() if counts[outcome]}
    tally = ", ".join(_COUNT(language, count=counts[outcome], outcome=word) for outcome, word in words.items())
    lines = [_HEADING(language, counts=tally)]
    for outcome, word in words.items():
        listed = [_line(change) for change in changes if change.outcome == outcome][:most]
        if left_out := counts[outcome] - len(listed):
            listed.append(_MORE(language, count=left_out))
        lines += [f"- {word}: {line}" for line in listed]
    return "\n".join([*lines, "", _CHECK(language)] if counts["unknown"] else lines)


def with_account(ending: Outcome, records: Iterable[CallRecord], tools: Iterable[Tool], language: Language) -> Outcome:
    """A model may claim a change that it never called for, so with the user's changing tools "nothing" is said too."""
    changes = changes_in(records, language)
    if not (changes or any(tool.changes and not tool.built_in for tool in tools)):
        return ending
    update = {"answer": f"{ending.answer}\n\n{account(changes, language, LINES_UNDER_ANSWER)}"}
    if ending.status == "done" and (why := _shortfall(changes)):
        update |= {"status": "partial", "stop_reason": why}
    return ending.model_copy(update=update)


def _shortfall(changes: Sequence[Change]) -> str | None:
    """Why a turn with these changes is not done. A failure is made good only by the same change, made later."""
    if any(change.outcome == "unknown" for change in changes):
        return "change_unknown"
    for place, change in enumerate(changes):
        if change.outcome in ("failed", "skipped"):
            later = [_aim(other) for other in changes[place + 1 :] if other.outcome == "made"]
            if _aim(change) not in later:
                return "change_failed"
    return None


def _aim(change: Change) -> object:
    """An edit that quotes its passage better is the same edit."""
    return change.name, change.args | {"old_text": ""} if change.name == "edit_file" else change.args


def _line(change: Change) -> str:
    return f"{change.summary} ({one_line(change.why, 200)})" if change.why else change.summary


def _of_older_run(record: CallRecord, language: Language) -> Effect | None:
    """Runs were once stored without effects, and told a time-out from a failure only in words."""
    if not record.changed or record.inner_calls:
        return None
    outcome: ChangeOutcome = "unknown" if record.observation.outcome == "error" else "made"
    return Effect(outcome=outcome, summary=summarize(record.call, None, language))
