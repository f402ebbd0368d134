"""`search_documents`: the best passages from the `docs` folder."""

import re
from pathlib import Path

from planact.errors import ToolError
from planact.state import Observation, Source
from planact.text.excerpts import excerpt
from planact.text.sections import Document
from planact.text.terms import terms
from planact.tools.adapt import tool
from planact.tools.base import ToolContext
from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.folder import printable, stamp
from planact.tools.builtin.documents.index import PASSAGES, Entry, Index, with_index
from planact.tools.builtin.documents.ranking import best_passages
from planact.tools.builtin.documents.refresh import is_due, refresh
from planact.tools.builtin.documents.small_folders import all_prose
from planact.tools.builtin.documents.small_tables import only_table, with_all_rows
from planact.tools.page_cache import cache_page
from planact.tools.workspace import readable

ROWS_MATCH = re.compile(r"Rows of (?P<path>.+) match\. Query that table with sql\.")
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_MOST_NOTICES = 20
_MOST_NAMED = 3
_MOST_CACHED = 2000


@tool(timeout=3600)
def search_documents(query: str, context: ToolContext) -> Observation:
    """Search the user's documents.

    Args:
        query: Names or keywords.
    """
    if context.settings.docs is None:
        raise ToolError("There is no folder to search. The user must name one with --docs.")
    if not context.settings.docs.is_dir():
        raise ToolError(f"The folder {context.settings.docs} is gone. The user must name another with --docs.")
    if not query.strip():
        raise ToolError("Give some words to search for.")
    root = context.settings.docs.resolve()
    return with_index(root, context.settings.home, lambda index: _search(index, root, query, context))


def _search(index: Index, root: Path, query: str, context: ToolContext) -> Observation:
    problems: dict[str, str] = {}

    def find() -> list[Entry]:
        best = best_passages(
            index, query, context.hits, focus=context.focus, rows=context.quotes_rows, bridges=context.bridges
        )
        return best or (only_table(index) if context.table_room and not context.quotes_rows else [])

    hits = None if is_due(index, context) else find()
    if hits is None or any(not hit.stamp or hit.stamp != stamp(root / hit.path) for hit in hits):
        problems = refresh(index, root, context)
        hits = find()
    _tell_user(problems, context)
    if context.settings.embedding_model:
        from planact.tools.builtin.documents.vectors import with_nearest

        hits = with_nearest(hits, index, query, context)
    hits = hits or all_prose(index, context)

    if not (hits := [hit for hit in hits if _is_allowed(root / hit.path, context)]):
        searchable = index.frequencies([PASSAGES])[PASSAGES]
        text = "No passage matches." if searchable else "The folder has no readable documents."
        return Observation(
            text=f"{text} {_skipped(problems | index.problems())}".strip(), outcome="empty", searched=True
        )
    note = _skipped(problems)
    if not context.quotes_rows and (tables := [hit for hit in hits if hit.path.lower().endswith(_TABLES)]):
        hits = [hit for hit in hits if hit not in tables]
        # A table is a distraction where one passage has all that is asked.
        if not (hits and set(terms(query)) <= set(terms(hits[0].text))):
            note = f"Rows of {printable(tables[0].path)} match. Query that table with sql. {note}".strip()
            whole = with_all_rows(index, tables[0]) if context.table_room else None
            if whole and context.estimator.count(whole.text) <= min(context.table_room, context.room // 2):
                hits.append(whole)
        if not hits:
            return Observation(text=note, searched=True)
    sources = _quote(hits, root, query, context, context.room - context.estimator.count(note))
    sections = index.sections(hits[0], _MOST_CACHED)
    page = cache_page(Document(sources[0].title, sources[0].url, sections), context.settings.home) if sections else ""
    return Observation(text=note, sources=tuple(sources), page=page, searched=True)


def _is_allowed(path: Path, context: ToolContext) -> bool:
    """What is private depends on the settings too, and those may have changed since the file was indexed."""
    try:
        readable(str(path), context.settings)
    except ToolError:
        return False
    return True


def _quote(hits: list[Entry], root: Path, query: str, context: ToolContext, room: int) -> list[Source]:
    """The hits that fit the room whole. The best is shortened if it must be."""
    sources: list[Source] = []
    for hit in hits:
        title, quote = printable(hit.path), hit.text
        left = room - context.estimator.count(f"[00] {title} ({hit.location})\n")
        if context.estimator.count(quote) > left:
            if sources:
                continue
            top, _, rest = quote.partition("\n")
            header = f"{top}\n" if rest and (has_rows(hit.location) or "|" in top) else ""
            quote = header + excerpt(
                quote.removeprefix(header), query, left - context.estimator.count(header), context.estimator
            )
        room = left - context.estimator.count(quote)
        sources.append(Source(title=title, url=printable(str(root / hit.path)), location=hit.location, quote=quote))
    return sources


def _tell_user(problems: dict[str, str], context: ToolContext) -> None:
    for path, problem in list(problems.items())[:_MOST_NOTICES]:
        context.notify(f"Skipped {printable(path)}: {problem}")
    if len(problems) > _MOST_NOTICES:
        context.notify(f"Skipped {len(problems) - _MOST_NOTICES} more files that cannot be read.")


def _skipped(problems: dict[str, str]) -> str:
    if not problems:
        return ""
    more = f" and {len(problems) - _MOST_NAMED} more" if len(problems) > _MOST_NAMED else ""
    return f"(Unreadable, so skipped: {', '.join(map(printable, list(problems)[:_MOST_NAMED]))}{more}.)"
