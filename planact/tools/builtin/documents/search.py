"""`search_documents`: the best passages from the `docs` folder."""

from pathlib import Path

from planact.deadline import Cancelled
from planact.errors import ToolError
from planact.state import Observation, Source
from planact.text.excerpts import excerpt
from planact.text.sections import Document
from planact.tools.adapt import tool
from planact.tools.base import ToolContext
from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.folder import printable, stamp
from planact.tools.builtin.documents.index import Entry, Index, with_index
from planact.tools.builtin.documents.meaning import Meaning
from planact.tools.builtin.documents.ranking import best_passages
from planact.tools.builtin.documents.refresh import is_due, refresh
from planact.tools.page_cache import cache_page
from planact.tools.workspace import readable

_MOST_NOTICES = 20
_MOST_NAMED = 3
_MOST_CACHED = 2000


@tool(timeout=3600)
def search_documents(query: str, context: ToolContext) -> Observation:
    """Search the user's documents.

    Args:
        query: A question, or names and keywords.
    """
    root = _root(context)
    if not query.strip():
        raise ToolError("Give some words to search for.")
    return with_index(root, context.settings.home, lambda index: _search(index, root, query, context))


def index_documents(context: ToolContext) -> None:
    """Do now all the work on the folder that searches would otherwise share between them, or leave undone."""
    root = _root(context)

    def complete(index: Index) -> None:
        known = index.problems()
        try:
            _tell_user(refresh(index, root, context), context)
        except Cancelled:
            # To the next search, the files that are already stored as unreadable are no news.
            _tell_user(dict(index.problems().items() - known.items()), context)
            raise
        Meaning(context).embed_new(index)

    with_index(root, context.settings.home, complete)


def prepare_search(query: str, context: ToolContext) -> None:
    """Index the folder, and rank once, which loads the search models."""
    index_documents(context)
    with_index(_root(context), context.settings.home, lambda index: best_passages(index, query, context))


def _root(context: ToolContext) -> Path:
    if context.settings.docs is None:
        raise ToolError("There is no folder to search. The user must name one with --docs.")
    if not context.settings.docs.is_dir():
        raise ToolError(f"The folder {context.settings.docs} is gone. The user must name another with --docs.")
    return context.settings.docs.resolve()


def _search(index: Index, root: Path, query: str, context: ToolContext) -> Observation:
    problems: dict[str, str] = {}
    hits = None if is_due(index, context) else best_passages(index, query, context)
    if hits is None or any(not hit.stamp or hit.stamp != stamp(root / hit.path) for hit in hits):
        problems = refresh(index, root, context)
        hits = best_passages(index, query, context)
    _tell_user(problems, context)

    if not (hits := [hit for hit in hits if _is_allowed(root / hit.path, context)]):
        text = "No passage matches." if index.count("passages") else "The folder has no readable documents."
        return Observation(
            text=f"{text} {_skipped(problems | index.problems())}".strip(), outcome="empty", searched=True
        )
    note = _skipped(problems)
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
        title, quote = printable(hit.path), hit.quote
        left = room - context.estimator.count(f"[00] {title} ({hit.location})\n")
        if context.estimator.count(quote) > left:
            if sources:
                continue
            header = _header(hit)
            quote = header + excerpt(
                quote.removeprefix(header), query, left - context.estimator.count(header), context.estimator
            )
        room = left - context.estimator.count(quote)
        sources.append(Source(title=title, url=printable(str(root / hit.path)), location=hit.location, quote=quote))
    return sources


def _header(hit: Entry) -> str:
    """A table's lines down to its column names, without which its rows mean nothing."""
    lines = hit.quote.splitlines(keepends=True)
    names = next((at for at, line in enumerate(lines[:-1]) if "|" in line), None)
    if names is None:
        return lines[0] if has_rows(hit.location) and len(lines) > 1 else ""
    return "".join(lines[: names + 1])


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
