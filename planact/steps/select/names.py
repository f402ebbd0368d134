"""The names in a request: which are about the records to change, and whether the selected ones have them."""

from collections.abc import Mapping, Sequence

from planact.changes.records import Table
from planact.changes.subjects import field_named
from planact.loop.hooks import Run
from planact.steps.select.books import Books
from planact.steps.select.clauses import Selection
from planact.steps.select.doubts import several, unnamed
from planact.steps.select.matching import holds, words
from planact.steps.select.mentions import mentions
from planact.steps.select.parts import Parts
from planact.steps.select.staging import field_given_by_name


def check_names(run: Run, books: Books, selection: Selection, names: Sequence[str]) -> None:
    """If the records know of the names, each that is to change must have one of them."""
    known = [name for name in names if books.is_known(name)]
    telling = [word for name in names for word in words(name) if len(word.encode()) > 2]
    if not (known and telling):
        return
    is_named = [any(holds(list(row.values()), word) for word in telling) for row in selection.rows]
    if not all(is_named):
        raise several(run, books, selection) if any(is_named) else unnamed(run, known[0])


def used_words(books: Books, table: Table, request: Parts, new: Mapping[str, str]) -> list[str]:
    """The new values, and the request's words for those that the records have."""
    plain, linked = books.plain[table.name], books.links_of(table.name).values()
    # A text such as a title may only repeat the name of the record itself.
    free = [name for name in new if not (field_named(name, plain.columns) or field_given_by_name(new, plain.columns))]
    values = [value for name, value in new.items() if not (name in free and _is_own_name(plain, value))]
    values += [str(row.get(each.label or "")) for each in linked for value in values if (row := each.by_key.get(value))]
    # A name within a longer text, such as a note, is still needed to find the record.
    texts = [new[name] for name in free]
    cells = {
        each.cells[0]
        for value in values
        for each in mentions(table, value)
        if each.is_name and (value not in texts or len(each.typed) >= len(value.split()))
    }
    named = [" ".join(each.typed) for each in mentions(table, request.said) if each.is_name and each.cells[0] in cells]
    whole = [each for each in request.names for name in new if books.table_of(name) and holds(each, new[name])]
    return [*whole, *(value for value in values if value not in table.columns), *named]


def _is_own_name(table: Table, value: str) -> bool:
    return any(each.column == table.label and len(each.typed) == len(words(value)) for each in mentions(table, value))


def small_talk(table: Table, request: Parts, wish: str) -> list[str]:
    """The words that fit a value only in part, and that the wish has dropped. A wish in another language drops all."""
    kept = " ".join([wish, *request.names])
    if 2 * sum(holds(request.said, word) for word in words(wish)) < len(words(wish)):
        return []
    partial = [each.typed for each in mentions(table, request.said) if not each.is_name]
    return [word for typed in partial if not any(holds(kept, word) for word in typed) for word in typed]
