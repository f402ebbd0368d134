"""Adding the join that a query leaves out, where it uses a column of a table that only describes its own rows."""

from collections.abc import Iterator
from contextlib import suppress

from planact.errors import PlanactError, ToolError
from planact.tools.builtin.sql.columns import TypedColumn, quoted, typed_columns
from planact.tools.builtin.sql.names import NamedTable, TableFiles
from planact.tools.builtin.sql.syntax import Node, Syntax, column_name, operands, walk

_TOTALS = ("sum", "avg", "mean", "median", "count", "min", "max")
_OWN_NUMBER = ("id", "no", "number", "编号", "序号")
_MOST_FILES = 12
_MOST_BYTES = 1_000_000


def add_join(root: Node, syntax: Syntax, files: TableFiles) -> None:
    """As in `FROM invoices WHERE owner = 'Ada'`, where berths has each berth's owner. No row is added or lost."""
    nodes = list(walk(root))
    if root.get("from_table", {}).get("type") != "BASE_TABLE" or sum("from_table" in node for node in nodes) > 1:
        return
    main = files.find(".".join(root["from_table"]["qualified_name"]["path"]))
    # What a column is compared with may be a value in the wrong quotes.
    names = _names(nodes) - _names([operands(node)[1:] for node in nodes])
    names -= {node.get("alias", "").casefold() for node in nodes}
    missing = {name for name in names if not main.table.find(name)}
    # A berth's rent would be added up once for each of its invoices.
    if not missing or missing & _names([node for node in nodes if node.get("function_name") in _TOTALS]):
        return
    own, joins = _by_name(main), []
    for other in _others(main, files):
        theirs = _by_name(other)
        shared = (own.keys() & theirs.keys()).difference(_OWN_NUMBER)
        if missing & theirs.keys() and len(shared) == 1 and _refers_to(own[key := shared.pop()], theirs[key]):
            joins.append(f"FROM _ LEFT JOIN {quoted(other.name)} USING ({quoted(own[key].name)})")
    if len(joins) == 1:
        root["from_table"] = syntax.select(joins[0])["from_table"] | {"left": root["from_table"]}


def _names(tree: object) -> set[str]:
    return {column_name(node).casefold() for node in walk(tree) if len(node.get("column_names", ())) == 1}


def _others(main: NamedTable, files: TableFiles) -> Iterator[NamedTable]:
    for name, path in files.main.items() if len(files.main) <= _MOST_FILES else ():
        with suppress(PlanactError, ToolError, OSError):
            if path.stat().st_size <= _MOST_BYTES:
                yield from (each for each in files.open(name, path) if each.name != main.name)


def _by_name(named: NamedTable) -> dict[str, TypedColumn]:
    return {column.name.casefold(): column for column in typed_columns(named.table)}


def _refers_to(column: TypedColumn, key: TypedColumn) -> bool:
    is_unique = len({value.casefold() for value in key.counts}) == len(key.values)
    return is_unique and column.kind == key.kind and set() < set(column.counts) <= set(key.counts)
