"""Explaining a query that failed, whose conditions match nothing, or that seems to miss what was asked."""

import re
from copy import deepcopy
from itertools import islice

from planact.errors import one_line
from planact.formats.tables.names import listing
from planact.text.terms import terms
from planact.tools.builtin.sql.columns import TRUTHS, TypedColumn, literal, quoted, spelled
from planact.tools.builtin.sql.database import Database
from planact.tools.builtin.sql.dialects import Rewriter
from planact.tools.builtin.sql.names import near
from planact.tools.builtin.sql.scope import Scope
from planact.tools.builtin.sql.syntax import Node, Syntax, column_name, constant, operands, walk

_MOST_PROBES = 20
_MOST_KINDS = 200
_ROWS_IN_A_GROUP = 5
_TOTALS = ("sum", "avg", "count", "count_star", "min", "max")
_THE_MOST = re.compile(r"(?<!cost )(?<!costs )(?<!has )(?<!had )\bthe most\b|最多")
_ONE_ROW = re.compile(r"\b(?:single|one|(?:in|on|for) an?|each|per|is|was)\b|[单一][笔次天]|每")
_NO_COLUMN = re.compile(r'(?:Referenced column|does not have a column named) "(.*?)"')


class Misses:
    """Takes the query as it was written, so that it is quoted in the model's own terms."""

    def __init__(self, root: Node, database: Database, syntax: Syntax, scope: Scope, rewriter: Rewriter) -> None:
        self._root = deepcopy(root)
        self._database = database
        self._syntax = syntax
        self._scope = scope
        self._rewriter = rewriter

    def values(self, *, ranges: bool) -> list[str]:
        """The conditions on one column that no row of its table meets. Without `ranges`, only those on text."""
        notes = []
        for test in islice((each for node in walk(self._root) for each in self._split(node)), _MOST_PROBES):
            found = {pair for node in walk(test) for pair in self._scope.find(node)}
            if len({column.name for _, column in found}) != 1:
                continue
            column = min(found, key=lambda pair: pair[0])[1]
            if (ranges or column.kind == "text") and all(self._none_in(key, test) for key, _ in found):
                notes.append(f"No row has {one_line(self._syntax.show(test), 120)}. {_holds(column, test)}")
        return list(dict.fromkeys(notes))[:3]

    def filters(self) -> list[str]:
        """The innermost WHERE or join that leaves no row."""
        for node in walk(self._root):
            if node.get("type") != "SELECT_NODE":
                continue
            if not (test := node["where_clause"] or node["from_table"].get("condition")):
                continue
            probe = self._syntax.select("SELECT 1 LIMIT 1") | {key: node[key] for key in ("from_table", "where_clause")}
            if self._is_empty(probe | {"cte_map": self._root["cte_map"]}):
                columns = dict.fromkeys(column for each in walk(test) for _, column in self._scope.find(each))
                held = "; ".join(column.summary() for column in islice(columns, 3))
                return [f"No row has {one_line(self._syntax.show(test), 200)}.", *([f"{held}."] if held else [])]
        return []

    def constant_sums(self) -> list[str]:
        """`sum(2.4)` is a price for each row, where the model mostly means a price for each unit in it."""
        columns = [each for columns in self._scope.columns.values() for each in columns]
        numbers = listing([spelled(each.name) for each in columns if each.kind == "number"], 8)
        for node in walk(self._root):
            if node.get("function_name") != "sum" or any(map(column_name, walk(node))):
                continue
            if numbers and (shown := self._syntax.show(node)) != "sum(1)":
                return [f"{shown} counts each row once. For an amount for each unit, multiply by a column: {numbers}."]
        return []

    def maximum_for_total(self, task: str) -> list[str]:
        """Asked who spent the most, a model looks for the largest single row."""
        root, nodes = self._root, list(walk(self._root))
        functions = {node.get("function_name") for node in nodes}.intersection(_TOTALS)
        orders = [node["expression"] for node in nodes if node.get("type") == "DESCENDING"]
        if not (_THE_MOST.search(task) and orders and root.get("select_list")) or _ONE_ROW.search(task):
            return []
        group = self._scope.column(root["select_list"][0])
        amount = next(filter(None, map(self._scope.column, walk(orders[0]))), None)
        if functions - {"max"} or not (group and group.kind == "text" and amount and amount.kind == "number"):
            return []
        if len(group.values) < _ROWS_IN_A_GROUP * len(group.counts):
            return []
        query = f"GROUP BY {spelled(group.name)} ORDER BY sum({spelled(amount.name)}) DESC"
        return [f"This is only the largest single row. If the task means a total, run it again with {query}."]

    def unfiltered(self, task: str) -> list[str]:
        """A total over every row, where the task names one value of a column that the query does not use."""
        nodes = list(walk(self._root))
        if not task or not any(node.get("function_name") in _TOTALS for node in nodes):
            return []
        used = {column for node in nodes for _, column in self._scope.find(node)}
        columns = [each for columns in self._scope.columns.values() for each in columns]
        names = [each.name for each in columns] + [each.name for each in self._scope.tables.values()]
        asked = set(terms(task)) - set(terms(" ".join([*names, *filter(None, map(constant, nodes))]).replace("_", " ")))
        for column in (each for each in columns if each not in used):
            values = set(map(str, column.column.cells.texts)) - {""}
            words = filter(_is_a_word, values) if 1 < len(values) <= _MOST_KINDS else ()
            if len(named := [value for value in words if set() < set(terms(value)) <= asked]) == 1:
                test = f"{spelled(column.name)} = {literal(named[0])}"
                return [f"This takes in every {column.name}. If the task means one, run it again with {test}."]
        return []

    def explain(self, error: Exception) -> str:
        message = str(error)
        if missing := _NO_COLUMN.search(message):
            names = list(dict.fromkeys(each.name for columns in self._scope.columns.values() for each in columns))
            choices = near(missing[1], names) if len(names) > 12 else []
            remedy = f" Choose from: {listing(map(spelled, choices or names), 30)}." if names else ""
            return f'There is no column "{one_line(missing[1], 60)}".{remedy}'
        if message.startswith("Out of Memory"):
            return "The query needs too much memory. Filter or group the rows first."
        cause = re.sub(r"^[\w ]+ Error: | You might need.*", "", message.partition("\n")[0])
        for key, named in self._scope.tables.items():
            cause = cause.replace(key, named.name)
        if message.startswith("Conversion") or "No function matches" in message:
            tests = [side for node in walk(self._root) for side in operands(node)[:1]] or [self._root]
            columns = dict.fromkeys(column for node in walk(tests) for _, column in self._scope.find(node))
            cause = "; ".join([cause.rstrip("."), *(column.summary() for column in islice(columns, 3))])
        return one_line(cause, 400)

    def _split(self, node: Node) -> list[Node]:
        sides = operands(node)
        if not sides or any(column_name(each) for each in walk(sides[1:])):
            return []
        if any(each.get("class") == "SUBQUERY" for each in walk(node)):
            return []
        if node["type"] == "COMPARE_IN":
            return [self._syntax.build("_0 = _1", sides[0], value) for value in sides[1:_MOST_PROBES]]
        return [node]

    def _none_in(self, key: str, test: Node) -> bool:
        test = deepcopy(test)
        self._rewriter.fix_meanings(test)
        for node in filter(column_name, walk(test)):
            del node["column_names"][:-1]
        return self._is_empty(self._syntax.select(f"SELECT 1 FROM {quoted(key)} LIMIT 1") | {"where_clause": test})

    def _is_empty(self, select: Node) -> bool:
        import duckdb

        select = deepcopy(select)
        self._rewriter.fix_meanings(select)
        try:
            return not self._database.execute(self._syntax.write(select)).fetchall()
        except (duckdb.ProgrammingError, duckdb.DataError):
            # It holds an aggregate, or refers to an outer query, so it cannot run alone.
            return False


def _is_a_word(value: str) -> bool:
    return len(value.encode()) > 2 and value.casefold() not in TRUTHS and any(map(str.isalpha, value))


def _holds(column: TypedColumn, test: Node) -> str:
    wanted = (constant(operands(test)[1]) or "").strip("%")
    if column.kind == "text" and (close := near(wanted, column.counts)):
        return f"Did you mean {' or '.join(literal(one_line(each, 80)) for each in close)}?"
    return f"{column.summary()}."
