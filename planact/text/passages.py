"""Splitting text into passages."""

import re
from collections.abc import Iterator

_BREAKS = [re.compile(pattern) for pattern in (r"\n\s*\n", r"\n", r"[.!?]\s|[。！？；]", r"[\s，、]")]


def split(text: str, size: int = 600) -> Iterator[str]:
    """Pieces of at most `size` bytes, which hold about as much in either language, ended at the strongest break.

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
