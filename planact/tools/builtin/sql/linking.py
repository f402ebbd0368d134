"""Linking a task's words to a table's values, as the conditions of a query."""

import calendar
import re
from contextlib import suppress
from typing import NamedTuple

from planact.errors import PlanactError, ToolError
from planact.settings import Settings
from planact.text.terms import terms
from planact.text.wording import compares, denies, makes_exceptions, names_in
from planact.tools.builtin.sql.columns import TRUTHS, TypedColumn, literal, spelled, typed_columns
from planact.tools.builtin.sql.names import NamedTable, TableFiles

_MOST_BYTES = 1_000_000
_MOST_COLUMNS = 20
_MOST_KINDS = 1000
_MOST_LISTED = 4
_GROUPED_BY = re.compile(r"(?:\b(?:which|what|each|every|all|by|per) |哪个?|每个?|各)(\w+)", re.IGNORECASE)
_PASSAGE = re.compile(r"^(?=\[\d+\] )", re.MULTILINE)
_TITLE = re.compile(r"^(?:#|\[\d+\] ).*", re.MULTILINE)
_RELATIVE = re.compile(
    r"\b(?:share|per ?cent\w*|proportion|fraction|ratio|than(?! \W?\d)|compared?)\b|[%占比]|百分", re.IGNORECASE
)
"""Such a task needs the other rows too."""
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|\byear\b|年")
_MONTHS = list(calendar.month_name)
_IN_A_MONTH = re.compile(rf"\b(?:in|for|during) ({'|'.join(_MONTHS[1:])})\b(?:,? (?:of )?(\d{{4}})\b)?(?! \d)")
_IN_A_CHINESE_MONTH = re.compile(
    r"(?:(\d{4})\s*年\s*)?(?<![\d~到至止自从、和-])(1[0-2]|[1-9])\s*月(?!份?\s*[\d以之前后起底初到至])"
)
_WHOLE_YEAR = re.compile(
    r"\D*(?:(?<!born )\b(?:in|during) ((?:19|20)\d\d)\b(?! (?:or|and|onwards?)\b)"
    r"|(?<![自从到至止])((?:19|20)\d\d) ?年(?![以之前后起底初到至上下第春夏秋冬]))\D*"
)
_NARROWS = re.compile(r"\w (?:who|whose|that|which)\b|\b(?:half|quarter)\b|年[^，。的]{2,4}的")
_FILE = re.compile(r"\S+\.\w+")
_ANY_MONTH = re.compile(rf"\b(?:{'|'.join(_MONTHS[1:])})\b|月")


class Linked(NamedTuple):
    table: str
    columns: list[str]
    conditions: list[str]


def link(path: str, task: str, passages: str, settings: Settings) -> Linked | None:
    """The table of the `docs` file at `path` that suits the task best. None if it is too large to look through."""
    files, wanted = TableFiles(settings), ((settings.docs or settings.workspace) / path).resolve()
    name = next((name for name, file in files.main.items() if file == wanted), None)
    with suppress(PlanactError, ToolError, OSError):
        if name and wanted.stat().st_size <= _MOST_BYTES:
            asked = set(terms(task))
            linked = (_linked(each, task, passages) for each in files.open(name, wanted))
            best = max(linked, key=lambda each: len(asked & set(terms(str(each)))))
            return best if len(best.columns) <= _MOST_COLUMNS else None
    return None


