"""A row for each file of a folder, for those who know their columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from langchain_core.language_models import BaseChatModel
from pydantic import BaseModel, ValidationError

from planact.clerical.direct import Direct, columns_of
from planact.deps import AgentDeps
from planact.result import Result
from planact.runs.relay import result_of
from planact.runs.runner import Runner
from planact.settings.loading import load_settings
from planact.tools.builtin.editing.journal import Journal
from planact.tools.builtin.sql.kept import Origin, Shelf

__all__ = ["Extracted", "ExtractedRow", "extract"]

Item = TypeVar("Item", bound=BaseModel)


@dataclass(frozen=True)
class ExtractedRow(Generic[Item]):
    file: str
    item: Item | None
    """None if your model refuses the values, as it does when a required one is missing."""
    values: dict[str, str]
    """Those that were found, as text."""
    locations: dict[str, str]
    """Such as "page 2". Empty where the file has no pages."""
    flags: dict[str, str]
    """What to check, by column. What concerns the whole row is under ""."""


@dataclass(frozen=True)
class Extracted(Generic[Item]):
    rows: list[ExtractedRow[Item]]
    left_out: dict[str, str]
    """Each file without a row, with the reason."""
    result: Result


def extract(
    folder: str | Path,
    row: type[Item],
    *,
    only: str = "",
    output: str | Path | None = None,
    model: str | BaseChatModel | None = None,
    config: str | Path | None = None,
    **settings: Any,
) -> Extracted[Item]:
    """Fill in one `row` for each file below `folder`, or for each that is of the kind that `only` names.

    `output` is an .xlsx or .csv file to save the rows in. Any setting can be given by name.
    """
    job = Direct(Path(folder), columns_of(row), only, None if output is None else Path(output))
    deps = AgentDeps.of(model, None, lambda named: job.settings(load_settings(settings | named, config=config)))
    result = result_of(Runner(deps).start(job.task, None, job.plan()))
    table = Shelf(Journal(deps.settings.home, result.thread)).get(job.extraction.table)
    by_file: dict[str, list[Origin]] = {}
    for origin in table.origins if table else ():
        by_file.setdefault(origin.file, []).append(origin)
    return Extracted(
        [_row(file, origins, row) for file, origins in by_file.items() if origins[-1].column],
        {file: origins[-1].note for file, origins in by_file.items() if not origins[-1].column},
        result,
    )


def _row(file: str, origins: Sequence[Origin], kind: type[Item]) -> ExtractedRow[Item]:
    found = [origin for origin in origins if origin.value]
    values, flags = (
        {each.column: each.value for each in found},
        {each.column: each.note for each in origins if each.note},
    )
    # A field may allow None and still have no default.
    nulls = {name: None for name, field in kind.model_fields.items() if field.is_required()}
    try:
        item = kind.model_validate(nulls | values, strict=False, by_name=True)
    except ValidationError as error:
        item, flags = None, {"".join(map(str, each["loc"][:1])): each["msg"] for each in error.errors()} | flags
    return ExtractedRow(file, item, values, {each.column: each.location for each in found}, flags)
