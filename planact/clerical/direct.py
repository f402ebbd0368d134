"""An extraction that the user declares, so that no plan has to be chosen."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from planact.clerical import texts
from planact.errors import PlanactError, ToolError
from planact.result import Column, Extraction
from planact.settings import Settings
from planact.tools.builtin.results.saving import SUFFIXES
from planact.tools.workspace import writable

_TYPES = {"string": "text", "number": "number", "integer": "number", "boolean": "boolean"}
_FORMATS = ("date", "code", "count")


@dataclass(frozen=True)
class Direct:
    folder: Path
    columns: tuple[Column, ...]
    only: str = ""
    output: Path | None = None

    @property
    def extraction(self) -> Extraction:
        try:
            return Extraction(
                columns=self.columns, only=self.only, leave_out=(self.output.name,) if self.output else ()
            )
        except ValidationError as error:
            raise PlanactError(f"The columns are not valid: {error.errors()[0]['msg']}.") from None

    @property
    def task(self) -> str:
        return texts.EXTRACT("en", where=self.folder, columns=", ".join(column.name for column in self.columns))

    def settings(self, given: Settings) -> Settings:
        """To name a new file is to approve it. One that exists is replaced only with approval."""
        folder, output = self.folder.expanduser().absolute(), self.output and self.output.expanduser().absolute()
        for each in filter(None, (folder, output and output.parent)):
            if not each.is_dir():
                raise PlanactError(f"There is no folder {each}.")
        changes: dict[str, Any] = {"docs": folder, "workspace": output.parent if output else folder}
        if output and not output.exists() and "approval" not in given.model_fields_set:
            changes["approval"] = "allow"
        settings = given.model_copy(update=changes | {"tools": ("read_file", "sql", "save_table"), "max_replans": 0})
        if output:
            _check_output(output, settings)
        return settings

    def plan(self) -> list[dict[str, Any]]:
        extract = {"id": "1", "task": self.task, "extract": self.extraction.model_dump(mode="json")}
        last: dict[str, Any] = {"tool": "sql", "args": {"query": f"SELECT * FROM {self.extraction.table}"}}
        if self.output:
            last = {"tool": "save_table", "args": last["args"] | {"path": self.output.name}}
        task = texts.SAVE("en", path=self.output) if self.output else texts.QUERY("en")
        return [extract, {"id": "2", "task": task, "after": ["1"], **last}]


def _check_output(output: Path, settings: Settings) -> None:
    """Before any file is read, so that a typing slip does not cost the run."""
    if not output.name.lower().endswith(SUFFIXES):
        raise PlanactError(f'"{output.name}" is no name for a table. End it in .xlsx or .csv.')
    try:
        writable(output.name, settings)
    except ToolError as error:
        raise PlanactError(str(error)) from None


def columns_in(text: str) -> tuple[Column, ...]:
    """From NAME or NAME:TYPE, with commas between them."""
    columns = []
    for name, _, kind in (each.partition(":") for each in text.split(",") if each.strip()):
        try:
            columns.append(Column.model_validate({"name": name.strip(), "type": kind.strip() or None}))
        except ValidationError:
            raise PlanactError(
                f'"{name.strip()}:{kind}" is no column. '
                "Give NAME or NAME:TYPE, with text, code, number, count, date or boolean."
            ) from None
    return tuple(columns)


def columns_of(model: type[BaseModel]) -> tuple[Column, ...]:
    if not (isinstance(model, type) and issubclass(model, BaseModel)):
        raise PlanactError(f"{model!r} is not a Pydantic model. Give a class with a field for each column.")
    schema = model.model_json_schema(by_alias=False)
    return tuple(_column(name, field, schema.get("$defs", {})) for name, field in schema["properties"].items())


def _column(name: str, field: dict[str, Any], definitions: dict[str, Any]) -> Column:
    form = next(each for each in field.get("anyOf", [field]) if each.get("type") != "null")
    form = definitions[form["$ref"].rpartition("/")[2]] if "$ref" in form else form
    if (kind := form["format"] if form.get("format") in _FORMATS else _TYPES.get(form.get("type", ""))) is None:
        raise PlanactError(f'The field "{name}" cannot be a cell. Use str, a number, date, bool or a Literal.')
    choices = form.get("enum", ()) if kind == "text" else ()
    return Column.model_validate(
        {"name": name, "type": kind, "description": field.get("description", ""), "choices": choices}
    )
