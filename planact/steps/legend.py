"""What a table's codes stand for, where the user's files say so: `st: P = paid`, or a row `| FLM | Flamewise |`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from planact.tools.builtin.sql import ColumnInfo, TableInfo

LONG_TABLE, FEW_VALUES = 30, 12
_LONGEST_CODE, _LONGEST_MEANING = 4, 40
_LITERAL = re.compile("'([^']*)'")
_CONDITION = re.compile(
    r"""(?:\b(?P<case>lower|upper)\()?(?P<column>"[^"]+"|\w+)\)? *(?P<test>=|!=|<>|\b(?:NOT )?(?:IN|I?LIKE)) *"""
    r"\(?'[^']*'(?:, *'[^']*')*",
    re.IGNORECASE,
)


class Column(NamedTuple):
    """A table's column, with what the user's notes say of it."""

    info: "ColumnInfo"
    meanings: Mapping[str, str]
    """By their codes."""
    note: str

    @property
    def values(self) -> list[str]:
        """The model is shown what a code stands for, since it takes one code for another."""
        return [self.meanings.get(value, value) for value in self.info.values]


def is_coded(column: "ColumnInfo", table: "TableInfo") -> bool:
    """Whether a long table repeats a few short values in it."""
    is_few = table.rows > LONG_TABLE and 0 < len(column.values) <= FEW_VALUES
    return is_few and all(len(value) <= _LONGEST_CODE for value in column.values)


def explained(tables: Sequence["TableInfo"], notes: Sequence[str]) -> dict[str, list[Column]]:
    """By their table's name. A column with the name and the codes of a coded one shares their meanings."""
    lines = {table.name: _lines_for(table, tables, notes) for table in tables}
    coded = {
        (table.name, column.name): _meanings(column, lines[table.name])
        for table in tables
        for column in table.columns
        if is_coded(column, table)
    }

    def column_of(table: "TableInfo", info: "ColumnInfo") -> Column:
        namesakes = (meanings for (_, name), meanings in coded.items() if name == info.name)
        shared = {code: meanings[code] for meanings in namesakes for code in meanings if code in info.values}
        return Column(info, coded.get((table.name, info.name), shared), _note_on(info, lines[table.name]))

    return {table.name: [column_of(table, info) for info in table.columns] for table in tables}


def _lines_for(table: "TableInfo", tables: Sequence["TableInfo"], notes: Sequence[str]) -> list[str]:
    """Those under the name of another table's file come last, since its codes may look the same."""
    lines = []
    for note in notes:
        is_foreign = False
        for line in map(_as_row, note.splitlines()):
            if named := [each.file for each in tables if re.search(rf"(?a)(?<!\w){re.escape(each.file.name)}", line)]:
                is_foreign = table.file not in named
            lines.append((is_foreign, line))
        lines.append((is_foreign, ""))
    return [line for _, line in sorted(lines, key=lambda each: each[0])]


def _as_row(line: str) -> str:
    """A list in a plain text may have its columns lined up with spaces or tabs, and no sign between them."""
    return line if re.search("[|=:]", line) else re.sub(r"(?<=\S)(?: {2,}|\t)\s*(?=\S)", " | ", line)


def _meanings(column: "ColumnInfo", lines: Sequence[str]) -> dict[str, str]:
    """One letter may be another column's code too, so it counts only on a line that names this column."""
    bare = column.name.strip('"')
    name, meanings = re.compile(rf"(?<!\w){re.escape(bare)}(?!\w)"), dict[str, str]()
    for line in sorted(_without_records(lines, column.values), key=lambda line: not name.search(line)):
        named = name.search(line)
        codes = [code for code in column.values if named or code[1:]]
        found = _in_row(line, codes) if "|" in line else meanings_in(line[named.end() if named else 0 :], codes)
        for code, meaning in found:
            if any(map(str.isalpha, meaning)) and len(meaning) <= _LONGEST_MEANING and "'" not in meaning:
                meanings.setdefault(code, meaning)
    return meanings if len(set(meanings.values())) == len(meanings) else {}


def _without_records(lines: Sequence[str], codes: Sequence[str]) -> Iterator[str]:
    """A table that has a code in several rows only uses it. A single letter may be another column's."""
    for is_table, group in groupby(lines, key=lambda line: "|" in line):
        rows = list(group)
        uses = Counter(code for row in rows for code, _ in _in_row(row, codes) if code[1:])
        if not is_table or max(uses.values(), default=0) < 2:
            yield from rows


def _in_row(line: str, codes: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The row's first other cell names it."""
    cells = [cell.strip() for cell in line.split("|") if cell.strip()]
    if len(found := [cell for cell in cells if cell in codes]) == 1 and cells[1:]:
        yield found[0], next(cell for cell in cells if cell != found[0])


def meanings_in(line: str, codes: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A code needs a sign after it, unless it is in a list with others."""
    after = r"( ?[=:–-] ?| [(]?)([^,;.=:|()]+)"
    found = [re.search(rf"(?<![\w-]){re.escape(code)}{after}", line) for code in codes]
    entries = [(code, each) for code, each in zip(codes, found, strict=True) if each]
    starts = [each.start() for _, each in entries]
    for code, each in entries:
        meaning = each[2].strip()
        # In a sentence, only a word such as "and" stands before the last entry.
        if later := [at for at in starts if each.start(2) < at < each.end()]:
            meaning = "".join(line[each.start(2) : min(later)].rsplit(maxsplit=1)[:1])
        if meaning and (entries[1:] or each[1].strip(" (")):
            yield code, meaning


def _note_on(column: "ColumnInfo", lines: Sequence[str]) -> str:
    """As in `net = pounds before VAT`."""
    said = (re.search(rf"(?<!\w){re.escape(column.name)} = ([^;=|.]+)([;.]|$)", line) for line in lines)
    return next((each[1].strip()[:_LONGEST_MEANING] for each in said if each), "")


def encoded(sql: str, columns: Sequence[Column]) -> str:
    """With the code in place of each meaning that a condition gives. Of columns with one name, the first is meant."""
    by_name = {column.info.name.strip('"').casefold(): column for column in reversed(columns)}

    def with_codes(condition: re.Match[str]) -> str:
        column = by_name.get(condition["column"].strip('"').casefold())
        return (
            _LITERAL.sub(lambda each: f"'{_code(each[1], column, condition)}'", condition[0])
            if column
            else condition[0]
        )

    return _CONDITION.sub(with_codes, sql)


def _code(literal: str, column: Column, condition: re.Match[str]) -> str:
    """The literal itself, unless it fits one meaning and no value that is really there."""
    is_pattern, sought = "LIKE" in condition["test"].upper(), literal.casefold()

    def fits(text: str) -> bool:
        return fnmatchcase(text.casefold(), sought.replace("%", "*")) if is_pattern else text.casefold() == sought

    codes = [code for code, meaning in column.meanings.items() if fits(meaning)]
    if len(codes) != 1 or any(fits(value) for value in column.info.values if value != codes[0]):
        return literal
    return {"lower": codes[0].lower(), "upper": codes[0].upper()}.get((condition["case"] or "").lower(), codes[0])
