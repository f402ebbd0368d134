"""The records in a look-up's result that is not JSON, but has one on each line."""

import csv
import re
from collections.abc import Sequence

Cells = dict[str, str]

_BULLET = re.compile(r"^[-*•] ")
_RULE = re.compile(r"[-|:+= ]+")
_FIELD = re.compile(r"(?:^|[,;|\t] ?)(\w+)(?:=|: )")
_CODE_FIRST = re.compile(r"#?([A-Z\d][A-Z\d_./-]*):? (?:[-–=] )?(.+)")


def records_in_lines(text: str) -> list[Cells]:
    """Lines of `field=value`, the rows of a table, or a code and then a name. All lines must have the one shape."""
    lines = [_BULLET.sub("", line.strip(" ")) for line in text.splitlines() if line and not _RULE.fullmatch(line)]
    return (_named_fields(lines) or _table(lines) or _coded(lines)) if lines[1:] else []


def _named_fields(lines: Sequence[str]) -> list[Cells]:
    split = [_FIELD.split(line) for line in lines]
    if any(parts[0] or not parts[3:] or parts[1::2] != split[0][1::2] for parts in split):
        return []
    return [dict(zip(parts[1::2], map(str.strip, parts[2::2]), strict=True)) for parts in split]


def _table(lines: Sequence[str]) -> list[Cells]:
    """A first row with a digit, or that starts with a code, is a record and no header."""
    for delimiter in "\t|;,":
        try:
            rows = list(csv.reader((line.strip("|") for line in lines), delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        first, *others = rows = [[cell.strip() for cell in row] for row in rows]
        if first[1:] and all(len(row) == len(first) for row in others):
            is_record = any(map(str.isdigit, "".join(first))) or (first[0].isupper() and not first[1].isupper())
            names = [f"column_{n}" for n in range(1, len(first) + 1)] if is_record and not _heads(rows) else first
            return [dict(zip(names, row, strict=True)) for row in (others if names is first else rows)]
    return []


def _heads(rows: Sequence[Sequence[str]]) -> bool:
    """Some column has figures in all rows but the first."""
    has_figures = [[any(map(str.isdigit, cell)) for cell in column] for column in zip(*rows, strict=True)]
    return any(all(others) and not first for first, *others in has_figures)


def _coded(lines: Sequence[str]) -> list[Cells]:
    found = [each for line in lines if (each := _CODE_FIRST.fullmatch(line))]
    return [{"key": each[1], "name": each[2]} for each in found] if len(found) == len(lines) else []
