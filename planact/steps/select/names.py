"""The names in a request: which are about the records to change, and whether the selected ones have them."""

from collections.abc import Sequence

from planact.changes.records import Table, is_words
from planact.loop.hooks import Run
from planact.steps.select.books import Books
from planact.steps.select.clauses import Condition, Selection
from planact.steps.select.doubts import several, unnamed
from planact.steps.select.matching import holds, words
from planact.steps.select.mentions import mentions
from planact.steps.select.parts import Parts


def is_guessed(condition: Condition, selection: Selection, said: str) -> bool:
    """It tests for a text that the user did not type, or for a name that another condition has found."""
    if condition.test == "IS NULL":
        return bool(selection.conditions[1:]) and len(selection.without(condition).rows) == 1
    if condition.test not in ("=", "LIKE", "IN") or not all(map(is_words, condition.values)):
        return False
    tested = {each.column for each in selection.conditions if each is not condition}
    is_twice = any(each.is_name and each.column in tested for each in mentions(selection.table, str(condition.values)))
    is_named = any(each.column == condition.column for each in mentions(selection.table, said))
    return not is_named and (is_twice or not any(holds(said, value) for value in condition.values))


def check_names(run: Run, books: Books, selection: Selection, names: Sequence[str]) -> None:
    """If the records know of the names, each that is to change must have one of them."""
    tables = books.tables.values()
    known = [name for name in names if any(mentions(table, name) for table in tables)]
    telling = [word for name in names for word in words(name) if len(word.encode()) > 2]
    if not (known and telling):
        return
    is_named = [any(holds(list(row.values()), word) for word in telling) for row in selection.rows]
    if not all(is_named):
        raise several(run, books, selection) if any(is_named) else unnamed(run, known[0])


def is_own_name(table: Table, value: str) -> bool:
    return any(each.column == table.label and len(each.typed) == len(words(value)) for each in mentions(table, value))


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
