"""Extract: a file's text and the wanted columns give one typed row."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from planact.loop.hooks import Run
from planact.models.form import FORCED, Filled, fields, one_of, or_null, text
from planact.result import Column
from planact.steps.asking import form_of
from planact.steps.layout import plain_tables
from planact.steps.select.matching import words
from planact.text.codes import by_digits, codes
from planact.text.figures import figures, possible_days
from planact.text.spelled import spelled_numbers
from planact.tools.schema import Schema

TYPES = ("text", "code", "number", "count", "date")

_SURELY_ABSENT = 0.8
_NULL = {"type": "null"}
_CENTS = re.compile(r"[.,]\d\d\b")


class Given(NamedTuple):
    value: Any
    probability: float


def extract(run: Run, columns: Sequence[Column], name: str, part: str, *, is_whole: bool) -> dict[str, Given] | None:
    """A whole file mostly has each value, so a column that got none of the file's is asked for by itself.

    If the model then hesitates to give none, it is asked for its best guess.
    """

    def asking(schemas: dict[str, Schema]) -> dict[str, Given] | None:
        some = [each for each in columns if each.name in schemas]
        wanted = f"Columns: {'; '.join(map(described, some))}"
        return _given(ask_file(run, name, part, wanted, fields(**schemas)), some)

    given = asking({each.name: or_null(choice(each, part)) for each in columns})
    lacking = [each for each in columns if given and _is_lacking(each, given[each.name], part)]
    if given and is_whole and (len(lacking) < len(columns) or not columns[1:]):
        for column in lacking:
            # A count may be written as 12.00, after all.
            options = choice(column.model_copy(update={"type": "number"}) if column.is_number else column, part)
            given |= asking({column.name: or_null(options)}) or {}
            if given[column.name].value is None and given[column.name].probability < _SURELY_ABSENT:
                guess = asking({column.name: options}) or given
                given[column.name] = Given(guess[column.name].value, 0)
    return given


def ask_file(run: Run, name: str, part: str, wanted: str, schema: Schema) -> Filled:
    """What is wanted comes last, so that the server reads the file once for its row and all further questions."""
    lines = [f"File: {name}", plain_tables(part), run.settings.instructions, wanted]
    return filled(run, __file__, "row", lines, schema)


def _given(asked: Filled, columns: Sequence[Column]) -> dict[str, Given] | None:
    # Some servers ignore the choices. A value that is not in the file then costs its cell, and not the row.
    values = Filled.read(asked.reply, fields(**{each.name: or_null(_typed(each)) for each in columns})).values
    return values and {name: given_in(asked, name, value) for name, value in values.items()}


def _is_lacking(column: Column, given: Given, part: str) -> bool:
    if column.type == "count":
        return given.probability < FORCED if given.value is not None else bool(figures(part))
    if given.value is None:
        return choice(column, part) != _NULL
    return column.type == "text" and not column.choices and not {*words(given.value)} <= {*words(part)}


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


def _typed(column: Column) -> Schema:
    if column.is_number or column.type == "boolean":
        return {"type": "number" if column.is_number else "boolean"}
    return one_of(column.choices) if column.choices else text(200)


def choice(column: Column, part: str) -> Schema:
    """A small model garbles a date, does sums and copies a code's whole line, so it chooses among the text's own."""
    if column.type == "date":
        options: list[Any] = [each for figure in possible_days(part) for each in (figure.text, *figure.days)]
    elif column.type == "code" and not column.choices and (own := codes(part)):
        options = [*own, *by_digits(own)]
    elif column.is_number:
        found = figures(part)
        wholes = [each for each in found if column.type == "number" or not (each.unit or _CENTS.search(each.text))]
        values = [value for whole in wholes for each in (whole, *whole.parts) for value in each.values]
        sizes = [value for value in values if isinstance(value, Decimal)] + spelled_numbers(part)
        options = [sign * (int(size) if size == int(size) else float(size)) for sign in (1, -1) for size in sizes]
    else:
        return _typed(column)
    return {"enum": list(dict.fromkeys(options))} if options else _NULL


def given_in(asked: Filled, name: str, value: Any) -> Given:
    key = re.escape(json.dumps(name, ensure_ascii=False))
    # The end of a number says little: the model may have wanted to copy its commas or its last zero.
    written = re.search(rf'{key}\s*:\s*(?:(-?\d{{1,3}})|"?([^",}}]+))', asked.reply.text)
    return Given(value, asked.weakest(written[1] or written[2]) if written else 1)


def described(column: Column) -> str:
    details = ", ".join(filter(None, [column.description, "/".join(column.choices)]))
    return f"{column.name} ({details})" if details else column.name
