"""The records in a look-up's result that is not JSON, but has one on each line."""

import csv
import re
from collections.abc import Sequence
from itertools import product

Cells = dict[str, str]

_BULLET = re.compile(r"^[-*•] ")
_RULE = re.compile(r"[-|:+= ]+")
_FIELD = re.compile(r"(?:^|[,;|\t] ?)(\w+)(?:=|: )")
# Not the "1." of a numbered list, nor a long word in capitals such as a log's level.
_CODE_FIRST = re.compile(r"#?(?![A-Z]{5,}:? )([A-Z\d](?:[A-Z\d_./-]*[A-Z\d])?)(: | [-–=] |=| +)(.+)")
_NAME_FIRST = re.compile(r"([^:]*[^:\s])\s?: ([^\d-]*)(-?\d(?:[\d.,]*\d)?)(\D*)")
_SENTENCE_ENDS = tuple(".!?:…。！？：")
_COLONS = (":", "：")
_SEPARATOR = re.compile(r"[\t|;]|, ?")
_ROW_START = re.compile(r"[^\s,;|]+( ?[\t|;]|,\S)")
_HEADING_WORDS = 2
_MARGINS = sorted(product(range(3), repeat=2), key=sum)
"""How many lines may stand above and below the records."""


def read_lines(text: str, sought: str = "") -> tuple[list[Cells], list[str]]:
    """Lines of `field=value`, the rows of a table, or a code and then a name, and the lines that are left over.

    All must have the one shape, except a heading and a footer.
    """
    lines = [_BULLET.sub("", line.strip(" ")) for line in text.splitlines() if line and not _RULE.fullmatch(line)]
    if all(line.startswith(("{", "[", "(")) for line in lines):
        return [], lines
    for read, (above, below) in product((_delimited, _coded, _priced), _MARGINS):
        body, heading, footer = lines[above : -below or None], lines[:above], lines[len(lines) - below :]
        if body and _are_notes(heading + footer, body) and (found := read(body)) and _are_records(body, found, sought):
            is_title = _separators(body) or "".join(heading).endswith(_COLONS)
            return found, [line for line in heading if not is_title or any(map(str.isdigit, line))] + footer
    found = _table(lines, ",")
    return (found, []) if found and _are_records(lines, found, sought) else ([], lines)


def _separators(lines: Sequence[str]) -> set[str]:
    return set.intersection(*(set(_SEPARATOR.findall(line)) for line in lines))


def _are_notes(notes: Sequence[str], body: Sequence[str]) -> bool:
    """A line with the records' separator is a record of another shape."""
    shared = _separators(body)
    return not any(shared & _separators([note]) for note in notes) and (bool(shared) or len(body) > len(notes))


def _are_records(lines: Sequence[str], found: Sequence[Cells], sought: str) -> bool:
    """A lone line may be any message, so it must have the name that was `sought`, or be plainly a table's row."""
    line, *others = lines
    is_hit = bool(sought) and sought.casefold() in line.casefold()
    is_row = len(found[0]) > 2 and bool(_ROW_START.match(line)) and any(map(str.isalpha, line))
    return bool(others) or ((is_hit or is_row) and not line.endswith(_SENTENCE_ENDS) and _starts_with_id(line, found))


def _delimited(lines: Sequence[str]) -> list[Cells]:
    # A comma with a space after it may be within a name.
    return _named_fields(lines) or _table(lines, "\t|;" + "," * (", " not in lines[0]))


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
    for delimiter in delimiters if _separators(lines[1:] or lines) else ():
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


def _priced(lines: Sequence[str]) -> list[Cells]:
    """A name and a figure, with the same words around each figure. Two such lines are as likely to be totals."""
    found = [each for line in lines if (each := _NAME_FIRST.fullmatch(line))]
    is_list = len(found) == len(lines) > 2 and len({(each[2], each[4]) for each in found}) == 1
    return [{"name": each[1], "value": each[3]} for each in found] if is_list else []


def _coded(lines: Sequence[str]) -> list[Cells]:
    found = [each for line in lines if (each := _CODE_FIRST.fullmatch(line))]
    # A count such as "4 more" starts like a record, but not like the others.
    starts = [re.sub(r"\d+", "0", each.string[: each.start(3)]) for each in found]
    if lines[0].endswith(_COLONS) or (starts[2:] and "0 " in starts and "0 " not in starts[1:-1]):
        return []
    is_prose = all(each[2] == " " and each[3].endswith(_SENTENCE_ENDS) for each in found)
    return [{"key": each[1], "name": each[3]} for each in found] if len(found) == len(lines) and not is_prose else []
