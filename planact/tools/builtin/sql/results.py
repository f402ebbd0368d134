"""A query's rows, in as few tokens as will do."""

from collections.abc import Sequence
from decimal import Decimal
from math import isfinite

from planact.errors import one_line
from planact.text.tokens import TokenEstimator
from planact.tools.builtin.sql.columns import plain

MAX_LISTED = 30


def show_rows(
    names: list[str], rows: Sequence[tuple[object, ...]], total: str, room: int, estimator: TokenEstimator
) -> str:
    if total == "1":
        pairs = "; ".join(f"{name} = {_cell(value)}" for name, value in zip(names, rows[0], strict=True))
        fitted = estimator.head(pairs, max(room, 50))
        return pairs if fitted == pairs else f"{fitted.rpartition('; ')[0] or fitted}; …"
    lines = [" | ".join(names)]
    room -= estimator.count(f"{lines[0]}\n(first {MAX_LISTED} of {total} rows)")
    for row in rows[:MAX_LISTED]:
        line = " | ".join(map(_cell, row))
        room -= estimator.count(line) + 1
        if room < 0 and len(lines) > 1:
            break
        lines.append(line)
    shown = str(len(lines) - 1)
    return "\n".join(lines if shown == total else [*lines, f"(first {shown} of {total} rows)"])


def _cell(value: object) -> str:
    if isinstance(value, float) and isfinite(value):
        value = Decimal(f"{value:.4f}" if abs(value) >= 10 else f"{value:.6g}")
    if isinstance(value, Decimal):
        return plain(value)
    return "NULL" if value is None else one_line(value, 200) if str(value).strip() else ""
