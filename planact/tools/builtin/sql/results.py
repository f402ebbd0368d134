"""A query's rows, in as few tokens as will do."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from decimal import Decimal
from math import isfinite

from planact import prompts
from planact.errors import one_line
from planact.formats.tables import durations
from planact.text.tokens import TokenEstimator
from planact.tools.builtin.sql.columns import plain

MAX_LISTED = 30
MAX_CELL = 200
_MOST_SUMMED = 3
_YEARS = range(1900, 2100)


def show_rows(
    names: list[str], rows: Sequence[tuple[object, ...]], total: str, room: int, estimator: TokenEstimator
) -> str:
    if total == "1":
        pairs = "; ".join(f"{name} = {_cell(value)}" for name, value in zip(names, rows[0], strict=True))
        fitted = estimator.head(pairs, max(room, 50))
        return pairs if fitted == pairs else f"{fitted.rpartition('; ')[0] or fitted}; …"
    lines = [" | ".join(names)]
    # A model that leaves out sum() would otherwise pick one of the rows, or add them up in its head.
    totals = _totals(names, rows) if rows and total == str(len(rows)) else []
    room -= estimator.count("\n".join(totals))
    room -= estimator.count(f"{lines[0]}\n(first {MAX_LISTED} of {total} rows)")
    for row in rows[:MAX_LISTED]:
        line = " | ".join(map(_cell, row))
        room -= estimator.count(line) + 1
        if room < 0 and len(lines) > 1:
            break
        lines.append(line)
    shown = str(len(lines) - 1)
    return "\n".join([*lines, *[f"(first {shown} of {total} rows)"] * (shown != total), *totals])


def advice(remedies: Iterable[str]) -> str:
    """It ends an observation's text. It is never part of a source's quote, which the user reads."""
    listed = " or ".join(dict.fromkeys(filter(None, remedies)))
    return listed and f"{prompts.ADVICE}{listed}."


def _totals(names: list[str], rows: Sequence[tuple[object, ...]]) -> list[str]:
    """For rows of nothing but numbers. A few rows of several columns may be groups, such as months."""
    columns = [[value for value in column if value is not None] for column in zip(*rows, strict=True)]
    if len(names) > (_MOST_SUMMED if len(rows) > MAX_LISTED else 1):
        return []
    if not all(type(value) in (int, float, Decimal) for column in columns for value in column):
        return []
    sums = [
        f"sum({name}) = {_cell(sum(Decimal(str(value)) for value in column))}"
        for name, column in zip(names, columns, strict=True)
        if not all(value in _YEARS for value in column)
    ]
    return [f"These are {len(rows)} separate rows. Together: {'; '.join(sums)}"] if sums else []


def _cell(value: object) -> str:
    if isinstance(value, float) and isfinite(value):
        value = Decimal(f"{value:.4f}" if abs(value) >= 10 else f"{value:.6g}")
    if isinstance(value, timedelta):
        return durations.show(value.total_seconds())
    if isinstance(value, Decimal):
        return plain(value)
    return "NULL" if value is None else one_line(value, MAX_CELL) if str(value).strip() else ""
