"""Taking apart a message that Open WebUI has put the passages of attached files into.

The operator can reword its template, so only the tags count. What the user typed always comes last.
"""

import re
from dataclasses import dataclass

from planact.state import Source

_FILE_LIST = re.compile(r"<attached_files>(?:\s*<file [^\n]*/>)+\s*</attached_files>")
_OPENING = re.compile(r'<source id="(?P<id>\d{1,6})"(?: name="(?P<name>[^\n]*?)")?(?: [\w-]+="[^"<]*")*>')
_CLOSING_TAGS = ("</source>", "</context>", "</user_query>")
_SCHEME = "attachment:"


@dataclass(frozen=True)
class Unwrapped:
    words: str
    passages: tuple[Source, ...] = ()
    lead: str = ""
    """What stood before the passages."""


def unwrap(text: str) -> Unwrapped:
    text = _FILE_LIST.sub("", text).strip()
    *enclosed, _ = text.split("</source>")
    openings = [opening for part in enclosed if (opening := _opening(part))]
    # Without either of these, it is a user's own XML.
    if not (openings and (openings[0]["name"] or "<context>" in enclosed[0])):
        return Unwrapped(text)
    end = max(text.rfind(tag) + len(tag) for tag in _CLOSING_TAGS if tag in text)
    return Unwrapped(text[end:].strip(), tuple(map(_passage, openings)), text[: openings[0].start()])


def is_attached(url: str) -> bool:
    return url.startswith(_SCHEME)


def _opening(part: str) -> re.Match[str] | None:
    """A template may show a bare tag as an example, and so may a passage."""
    found = list(_OPENING.finditer(part))
    return next((opening for opening in found if opening["name"]), found[-1] if found else None)


def _passage(opening: re.Match[str]) -> Source:
    """The passages of one file have one id, and so count as one source."""
    url = _SCHEME + opening["id"]
    return Source(title=opening["name"] or url, url=url, quote=opening.string[opening.end() :].strip())
