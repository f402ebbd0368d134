"""A model's Markdown as lines for a terminal. Styling may take the place of markup, but never hides what was said."""

import re
from collections import Counter
from typing import ClassVar

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from rich import markdown
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from planact.cli.terminal import clean, err

# rich wraps only at white space, which Chinese lacks. This counts as such, has no width, and `clean` drops it.
_MAY_WRAP = "\x1f"
_BEFORE_CHINESE = re.compile(r"(?<=[^\s(（“‘《「【])(?=[\u3400-\u9fff])")
_PRODUCT = re.compile(r"[A-Za-z0-9)][A-Za-z0-9(]")


def draft_lines(text: str, width: int) -> list[Text]:
    return _lines(_Markdown(clean(text)), width)


def answer_lines(text: str, width: int) -> list[Text]:
    """Where rendering loses a letter or a digit, as in a table far too wide, the text is shown as it was written."""
    document = _Markdown(text := clean(text))
    lines = _lines(document, width)
    shown = Counter("".join([*(line.plain for line in lines), *(t.info for t in document.parsed if t.type == "fence")]))
    is_whole = any(map(str.isalnum, text)) and not any(map(str.isalnum, Counter(text) - shown))
    return lines if is_whole else [Text(line) for line in text.split("\n")]


def _lines(document: RenderableType, width: int) -> list[Text]:
    options = err.options.update(width=width, no_wrap=False, overflow="fold")
    lines: list[Text] = []
    for segments in Segment.split_lines(err.render(document, options)):
        line = Text.assemble(*((clean(segment.text), segment.style or "") for segment in segments))
        line.rstrip()
        if line or lines:
            lines.append(line)
    while lines and not lines[-1]:
        lines.pop()
    return lines


class _Heading(markdown.Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self.text


class _Code(markdown.CodeBlock):
    """Without a margin, and wrapped only by the terminal, so that it can be copied. It has the terminal's colours."""

    is_nested = False

    @classmethod
    def create(cls, document: markdown.Markdown, token: Token) -> "_Code":
        code = cls(token.info.partition(" ")[0] or "text", "ansi_dark")
        code.is_nested = token.level > 0
        return code

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        code = Syntax("", self.lexer_name, theme=self.theme).highlight(self.text.plain.rstrip())
        code.rstrip()
        code.justify, code.no_wrap, code.overflow = "default", False, "fold" if self.is_nested else "ignore"
        yield code


class _Item(markdown.ListItem):
    """It keeps the number that it was written with, which other text may refer to."""

    marker = ""

    @classmethod
    def create(cls, document: markdown.Markdown, token: Token) -> "_Item":
        item = cls()
        item.marker = f" {token.info}{token.markup} " if token.info else " - " if err.options.ascii_only else " • "
        return item

    def render_bullet(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = console.render_lines(self.elements, options.update(width=options.max_width - len(self.marker)))
        for n, line in enumerate(lines or [[]]):
            yield from (Segment(" " * len(self.marker) if n else self.marker), *line, Segment.line())

    def render_number(self, console: Console, options: ConsoleOptions, number: int, last_number: int) -> RenderResult:
        return self.render_bullet(console, options)


class _Table(markdown.TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            assert isinstance(table, Table)
            table.show_edge = False
            for column in table.columns:
                column.overflow = "fold"
            yield table


class _Markdown(markdown.Markdown):
    elements: ClassVar = markdown.Markdown.elements | {
        "heading_open": _Heading,
        "fence": _Code,
        "code_block": _Code,
        "list_item_open": _Item,
        "table_open": _Table,
    }

    def __init__(self, text: str) -> None:
        super().__init__("", hyperlinks=False)  # A link's address is then written out after its text.
        self.parsed = _parse(text)


class _Parser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__(options_update={"html": False})
        # Each of these would swallow text: `[1]: address`, an image's address, the backslash in `C:\.cache`.
        self.enable("table").disable(["reference", "image", "escape", "entity", "autolink"])
        self.inline.ruler.at("emphasis", _emphasis)

    def normalizeLink(self, url: str) -> str:
        return url


def _parse(text: str) -> list[Token]:
    blocks = _Parser().parse(text)
    for token in (child for block in blocks for child in block.children or ()):
        if token.type == "softbreak":
            token.type = "hardbreak"
        elif token.type == "text":
            token.content = _BEFORE_CHINESE.sub(_MAY_WRAP, token.content)
    return blocks


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark would read `9*8*2` as 982 and `__init__` as init, and would not read `**注意：**这` as bold."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    marks, before, after = state.src[start : state.pos], state.src[start - 1 : start], state.src[state.pos :][:1]
    for delimiter in state.delimiters[known:]:
        if marks.startswith("__") or _PRODUCT.fullmatch(before + after):
            delimiter.open = delimiter.close = False
        elif len(marks) == 1:
            delimiter.open = not before.strip() and after.isalnum()
        elif 2 in (cell_len(before), cell_len(after)):
            delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
    return True
