"""The names in a request: which are about the records to change, and whether the selected ones have them."""

from collections.abc import Sequence

from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.steps.asking import today
from planact.steps.select.books import Books
from planact.steps.select.clauses import (
    Selection,
)
from planact.steps.select.doubts import unnamed
from planact.steps.select.matching import holds, less, words
from planact.steps.select.mentions import mentions
from planact.steps.select.parts import Parts


def with_names(run: Run, selection: Selection, said: str, unwanted: Sequence[str]) -> Selection:
    """A name that the conditions leave out narrows the records, if some have it. Too many is the worse error."""
    # Split into words first, since Chinese has no spaces around the unwanted ones.
    for each in mentions(selection.table, less(" ".join(words(said)), unwanted)):
        is_tested = any(condition.column == each.column for condition in selection.conditions)
        if each.is_name and len("".join(each.typed).encode()) > 3 and not is_tested:
            named = Selection.parse(each.condition, selection.table, today(run))
            narrower = selection.narrowed(named.conditions)
            selection = narrower if narrower.rows else selection
    return selection


def check_names(run: Run, books: Books, selection: Selection, names: Sequence[str]) -> None:
    """If the records know of the names, those that are to change must have one of them."""
    tables = books.tables.values()
    known = [name for name in names if any(mentions(table, name) for table in tables)]
    cells = [cell for row in selection.rows for cell in row.values()]
    telling = [word for name in names for word in words(name) if len(word.encode()) > 2]
    if known and telling and cells and not any(holds(cells, word) for word in telling):
        raise unnamed(run, known[0])


def words_for(table: Table, said: str, values: Sequence[str]) -> list[str]:
    """The values, and the request's words for those that the table has."""
    cells = {cell for value in values for each in mentions(table, value) if each.is_name for cell in each.cells}
    named = [each for each in mentions(table, said) if each.is_name and each.cells[0] in cells]
    return [*(value for value in values if value not in table.columns), *(" ".join(each.typed) for each in named)]


def small_talk(table: Table, request: Parts, wish: str) -> list[str]:
    """The words that fit a value only in part, and that the wish has dropped. A wish in another language drops all."""
    kept = " ".join([wish, *request.names])
    if 2 * sum(holds(request.said, word) for word in words(wish)) < len(words(wish)):
        return []
    partial = [each.typed for each in mentions(table, request.said) if not each.is_name]
    return [word for typed in partial if not any(holds(kept, word) for word in typed) for word in typed]
