"""Extract: a file's text and the wanted columns give one typed row."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import chain
from typing import Any, NamedTuple

from planact.loop.hooks import Run
from planact.models.form import Filled, fields, one_of, or_null, text
from planact.result import Column
from planact.steps.asking import form_of
from planact.text.figures import figures
from planact.tools.schema import Schema

TYPES = ("text", "number", "date")

_OPENING_TOKENS = 300
_SURELY_ABSENT = 0.8
_NULL = {"type": "null"}


class Given(NamedTuple):
    value: Any
    probability: float


def chance_wanted(run: Run, path: str, part: str, only: str) -> float | None:
    """That the file is one of those that `only` names. None if the reply does not fit. A small model leans to yes."""
    opening = run.model.builder.estimator.head(_shown(part), _OPENING_TOKENS)
    lines = [f"File: {path}", opening, f"Is this file one of the {only}?"]
    return chance_of_yes(filled(run, __file__, "row", lines, fields(wanted=one_of(["yes", "no"]))), "wanted")


def chance_by_title(run: Run, path: str, part: str, only: str) -> float | None:
    """The same, going by what the model calls the file before it is told what is wanted. This one leans to no."""
    opening = run.model.builder.estimator.head(_shown(part), _OPENING_TOKENS)
    if not (named := fill(run, __file__, "title", [f"File: {path}", opening], fields(document=text(40)))):
        return None
    lines = [f"Wanted: {only}", f"Found: {named['document']}"]
    return chance_of_yes(filled(run, __file__, "title", lines, fields(wanted=one_of(["yes", "no"]))), "wanted")


def chance_of_yes(asked: Filled, field: str) -> float | None:
    if asked.values is None:
        return None
    return asked.probability(field) if asked.values[field] == "yes" else 1 - asked.probability(field)


def extract(
    run: Run, columns: Sequence[Column], name: str, part: str, *, is_known: bool, is_whole: bool
) -> dict[str, Given] | None:
    """What the server has just read comes first: the file if it `is_known`, and else the columns.

    A whole file mostly has each value, so where the model hesitated to give none, it is asked for its best guess.
    """
    file = [f"File: {name}", _shown(part)]
    wanted = [run.settings.instructions, f"Columns: {'; '.join(map(_described, columns))}"]
    lines, choices = (
        [*file, *wanted] if is_known else [*wanted, *file],
        {each.name: _choice(each, part) for each in columns},
    )
    given = _given(run, columns, lines, {name: or_null(choice) for name, choice in choices.items()})
    unsure = [name for name, each in (given or {}).items() if each.value is None and each.probability < _SURELY_ABSENT]
    if given and is_whole and (unsure := [name for name in unsure if choices[name] != _NULL]):
        forced = {name: choice if name in unsure else or_null(choice) for name, choice in choices.items()}
        again = _given(run, columns, lines, forced) or given
        given |= {name: Given(again[name].value, 0) for name in unsure}
    return given


def _given(
    run: Run, columns: Sequence[Column], lines: Sequence[str], schemas: dict[str, Schema]
) -> dict[str, Given] | None:
    asked = filled(run, __file__, "row", lines, fields(**schemas))
    # Some servers ignore the choices. A value that is not in the file then costs its cell, and not the row.
    values = Filled.read(asked.reply, fields(**{each.name: or_null(_typed(each)) for each in columns})).values
    return values and {name: Given(value, _probability(asked, name)) for name, value in values.items()}


def with_types(run: Run, columns: Sequence[Column]) -> tuple[Column, ...]:
    """The model chooses the type of each column that was given none."""
    untyped = {column.name: one_of(TYPES) for column in columns if column.type is None}
    chosen = (untyped and fill(run, __file__, "types", ["; ".join(untyped)], fields(**untyped))) or {}
    return tuple(each.model_copy(update={"type": each.type or chosen.get(each.name, "text")}) for each in columns)


def fill(run: Run, module_file: str, prompt: str, lines: Sequence[str], schema: Schema) -> dict[str, Any] | None:
    """Fill in one of the forms of the YAML file beside a module. None if the reply does not fit."""
    return filled(run, module_file, prompt, lines, schema).values


def filled(run: Run, module_file: str, prompt: str, lines: Sequence[str], schema: Schema) -> Filled:
    return run.fill(form_of(module_file, ["\n".join(filter(None, lines))], schema, prompt))


def _shown(part: str) -> str:
    """A table's rows of totals lose the headers before their cells, which mislead: "Rate: Net | Amount: 45"."""
    lines = [line.split(" | ") for line in part.split("\n")]
    headers = {cell for cells in lines for cell in cells}

    def bare(cell: str) -> str:
        header, _, value = cell.partition(": ")
        return value if value and header in headers else cell

    return "\n".join(" | ".join(map(bare, cells) if 2 * cells.count("") >= len(cells) else cells) for cells in lines)


def _typed(column: Column) -> Schema:
    if column.type in ("number", "boolean"):
        return {"type": column.type}
    return one_of(column.choices) if column.choices else text(200)


def _choice(column: Column, part: str) -> Schema:
    """A small model garbles a date as it converts it, and does sums, so it chooses among the figures of the text."""
    found = figures(part)
    if column.type == "date":
        options: list[Any] = list(chain(*((figure.text, iso) for figure in found for iso in figure.days)))
    elif column.type == "number":
        values = [value for whole in found for each in (whole, *whole.parts) for value in each.values]
        sizes = [value for value in values if isinstance(value, Decimal)]
        options = [sign * (int(size) if size == int(size) else float(size)) for sign in (1, -1) for size in sizes]
    else:
        return _typed(column)
    return {"enum": list(dict.fromkeys(options))} if options else _NULL


def _probability(asked: Filled, name: str) -> float:
    key = re.escape(json.dumps(name, ensure_ascii=False))
    # The end of a number says little: the model may have wanted to copy its commas or its last zero.
    written = re.search(rf'{key}\s*:\s*(?:(-?\d{{1,3}})|"?([^",}}]+))', asked.reply.text)
    return asked.weakest(written[1] or written[2]) if written else 1


def _described(column: Column) -> str:
    details = ", ".join(filter(None, [column.description, "/".join(column.choices)]))
    return f"{column.name} ({details})" if details else column.name
