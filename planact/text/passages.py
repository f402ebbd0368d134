"""Splitting text into passages."""

from collections.abc import Iterator

import regex

_STOP = r"\p{Sentence_Terminal}"
# The strongest first. A line without a stop may be a heading, which belongs to what follows, or half of a sentence.
_BREAKS = [
    regex.compile(pattern)
    for pattern in (rf"{_STOP} *\n\s*\n", rf"{_STOP} *\n", r"\n\s*\n", r"\n", rf"{_STOP}\s|[。！？；]", r"[\s，、]")
]


def split(text: str, size: int = 600) -> Iterator[str]:
    """Pieces of at most `size` bytes, which hold about as much in any language, ended at the strongest break.

    Joined, they are the text again.
    """
    start = 0
    while start < len(text):
        piece = text[start : start + size].encode(errors="replace")[:size].decode(errors="ignore") or text[start]
        end = len(piece)
        if start + end < len(text):
            ends = ([match.end() for match in pattern.finditer(piece, end // 3)] for pattern in _BREAKS)
            end = next((found[-1] for found in ends if found), end)
        yield text[start : start + end]
        start += end
