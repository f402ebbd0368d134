"""The search backends. Each turns a query into hits, best first."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pydantic import Field, SecretStr

from planact.errors import ToolError, one_line
from planact.settings import Settings
from planact.text.language import Language
from planact.tools.base import ToolContext
from planact.tools.builtin.web.exchange import answer_seconds
from planact.tools.builtin.web.failures import Malformed, Unreachable, require_reachable
from planact.tools.builtin.web.metasearch import ALTERNATIVES, DDGS_NAME, ask_engines
from planact.tools.builtin.web.service import Service, Shape

WANTED = 10


class Hit(NamedTuple):
    title: str
    url: str
    text: str


def backend_of(settings: Settings) -> str:
    if settings.search_backend != "auto":
        return settings.search_backend
    configured = {"searxng": settings.searxng_url, "serpapi": settings.serpapi_api_key, "bocha": settings.bocha_api_key}
    return next((name for name, value in configured.items() if value), "ddgs")


def _key(secret: SecretStr | None, variable: str) -> str:
    key = secret.get_secret_value().strip() if secret else ""
    if not key:
        raise ToolError(f"This search backend needs a key. The user has to set {variable}.")
    if not re.fullmatch("[!-~]+", key):
        raise ToolError(f"The key holds characters that cannot be sent. The user has to correct {variable}.")
    return key


def _ddgs(query: str, language: Language, context: ToolContext) -> list[Hit]:
    try:
        require_reachable(DDGS_NAME, context)
        found = ask_engines(query, "cn-zh" if language == "zh" else "us-en", WANTED, answer_seconds(context))
    except Unreachable as error:
        raise Unreachable(DDGS_NAME, f"{error.cause}. {ALTERNATIVES}") from None
    return [Hit(str(hit.get("title") or ""), str(hit.get("href") or ""), str(hit.get("body") or "")) for hit in found]


class _SearxngHit(Shape):
    url: str = ""
    title: str = ""
    content: str = ""
    answer: str = ""
    infobox: str = ""
    id: str = ""


class _SearxngReply(Shape):
    results: list[_SearxngHit]
    answers: list[_SearxngHit | str] = Field(default=[])
    infoboxes: list[_SearxngHit] = Field(default=[])
    unresponsive_engines: list[list[Any]] = Field(default=[])


def _searxng(query: str, language: Language, context: ToolContext) -> list[Hit]:
    if not context.settings.searxng_url:
        raise ToolError("This search backend needs an address. The user has to set searxng_url.")
    service = Service(
        "SearXNG",
        context.settings.searxng_url,
        context,
        if_denied="The user has to add json to search.formats in SearXNG's settings.yml.",
        if_limited="Its limiter turns programs away. The user has to set server.limiter: false in its settings.yml.",
    )
    # SearXNG takes a word that starts with one of these for a command.
    words = re.sub(r"(?<!\S)[!:<]+", "", query)
    params = {"q": words, "format": "json", "language": "zh-CN" if language == "zh" else "en"}
    reply = service.get("/search", _SearxngReply, params)
    page = service.link("/search", q=words)
    answers = [_SearxngHit(answer=item) if isinstance(item, str) else item for item in reply.answers]
    hits = [
        *(Hit(query, item.url or page, item.answer) for item in answers if item.answer),
        *(Hit(box.infobox, box.id or page, box.content) for box in reply.infoboxes[:1] if box.content),
        *(Hit(item.title, item.url, item.content) for item in reply.results),
    ]
    if not hits and reply.unresponsive_engines:
        failed = "; ".join(": ".join(map(str, engine)) for engine in reply.unresponsive_engines)
        raise ToolError(f"SearXNG has no hits, but could not reach some of its engines ({one_line(failed, 120)}).")
    return hits


class _SerpHit(Shape):
    title: str = ""
    link: str = ""
    snippet: str = ""


class _SerpMetadata(Shape):
    status: str = ""


class _SerpReply(Shape):
    search_metadata: _SerpMetadata = Field(default_factory=_SerpMetadata)
    error: str = ""
    answer_box: dict[str, Any] | list[dict[str, Any]] = Field(default=[])
    knowledge_graph: dict[str, Any] = Field(default={})
    organic_results: list[_SerpHit] = Field(default=[])


def _serpapi(query: str, language: Language, context: ToolContext) -> list[Hit]:
    key = _key(context.settings.serpapi_api_key, "SERPAPI_API_KEY")
    remedy = "The user has to check SERPAPI_API_KEY."
    service = Service("SerpAPI", context.settings.serpapi_url, context, key=key, if_denied=remedy)
    region = {"hl": "zh-cn", "gl": "cn"} if language == "zh" else {"hl": "en", "gl": "us"}
    reply = service.get("/search.json", _SerpReply, {"engine": "google", "q": query, "api_key": key, **region})
    if not reply.model_fields_set:
        raise Malformed("SerpAPI")
    # A search without hits also carries an error.
    if reply.error and reply.search_metadata.status != "Success":
        raise ToolError(f"SerpAPI failed: {one_line(reply.error, 160)}")
    page = f"https://www.google.com/search?{urlencode({'q': query})}"
    boxes = reply.answer_box if isinstance(reply.answer_box, list) else [reply.answer_box]
    return [
        *(
            Hit(str(box.get("title") or query), str(box.get("link") or page), facts)
            for box in (*boxes[:1], reply.knowledge_graph)
            if (facts := _facts(box))
        ),
        *(Hit(item.title, item.link, item.snippet) for item in reply.organic_results),
    ]


def _facts(box: dict[str, Any]) -> str:
    """A box's answer, then its other plain fields, which differ from one kind of box to the next."""
    plain = {name: str(value) for name, value in box.items() if isinstance(value, str | int | float) and value != ""}
    lead = [plain.pop(name) for name in ("answer", "result", "snippet", "description") if name in plain]
    rest = [
        f"{name.replace('_', ' ')}: {value}"
        for name, value in plain.items()
        if not re.search("title|type|link|kgmid|image|thumbnail|icon", name) and "://" not in value
    ]
    return "; ".join(lead + rest)


class _BochaHit(Shape):
    name: str = ""
    url: str = ""
    snippet: str = ""
    summary: str = ""
    date_published: str = ""


class _BochaPages(Shape):
    value: list[_BochaHit] = Field(default=[])


class _BochaData(Shape):
    web_pages: _BochaPages = Field(default_factory=_BochaPages)


class _BochaReply(Shape):
    code: int = 200
    msg: str = ""
    message: str = ""
    data: _BochaData | None = None


def _bocha(query: str, language: Language, context: ToolContext) -> list[Hit]:
    key = _key(context.settings.bocha_api_key, "BOCHA_API_KEY")
    remedy = "The user has to check BOCHA_API_KEY and its balance."
    service = Service("Bocha", context.settings.bocha_url, context, {"Authorization": f"Bearer {key}"}, key, remedy)
    body = {"query": query, "count": WANTED, "summary": True, "freshness": "noLimit"}
    reply = service.post("/v1/web-search", _BochaReply, body)
    if reply.code != 200:
        raise service.rejection(reply.code, reply.msg or reply.message)
    if reply.data is None:
        raise Malformed("Bocha")
    return [
        Hit(item.name, item.url, f"{item.date_published[:10]} {item.summary or item.snippet}")
        for item in reply.data.web_pages.value
    ]


ENGINES: dict[str, Callable[[str, Language, ToolContext], list[Hit]]] = {
    "ddgs": _ddgs,
    "searxng": _searxng,
    "serpapi": _serpapi,
    "bocha": _bocha,
}
