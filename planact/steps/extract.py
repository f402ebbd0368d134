"""Extract: a file's text and the wanted columns give one typed row."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from planact.loop.examples import load
from planact.loop.hooks import Run
from planact.models.form import Form, fields, one_of, or_null, text
from planact.result import Column, Extraction
from planact.text.figures import figures
from planact.tools.schema import Schema

TYPES = ("text", "number", "date")

_OPENING_TOKENS = 300


def kind_of(run: Run, name: str, part: str) -> str | None:
    """Told what is wanted, a small model takes every file for that. So it is asked this first."""
    lines = [f"File: {name}", run.model.builder.estimator.head(part, _OPENING_TOKENS), "What kind of document is it?"]
    reply = fill(run, __file__, "row", lines, fields(document=text(40)))
    return None if reply is None else reply["document"] or "?"


def extract(run: Run, job: Extraction, name: str, part: str, kind: str = "") -> dict[str, Any] | None:
    """The `row` and, given the file's `kind`, whether it is `wanted`. None if the reply does not fit."""
    row = fields(**{column.name: _schema(column, part) for column in job.columns})
    asked = [run.settings.instructions, f"Columns: {'; '.join(map(_described, job.columns))}"]
    # What the server has just read comes first: the file if its kind was asked for, and else the columns.
    if kind:
        lines = [f"File: {name}", part, f"Kind: {kind}", f"Wanted: {job.only}", *asked]
        return fill(run, __file__, "row", lines, fields(wanted={"type": "boolean"}, row=or_null(row)))
    return fill(run, __file__, "row", [*asked, f"File: {name}", part], fields(row=row))


def with_types(run: Run, columns: Sequence[Column]) -> tuple[Column, ...]:
    """The model chooses the type of each column that was given none."""
    untyped = {column.name: one_of(TYPES) for column in columns if column.type is None}
    chosen = (untyped and fill(run, __file__, "types", ["; ".join(untyped)], fields(**untyped))) or {}
    return tuple(each.model_copy(update={"type": each.type or chosen.get(each.name, "text")}) for each in columns)


def fill(run: Run, module_file: str, prompt: str, lines: Sequence[str], schema: Schema) -> dict[str, Any] | None:
    """Fill in one of the forms of the YAML file beside a module."""
    written = load(module_file)[prompt]
    examples = [(each["ask"].strip(), each["reply"]) for each in written["examples"]]
    return run.fill(Form(written["system"].strip(), examples, "\n".join(filter(None, lines)), schema)).values


def _schema(column: Column, part: str) -> Schema:
    """A small model garbles a date as it converts it, so it chooses among those that the text has."""
    if column.type == "date":
        dates = [(figure.text, iso) for figure in figures(part) for iso in figure.days]
        return or_null(one_of(dict.fromkeys(chain(*dates)))) if dates else {"type": "null"}
    if column.type in ("number", "boolean"):
        return or_null({"type": column.type})
    return or_null(one_of(column.choices) if column.choices else text(200))


def _described(column: Column) -> str:
    details = ", ".join(filter(None, [column.description, "/".join(column.choices)]))
    return f"{column.name} ({details})" if details else column.name
