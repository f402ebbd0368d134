"""Taking a thread's changes back, and listing those that cannot be."""

from collections.abc import Callable, Mapping
from pathlib import Path

from planact.changes.commit import is_lost_reply
from planact.changes.ledger import Entry, Ledger
from planact.result import Undone
from planact.tools.base import Tool
from planact.tools.builtin.editing.journal import Journal
from planact.tools.builtin.editing.undo import undo_writes
from planact.tools.runtime import error_text


def undo(journal: Journal, load_tools: Callable[[], Mapping[str, Tool]]) -> list[Undone]:
    """The latest change first. One that stands does not hold up the others, and is tried again next time."""
    ledger = Ledger(journal)
    standing = _standing(ledger)
    tools = load_tools() if standing else {}
    calls = [undone for entry in standing if (undone := _undo_call(entry, tools.get(entry.call.name), ledger))]
    return [*calls, *(undo_writes(journal) if journal.changes() else ())]


def has_changes(home: Path, thread: str) -> bool:
    """Whether `undo` would find anything that is not taken back yet."""
    journal = Journal(home, thread)
    return bool(_standing(Ledger(journal)) or journal.changes())


def _standing(ledger: Ledger) -> list[Entry]:
    return [entry for entry in reversed(ledger.entries()) if entry.outcome not in ("failed", "undone")]


def _undo_call(entry: Entry, tool: Tool | None, ledger: Ledger) -> Undone | None:
    def stands(why: str) -> Undone:
        return Undone(what=entry.summary, outcome="stands", why=why)

    if tool and not tool.changes:  # It has been declared a look-up since.
        return None
    if entry.outcome == "undoing":
        return stands("an earlier undo was cut short, so check whether it is still there")
    if entry.outcome == "unknown" or entry.observation is None:
        return stands("its outcome is unknown, so check whether it was made")
    if tool is None or tool.undo is None:
        return stands(f"{entry.call.name} has no undo" if tool else f"no undo of {entry.call.name} is among the tools")
    ledger.save(entry.model_copy(update={"outcome": "undoing"}))
    try:
        tool.undo(entry.call.args, entry.observation.text)
    except Exception as error:
        if not is_lost_reply(error):
            ledger.save(entry)
        return stands(f"its undo failed: {error_text(error)}")
    ledger.save(entry.model_copy(update={"outcome": "undone"}))
    return Undone(what=entry.summary, outcome="undone")
