"""A result as parsed Markdown, with its markers linked and its charts in place. The page and Word both show this."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from planact import prompts
from planact.formats.tables.numbers import readings
from planact.output.charts import Chart, charts_of
from planact.output.plain import inert_json, printable, single_line
from planact.result import Result, Source
from planact.text.language import HAN, Language, language_of

_FIGURE = prompts.Text("Figure {number}. {subject}", "图 {number}　{subject}")
_SUBJECT = prompts.Text("{measures} by {category}", "按{category}看{measures}")
_FIRST_ROWS = prompts.Text(" (first {shown} of {total} rows)", "（共 {total} 行中的前 {shown} 行）")

_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE | re.ASCII)
_MARKER = re.compile(r"[\[【](?:\^|source ?|来源 ?)?(\d{1,3}(?: ?[,，、;\-–] ?\d{1,3})*)[\]】]", re.IGNORECASE)
_BOLD = re.compile(r"\*\*([^*\s](?:[^*\n]*[^*\s\\])?)\*\*")
_CHINESE = re.compile(f"[{HAN}]")


class Figure(NamedTuple):
    png: bytes
    caption: str
    description: str
    """The figures in words, for a screen reader."""
    source: int


class Entry(NamedTuple):
    """One item of the source list."""

    n: int
    title: str
    location: str
    address: str
    is_link: bool
    passage: str


@dataclass(frozen=True)
class Document:
    title: str
    language: Language
    tokens: list[Token]
    """markdown-it's own, without HTML and images, and two more: `marker` has a source's number as its content, and
    `figure` has a `Figure` in its `meta`."""
    sources: list[Entry]

    @property
    def sources_heading(self) -> str:
        return prompts.SOURCE_LIST(self.language).rstrip(":：")

    @property
    def section_level(self) -> int:
        """Of the headings that the source list stands beside. A lone first-level heading is the title."""
        levels = sorted(int(token.tag[1]) for token in self.tokens if token.type == "heading_open")
        return 1 if levels[:2] == [1, 1] else 2


def compose(result: Result, name: str) -> Document:
    """`name` is the title if the answer has none."""
    language = language_of(result.answer)
    text = printable(result.answer) if result.output is None else f"```json\n{inert_json(result)}\n```"
    numbers = {source.n for source in result.sources}
    tokens = _parser().parse(text)
    for token in tokens:
        token.children = token.children and [part for child in token.children for part in _inline(child, numbers)]
    _align_numbers(tokens)
    title = _text_of(tokens[1:2]) if tokens and tokens[0].tag == "h1" else ""
    tokens = _with_figures(tokens, charts_of(result), language)
    return Document(single_line(title or name), language, tokens, [_entry(source) for source in result.sources])


def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default").disable("reference")
    parser.validateLink = lambda url: bool(_WEB_ADDRESS.fullmatch(url))  # type: ignore[method-assign]
    parser.inline.ruler.before("emphasis", "chinese_bold", _chinese_bold)
    return parser


def _chinese_bold(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space after `**结论：**`, and Chinese has none."""
    match = _BOLD.match(state.src, state.pos, state.posMax)
    if silent or not match or not _CHINESE.search(state.src, max(0, match.start() - 1), match.end() + 1):
        return False
    limit = state.posMax
    state.pos, state.posMax = match.span(1)
    state.push("strong_open", "strong", 1)
    state.md.inline.tokenize(state)
    state.push("strong_close", "strong", -1)
    state.pos, state.posMax = match.end(), limit
    return True


def _inline(token: Token, numbers: Collection[int]) -> Iterator[Token]:
    if token.type == "image":
        yield _text(f"{token.content} ({token.attrs['src']})".strip())
    elif token.type == "text":
        done = 0
        for match in _MARKER.finditer(token.content):
            ranges = re.findall(r"(\d+)(?: ?[\-–] ?(\d+))?", match[1])
            cited = [n for first, last in ranges for n in range(int(first), int(last or first) + 1)]
            if cited and all(n in numbers for n in cited) and not token.content.endswith("= ", 0, match.start()):
                yield _text(token.content[done : match.start()])
                yield from (Token("marker", "", 0, content=str(n)) for n in cited)
                done = match.end()
        yield _text(token.content[done:])
    else:
        yield token


