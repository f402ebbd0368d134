"""From a model's text to DuckDB's syntax tree, and back."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from typing import Any

from planact.errors import ToolError, one_line
from planact.tools.builtin.sql.columns import quoted
from planact.tools.builtin.sql.database import Database

Node = dict[str, Any]

_STRING = r"""'(?:[^']|'')*'|"(?:[^"]|"")*\""""
_FENCE = re.compile(r"```(?:\w*\n|sql\b)?(.*?)(?:```|$)", re.DOTALL | re.IGNORECASE)
_BACKTICKS = re.compile(rf"{_STRING}|`([^`]*)`")
_BRACKETS = re.compile(rf"{_STRING}|\[([^\]]*)\]")
_BARE_TABLE = re.compile(rf"""{_STRING}|\b(?:from|join)\s+([^\s,;()'"]+)(?![^\s,;)])""", re.IGNORECASE)
_READ_ONLY = "Tables can only be read. Give one SELECT statement."


class Syntax:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._parsed: dict[str, Node] = {}

    def read(self, query: str, columns_of: Callable[[str], Iterable[str]] = lambda table: ()) -> Node:
        """`columns_of` gives a table's column names. It is asked only if the query is not valid as it stands."""
        fenced = _FENCE.search(query)
        text = _quote(_BACKTICKS, (fenced[1] if fenced else query).strip().rstrip(";； \n"))
        first = self._parse(text)
        for attempt in _readings(text, columns_of):
            parsed = self._parse(attempt)
            if not parsed["error"] and len(parsed["statements"]) == 1:
                root: Node = parsed["statements"][0]["node"]
                return root
            if parsed.get("error_type") != "parser":
                raise ToolError(_READ_ONLY)
        raise ToolError(f"Not valid SQL: {one_line(first['error_message'], 120)}.")

    def write(self, select: Node) -> str:
        tree = json.dumps({"error": False, "statements": [{"node": select, "named_param_map": []}]})
        return str(self._database.execute("SELECT json_deserialize_sql(?)", [tree]).fetchall()[0][0])

    def select(self, text: str) -> Node:
        node: Node = self._parse(text)["statements"][0]["node"]
        return node

    def build(self, template: str, *parts: Node) -> Node:
        """An expression, in which `_0` and `_1` stand for `parts`."""
        made: Node = self.select(f"SELECT {template}")["select_list"][0]
        for node in list(walk(made)):
            if re.fullmatch(r"_\d", name := column_name(node)):
                replace(node, parts[int(name[1])])
        return made

    def show(self, expression: Node) -> str:
        """For reading, not for running."""
        text = self.write(self.select("SELECT 1") | {"select_list": [expression | {"alias": ""}]})
        text = re.sub(r'"(\w+)"', r"\1", text.removeprefix("SELECT "))
        text = text[1:-1] if text.startswith("(") and text.endswith(")") else text
        return (
            text.replace("count_star()", "count(*)")
            .replace("!~~", "NOT LIKE")
            .replace("~~*", "~~")
            .replace("~~", "LIKE")
        )

    def _parse(self, text: str) -> Node:
        if text not in self._parsed:
            [(tree,)] = self._database.execute("SELECT json_serialize_sql(?)", [text]).fetchall()
            self._parsed[text] = json.loads(tree)
        return deepcopy(self._parsed[text])


def walk(tree: object) -> Iterator[Node]:
    """Every node, each after those inside it."""
    if isinstance(tree, dict | list):
        for inner in list(tree.values() if isinstance(tree, dict) else tree):
            yield from walk(inner)
        if isinstance(tree, dict):
            yield tree


def replace(node: Node, other: Node) -> None:
    other = deepcopy(other) | {"alias": node["alias"]}
    node.clear()
    node.update(other)


def column_name(node: Node) -> str:
    return str(node["column_names"][-1]) if node.get("class") == "COLUMN_REF" else ""


def constant(node: Node) -> str | None:
    return node["literal"].get("text") if node.get("class") == "CONSTANT" else None


def arguments(node: Node) -> list[Node]:
    return [each["expression"] for each in node.get("arguments", ())]


def operands(node: Node) -> list[Node]:
    """Of a comparison, LIKE, IN or BETWEEN: what is tested, and then what it is tested against."""
    if node.get("class") == "COMPARISON":
        sides = [node["left"], node["right"]]
        return sides[::-1] if constant(sides[0]) is not None else sides
    if node.get("class") == "BETWEEN":
        return [node["input"], node["lower"], node["upper"]]
    if node.get("type") in ("COMPARE_IN", "COMPARE_NOT_IN"):
        return list(node["children"])
    return arguments(node) if node.get("function_name") in ("~~", "~~*", "!~~", "!~~*") else []


def _readings(text: str, columns_of: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """With ever more of its names in quotes."""
    yield text
    yield _quote(_BARE_TABLE, text)
    yield (mended := _quote(_BARE_TABLE, _quote(_BRACKETS, text)))
    tables = filter(None, _BARE_TABLE.findall(text))
    if names := sorted({name for table in tables for name in columns_of(table) if re.search(r"\W", name)}, key=len):
        bare = re.compile(rf"{_STRING}|(?<!\w)({'|'.join(map(re.escape, reversed(names)))})(?!\w)", re.IGNORECASE)
        yield _quote(bare, mended)


def _quote(pattern: re.Pattern[str], text: str) -> str:
    def quote(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        return text[match.start() : match.start(1)].rstrip("`[") + quoted(match[1])

    return pattern.sub(quote, text)
