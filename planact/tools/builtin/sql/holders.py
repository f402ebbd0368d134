"""The rows that a bare figure came from. Asked who has the most, a model often selects only how much that is."""

from collections.abc import Sequence
from copy import deepcopy

from planact.errors import one_line
from planact.tools.builtin.sql.database import Database
from planact.tools.builtin.sql.dialects import Rewriter
from planact.tools.builtin.sql.scope import Scope
from planact.tools.builtin.sql.syntax import Node, Syntax, arguments, walk

_MOST_ROWS = 3
_CELL_CHARACTERS, _ROW_CHARACTERS = 50, 300


class Holders:
    """It follows only a query on one table, with no query inside it."""

    def __init__(self, root: Node, database: Database, syntax: Syntax, scope: Scope, rewriter: Rewriter) -> None:
        self._root = deepcopy(root)
        self._database = database
        self._syntax = syntax
        self._scope = scope
        self._rewriter = rewriter
        is_simple = root.get("from_table", {}).get("type") == "BASE_TABLE" and len(scope.tables) == 1
        is_simple &= sum(node.get("type") == "SELECT_NODE" for node in walk(root)) == 1
        self._columns = [each for columns in scope.columns.values() for each in columns] if is_simple else []
        self._test = self._root.get("where_clause") or syntax.build("true")

    def of(self, rows: Sequence[tuple[object, ...]]) -> list[str]:
        """A line for each row that has the query's one minimum or maximum, or makes up its few unlabelled numbers."""
        root = self._root
        if len(self._columns) < 2 or len(root["select_list"]) != 1 or not 0 < len(rows) <= _MOST_ROWS:
            return []
        if root["group_expressions"] or root["modifiers"] or root["having"] or root["qualify"]:
            return []
        test = self._picking(root["select_list"][0], rows)
        places = (test and self._places(test)) or []
        return [*map(self._line, places[:_MOST_ROWS]), *["More rows have it too."] * (len(places) > _MOST_ROWS)]

    def may_be_totals(self) -> bool:
        """Whether it takes in a row that looks like a total. If not, a note on that row is taken for the answer."""
        if not self._columns:
            return True
        [named] = self._scope.tables.values()
        if not (doubts := named.table.doubts):
            return False
        doubtful = [place for place, row in enumerate(named.table.rows) if row.number in doubts]
        test = self._syntax.build(f"_0 AND rowid IN ({', '.join(map(str, [-1, *doubtful]))})", self._test)
        return self._places(test) != []

    def _picking(self, selected: Node, rows: Sequence[tuple[object, ...]]) -> Node | None:
        """The condition that picks the rows to show."""
        function = selected["function_name"].lower() if selected["class"] == "FUNCTION" else ""
        if function and (selected["filter"] or selected["distinct"]):
            return None
        if function in ("min", "max") and len(parts := arguments(selected)) == 1:
            # As text, "750 g" is more than "5 kg". Its row would lend that weight.
            if not (column := self._scope.column(parts[0])) or (column.kind == "text" and not column.by_number):
                return None
            extreme = self._syntax.build("(SELECT 1)")
            extreme["subquery"]["node"] = self._root
            return self._syntax.build("_0 AND _1 = _2", self._test, parts[0], extreme)
        column = self._scope.column(selected)
        is_one_match = function == "count_star" and rows[0] == (1,)
        return self._test if is_one_match or (len(rows) > 1 and column and column.kind == "number") else None

    def _places(self, test: Node) -> list[int] | None:
        """The first rows that meet it. None if that cannot be asked apart from the query."""
        import duckdb

        if any(each.name.casefold() == "rowid" for each in self._columns):
            return None
        probe = self._syntax.select(f"SELECT rowid ORDER BY 1 LIMIT {_MOST_ROWS + 1}")
        probe |= deepcopy({"from_table": self._root["from_table"], "where_clause": test})
        self._rewriter.fix_meanings(probe)
        try:
            return [place for (place,) in self._database.execute(self._syntax.write(probe)).fetchall()]
        except (duckdb.ProgrammingError, duckdb.DataError):
            return None

    def _line(self, place: int) -> str:
        texts = ((each.name, each.column.cells.texts[place]) for each in self._columns)
        cells = "; ".join(f"{name} = {one_line(text, _CELL_CHARACTERS)}" for name, text in texts if text)
        # A bar would make the line pass for a table's row.
        return one_line(f"From the row: {cells.replace('|', '/')}", _ROW_CHARACTERS)
