"""What a table's codes stand for, where the user's files say so: `st: P = paid`, or a row `| FLM | Flamewise |`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from planact.tools.builtin.sql import ColumnInfo, TableInfo

LONG_TABLE, FEW_VALUES = 30, 12
_LONGEST_CODE, _LONGEST_MEANING = 4, 40

Legend = Mapping[str, Mapping[str, str]]
"""For a column's name and a code of it, what that stands for."""


def coded(table: "TableInfo") -> list["ColumnInfo"]:
    """The columns in which a long table repeats a few short values."""
    few = [each for each in table.columns if table.rows > LONG_TABLE and 0 < len(each.values) <= FEW_VALUES]
    return [each for each in few if all(len(value) <= _LONGEST_CODE for value in each.values)]


def legend_of(tables: Iterable["TableInfo"], lines: Sequence[str]) -> Legend:
    return {column.name: _meanings(column, lines) for table in tables for column in coded(table)}


def _meanings(column: "ColumnInfo", lines: Sequence[str]) -> dict[str, str]:
    """One letter may be another column's code too, so it counts only on a line that names this column."""
    bare = column.name.strip('"')
    name, meanings = re.compile(rf"(?<!\w){re.escape(bare)}(?!\w)"), dict[str, str]()
    for line in sorted(lines, key=lambda line: not name.search(line)):
        named = name.search(line)
        codes = [code for code in column.values if named or code[1:]]
        for code, meaning in (
            _in_row(line, codes) if "|" in line else _in_prose(line[named.end() if named else 0 :], codes)
        ):
            if any(map(str.isalpha, meaning)) and len(meaning) <= _LONGEST_MEANING and "'" not in meaning:
                meanings.setdefault(code, meaning)
    return meanings if len(set(meanings.values())) == len(meanings) else {}


def _in_row(line: str, codes: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The row's first other cell names it."""
    cells = [cell.strip() for cell in line.split("|") if cell.strip()]
    if len(found := [cell for cell in cells if cell in codes]) == 1 and cells[1:]:
        yield found[0], next(cell for cell in cells if cell != found[0])


def _in_prose(line: str, codes: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A code needs a sign after it, unless it is in a list with others."""
    found = [re.search(rf"(?<![\w-]){re.escape(code)}( ?[=:–-] ?| )([^,;.=:|(]+)", line) for code in codes]
    entries = [(code, each) for code, each in zip(codes, found, strict=True) if each]
    return ((code, each[2].strip()) for code, each in entries if entries[1:] or each[1].strip())


def meaning_of(column: "ColumnInfo", lines: Sequence[str]) -> str:
    """What a note says of a column, as in `net = pounds before VAT`."""
    said = (re.search(rf"(?<!\w){re.escape(column.name)} = ([^;=|.]+)([;.]|$)", line) for line in lines)
    return next((each[1].strip()[:_LONGEST_MEANING] for each in said if each), "")


def encoded(sql: str, legend: Legend) -> str:
    """With the code in place of each meaning that a condition gives for its column."""
    for column, meanings in legend.items():
        codes = {f"'{meaning}'".casefold(): f"'{code}'" for code, meaning in meanings.items()}
        condition = rf"(?<!\w){re.escape(column)} *(?:=|!=|<>|(?:NOT )?(?:IN|I?LIKE)) *\(?'[^']*'(?:, *'[^']*')*"
        for written in re.findall(condition, sql):
            pieces = re.split("('[^']*')", written)
            sql = sql.replace(written, "".join(codes.get(each.casefold(), each) for each in pieces))
    return sql
