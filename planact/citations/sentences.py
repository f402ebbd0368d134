"""Splitting a line of prose into sentences, each with the markers that close it."""

import re

from planact.text.language import HAN

MARKER = re.compile(r" ?\[(\d{1,3})\]")

_END = re.compile(
    r"""[.!?][*_"”’)]*(?:\ ?\[\d{1,3}\])*+(?=\s+[^a-z\s])  |  [。！？][*_”’」）]*(?:\ ?\[\d{1,3}\])*""", re.VERBOSE
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|No|Fig|approx|vs|e\.g|i\.e|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec)"
    r"|(?<![\w°'’])[A-Z])$"
)
BULLET = re.compile(r"^\s*(?:(?:[-*+•>]|\d{1,2}[.)])\s+|\d{1,2}、)+")


def sentences(line: str) -> list[str]:
    """Without the line's bullet or number."""
    line, found, start = BULLET.sub("", line), [], 0
    for end in _END.finditer(line):
        if end[0] != "." or not _ABBREVIATION.search(line[max(0, end.start() - 8) : end.start()]):
            found.append(line[start : end.end()])
            start = end.end()
    return [sentence.strip() for sentence in (*found, line[start:]) if sentence.strip()]


def cells(line: str) -> list[str]:
    """Those of a row of a Markdown table. Any other line has none."""
    line = line.strip()
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line[1:].removesuffix("|"))] if line[:1] == "|" else []


def marked(sentence: str, numbers: list[int]) -> str:
    """With markers before its full stop, or after a closing quotation mark."""
    body = sentence.rstrip(".!?。！？")
    space = "" if re.search(f"[{HAN}]", body[-12:]) else " "
    return f"{body}{space * bool(numbers)}{''.join(f'[{n}]' for n in numbers)}{sentence[len(body) :]}"
