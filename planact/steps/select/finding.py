"""Which records a change is for. The model turns a few words into conditions, and code applies them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from planact.changes.records import Row, Table
from planact.changes.subjects import identifier
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import ask, background, notes, today
from planact.steps.expressions import DATE
from planact.steps.select import parts
from planact.steps.select.clauses import (
    Selection,
    dated,
    pattern,
    quantities,
    timed,
    unordered,
)
from planact.steps.select.days import coming_weekdays, with_days
from planact.steps.select.doubts import several, unknown_exception
from planact.steps.select.ledger import Ledger
from planact.steps.select.matching import holds, less, without_clause
from planact.steps.select.mentions import bare, mentions
from planact.steps.select.names import check_names, small_talk, used_words
from planact.steps.select.outline import days_hint, described, hints
from planact.steps.select.parts import Parts
from planact.steps.select.picking import picked
from planact.steps.select.pruning import Pruner
from planact.steps.select.signs import signed
from planact.steps.select.staging import Target

_OLDEST, _NEWEST = "oldest", "newest"
_SHORT_TEXT = 3


@dataclass(frozen=True)
class Finder:
    run: Run
    ledger: Ledger

    def selection(self, target: Target, request: Parts, wish: str, values: Mapping[str, Any]) -> Selection:
        """The words of a new value or an exception are kept from the conditions, where they would turn up."""
        table = self.ledger.books.tables[target.table]
        new = [with_days(str(value), today(self.run)) for value in values.values()]
        used = used_words(self.ledger.books, table, request, dict(zip(values, new, strict=True)))
        said = less(bare(request.said), [request.exception, *used, *small_talk(table, request, wish)])
        # A note may repeat all of the message, and with it the only name.
        if not mentions(table, said):
            noted = [each for each in new if each.split()[_SHORT_TEXT:]]
            said = " ".join([said, *(name for name in request.names if holds(noted, name))])
        # A day that a rule in the files counts from is used up too.
        is_counted = notes(self.run) and any(re.match(DATE, value) for value in new)
        spent = [*new, *coming_weekdays(request.exception, today(self.run))]
        days = [day for day in request.days if not (is_counted or any(value.startswith(day) for value in spent))]
        call = ", ".join([str(table.key), *(f"{name}={value!r}" for name, value in values.items())])
        spared = f"Code leaves out: {request.exception}\n" * bool(request.exception)
        statement = f"SELECT {target.action.name}({call}) FROM {table.name} WHERE"
        asked = f"{request.said}\nWanted: {wish}\n{spared}{statement}"
        selection = self._where(table, said, days, asked, request)
        selection = signed(self.run, _less_new(selection, values), request.said)
        selection = self.ledger.completed(selection, is_one=request.take == parts.ONE)
        if idle := selection.idle_exceptions:
            raise unknown_exception(self.run, idle[0].written)
        if request.exception and request.take != parts.ONE:
            selection = self._sparing(selection, request, said, days, statement)
        if request.take == parts.ONE and any(each.split()[_SHORT_TEXT:] for each in new):
            selection = self._one(selection)
        check_names(
            self.run,
            self.ledger.books,
            selection,
            [name for name in request.names if holds(said, name) and not holds(new, name)],
        )
        selection = self._ordered(self._in_time(selection, request), request)
        self.ledger.record(selection, request.take, request.exception)
        return selection

    def _one(self, selection: Selection) -> Selection:
        """A new text, such as a note, may say which record it is about. Its words were kept from the conditions."""
        table = selection.table
        if not (row := picked(self.run, selection.rows)):
            return selection
        key = str(row[table.key or ""]).replace("'", "''")
        return selection.narrowed(Selection.parse(f"{table.key} = '{key}'", table, today(self.run)).conditions)

    def _where(
        self,
        table: Table,
        said: str,
        days: Sequence[str],
        asked: str,
        request: Parts | None = None,
    ) -> Selection:
        take, names, span = (request.take, request.names, request.span) if request else (parts.ALL, [], [])
        context = [background(self.run), f"Table:\n{described(self.run, table)}"]
        found = hints(mentions(table, said)) + days_hint(days, span)
        where = fields(where={"type": "string", "pattern": f"^{pattern(table, said, days, take, names, span)}$"})
        reply = ask(self.run, __file__, [*context, found + asked], where, "where")
        pruner = Pruner(table, said, [*days, *span], reply.weakest)
        selection = pruner.selection(unordered(reply["where"]), take, today(self.run))
        if request and take == parts.ALL and selection.rows[1:] and pruner.has_guessed_day(selection):
            raise several(self.run, self.ledger.books, selection)
        return selection

    def _sparing(
        self, selection: Selection, request: Parts, said: str, days: Sequence[str], statement: str
    ) -> Selection:
        """The model is apt to write the exception as a condition too, and to get it wrong. It is not shown it again."""
        spared = replace(selection, spared=self._exceptions(selection.table, request))
        named = {each.cells[0] for each in mentions(selection.table, said) if each.is_name}
        is_turned = any(each.is_negated and named & set(each.values) for each in selection.conditions)
        if spared.rows and not is_turned:
            return spared
        rest = without_clause(request.said, request.exception)
        return (
            replace(self._where(selection.table, said, days, f"{rest}\n{statement}", request), spared=spared.spared)
            if rest
            else spared
        )

    def _exceptions(self, table: Table, request: Parts) -> Sequence[Row]:
        """If the words name no record, the one that they mean would be changed with the rest."""
        named = [Selection.parse(each.condition, table, today(self.run)) for each in mentions(table, request.exception)]
        asked = f"Wanted: {request.exception}\nSELECT * FROM {table.name} WHERE"
        spared = [
            row for each in named or [self._where(table, request.exception, request.days, asked)] for row in each.rows
        ]
        if not spared or len(set(map(id, spared))) == len(table.rows):
            raise unknown_exception(self.run, request.exception)
        return spared

    def _in_time(self, selection: Selection, request: Parts) -> Selection:
        """Where the records lie on both sides of today, the model may have left out that only one side is meant."""
        table, dates = selection.table, dated(selection.table)
        if request.take != parts.ALL or not dates or any(each.column in dates for each in selection.conditions):
            return selection
        coming = Selection.parse(f"{dates[0]} >= date(today)", table, today(self.run))
        ahead = selection.narrowed(coming.conditions)
        if not 0 < len(ahead.rows) < len(selection.rows):
            return selection
        reply = ask(self.run, __file__, [request.said], fields(only_future={"type": "boolean"}), "time")
        return ahead if reply["only_future"] else selection

    def _ordered(self, selection: Selection, request: Parts) -> Selection:
        table, end, dates = selection.table, request.take, dated(selection.table)
        sizes = quantities(table)
        options = [f"{end} {name}" for name in dates]
        # "The longest" may be the oldest. A model that starts on "longest" would be led to "latest".
        if end in (parts.LEAST, parts.MOST):
            options = [
                *(f"{end} {name}" for name in sizes),
                *(f"{each} {name}" for name in dates for each in (_OLDEST, _NEWEST)),
            ]
        if not (request.is_ranked and options and (selection.rows[1:] or self._is_not_next(selection, request))):
            return selection
        if options[1:]:
            question = f"Options: {'; '.join(options)}\n{request.said}"
            options = [ask(self.run, __file__, [question], fields(by=one_of(options)), "order")["by"]]
        end, column = options[0].split(" ", 1)
        if end == parts.NEXT:
            ahead = Selection.parse(f"{column} >= date(today)", table, today(self.run))
            selection = selection.narrowed(ahead.conditions)
        order = (column, *timed(table)[:1]) if column in dates else (column,)
        return replace(selection, order=order, is_descending=end in (parts.LAST_BY_DATE, parts.MOST, _NEWEST))

    def _is_not_next(self, selection: Selection, request: Parts) -> bool:
        """The table has records to come, but the one that fits is past, and is not named by its key."""
        table, now = selection.table, str(today(self.run))
        if request.take != parts.NEXT or any(each.column == table.key for each in selection.conditions):
            return False
        dates = dated(table)
        coming = [row for row in table.rows if any(str(row.get(name) or "") >= now for name in dates)]
        return bool(coming) and not any(row in coming for row in selection.rows)


def _less_new(selection: Selection, values: Mapping[str, Any]) -> Selection:
    """Where nothing fits, the model may have tested the field that is to change for its new value."""
    early = [
        each
        for each in selection.conditions
        for name, value in values.items()
        if (each.test, each.values) == ("=", (value,)) and identifier(name).endswith(identifier(each.column))
    ]
    is_early = early and selection.conditions[1:] and not selection.rows
    return replace(selection.without(early[0]), is_widened=True) if is_early else selection
