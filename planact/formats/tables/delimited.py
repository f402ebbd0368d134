"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from planact.errors import ToolError
from planact.formats.charsets import decode
from planact.formats.tables.grid import Row, Sheet, check_extent, collect

_SEPARATORS = "\t;|,，；"
_SAMPLE = 100_000
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LONE_NUMBER = re.compile(r"\W{0,2}\d[\d. ]*,\d+\W{0,2}")


def table_text(data: bytes, name: str, encoding: str = "") -> str:
    if (text := decode(data, encoding, name=name)).rstrip("\0").count("\0") > len(text) // 100 + 1:
        raise ToolError(f'"{name}" is a binary file, not a table.')
    return text.replace("\0", "").lstrip("\ufeff")


def read_delimited(text: str, separator: str = "") -> Sheet:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    separator = separator or _find_separator(text[:_SAMPLE])
    check_extent(max(text.count("\n"), text.count("\r")), text.count(separator))
    return Sheet("", collect(_rows(text, separator)), separator)


def _find_separator(sample: str) -> str:
    """The one that cuts the most rows into the same number of cells. A header settles `a;1,5`."""

    def agreement(separator: str) -> tuple[int, bool]:
        rows = [row.cells for row in islice(_rows(sample, separator), 200) if any(row.cells)]
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if not widths or widths.total() * 4 < len(rows):
            return 0, False
        width, count = widths.most_common(1)[0]
        split = [separator.join(cells) for cells in rows if len(cells) > 1]
        if len(rows[0]) == 1 and all(map(_LONE_NUMBER.fullmatch, split)):
            return -1, False
        return count, next(len(cells) for cells in rows if len(cells) > 1) == width

    scores = {separator: agreement(separator) for separator in _SEPARATORS if separator in sample}
    best = max(scores, key=scores.__getitem__, default=",")
    if best in scores and scores[best][0] < 0:
        return ";"
    return best if best in scores and scores[best][0] else ","


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Each row, numbered by the line that it starts on."""
    data = text.encode(errors="replace")
    # A cell like one of the first is the same object, which saves both memory and time.
    known = {cell: cell.strip() for cell in text[:_SAMPLE].split(separator)}
    rest: Iterator[str] = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    lines: list[bytes] = []
    done = 0
    while True:
        start, reader = done, csv.reader(rest, delimiter=separator, skipinitialspace=separator != " ", strict=True)
        try:
            for cells in reader:
                yield Row(done + 1, list(map(known.get, cells, map(str.strip, cells))))
                done = start + reader.line_num
            return
        except csv.Error:
            # A stray quote would swallow the rows below it, so this line is read alone.
            lines = lines or data.splitlines(keepends=True)
            yield Row(done + 1, [cell.strip() for cell in _split_line(lines[done].decode(), separator)])
            done += 1
            rest = (lines[at].decode() for at in range(done, len(lines)))


def _split_line(line: str, separator: str) -> list[str]:
    mark = re.escape(separator)
    cells = re.finditer(rf'{mark}(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))', separator + line.rstrip("\r\n"))
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]
