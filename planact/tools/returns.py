"""Whatever a tool returned, as an observation."""

import json

from langchain_core.documents import Document
from pydantic_core import to_jsonable_python

from planact import result
from planact.state import Observation, Source
from planact.tools.escapes import unescape_json


def observe(returned: object) -> Observation:
    if isinstance(returned, Observation):
        return returned
    if returned is None:
        return Observation()
    parts = _flat(returned)
    if sources := tuple(_source(part) for part in parts if _is_source(part)):
        return Observation(text="\n".join(_text(part) for part in parts if not _is_source(part)), sources=sources)
    text = _text(returned)
    return Observation(text=text, outcome="empty" if text.strip() in ("", "[]", "{}") else "ok")


def _flat(returned: object) -> list[object]:
    """Both `[text, source]` and `(text, [source, source])` are natural to write."""
    parts = returned if isinstance(returned, list | tuple) else [returned]
    return [
        item
        for part in parts
        for item in (part if isinstance(part, list | tuple) and all(map(_is_source, part)) else [part])
    ]


def _is_source(part: object) -> bool:
    return isinstance(part, result.Source | Document)


def _source(part: object) -> Source:
    if not isinstance(part, Document):
        source = Source.model_validate(part, from_attributes=True)
        return source.model_copy(update={"quote": unescape_json(source.quote)})
    facts = {name: str(value) for name, value in part.metadata.items()}
    url = facts.get("source") or facts.get("url", "")
    quote = unescape_json(part.page_content)
    title = facts.get("title") or url or quote[:60]
    page = facts.get("page_label") or facts.get("page")
    return Source(title=title, url=url, location=f"page {page}" if page else "", quote=quote)


def _text(value: object) -> str:
    plain = value.decode(errors="replace") if isinstance(value, bytes) else to_jsonable_python(value, fallback=str)
    return unescape_json(plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False))
