"""The schema of the select step's reply, built from the functions and records that exist."""

from collections.abc import Collection, Sequence

from planact.changes.records import Table
from planact.models.form import fields, one_of, text
from planact.steps.select.books import Books
from planact.steps.select.clauses import NUMBER, either, extremes, numeric, pattern
from planact.tools.base import Tool
from planact.tools.schema import Schema

ANSWER, OTHER = "answer", "other"
_PARTS = (1, 2, 3)


def schema(books: Books, actions: Sequence[Tool], known: Collection[str], typed: Sequence[str]) -> Schema:
    """The model first splits the message into wishes, and can then give only one part for each."""
    where = {name: {"$ref": f"#/$defs/where{n}"} for n, name in enumerate(books.tables)}
    take = {name: one_of(["one", "all", *extremes(table)]) for name, table in books.tables.items()}
    parts = [
        fields(action=one_of([ANSWER]), table=one_of([name]), show=_shown(table), where=where[name], take=take[name])
        for name, table in books.tables.items()
    ]
    for action in actions:
        for name, argument in books.targets(action):
            start = {"action": one_of([action.name]), **({"table": one_of([name])} if name else {})}
            end = {"where": where[name], "take": take[name]} if name else {}
            parts.append(fields(**start, values=_values(action, argument, books.tables.get(name)), **end))
    parts.append(fields(action=one_of([OTHER])))
    clauses = {
        f"where{n}": {"type": "string", "pattern": pattern(table, known, typed)}
        for n, table in enumerate(books.tables.values())
    }
    forms = [fields(wishes=_exactly(n, text(160)), do=_exactly(n, {"$ref": "#/$defs/part"})) for n in _PARTS]
    return {"anyOf": forms, "$defs": clauses | {"part": {"anyOf": parts}}}


def _exactly(count: int, item: Schema) -> Schema:
    return {"type": "array", "items": item, "minItems": count, "maxItems": count}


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
