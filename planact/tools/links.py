"""Web addresses in text: reading one as the scraper does, finding them, and telling whether two are the same."""

import re
from collections.abc import Iterable

import httpx

from planact.errors import ToolError, one_line

_WORD = re.compile(r"""[^\s<>"`“”‘’，。；：！？、（）【】「」《》]+""")
_START = re.compile(r"https?://|(?<![A-Za-z\d.@/-])(?:localhost|[A-Za-z\d-]+\.[A-Za-z\d])", re.IGNORECASE)
_ASCII = re.compile(r"[!-~]*")
_LONGEST = 4000


def spelled_out(text: str) -> str:
    """A URL from what models write for one: in brackets, as a Markdown link, or without a scheme."""
    text = text.strip().strip("<>\"'`“”")
    if link := re.fullmatch(r"\[[^\]]*\]\((\S+)\)|\((\S+)\)", text):
        text = link[1] or link[2]
    has_scheme = re.match(r"[a-zA-Z][a-zA-Z0-9+.-]*:(?!\d+(?:[/?#]|$))", text)
    return text if has_scheme or re.match(r"/(?!/)", text) else f"https://{text.removeprefix('//')}"


def parse_link(text: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(text) if base else httpx.URL(text)
        if url.scheme not in ("http", "https"):
            raise ToolError("Refused: only http and https addresses can be opened.")
        if url.host and (url.port or 0) in range(2**16):
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise ToolError(f'"{one_line(text, 100)}" is not a valid URL.')


def links_in(text: str) -> list[str]:
    """What may be an address, in each way that it can be read: punctuation or Chinese may follow without a space."""
    found: list[str] = []
    for word in _WORD.findall(text.replace("](", " ")):
        if len(word) <= _LONGEST and (start := _START.search(word)):
            link = word[start.start() :]
            for whole in (link, _ASCII.findall(link)[0]):
                found += [whole, whole.rstrip(".,;:!?'*"), whole.rstrip(".,;:!?'*)]}")]
    return [link for link in dict.fromkeys(found) if not link.replace(".", "").isdigit() or link.count(".") == 3]


def is_among(address: str, links: Iterable[str]) -> bool:
    """Whether opening it sends the very request that one of the links would. One without a scheme may have either."""
    wanted = _request(address)
    return wanted is not None and any(
        wanted in (_request(link), None if "://" in link else _request(f"http://{link}")) for link in links
    )


def _request(address: str) -> tuple[object, ...] | None:
    try:
        url = parse_link(spelled_out(address))
    except ToolError:
        return None
    return url.scheme, url.userinfo, url.raw_host, url.port, url.raw_path
