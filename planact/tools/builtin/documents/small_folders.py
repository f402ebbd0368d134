"""A folder whose prose is short enough to be read whole."""

from planact.tools.base import ToolContext
from planact.tools.builtin.documents.index import FILES, Entry, Index

_MOST_PASSAGES = 40


def all_prose(index: Index, context: ToolContext) -> list[Entry]:
    """By path. Nothing if it takes more than `folder_room`."""
    if not context.folder_room or index.frequencies([FILES])[FILES] > _MOST_PASSAGES:
        return []
    entries = index.entries(index.prose(_MOST_PASSAGES + 1))
    tokens = sum(context.estimator.count(f"[00] {each.path} ({each.location})\n{each.text}") for each in entries)
    fits = len(entries) <= _MOST_PASSAGES and tokens <= min(context.folder_room, context.room)
    return sorted(entries, key=lambda entry: (entry.path, entry.id)) if fits else []
