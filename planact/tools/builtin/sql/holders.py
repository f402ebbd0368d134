"""The rows that a result came from. Asked who has the most, a model often selects only how much that is."""

from collections.abc import Sequence

import duckdb
from sqlglot import exp

from planact.errors import one_line
from planact.tools.builtin.sql.database import quoted
from planact.tools.builtin.sql.dialects import build, parse
from planact.tools.builtin.sql.scope import PLACE, PLACED, Scope

_MOST_ROWS = 3
_CELL_CHARACTERS, _ROW_CHARACTERS = 50, 300


class Holders:
    """It follows only a query on one table, with no query inside it."""

    def __init__(self, query: str, scope: Scope) -> None:
        tree = parse(query)
        self._scope, self._key = scope, next(iter(scope.tables), "")
        is_simple = tree and len(scope.tables) == 1 and len(list(tree.find_all(exp.Select, exp.Table))) == 2
        self._select = tree if is_simple and isinstance(tree, exp.Select) else None

    def of(self, rows: Sequence[tuple[object, ...]]) -> list[str]:
        """A line for each row that has the query's one minimum or maximum, or makes up its few unlabelled numbers."""
        if not (select := self._select) or len(select.selects) != 1 or not 0 < len(rows) <= _MOST_ROWS:
            return []
        parts = {part for part, value in select.args.items() if value}
        if parts - {"expressions", "from_", "where"} or len(self._scope.columns[self._key]) < 2:
            return []
        selected, places = select.selects[0].unalias(), []
        is_extreme = isinstance(selected, exp.Min | exp.Max) and not selected.expressions
        column = self._scope.column(selected.this if is_extreme else selected)
        if is_extreme and column and column.kind != "text":
            places = self._places(build(":cell = (:select)", cell=selected.this, select=select))
        elif (isinstance(selected, exp.Count) and selected.this.is_star and rows[0] == (1,)) or (
            len(rows) > 1 and column and column.kind == "number"
        ):
            places = self._places(exp.true())
        return [*map(self._line, places[:_MOST_ROWS]), *["More rows have it too."] * (len(places) > _MOST_ROWS)]

    def may_be_totals(self) -> bool:
        """Whether it takes in a row that looks like a total. If not, a note on that row is taken for the answer."""
        if not self._select or not (table := self._scope.tables[self._key].table).doubts:
            return True
        doubtful = [place for place, number in enumerate(table.rows) if number in table.doubts]
        return bool(self._places(exp.column(PLACE, quoted=True).isin(-1, *doubtful), failing=[0]))

    def _places(self, test: exp.Expr, failing: Sequence[int] = ()) -> list[int]:
        """The first rows that meet it and the query's WHERE, or `failing` if that cannot be asked apart."""
        if not self._select or not (table := self._select.find(exp.Table)):
            return list(failing)
        self._scope.add_placed(self._key)
        probe = exp.select(quoted(PLACE)).from_(exp.table_(PLACED, alias=table.alias_or_name, quoted=True)).where(test)
        probe = probe.where(where.this.copy()) if (where := self._select.args.get("where")) else probe
        try:
            return [at for (at,) in self._scope.database.rows(probe.limit(_MOST_ROWS + 1).sql("duckdb"))]
        except (duckdb.ProgrammingError, duckdb.DataError):
            return list(failing)

    def _line(self, place: int) -> str:
        texts = ((each.name, each.texts[place]) for each in self._scope.columns[self._key])
        cells = "; ".join(f"{name} = {one_line(text, _CELL_CHARACTERS)}" for name, text in texts if text)
        # A bar would make the line pass for a table's row.
        return one_line(f"From the row: {cells.replace('|', '/')}", _ROW_CHARACTERS)
