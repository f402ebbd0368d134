"""A cleaned column as SQL sees it, and what it holds in a few words."""

from dataclasses import replace
from decimal import Decimal

from planact.errors import one_line
from planact.formats.tables import durations
from planact.formats.tables.column import Column
from planact.tools.builtin.sql.database import literal, spelled

_FEW_VALUES = 8


def typed(column: Column) -> Column:
    """A query has no hint to give, so a column whose values are in doubt stays text."""
    if column.kind != "text" and (
        doubt := column.doubt or ("," in column.unit and f"It mixes currencies or units: {column.unit}.")
    ):
        remedy = column.remedy if column.doubt else ""
        return Column(column.name, column.texts, guess=f"Left {column.name} as text. {doubt}", remedy=remedy)
    if column.kind == "date" and column.type == "VARCHAR":
        return Column(column.name, column.values)
    if column.kind == "text" and column.values:
        return replace(column, type="VARCHAR", plain=[], guess="", remedy="")
    return column


def bounds(column: Column) -> tuple[str, str] | tuple[None, None]:
    if not column.counts:
        return None, None
    if column.kind == "number":
        numbers = list(map(Decimal, column.counts))
        return plain(min(numbers)), plain(max(numbers))
    if column.kind == "duration":
        seconds = list(map(durations.in_seconds, column.counts))
        return durations.show(min(seconds)), durations.show(max(seconds))
    return min(column.counts, key=str.casefold), max(column.counts, key=str.casefold)


def summary(column: Column) -> str:
    # Without the brackets, a model takes the type for part of the name.
    return f"{spelled(column.name)} ({column.kind}{f' in {column.unit}' if column.unit else ''}{_contents(column)})"


def _contents(column: Column) -> str:
    if not column.counts:
        return ", empty"
    if column.kind != "text":
        return " {} to {}".format(*bounds(column))
    common = column.counts.most_common(_FEW_VALUES)
    if len(column.counts) > _FEW_VALUES and common[0][1] < 3:
        return f", like {one_line(common[0][0], 30)}"
    shown = [literal(one_line(value, 40)) for value, _ in common]
    if len(column.counts) > _FEW_VALUES or sum(map(len, shown)) > 160:
        shown = shown[:3]
    return f": {', '.join(shown)}{'' if len(shown) == len(column.counts) else ', …'}"


def plain(number: Decimal) -> str:
    text = f"{number:f}" if number else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text
