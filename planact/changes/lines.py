"""The records in a look-up's result that is not JSON, but has one on each line."""

import csv
import re
from collections.abc import Sequence

Cells = dict[str, str]

_BULLET = re.compile(r"^[-*•] ")
_RULE = re.compile(r"[-|:+= ]+")
_FIELD = re.compile(r"(?:^|[,;|\t] ?)(\w+)(?:=|: )")
# Not the "1." of a numbered list, nor a long word in capitals such as a log's level.
_CODE_FIRST = re.compile(r"#?(?![A-Z]{5,}:? )([A-Z\d](?:[A-Z\d_./-]*[A-Z\d])?)(: | [-–=] |=| +)(.+)")
_SENTENCE_ENDS = tuple(".!?:…。！？：")
_HEADING_WORDS = 2


def records_in_lines(text: str, sought: str = "") -> list[Cells]:
    """Lines of `field=value`, the rows of a table, or a code and then a name. All lines must have the one shape.

    A lone line may be any message, so it counts only if it has the name that was `sought`.
    """
    lines = [_BULLET.sub("", line.strip(" ")) for line in text.splitlines() if line and not _RULE.fullmatch(line)]
    is_hit = (
        bool(lines and sought) and sought.casefold() in lines[0].casefold() and not lines[0].endswith(_SENTENCE_ENDS)
    )
    if not (lines[1:] or is_hit) or all(line.startswith(("{", "[", "(")) for line in lines):
        return []
    # A comma with a space after it may be within a name.
    found = (
        _named_fields(lines)
        or _table(lines, "\t|;" + "," * (", " not in lines[0]))
        or _coded(lines)
        or _table(lines, ",")
    )
    return found if lines[1:] or _starts_with_id(lines[0], found) else []


def _starts_with_id(line: str, records: Sequence[Cells]) -> bool:
    """Not with a count or an error's number, as "0 results for Berg" does."""
    first = next((cell for record in records for cell in record.values()), "")
    return (first.isupper() or any(map(str.isdigit, first))) and not re.match(r"\d+ \w", line)


def _named_fields(lines: Sequence[str]) -> list[Cells]:
    split = [_FIELD.split(line) for line in lines]
    if any(parts[0] or not parts[3:] or parts[1::2] != split[0][1::2] for parts in split):
        return []
    return [dict(zip(parts[1::2], map(str.strip, parts[2::2]), strict=True)) for parts in split]


def _table(lines: Sequence[str], delimiters: str) -> list[Cells]:
    """A first row with a digit, or that starts with a code, is a record and no header."""
    for delimiter in delimiters:
        try:
            rows = list(csv.reader((line.strip("|") for line in lines), delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        first, *others = rows = [[cell.strip() for cell in row] for row in rows]
        if not first[1:] or ": " in first[0] or any(len(row) != len(first) for row in others):
            continue
        is_record = any(map(str.isdigit, "".join(first))) or (first[0].isupper() and not first[1].isupper())
        header = [] if is_record and not _heads(rows) else first
        if not (delimiter in ";," and f"{delimiter} " in lines[0] and _is_sentence(lines[0], header)):
            is_pair = len(first) == 2 and all(any(map(str.islower, row[1])) for row in rows)
            names = header or (["key", "name"] if is_pair else [f"column_{n}" for n in range(1, len(first) + 1)])
            return [dict(zip(names, row, strict=True)) for row in (others if header else rows)]
    return []


def _is_sentence(line: str, header: Sequence[str]) -> bool:
    return line.endswith(_SENTENCE_ENDS) or any(len(name.split()) > _HEADING_WORDS for name in header)


def _heads(rows: Sequence[Sequence[str]]) -> bool:
    """Some column has figures in all rows but the first, which does not start with an id."""
    columns = (column for column in zip(*rows, strict=True) if column[0])
    has_figures = [[any(map(str.isdigit, cell)) for cell in column] for column in columns]
    return not has_figures[0][0] and any(all(others) and not first for first, *others in has_figures)


def _coded(lines: Sequence[str]) -> list[Cells]:
    found = [each for line in lines if (each := _CODE_FIRST.fullmatch(line))]
    is_prose = all(each[2] == " " and each[3].endswith(_SENTENCE_ENDS) for each in found)
    return [{"key": each[1], "name": each[3]} for each in found] if len(found) == len(lines) and not is_prose else []
