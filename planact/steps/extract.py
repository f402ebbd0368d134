"""Extract: a file's text and the wanted columns give one typed row."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from planact.loop.examples import load
from planact.loop.hooks import Run
from planact.models.form import Form, fields, one_of, text
from planact.result import Column, Extraction
from planact.tools.schema import Schema

TYPES: dict[str, Schema] = {
    "text": text(200),
    "number": {"type": "number"},
    "date": {"type": "string", "pattern": "^[12][0-9]{3}-[01][0-9]-[0-3][0-9]$"},
}


class Answer(NamedTuple):
    document: str
    """What kind of document the model takes it for."""
    values: dict[str, Any] | None
    """None if it is not of the wanted kind."""


def extract(run: Run, job: Extraction, name: str, part: str, *, is_wanted: bool) -> Answer | None:
    """None if the reply does not fit. All but the file comes first, so that only its own tokens are read anew."""
    row = fields(**{column.name: or_null(_schema(column)) for column in job.columns})
    verdict = {"wanted": {"type": "boolean"}, "row": or_null(row)}
    schema = fields(document=text(40), **({"wanted": {"enum": [True]}, "row": row} if is_wanted else verdict))
    lines = [
        run.settings.instructions,
        f"Wanted: {job.only or 'any document'}",
        f"Columns: {'; '.join(map(_described, job.columns))}",
        f"File: {name}\n{part}",
    ]
    if (reply := fill(run, __file__, "row", lines, schema)) is None:
        return None
    return Answer(reply["document"], (reply["row"] or {}) if reply["wanted"] else None)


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


def or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def _schema(column: Column) -> Schema:
    if column.type == "boolean":
        return {"type": "boolean"}
    return one_of(column.choices) if column.choices else TYPES[column.type or "text"]


def _described(column: Column) -> str:
    details = ", ".join(filter(None, [column.description, "/".join(column.choices)]))
    return f"{column.name} ({details})" if details else column.name