def _text(content: str) -> Token:
    # An entity such as `&#12;` has become a character by now.
    return Token("text", "", 0, content=printable(content))


def _inside(block: list[Token]) -> list[Token]:
    return [child for token in block for child in token.children or ()]


def _text_of(block: list[Token]) -> str:
    return " ".join(
        "".join(child.content for child in _inside([token]) if child.type != "marker").strip() for token in block
    ).strip()


def _blocks(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each whole paragraph, list, table and so on."""
    start = 0
    for end, token in enumerate(tokens, 1):
        if token.level == 0 and token.nesting <= 0:
            yield tokens[start:end]
            start = end


def _align_numbers(tokens: list[Token]) -> None:
    for table in (block for block in _blocks(tokens) if block[0].type == "table_open"):
        cells = [table[at : at + 2] for at, token in enumerate(table) if token.type in ("th_open", "td_open")]
        width = sum(cell[0].tag == "th" for cell in cells)
        for column in (cells[at::width] for at in range(1, width)):
            texts = [text for cell in column[1:] if (text := _text_of(cell).strip("-–—"))]
            if texts and all(map(readings, texts)):
                for opening, _ in column:
                    opening.attrs.setdefault("style", "text-align:right")


def _with_figures(tokens: list[Token], charts: list[Chart], language: Language) -> list[Token]:
    if not charts:
        return tokens
    from planact.output.drawing import draw

    blocks = list(_blocks(tokens))
    places = sorted(((_place(chart, blocks), chart) for chart in charts), key=lambda placed: placed[0])
    after = {at: [chart for _, chart in placed] for at, placed in groupby(places, lambda placed: placed[0])}
    placed, number = [], 0
    for at, block in enumerate(blocks):
        placed += block
        for chart in after.get(at, ()):
            number += 1
            figure = Figure(draw(chart), _caption(chart, number, language), chart.description, chart.source)
            placed.append(Token("figure", "", 0, meta={"figure": figure}, block=True))
    return placed


def _place(chart: Chart, blocks: list[list[Token]]) -> int:
    """Of the blocks that cite the chart's source, the one that says most about its rows."""

    def fit(at: int) -> tuple[bool, int, int]:
        cites = any(token.type == "marker" and token.content == str(chart.source) for token in _inside(blocks[at]))
        return cites, chart.mentions(_text_of(blocks[at])), at

    best = max(range(len(blocks)), key=fit, default=0)
    # A sentence that introduces a table or a list stays next to it.
    introduces = best + 1 < len(blocks) and blocks[best + 1][0].tag in ("table", "ul", "ol")
    return best + 1 if introduces and blocks[best][0].tag == "p" else best


def _caption(chart: Chart, number: int, language: Language) -> str:
    measures = ("、" if language == "zh" else ", ").join(panel.title for panel in chart.panels)
    subject = _SUBJECT(language, measures=measures, category=chart.category)
    if chart.cut:
        subject += _FIRST_ROWS(language, shown=chart.cut[0], total=chart.cut[1])
    return _FIGURE(language, number=number, subject=subject[:1].upper() + subject[1:])


def _entry(source: Source) -> Entry:
    title, address = single_line(source.title), single_line(source.url)
    is_link = bool(_WEB_ADDRESS.fullmatch(address))
    # A file's title names it already, and the folders above it mean nothing on the reader's machine.
    if title and not is_link and address.replace("\\", "/").endswith(title.replace("\\", "/")):
        address = ""
    passage = re.sub(r"\n\s*\n", "\n", printable(source.quote).strip())
    return Entry(source.n, title, single_line(source.location), address, is_link, passage)
