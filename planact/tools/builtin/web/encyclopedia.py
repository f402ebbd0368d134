"""The wikipedia tool."""

import re
import time
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from pydantic import Field

from planact.errors import ToolError, one_line
from planact.state import Observation
from planact.text.language import language_of
from planact.text.sections import Document, Section
from planact.tools.base import ToolContext
from planact.tools.builtin.web.exchange import PRODUCT
from planact.tools.builtin.web.failures import Malformed, notes_outages
from planact.tools.builtin.web.service import Service, Shape
from planact.tools.page_cache import present

MAX_QUERY = 250
CACHE_SECONDS = 600

_SET_CONTACT = "The user can set `contact` to their URL or email, and Wikipedia then allows 20 times the requests."
_LINK = re.compile(r"https?://([a-z-]+)\.(?:m\.)?wikipedia\.org/(?:wiki|zh-\w+)/([^?#]+).*")
_NOT_IN_TITLES = re.compile(r"[#<>\[\]|{}]")
_BARE_HEADING = re.compile(r"^(=+) [^\n]* \1\n*(?=\1 |== |\Z)", re.MULTILINE)


class _Page(Shape):
    title: str
    extract: str = ""
    pageprops: dict[str, Any] = Field(default={})

    @property
    def is_ambiguous(self) -> bool:
        return "disambiguation" in self.pageprops


class _Query(Shape):
    pages: list[_Page] = Field(default=[])
    search: list[_Page] = Field(default=[])


class _Problem(Shape):
    code: str = ""
    info: str = ""


class _Reply(Shape):
    query: _Query = Field(default_factory=_Query)
    error: _Problem | None = None
    batchcomplete: bool | str = False


@notes_outages
def wikipedia(query: str, context: ToolContext) -> Observation:
    """Read a Wikipedia article.

    Args:
        query: A name or a topic.
    """
    query = " ".join(query.split()).strip('"“”《》')
    if link := _LINK.fullmatch(query):
        query, languages = unquote(link[2]).replace("_", " "), [link[1]]
    else:
        languages = [language_of(query), language_of(context.task or query)]
    if not (query := query[:MAX_QUERY]):
        raise ToolError("The query is empty. Give a name or a topic.")
    for language in dict.fromkeys(languages):
        if found := _Edition(language, context).open(query):
            return found
    return Observation(text=f'Wikipedia has nothing on "{one_line(query, 100)}". Try a shorter name.', outcome="empty")


@lru_cache(maxsize=64)
def _cache_slot(*key: object, **params: object) -> list[_Query]:
    return []


class _Edition:
    def __init__(self, language: str, context: ToolContext) -> None:
        contact = quote(context.settings.contact or "", safe=":/@+?=&#% ")
        address = context.settings.wikipedia_url.replace("{lang}", language).rstrip("/").removesuffix("/w/api.php")
        headers = {"User-Agent": f"{PRODUCT} ({contact})" if contact else PRODUCT}
        self.service = Service("Wikipedia", address, context, headers, if_limited="" if contact else _SET_CONTACT)
        self.variant = {"variant": "zh-cn"} if language == "zh" else {}
        self.context = context

    def open(self, query: str) -> Observation | None:
        """The article of that name, else the best match."""
        page = None if _NOT_IN_TITLES.search(query) else self._read(query)
        if page and not page.is_ambiguous:
            return self._show(page, query, "")
        titles = [hit.title for hit in self._ask(list="search", srsearch=query, srlimit=6).search]
        page = page or next(filter(None, map(self._read, titles[:2])), None)
        if page is None:
            return None
        others = "; ".join(title for title in titles if title != page.title)
        if page.is_ambiguous:
            note = f'"{page.title}" has several meanings. Call wikipedia again with the one you need'
            return self._show(page, query, f"{note}, such as: {others}" if others else f"{note}.")
        return self._show(page, query, f"This is the closest article. Others: {others}" if others else "")

    def _read(self, title: str) -> _Page | None:
        found = self._ask(titles=title, prop="extracts|pageprops", explaintext=1, redirects=1, converttitles=1)
        return next((page for page in found.pages if page.extract.strip() or page.is_ambiguous), None)

    def _ask(self, **params: str | int) -> _Query:
        """Replies are kept for a while, since Wikipedia allows only 10 requests a minute without a contact."""
        period = int(time.monotonic() // CACHE_SECONDS)
        slot = _cache_slot(self.context.settings.home, self.service.address, period, **self.variant, **params)
        if not slot:
            slot.append(self._request(params))
        return slot[0]

    def _request(self, params: dict[str, str | int]) -> _Query:
        common = {"action": "query", "format": "json", "formatversion": 2, **self.variant}
        reply = self.service.get("/w/api.php", _Reply, {**common, **params})
        if reply.error:
            raise ToolError(f"Wikipedia failed: {one_line(reply.error.info or reply.error.code, 160)}")
        if not reply.model_fields_set:
            raise Malformed("Wikipedia")
        return reply.query

    def _show(self, page: _Page, query: str, note: str) -> Observation:
        # Chinese is left as it is: escaped, a title costs the model several times the tokens.
        slug = re.sub(r'[%?"]', lambda match: quote(match[0]), page.title.replace(" ", "_"))
        # Extracts leave out tables and lists of references, but not their headings.
        text = re.sub(r"\n{3,}", "\n\n", _BARE_HEADING.sub("", page.extract)).strip()
        document = Document(page.title, self.service.link("/wiki/") + slug, [Section(text)])
        shown = present(
            document, replace(self.context, room=self.context.room - self.context.estimator.count(note)), query
        )
        return shown.model_copy(update={"text": f"{shown.text}\n{note}".strip()})
