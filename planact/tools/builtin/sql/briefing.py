"""Telling the model which tables exist, and what their columns hold."""

import re
from contextlib import suppress
from pathlib import Path

from planact.errors import PlanactError, ToolError
from planact.formats.tables.block import read_blocks
from planact.formats.tables.sheets import find_sheets
from planact.formats.tables.table import Table
from planact.text.terms import terms
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.columns import spelled, typed_columns
from planact.tools.builtin.sql.names import DELIMITED, HINTS, RECORDS, WORKBOOKS, NamedTable, TableFiles
from planact.tools.workspace import label, readable

# The work is limited by bytes, not by the clock, so that one folder always gives one prompt.
_MOST_BYTES = 1_000_000
_MOST_FILES = 40
_SAMPLE_BYTES = 20_000
_COMPRESSION = 4
_LEAST_TOKENS = 120


def describe_tables(context: ToolContext) -> list[str]:
    """An entry for each table that fits in `context.room`, in the order of their paths."""
    files = TableFiles(context.settings)
    wanted = set(terms(context.task))
    names = sorted(files.main, key=lambda name: -_shared(name, wanted))
    forms: list[tuple[str, list[str]]] = []
    allowance = _MOST_BYTES
    for name in names[:_MOST_FILES]:
        with suppress(PlanactError, ToolError, OSError):
            path = readable(str(files.main[name]), context.settings)
            cost = path.stat().st_size * (_COMPRESSION if path.suffix.lower() in WORKBOOKS else 1)
            if cost > max(allowance, _SAMPLE_BYTES):
                forms.append((name, _large(name, path, wanted, context)))
                continue
            allowance -= cost
            # A lone JSON object is far more often a program's settings than a table.
            least = 2 if path.suffix.lower() in RECORDS else 1
            tables = [each for each in files.open(name, path) if len(each.table.rows) >= least]
            tables.sort(key=lambda each: -_shared(each.name, wanted))
            forms += [(name, _forms(each, wanted)) for each in tables[:_MOST_FILES]]
    kept: list[tuple[str, str]] = []
    room = context.room
    for at, (name, choices) in enumerate(forms):
        sizes = [context.estimator.count(choice) + 1 for choice in choices]
        later = sum(min(_LEAST_TOKENS, context.estimator.count(other[0])) for _, other in forms[at + 1 :])
        share = min(room, max(room - later, room // 2, _LEAST_TOKENS))
        if fitting := [(size, choice) for size, choice in zip(sizes, choices, strict=True) if size <= share]:
            room -= fitting[0][0]
            kept.append((str(files.main[name]), fitting[0][1]))
    return [entry for _, entry in sorted(kept)]


def _shared(name: str, wanted: set[str]) -> int:
    return len(wanted.intersection(terms(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name)))) if wanted else 0


def _large(name: str, path: Path, wanted: set[str], context: ToolContext) -> list[str]:
    """From its first lines, where the format can be read in part."""
    title = label(path, context.settings)
    if path.suffix.lower() not in (*DELIMITED, ".jsonl", ".ndjson"):
        return [f"{name} ({title}, large): see its columns with DESCRIBE {name}"]
    with path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES).rpartition(b"\n")[0]
    blocks = [block for block in read_blocks(find_sheets(start, title), HINTS) if block.rows]
    if not blocks:
        return []
    rows = len(blocks[0].rows) * path.stat().st_size / len(start)
    return _forms(NamedTable(name, title, path, Table(blocks[0], HINTS)), wanted, about=int(float(f"{rows:.2g}")))


def _forms(named: NamedTable, wanted: set[str], about: int = 0) -> list[str]:
    """Ever shorter entries for one table."""
    count = f"about {about}" if about else len(named.table.rows)
    head = f"{named.name} ({named.title}, {count} row{'s' * (count != 1)}): "
    columns = typed_columns(named.table)
    ranked = sorted(columns, key=lambda column: -_shared(column.name, wanted))
    summaries = {column: column.summary(whole=not about) for column in ranked[:30]}

    def entry(described: int, listed: int) -> str:
        full, shown = set(ranked[: min(described, len(summaries))]), set(ranked[:listed])
        parts = [summaries[each] if each in full else spelled(each.name) for each in columns if each in shown]
        more = [f"and {len(columns) - listed} more columns"] if len(columns) > listed else []
        return head + "; ".join(parts + more)

    return [entry(*sizes) for sizes in ((30, 60), (12, 60), (6, 40), (3, 20), (0, 20), (0, 8))]
