"""Splitting a line of prose into sentences, each with the markers that close it."""

import re

from sentencex import segment

from planact.text.language import HAN

MARKER = re.compile(r" ?\[(\d{1,3})\]")
BULLET = re.compile(r"^\s*(?:(?:[-*+•>]|\d{1,2}[.)])\s+|\d{1,2}、)+")

_CLOSING = re.compile(rf"(?:[*_]+(?!\S))?(?:{MARKER.pattern})*")


def sentences(line: str) -> list[str]:
    """Without the line's bullet or number."""
    found: list[str] = []
    # The language chooses only the abbreviations. Every script's full stop is known.
    for piece in segment("en", BULLET.sub("", line)):
        if found and (closing := _CLOSING.match(piece)):
            found[-1], piece = found[-1] + closing[0], piece[closing.end() :]
        found.append(piece)
    return [sentence.strip() for sentence in found if sentence.strip()]


def cells(line: str) -> list[str]:
    """Those of a row of a Markdown table. Any other line has none."""
    line = line.strip()
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line[1:].removesuffix("|"))] if line[:1] == "|" else []


def marked(sentence: str, numbers: list[int]) -> str:
    """With markers before its full stop, or after a closing quotation mark."""
    body = sentence.rstrip(".!?。！？")
    space = "" if re.search(f"[{HAN}]", body[-12:]) else " "
    return f"{body}{space * bool(numbers)}{''.join(f'[{n}]' for n in numbers)}{sentence[len(body) :]}"
