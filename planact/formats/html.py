"""A web page's main text, with its tables."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from uuid import uuid4

from planact.formats.grid import MAX_SPAN, Cell, table_text
from planact.formats.limits import MAX_HTML_TAGS, too_large
from planact.text.sections import Section

_SHORT_PAGE = 1000
_MAX_ROW_CELLS = 2000
# Above this many tags, finding the main text takes many seconds.
_LONG_PAGE_TAGS = 40_000
_OPENING = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->).)*-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]", re.I | re.S
)
_NESTING = re.compile(r"</?(?!script|style|title)([a-z]\w*+)[^<>]*>", re.I)
_UNSEEN = (
    "//script|//style|//template|//svg|//select|//title|//body//*[@hidden][@hidden!='until-found']"
    "|//body//*[contains(translate(@style,' ',''),'display:none')]"
)
_FURNITURE = (
    "//nav|//noscript|//*[@role='navigation' or @role='banner' or @role='contentinfo']"
    "|//footer[not(ancestor::article or ancestor::main)]|//aside[not(ancestor::article or ancestor::main)]"
)
_BLOCKS = (
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "pre", "table", "caption", "blockquote", "figcaption", "summary"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "main", "header", "footer", "aside", "nav", "address"),
)
# These carry preformatted spaces through the collapsing of all others.
_SHIELD = str.maketrans(" \t", "\x00\x01")
_UNSHIELD = str.maketrans("\x00\x01", " \t")


def looks_like_html(text: str) -> bool:
    return bool(_OPENING.match(text[:2000]))


def read_html(markup: str, name: str) -> tuple[str, list[Section]]:
    from lxml import etree, html

    if markup.count("<") > MAX_HTML_TAGS:
        raise too_large(name, f"{MAX_HTML_TAGS:,} tags")
    markup = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", markup)
    # The parser drops what follows these, where a browser shows it.
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", markup)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = html.document_fromstring(markup.encode(), parser)
        # Thousands of unclosed tags make the parser give up on the rest of the page, so do without the nesting.
        if any("depth" in error.message for error in parser.error_log):
            page = html.document_fromstring(_NESTING.sub(_unnest, markup).encode(), parser)
    except etree.ParserError:
        return "", []
    title = " ".join(page.xpath("string((//title[not(ancestor::svg)])[1])").split())
    title = title or " ".join(page.xpath("string((//h1)[1])").split())
    _drop(page, _UNSEEN)
    _mark_powers(page)
    _mark_struck(page)
    everything = _visible(page)
    _drop(page, _FURNITURE)
    key = uuid4().hex
    found = filter(_holds_data, page.xpath("//table[not(.//table)]"))
    tables = {f"{key}{number:x}z": _flatten(table, f"{key}{number:x}z", name) for number, table in enumerate(found)}
    text = _visible(page) or everything
    if len(text) > _SHORT_PAGE + 2 * sum(map(len, tables)) and markup.count("<") < _LONG_PAGE_TAGS:
        text = _main_text(page, text)
    text = re.sub(rf"\s?({key}\w+?z)(?:.*?\1)?\s?", lambda match: tables.pop(match[1], ""), text, flags=re.S)
    # The extractor may have left tables out.
    text = re.sub(r"\n{3,}", "\n\n", "".join([text, *tables.values()])).strip("\n")
    return title, [Section(text)] if text else []


def _unnest(tag: re.Match[str]) -> str:
    return "<br>" if tag[1].lower() in _BLOCKS else " " if tag[1].lower() in ("td", "th") else ""


def _main_text(page: Any, visible: str) -> str:
    import trafilatura

    linked = sum(len(link.text_content()) for link in page.iter("a"))
    main = trafilatura.extract(page, include_comments=False, include_tables=True, favor_recall=True) or ""
    # On listings and unusual layouts the extractor keeps a scrap. Some clutter is better than losing the page.
    return visible if len(main) < max(100, (len(visible) - linked) / 3) else main


def _drop(page: Any, path: str) -> None:
    for element in page.xpath(path):
        if element.getparent() is not None:
            element.drop_tree()


def _mark_powers(page: Any) -> None:
    """A superscript would otherwise run into its number, and turn 10² into 102."""
    for raised in page.iter("sup"):
        if re.fullmatch(r"[-−+]?\d+", raised.text or ""):
            raised.text = f"^{raised.text}"


def _mark_struck(page: Any) -> None:
    """An old price would otherwise read as if it stood."""
    for struck in page.xpath("//s|//strike|//del|//span[contains(@style,'line-through')]"):
        if struck.text_content().strip():
            struck.tag, struck.text, struck.tail = "span", f"~~{struck.text or ''}", f"~~{struck.tail or ''}"


def _visible(root: Any) -> str:
    from lxml import etree

    pieces = []
    preformatted = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag == "pre":
            preformatted += 1 if event == "start" else -1
        pieces.append("\n" if element.tag in _BLOCKS else " " if element.tag in ("td", "th") else "")
        text = (element.text if event == "start" else element.tail if element is not root else "") or ""
        pieces.append(text.translate(_SHIELD) if preformatted else re.sub(r"\s+", " ", text))
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(line for line in lines if line).translate(_UNSHIELD)


def _holds_data(table: Any) -> bool:
    """Older pages use tables for layout, and those have long cells."""
    return table.find(".//th") is not None or all(len(cell.text_content()) < 400 for cell in table.iter("td"))


def _flatten(table: Any, key: str, name: str) -> str:
    """The table's text. It is left in the page as one paragraph between two `key`s, which mark where it belongs."""
    captions = "".join(f"\n{' '.join(caption.text_content().split())}" for caption in table.iter("caption"))
    if not (text := table_text(_rows(table), name)):
        return ""
    table.clear(keep_tail=True)
    table.tag = "p"
    table.text = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", f"{key} {text} {key}")
    return captions + text


def _rows(table: Any) -> Iterator[list[Cell]]:
    hanging: dict[int, tuple[Cell, int]] = {}
    for number, row in enumerate(table.iter("tr")):
        hanging = {at: (cell, end) for at, (cell, end) in hanging.items() if end > number}
        cells = {at: cell for at, (cell, _) in hanging.items()}
        at = 0
        for element in islice(row.iter("td", "th"), _MAX_ROW_CELLS):
            text = " ".join((_visible(element) if len(element) else element.text or "").split())
            bold = " ".join("".join(part.text_content() for part in element.iter("b", "strong")).split())
            cell = Cell(text, bool(text) and (element.tag == "th" or row.getparent().tag == "thead" or bold == text))
            while at in cells:
                at += 1
            for column in range(at, at + min(_span(element, "colspan"), MAX_SPAN)):
                cells[column] = cell
                hanging[column] = cell, number + _span(element, "rowspan")
        yield [cells.get(column, Cell("")) for column in range(max(cells, default=-1) + 1)]


def _span(element: Any, attribute: str) -> int:
    match = re.match(r"\s*([1-9][0-9]{0,4})", element.get(attribute, ""))
    return int(match[1]) if match else 1
