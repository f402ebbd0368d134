"""Queries that sum up the tables among a report's files, by the things compared or by period."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from planact.errors import PlanactError, ToolError
from planact.formats.tables.column import Column
from planact.reports import texts
from planact.reports.folder import Folder, is_table, stem, words_of
from planact.reports.items import is_named
from planact.state import Call
from planact.text.language import Language
from planact.tools.builtin.sql.catalog import Catalog
from planact.tools.builtin.sql.columns import typed
from planact.tools.builtin.sql.database import quoted

_MOST_OPENED, _MOST_QUERIES = 10, 2
_MOST_BYTES = 5_000_000
_MOST_GROUPS, _MOST_MEASURES = 24, 3
_PERIOD = re.compile(r"\b(?:year|quarter|month|week|period)\b|年|季度|月|周", re.IGNORECASE)
_LABEL = re.compile(r"\b(?:id|no|number|code|ref|phone|day|date)$|号$|代码|电话|日期", re.IGNORECASE)
_RATE = re.compile(
    r"\b(?:price|rate|ratio|share|percent\w*|pct|average|avg|mean|per|unit|score|rating|age|balance|level)s?\b"
    r"|[%率]|单价|价格|平均|评分|余额",
    re.IGNORECASE,
)


def queries(folder: Folder, own: Collection[str], items: Sequence[str]) -> list[tuple[str, str, Call]]:
    """Each with a heading and its file. A table outside the `own` files counts if it lists the items or is named."""
    has_tables = folder.offers("sql") and any(map(is_table, folder.paths))
    return list(islice(_queries(folder, own, items), _MOST_QUERIES)) if has_tables else []


def _queries(folder: Folder, own: Collection[str], items: Sequence[str]) -> Iterator[tuple[str, str, Call]]:
    files, asked = Catalog(folder.settings), words_of(folder.run.brief.turn.task)
    names = {place.path: name for name, place in files.main.items()}
    paths = sorted((path for path in folder.paths if is_table(path)), key=lambda path: path not in own)
    for path in paths[:_MOST_OPENED]:
        file, title = folder.root / path, stem(path)
        is_wanted = path in own or set() < words_of(title) <= asked
        with suppress(PlanactError, ToolError, OSError):
            if file not in names or not (is_wanted or items) or file.stat().st_size > _MOST_BYTES:
                continue
            for table in files.open(names[file], files.main[names[file]]):
                columns = list(map(typed, table.table.columns))
                key = _by_item(columns, items) or (_by_group(columns) if is_wanted else None)
                if key and (query := _query(table.name, key, columns, folder.run.language)):
                    yield title[0].upper() + title[1:], path, Call(name="sql", args={"query": query})


def _by_item(columns: Sequence[Column], items: Sequence[str]) -> Column | None:
    few = (column for column in columns if column.kind == "text" and len(column.counts) <= _MOST_GROUPS)
    return next((each for each in few if sum(is_named(item, "\n".join(each.counts)) for item in items) > 1), None)


def _by_group(columns: Sequence[Column]) -> Column | None:
    few = [column for column in columns if 1 < len(column.counts) <= _MOST_GROUPS]
    periods = [column for column in few if _PERIOD.search(_words(column)) and not _RATE.search(_words(column))]
    return next(iter(periods + [column for column in few if column.kind != "number"]), None)


def _query(table: str, key: Column, columns: Sequence[Column], language: Language) -> str:
    numbers = [column for column in columns if column.kind == "number" and column is not key]
    measures = [each for each in numbers if not (_LABEL.search(_words(each)) or _PERIOD.fullmatch(_words(each)))]
    if not measures:
        return ""
    shown = [quoted(key.name), *(_measure(column, key, language) for column in measures[:_MOST_MEASURES])]
    if max(key.counts.values()) == 1:
        return f"SELECT {', '.join(shown)} FROM {quoted(table)}"
    return f"SELECT {', '.join(shown)} FROM {quoted(table)} GROUP BY 1 ORDER BY 1"


def _measure(column: Column, key: Column, language: Language) -> str:
    name, label = quoted(column.name), _words(column) + (f" ({column.unit})" if column.unit else "")
    if max(key.counts.values()) == 1:
        return f"{name} AS {quoted(label)}"
    if _RATE.search(label):
        return f"round(avg({name}), 2) AS {quoted(texts.AVERAGE(language, column=label))}"
    return f"sum({name}) AS {quoted(texts.TOTAL(language, column=label))}"


def _words(column: Column) -> str:
    return column.name.replace("_", " ")
