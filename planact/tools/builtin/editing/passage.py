"""From what a model wrote to an `Edit`: finding the one passage that it means."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from planact.errors import ToolError
from planact.tools.builtin.editing.diff import common_ends
from planact.tools.builtin.editing.suggestions import in_context, near_matches
from planact.tools.builtin.editing.textfile import Edit, with_lf

_MAX_SUGGESTED = 3
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_TOKEN = re.compile(r"\s+|\S")
_INSIDE_WORD = re.compile(r"(?<=[0-9A-Za-z])(?=[0-9A-Za-z])")


class Span(NamedTuple):
    start: int
    end: int


def find_edit(text: str, old: str, new: str) -> Edit:
    """Replace `old`, or append if that is blank. Whitespace and the style of quotes count only to break a tie."""
    old, new = with_lf(old), with_lf(new)
    if not old.strip():
        return _append(text, new)
    exact = [Span(start, start + len(old)) for start in islice(_occurrences(text, old), _MAX_SUGGESTED)]
    spans = exact or list(islice(_loose_matches(text, old), _MAX_SUGGESTED))
    if len(spans) == 1:
        return Edit(*spans[0], new) if exact else _fit(text, spans[0], old, new)
    if spans:
        raise ToolError(
            "old_text is in the file more than once. Give more of the text around it, in both old_text and new_text:"
            + _quoted([in_context(text, *span) for span in spans])
        )
    if near := near_matches(text, old, _MAX_SUGGESTED):
        raise ToolError(f"old_text is not in the file. Copy it from the nearest text:{_quoted(near)}")
    raise ToolError('old_text is not in the file. Read the file and copy it, or give "" to add to the end.')


def _append(text: str, new: str) -> Edit:
    if new and text.endswith("\n"):
        new = new.removesuffix("\n") + "\n"
    elif new and text:
        new = "\n" + new.removeprefix("\n")
    return Edit(len(text), len(text), new)


def _occurrences(text: str, part: str) -> Iterator[int]:
    """Overlapping ones too."""
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start


def _loose_matches(text: str, old: str) -> Iterator[Span]:
    bare, wanted = ("".join(part.split()).translate(_STRAIGHT_QUOTES) for part in (text, old))
    starts, ends = _Places(text), _Places(text)
    for start in _occurrences(bare, wanted):
        span = Span(starts.of(start), ends.of(start + len(wanted) - 1) + 1)
        # " 5 days" does not mean the end of "15 days".
        edges = ((old[0], span.start), (old[-1], span.end))
        if not any(edge.isspace() and _INSIDE_WORD.match(text, place) for edge, place in edges):
            yield span


class _Places:
    """Where a text's nth character is, not counting whitespace. It reads forwards only."""

    def __init__(self, text: str) -> None:
        self._words = re.finditer(r"\S+", text)
        self._counted = self._end = 0

    def of(self, n: int) -> int:
        while self._counted <= n:
            start, self._end = next(self._words).span()
            self._counted += self._end - start
        return self._end - (self._counted - n)


def _fit(text: str, span: Span, old: str, new: str) -> Edit:
    """Replace only where `new` differs from `old`, so that the rest keeps the spacing that the file gave it."""
    old, new = _reindented(text, span, old, new)
    start = span.start - _gap(text[: span.start][::-1], old[::-1][len(old.lstrip()) :])
    end = span.end + _gap(text[span.end :], old[len(old.rstrip()) :])
    # Whitespace at an edge that the file does not have is no part of the passage.
    if start == span.start and old[0].isspace():
        old, new = old.lstrip(), new.lstrip()
    if end == span.end and old[-1].isspace():
        old, new = old.rstrip(), new.rstrip()

    old_tokens, new_tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    characters = re.compile(r"\S").finditer(text, span.start)
    places, place = [], start
    for token in old_tokens:
        places.append(place if token.isspace() else (place := next(characters).end()) - 1)
    places.append(end)
    head, tail = common_ends(old_tokens, new_tokens)
    return Edit(places[head], places[len(old_tokens) - tail], "".join(new_tokens[head : len(new_tokens) - tail]))


def _gap(text: str, like: str) -> int:
    """The length of the whitespace that starts `text`, up to as many line ends as `like` has."""
    lines = like.count("\n")
    spaces = r"[^\S\n]*" if like[-1:].strip("\n") else ""
    found = re.match(rf"(?:[^\S\n]*\n){{0,{lines}}}{spaces}", text)
    return found.end() if found else 0


def _reindented(text: str, span: Span, old: str, new: str) -> tuple[str, str]:
    """Both, indented as the file is. The passage's last line shows how, if it starts a line in the file too."""
    given, actual = (re.search(r"\n([^\S\n]*)(\S.*)\Z", part) for part in (old.rstrip(), text[span.start : span.end]))
    if not (given and actual and given[2].split() == actual[2].split()):
        return old, new
    indent = re.compile(rf"\n{given[1]}(?=.*\S)")
    return indent.sub(f"\n{actual[1]}", old), indent.sub(f"\n{actual[1]}", new)


def _quoted(passages: list[str]) -> str:
    return "".join(f'\n"{passage}"' for passage in dict.fromkeys(passages)).encode(errors="replace").decode()