def _linked(named: NamedTable, task: str, passages: str) -> Linked:
    columns = typed_columns(named.table)
    names = [spelled(column.name) for column in columns]
    if makes_exceptions(task) or _RELATIVE.search(task):
        return Linked(named.name, names, [])
    kinds = [each for each in columns if each.kind == "text" and 1 < len(each.counts) <= _MOST_KINDS]
    of_the_table = set(terms(" ".join([named.name, "table", *names])))
    found = {column: values for column in kinds if (values := _in_task(column, task, of_the_table))}
    # A value of two columns, such as the town that a trip starts or ends in, is for the model to place.
    found = {column: values for column, values in found.items() if list(found.values()).count(values) == 1}
    # A passage counts if it shares more with the task than the table's own words.
    own = set(terms(task)) - of_the_table
    telling = "".join(passage for passage in _PASSAGE.split(passages) if not own.isdisjoint(terms(passage)))
    described = ((each, _in_passages(each, task, telling)) for each in kinds if not (each in found or each.is_yes_no))
    found |= [(column, values) for column, values in described if len(values) == 1][:1]
    conditions = [_test(column, values) for column, values in found.items() if len(values) <= _MOST_LISTED]
    return Linked(named.name, names, conditions + _period(columns, task))


def _in_task(column: TypedColumn, task: str, of_the_table: set[str]) -> list[str]:
    """Whole values, or else those that it calls by a name or by their noun, as "lamps" for 'desk lamp'."""
    if column.is_yes_no:
        is_named = re.search(rf"(?<![\w-]){re.escape(column.name)} (?!or\b|in\b|by\b)", task) and not denies(task)
        return [value for value in column.counts if is_named and TRUTHS[value.casefold()]]
    asked, words = set(terms(task)), {value: terms(value) for value in column.counts if _is_a_word(value)}
    whole = {value: {*own} for value, own in words.items() if {*own} - of_the_table and {*own} <= asked}
    if whole:
        return [value for value, own in whole.items() if not any(own < other for other in whole.values())]
    asked, names = asked - of_the_table, set(terms(" ".join(names_in(_ANY_MONTH.sub("", task)))))
    by_name = [value for value, own in words.items() if asked & names & {*own}]
    return by_name or [value for value, own in words.items() if own[-1] in asked and value.isascii()]


def _in_passages(column: TypedColumn, task: str, passages: str) -> list[str]:
    """The value that the task describes, as in "the shop with the wood oven", and a passage names."""
    name = set(terms(column.name))
    if compares(task) or not name.isdisjoint(terms(" ".join(_GROUPED_BY.findall(task)))):
        return []
    is_asked_for = not name.isdisjoint(terms(task))
    text = (passages if is_asked_for else "\n".join(_TITLE.findall(passages))).casefold()
    values = filter(_is_a_word, column.counts)
    return [value for value in values if re.search(rf"(?<![a-z\d]){re.escape(value.casefold())}(?![a-z\d])", text)]


def _is_a_word(value: str) -> bool:
    return len(value.encode()) > 2 and any(map(str.isalpha, value)) and bool(terms(value))


def _test(column: TypedColumn, values: list[str]) -> str:
    listed = ", ".join(map(literal, values))
    return f"{spelled(column.name)} {f'IN ({listed})' if len(values) > 1 else f'= {listed}'}"


def _period(columns: list[TypedColumn], task: str) -> list[str]:
    """One whole month or year, where the table has one date."""
    dates = [spelled(column.name) for column in columns if column.kind == "date"]
    if len(dates) == 1 and (year := _whole_year(task)):
        return [f"year({dates[0]}) = {year}"]
    if len(dates) != 1 or len(_ANY_MONTH.findall(task)) != 1:
        return []
    if found := _IN_A_MONTH.search(task):
        month, year = _MONTHS.index(found[1]), found[2]
    elif found := _IN_A_CHINESE_MONTH.search(task):
        month, year = int(found[2]), found[1]
    else:
        return []
    if not year and _YEAR.search(_FILE.sub("", task)):
        return []
    return [f"month({dates[0]}) = {month}", *[f"year({dates[0]}) = {year}"] * bool(year)]


def _whole_year(task: str) -> str:
    """Not in "the client who joined in 2025", where it is no date of the table's."""
    found = None if _ANY_MONTH.search(task) else _WHOLE_YEAR.fullmatch(_FILE.sub("", task))
    return (found[1] or found[2]) if found and not _NARROWS.search(task) else ""
