"""The tables and columns that one query names."""

from pathlib import PurePath

from planact.errors import ToolError
from planact.tools.builtin.sql.columns import TypedColumn, quoted, typed_columns
from planact.tools.builtin.sql.database import Database, load
from planact.tools.builtin.sql.names import NamedTable, TableFiles
from planact.tools.builtin.sql.syntax import Node, Syntax, arguments, column_name, constant, replace, walk

_GENERATORS = ("range", "generate_series", "unnest")


class Scope:
    """Making one points the query's tables at those that `load` creates."""

    def __init__(self, root: Node, syntax: Syntax, files: TableFiles) -> None:
        self.tables: dict[str, NamedTable] = {}
        self.columns: dict[str, list[TypedColumn]] = {}
        self._root = root
        self._aliases: dict[str, set[str]] = {}
        nodes = list(walk(root))
        self.defined = {
            name.casefold()
            for node in nodes
            for name in (node.get("alias", ""), *node.get("aliases", ()), *node.get("column_name_alias", ()))
        }
        """The names that the query makes up itself."""
        for node in nodes:
            if (wanted := _table_name(node)) and not _is_cte(node, wanted, nodes):
                key = self._add(files.find(wanted))
                alias = node["alias"] or (PurePath(wanted).stem if "." in wanted else wanted)
                self._aliases.setdefault(alias.casefold(), set()).add(key)
                node["alias"] = alias
                replace(node, syntax.select(f"FROM {quoted(key)}")["from_table"])

    def find(self, node: Node) -> list[tuple[str, TypedColumn]]:
        """The columns that a node may refer to, with their tables. Spacing and a unit in brackets may differ."""
        if not (name := column_name(node)):
            return []
        qualifier = "".join(node["column_names"][-2:-1]).casefold()
        every = [(key, each) for key in sorted(self._aliases.get(qualifier, self.tables)) for each in self.columns[key]]
        exact = [(key, each) for key, each in every if each.name.casefold() == name.casefold()]
        if exact or name.casefold() in self.defined:
            return exact
        meant = {key: named.table.find(name) for key, named in self.tables.items()}
        return [(key, each) for key, each in every if each.column is meant[key]]

    def column(self, node: Node) -> TypedColumn | None:
        found = [each for _, each in self.find(node)]
        return found[0] if len({(each.name.casefold(), each.kind) for each in found}) == 1 else None

    def load(self, database: Database) -> None:
        """Only the columns that are used, which is quicker, and keeps doubts about the others out of the result."""
        nodes = list(walk(self._root))
        used = {column_name(node).casefold() for node in nodes}
        used |= {name.casefold() for node in nodes for name in node.get("using_columns", ())}
        whole = any(node.get("class") == "STAR" or node.get("ref_type") == "NATURAL" for node in nodes)
        for key, named in self.tables.items():
            columns = [each for each in self.columns[key] if whole or each.name.casefold() in used]
            load(database, key, columns, len(named.table.rows))

    def _add(self, named: NamedTable) -> str:
        for key, known in self.tables.items():
            if (known.file, known.table.name) == (named.file, named.table.name):
                return key
        key = f"_table{len(self.tables)}"
        self.tables[key], self.columns[key] = named, typed_columns(named.table)
        return key


def _table_name(node: Node) -> str:
    if node.get("type") == "BASE_TABLE":
        return ".".join(node["qualified_name"]["path"])
    if node.get("type") != "TABLE_FUNCTION" or (name := node["function"]["function_name"]) in _GENERATORS:
        return ""
    if name.startswith("read_") and (path := next(map(constant, arguments(node["function"])), None)):
        return path
    raise ToolError(f"{name}() is not available. Name a table after FROM.")


def _is_cte(table: Node, name: str, nodes: list[Node]) -> bool:
    """In `WITH jobs AS (FROM jobs)`, the inner one is the file."""
    ctes = [cte for node in nodes for cte in node.get("cte_map", {}).get("map", ())]
    return any(
        cte["value"]["query_node"]["type"] == "RECURSIVE_CTE_NODE" or not any(node is table for node in walk(cte))
        for cte in ctes
        if cte["key"].casefold() == name.casefold()
    )
