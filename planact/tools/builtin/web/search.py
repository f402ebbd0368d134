"""The web_search tool."""

import html
import re

from planact.errors import ToolError, one_line
from planact.state import Observation, Source
from planact.text.excerpts import excerpt
from planact.text.language import language_of
from planact.tools.base import ToolContext
from planact.tools.builtin.web.engines import ENGINES, backend_of
from planact.tools.builtin.web.failures import notes_outages

MAX_HITS = 5
MAX_QUERY = 400


@notes_outages
def web_search(query: str, context: ToolContext) -> Observation:
    """Search the web.

    Args:
        query: A few keywords.
    """
    query = " ".join(query.split())[:MAX_QUERY]
    if not query:
        raise ToolError("The query is empty. Give a few keywords.")
    backend = backend_of(context.settings)
    pages: dict[str, Source] = {}
    for hit in ENGINES[backend](query, language_of(query), context):
        if not re.fullmatch(r"https?://\S{1,2000}", url := hit.url.strip().replace(" ", "%20")):
            continue
        _add(pages, Source(title=one_line(_plain(hit.title) or url, 120), url=url, quote=_plain(hit.text)))
        if len(pages) == MAX_HITS:
            break
    if not pages:
        doubt = " (or the search engines turned the request away)" if backend == "ddgs" else ""
        text = f'Nothing was found for "{one_line(query, 100)}"{doubt}.'
        return Observation(text=text, outcome="empty", searched=True)
    return Observation(
        sources=tuple(_trim(source, query, len(pages), context) for source in pages.values()), searched=True
    )


def _plain(text: str) -> str:
    text = re.sub(r"</?(?:b|i|em|strong|span|mark|br)\b[^<>]*>", "", text[:5000])
    return " ".join(html.unescape(text).split())


def _add(pages: dict[str, Source], source: Source) -> None:
    """A page that comes twice, say as the direct answer and as a hit, is one source with both texts."""
    key = source.url.partition("#")[0].rstrip("/")
    known = pages.setdefault(key, source)
    if source.quote not in known.quote:
        pages[key] = known.model_copy(update={"quote": f"{known.quote} {source.quote}".strip()})


def _trim(source: Source, query: str, hits: int, context: ToolContext) -> Source:
    share = context.room // hits - context.estimator.count(f"[00] {source.title} ({source.url})\n")
    quote = excerpt(source.quote, query, min(max(share, 60), 200), context.estimator)
    return source.model_copy(update={"quote": quote})
