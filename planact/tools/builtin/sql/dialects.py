"""Rewriting the habits of SQLite and MySQL, where they have one meaning."""

import re

from planact.tools.builtin.sql.columns import TRUTHS, literal, quoted
from planact.tools.builtin.sql.scope import Scope
from planact.tools.builtin.sql.syntax import Node, Syntax, arguments, column_name, constant, operands, replace, walk

_DATE_START = re.compile(r"\d{4}(?:-\d\d){0,2}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_YES = ", ".join(literal(word) for word, truth in TRUTHS.items() if truth)
_MYSQL_FORMATS = {"%M": "%B", "%W": "%A", "%i": "%M", "%s": "%S", "%c": "%-m", "%e": "%-d"}
_TEXT_FUNCTIONS = ("substr", "substring", "left", "right", "length", "replace", "lower", "upper", "trim")
_FRACTIONS = ("FLOAT", "REAL", "DECIMAL")
_DATE_FUNCTIONS = ("year", "month", "day", "quarter", "dayname", "monthname")


class Rewriter:
    def __init__(self, query: str, syntax: Syntax, scope: Scope) -> None:
        self._query = query
        self._build = syntax.build
        self._scope = scope

    def fix_names(self, root: Node) -> None:
        """Spell columns as their tables do, and read "text" as a value where no column has that name."""
        self._unquote_columns(root)
        for node in list(walk(root)):
            if column := self._scope.column(node):
                node["column_names"][-1] = column.name
            dated = node.get("function_name") in ("strftime", "date_format")
            formats = [each for each in arguments(node) if dated and "%" in column_name(each)]
            outcomes = [node[key] for key in ("then_expr", "else_expr") if node.get(key)]
            for value in (*operands(node)[1:], *formats, *outcomes):
                name = column_name(value)
                is_known = self._scope.find(value) or name.casefold() in self._scope.defined
                if name and f'"{name}"' in self._query and len(value["column_names"]) == 1 and not is_known:
                    replace(value, self._build(literal(name)))

    def _unquote_columns(self, root: Node) -> None:
        """Read 'Parts Cost' as that column, where it is no value of another column and no label."""
        nodes = list(walk(root))
        unused = {each.name.casefold() for columns in self._scope.columns.values() for each in columns}
        unused -= {column_name(node).casefold() for node in nodes}
        tests = [sides for node in nodes if any(map(column_name, walk(sides := operands(node))))]
        values = [side for sides in tests for side in sides]
        values += [node[key] for node in nodes for key in ("then_expr", "else_expr") if key in node]
        for node in nodes:
            text = constant(node) or ""
            if text.casefold() in unused and not node["alias"] and not any(node is value for value in values):
                replace(node, self._build(quoted(text)))

    def fix_meanings(self, root: Node) -> None:
        for node in list(walk(root)):
            if node.get("class") == "FUNCTION" and (call := self._call(node)):
                replace(node, call)
            elif sides := operands(node):
                self._fit(sides[0], sides[1:])
            elif node.get("class") == "TYPE" and node["type_name"].upper() in _FRACTIONS and not node["children"]:
                # Unless told otherwise, DuckDB keeps 7 digits of a REAL, and 3 decimals of a DECIMAL.
                replace(node, self._build("CAST(1 AS DOUBLE)")["type_expr"])

    def _call(self, node: Node) -> Node | None:
        name, parts = node["function_name"].lower(), arguments(node)
        if not parts:
            return None
        column, first = self._scope.column(parts[0]), constant(parts[0])
        if name in ("~~", "~~*", "!~~", "!~~*"):
            return self._build(f"CAST(_0 AS VARCHAR) {'NOT' * name.startswith('!')} ILIKE _1", *parts)
        if name == "date_format" and len(parts) == 2 and (form := constant(parts[1])):
            form = re.sub(r"%.", lambda code: _MYSQL_FORMATS.get(code[0], code[0]), form)
            return self._build(f"strftime(CAST(_0 AS TIMESTAMP), {literal(form)})", *parts)
        if name == "datediff" and len(parts) == 2:
            return self._build("CAST(_0 AS DATE) - CAST(_1 AS DATE)", *parts)
        if name in _DATE_FUNCTIONS and first:
            replace(parts[0], self._build("CAST(_0 AS TIMESTAMP)", parts[0]))
        elif name in _TEXT_FUNCTIONS and column and column.kind != "text":
            replace(parts[0], self._build("CAST(_0 AS VARCHAR)", parts[0]))
        elif name in ("sum", "avg") and column and column.is_yes_no:
            replace(parts[0], self._build(f"CAST(lower(_0) IN ({_YES}) AS INTEGER)", parts[0]))
        return None

    def _fit(self, subject: Node, values: list[Node]) -> None:
        """Bring the two sides of a comparison to one type."""
        texts = [constant(value) or "" for value in values]
        column = self._scope.column(subject)
        if column and column.is_yes_no and all(text.casefold() in TRUTHS for text in texts):
            for value, text in zip(values, texts, strict=True):
                replace(value, self._build(str(TRUTHS[text.casefold()])))
            replace(subject, self._build(f"lower(_0) IN ({_YES})", subject))
        elif column and column.kind == "date" and all(map(_DATE_START.fullmatch, texts)):
            # As text, a month is a value too, "02-30" is a bound, and a day takes in all its hours.
            if len(set(map(len, texts))) == 1:
                replace(subject, self._build(f"left(CAST(_0 AS VARCHAR), {len(texts[0])})", subject))
                for value, text in zip(values, texts, strict=True):
                    replace(value, self._build(literal(text)))
        elif subject.get("function_name", "").lower() == "month" and all(map(_YEAR.fullmatch, texts)):
            replace(subject, self._build("year(_0)", *arguments(subject)))
        elif _is_date_part(subject) and all(map(str.isdecimal, texts)):
            replace(subject, self._build("CAST(_0 AS INTEGER)", subject))


def _is_date_part(node: Node) -> bool:
    formats = map(constant, arguments(node)) if node.get("function_name", "").lower() == "strftime" else ()
    return any(each in ("%m", "%d", "%Y", "%H", "%w") for each in formats)
