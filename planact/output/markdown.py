"""A result as Markdown that loads nothing and runs nothing, and is otherwise as the model wrote it.

Each escape parts the characters that make the markup, as in `!\\[`, or replaces one. A backslash in front would not do:
viewers that link bare addresses take it for the end of the address.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from planact import prompts
from planact.output.plain import printable, single_line
from planact.result import Result
from planact.state import Outcome
from planact.text.language import language_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_WEB = r"https?://(?:[^\s<>`()\\|]|\([^\s<>`()\\|]*\))+"
_INLINE = re.compile(
    rf"(?P<link>\]\({_WEB}\)|<{_WEB}>)"
    r"|(?:://|www\.)[^\s\]]*"  # A backtick in an address opens no code.
    r"|\\[\\`]"
    r"|(?P<code>(?<!`)(?P<ticks>`+)(?!`)[^\n|]+?(?<!`)(?P=ticks)(?!`))"
    r"|`+|<(?=[A-Za-z/!?])|!\[|\]\(",
    re.IGNORECASE,
)
_LIVE = re.compile(r"<(?=[A-Za-z/!?])|`|(?<=!)\[|(?<=\])\(")
_ESCAPES = {"<": "&lt;", "`": "&#96;", "[": "\\[", "(": "\\("}
# `[1]: address` would vanish from the page, and turn each `[1]` into a link.
_DEFINITION = re.compile(r"^([ \t>*+\-\d.)]*\[(?:[^\[\]\\]|\\.)*\]):", re.MULTILINE | re.DOTALL)


def to_markdown(result: Result) -> str:
    return f"{inert(result.answer)}{source_list(result, lambda entry: _escape(single_line(entry)))}\n"


def source_list(result: Result | Outcome, escape: Callable[[str], str] = str) -> str:
    """What follows the answer. It also reads well as plain text."""
    if not result.sources:
        return ""
    lines = ["", "", prompts.SOURCE_LIST(language_of(result.answer)), ""]
    for source in result.sources:
        entry = ", ".join(filter(None, [source.title, source.location, source.url]))
        lines.append(f"- [{source.n}] {escape(' '.join(entry.split()))}")
    return "\n".join(lines)


def inert(text: str) -> str:
    """HTML, images and links to anything but the web become text. Code stays as it is."""
    text = printable(text)
    kept = _escape_around_code(text)
    # Viewers differ on where code ends, such as after a table. If it matters here, nothing counts as code.
    return _DEFINITION.sub(r"\1\\:", _escape(text).replace("~~~", "&#126;~~")) if _is_live(kept) else kept


def _escape(text: str) -> str:
    return _LIVE.sub(lambda match: _ESCAPES[match[0]], text)


def _escape_around_code(text: str) -> str:
    from rich import syntax

    lines, parts, done = text.split("\n"), [], 0
    for fence in _parser(html=False).enable("table").disable(["reference", "inline"]).parse(text):
        if fence.type != "fence" or not fence.map:
            continue
        start, end = fence.map
        if start > done:
            parts.append(_escape_prose("\n".join(lines[done:start])))
        # Viewers draw or run some blocks, such as `mermaid`, so only a programming language keeps its name.
        language = fence.info if syntax.Syntax("", fence.info.strip()).lexer else ""
        parts += [lines[start].partition(fence.markup)[0] + fence.markup + language, *lines[start + 1 : end]]
        if fence.level == 0 and end - start - 1 == len(re.findall(r".*\n|.+", fence.content)):
            parts.append(fence.markup)  # Left open, it would swallow the source list.
        done = end
    if done < len(lines):
        parts.append(_escape_prose("\n".join(lines[done:])))
    return "\n".join(parts)


def _escape_prose(text: str) -> str:
    def escape(match: re.Match[str]) -> str:
        if match["link"] or match["code"] or match[0][0] == "\\":
            return match[0]
        return "&lt;" if match[0] == "<" else _escape(match[0])

    return _DEFINITION.sub(r"\1\\:", _INLINE.sub(escape, text))


def _is_live(text: str) -> bool:
    for parser in (_parser(html=True), _parser(html=True).enable("table")):
        parser.validateLink = lambda url: True  # type: ignore[method-assign]
        found: dict[str, object] = {}
        tokens = [token for block in parser.parse(text, found) for token in (block, *(block.children or ()))]
        links = (str(token.attrs["href"]).lower() for token in tokens if token.type == "link_open")
        if (
            found.get("references")
            or any(token.type in ("html_block", "html_inline", "image") for token in tokens)
            or not all(link.startswith(("http://", "https://", "mailto:")) for link in links)
        ):
            return True
    return False


def _parser(html: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": html, "maxNesting": 100})
