"""Leaving out a code that the model has guessed, where a name beside it says which row is meant."""

import re
from collections.abc import Iterator
from itertools import permutations

from planact.tools.builtin.sql.columns import TypedColumn, literal, spelled
from planact.tools.builtin.sql.scope import Scope
from planact.tools.builtin.sql.syntax import Node, Syntax, constant, operands, replace, walk

_CODE = re.compile(r"[A-Za-z]{1,4}[-_]?\d+")


def drop_guessed_codes(root: Node, syntax: Syntax, scope: Scope, task: str) -> list[str]:
    """As in `owner = 'Ada Lund' AND berth = 'A06'`, where her berth is B06 and the task has no 6. Gives the notes."""
    notes, numbers = [], _numbers(task)
    for node in [node for node in walk(root) if task and node.get("type") == "CONJUNCTION_AND"]:
        tests = [each for each in node["children"] if each["type"] == "COMPARE_EQUAL" and _value(each)]
        for named, coded in permutations(tests, 2):
            if not _CODE.fullmatch(code := _value(coded)) or _numbers(code) <= numbers:
                continue
            for column, actual in _in_the_named_row(scope, named, coded):
                if actual and actual.casefold() != code.casefold():
                    name = spelled(column.name)
                    notes.append(f"{_value(named)} has {name} = {literal(actual)}, so {literal(code)} was left out.")
                    replace(coded, syntax.build("true"))
                    break
    return notes


def _numbers(text: str) -> set[str]:
    return {digits.lstrip("0") for digits in re.findall(r"\d+", text)}


def _value(test: Node) -> str:
    return next(filter(None, map(constant, operands(test)[1:])), "")


def _in_the_named_row(scope: Scope, named: Node, coded: Node) -> Iterator[tuple[TypedColumn, str | None]]:
    """What the column of `coded` holds there. Nothing unless each row has its own name, and the code is a row's own."""
    name = _value(named).casefold()
    for table, column in scope.find(operands(named)[0]) if name and not _CODE.fullmatch(name) else ():
        names = [(value or "").casefold() for value in column.values]
        if not (column.kind == "text" and name in names and len(set(names)) == len(names)):
            continue
        if any(_value(coded) in each.values and len(set(each.values)) == len(names) for each in scope.columns[table]):
            beside = (each for key, each in scope.find(operands(coded)[0]) if key == table)
            yield from ((each, each.values[names.index(name)]) for each in beside if each is not column)
