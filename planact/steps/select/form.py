"""The schema of the select step's reply, built from the functions and records that exist."""

from collections.abc import Collection, Mapping, Sequence

from planact.changes.records import Table
from planact.models.form import fields, one_of, text
from planact.steps.select.books import Books
from planact.steps.select.clauses import NUMBER, either, numeric, pattern
from planact.tools.base import Tool
from planact.tools.schema import Schema

QUESTION, OTHER, NOTHING = "question", "other", "nothing"
_MOST_CONDITIONS = 4


def for_action(actions: Sequence[Tool], *others: str) -> Schema:
    names = [action.name for action in actions]
    return fields(wish=text(220), action=one_of([*names, *others]), also=one_of([NOTHING, *names]))


def for_split() -> Schema:
    return {
        "anyOf": [fields(changes={"enum": [1, 3]}), fields(changes={"enum": [2]}, first=text(220), second=text(220))]
    }


def for_question(books: Books, known: Collection[str], typed: Sequence[str]) -> Schema:
    tables = dict(enumerate(books.tables.values()))
    starts = {n: {"table": one_of([table.name]), "show": _shown(table)} for n, table in tables.items()}
    return {
        "anyOf": [form for n, table in tables.items() for form in _selections(starts[n], table, f"test{n}")],
        "$defs": {f"test{n}": _test(table, known, typed) for n, table in tables.items()},
    }


def for_change(action: Tool, target: str, table: Table | None, known: Collection[str], typed: Sequence[str]) -> Schema:
    """The new values come first, or they turn up among the conditions."""
    values = _values(action, target, table)
    if table is None:
        return fields(values=values)
    forms = _selections({"values": {"$ref": "#/$defs/values"}}, table, "test")
    return {"anyOf": forms, "$defs": {"values": values, "test": _test(table, known, typed)}}


def _selections(start: Mapping[str, Schema], table: Table, test: str) -> list[Schema]:
    """The model lists its criteria in words, and gets one condition for each. Left free, it keeps adding conditions."""
    condition, take = {"$ref": f"#/$defs/{test}"}, one_of(["one", "all"])
    return [
        fields(**start, criteria=_exactly(n, text(60)), where=_exactly(n, condition), take=take)
        for n in range(_MOST_CONDITIONS + 1)
    ]


def _test(table: Table, known: Collection[str], typed: Sequence[str]) -> Schema:
    return {"type": "string", "pattern": pattern(table, known, typed)}


def _exactly(count: int, item: Schema) -> Schema:
    return {"type": "array", "items": item, "minItems": count, "maxItems": count} if count else {"enum": [[]]}


def _shown(table: Table) -> Schema:
    sums = f"|(sum|avg|min|max)\\({either(numeric(table))}\\)" if numeric(table) else ""
    column = either(table.columns)
    return {"type": "string", "pattern": f"^((count\\([*]\\){sums})( BY {column})?|{column}(, {column}){{0,3}})$"}


def _values(action: Tool, target: str, table: Table | None) -> Schema:
    """The arguments but the record's id, which code fills in. A number may be a formula on the record's fields."""
    term = f"({NUMBER}|[{{]{either(numeric(table))}[}}])" if table and numeric(table) else f"({NUMBER})"
    formula = {"type": "string", "pattern": f"^{term}( [-+*/] {term}){{1,3}}$"}
    values = {
        name: {"anyOf": [own, formula]} if own.get("type") in ("number", "integer") else _decodable(own)
        for name, own in action.parameters["properties"].items()
        if name != target
    }
    needed = [name for name in action.parameters.get("required", ()) if name != target]
    return fields(**values) | {"required": needed} if values else {"enum": [{}]}


def _decodable(schema: Schema) -> Schema:
    """Servers turn only some patterns into grammars. The call is checked against the whole schema later."""
    return {key: value for key, value in schema.items() if key != "pattern"}
