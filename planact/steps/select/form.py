"""The schema of the select step's reply, built from the functions and records that exist."""

from collections.abc import Collection, Sequence

from planact.changes.records import Table
from planact.models.form import fields, one_of, text
from planact.steps.select.books import Books
from planact.steps.select.clauses import NUMBER, either, extremes, numeric, pattern
from planact.tools.base import Tool
from planact.tools.schema import Schema

QUESTION, OTHER, NOTHING = "question", "other", "nothing"


def for_action(actions: Sequence[Tool]) -> Schema:
    names = [action.name for action in actions]
    return fields(wish=text(220), action=one_of([*names, QUESTION, OTHER]), also=one_of([NOTHING, *names]))


def for_question(books: Books, known: Collection[str], typed: Sequence[str]) -> Schema:
    return {
        "anyOf": [
            fields(table=one_of([name]), show=_shown(table), **_selection(table, known, typed))
            for name, table in books.tables.items()
        ]
    }


def for_change(action: Tool, target: str, table: Table | None, known: Collection[str], typed: Sequence[str]) -> Schema:
    """The new values come first, or they turn up among the conditions."""
    return fields(values=_values(action, target, table), **(_selection(table, known, typed) if table else {}))


def _selection(table: Table, known: Collection[str], typed: Sequence[str]) -> dict[str, Schema]:
    where = {"type": "string", "pattern": pattern(table, known, typed)}
    return {"where": where, "take": one_of(["one", "all", *extremes(table)])}


def _shown(table: Table) -> Schema:
    sums = f"|(sum|avg|min|max)\\({either(numeric(table))}\\)" if numeric(table) else ""
    column = either(table.columns)
    return {"type": "string", "pattern": f"^((count\\([*]\\){sums})( BY {column})?|{column}(, {column}){{0,3}})$"}


def _values(action: Tool, target: str, table: Table | None) -> Schema:
    """The arguments but the record's id, which code fills in. A number may be a formula on the record's fields."""
    term = f"({NUMBER}|[{{]{either(numeric(table))}[}}])" if table and numeric(table) else f"({NUMBER})"
    formula = {"type": "string", "pattern": f"^{term}( [-+*/] {term}){{1,3}}$"}
    values = {
        name: {"anyOf": [own, formula]} if own.get("type") in ("number", "integer") else own
        for name, own in action.parameters["properties"].items()
        if name != target
    }
    needed = [name for name in action.parameters.get("required", ()) if name != target]
    return fields(**values) | {"required": needed}
