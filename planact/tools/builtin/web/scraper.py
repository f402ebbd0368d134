"""The web_scraper tool."""

import html
import re
from email.message import Message

import httpx

from planact.deadline import Overdue, run_with_timeout
from planact.errors import ToolError, one_line
from planact.formats import read_sections
from planact.state import Observation
from planact.text.language import language_of
from planact.text.sections import Document
from planact.tools.base import ToolContext
from planact.tools.builtin.web.exchange import MEGABYTE, Reply, answer_seconds, exchange
from planact.tools.builtin.web.failures import Unreachable, notes_outages, require_reachable
from planact.tools.builtin.web.guard import route_to
from planact.tools.links import parse_link, spelled_out
from planact.tools.page_cache import present

MAX_BYTES = 30 * MEGABYTE
MAX_REDIRECTS = 10

_ACCEPT = "text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.5"
_LANGUAGES = {"en": "en,*;q=0.5", "zh": "zh-CN,zh;q=0.9,*;q=0.5"}
_REFRESH = re.compile(
    rb"""<meta(?=[^>]*http-equiv=["']?refresh)[^>]*content=["']?\s*\d\s*;\s*url=['"]?([^'">]+)""", re.I
)


@notes_outages
def web_scraper(url: str, context: ToolContext) -> Observation:
    """Read a web page or an online PDF.

    Args:
        url: Its address.
    """
    head, body = _follow(parse_link(spelled_out(url)), context)
    final = head.url.copy_with(userinfo=b"", fragment=None)
    if head.status_code in (404, 410):
        return Observation(text=f"There is no page at {final} (HTTP {head.status_code}).", outcome="empty")
    if not head.is_success:
        raise ToolError(f"{final.host} did not give the page (HTTP {head.status_code}). Try another source.")
    kind = Message()
    kind["Content-Type"] = head.headers.get("Content-Type", "")
    name = final.path.rstrip("/").rpartition("/")[2] or final.host
    title, sections = read_sections(
        body,
        name,
        media_type=kind.get_content_type() if kind["Content-Type"] else "",
        charset=kind.get_content_charset(""),
    )
    if not any(section.text.strip() for section in sections):
        return Observation(text=f"{final} has no text to read. It may need JavaScript or a login.", outcome="empty")
    return present(Document(one_line(title or name, 150), str(final), sections), context)


def _follow(url: httpx.URL, context: ToolContext) -> Reply:
    cookies = httpx.Cookies()
    for _ in range(MAX_REDIRECTS + 1):
        reply = _open(url, cookies, context)
        if not (target := _onward(reply)):
            return reply
        cookies.extract_cookies(reply.head)
        url = parse_link(target, base=url)
    raise ToolError(f"The page redirects more than {MAX_REDIRECTS} times. Try another source.")


def _open(url: httpx.URL, cookies: httpx.Cookies, context: ToolContext) -> Reply:
    site = url.netloc.decode()
    require_reachable(site, context)
    try:
        route = run_with_timeout(answer_seconds(context), lambda: route_to(url, context.settings.scraper_allow))
    except Overdue:
        raise Unreachable(site, "looking up its name timed out") from None
    headers = {"Accept": _ACCEPT, "Accept-Language": _LANGUAGES[language_of(context.task)]}
    return exchange(site, httpx.Request("GET", url, headers=headers, cookies=cookies), route, context, MAX_BYTES)


def _onward(reply: Reply) -> str:
    if reply.head.has_redirect_location:
        return reply.head.headers["Location"]
    # Link shorteners redirect with a stub of a page. On a page of any size, the tag is only a fallback.
    stub = reply.head.is_success and len(reply.body) < 2000 and "html" in reply.head.headers.get("Content-Type", "")
    match = _REFRESH.search(reply.body) if stub else None
    return html.unescape(match[1].decode(errors="replace")).strip() if match else ""
