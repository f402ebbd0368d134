"""An everyday task: a folder or functions to work with, what the user says, and what must come of it."""

import os
from collections.abc import Callable
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from planact.errors import PlanactError


def _as_texts(value: Any) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    return [("no", "yes")[item] if isinstance(item, bool) else item for item in items]


Texts = Annotated[list[Annotated[str, Field(min_length=1)]], BeforeValidator(_as_texts)]
ExpectedCall = dict[str, dict[str, Any]]


class PathError(Exception):
    """A row names a folder or a file that cannot be used."""


class _Strict(BaseModel):
    # A misspelt field would leave its check out, and the task would count as right.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)


class ExpectedFile(_Strict):
    has: Texts = []
    lacks: Texts = []

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"has": value}


class Task(_Strict):
    id: str
    kind: str = Field("task", min_length=1)
    turns: Texts = Field(alias="question", min_length=1)
    folder: Path | None = Field(None, exclude=True)
    functions: Path | None = Field(None, exclude=True)
    changing: Texts = []
    """The functions that change things, beside those that are marked so. If any is named, the others only read."""
    answer: Texts = []
    """Any one of these is right."""
    mentions: Texts = []
    """The answer needs all of these."""
    not_found: bool = False
    files: dict[str, ExpectedFile] = {}
    changes: list[ExpectedCall] = []
    inputs: str = ""
    """A hash of the folder and the functions. It stands for their paths, so that results hold on another machine."""

    @field_validator("files")
    @classmethod
    def _inside_the_folder(cls, files: dict[str, ExpectedFile]) -> dict[str, ExpectedFile]:
        if outside := [name for name in files if Path(name).is_absolute() or ".." in Path(name).parts]:
            raise ValueError(f'"{outside[0]}" is outside the folder')
        return {Path(name).as_posix(): expected for name, expected in files.items()}

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        if not (self.needs_answer or self.files or "changes" in self.model_fields_set):
            raise ValueError('it needs an "answer", "mentions", "not_found", "files" or "changes"')
        if self.files and not self.folder:
            raise ValueError('"files" needs a "folder"')
        if (self.changes or self.changing) and not self.functions:
            raise ValueError('"changes" and "changing" need "functions"')
        return self

    @property
    def question(self) -> str:
        return " / ".join(self.turns)

    @property
    def needs_answer(self) -> bool:
        return bool(self.answer or self.mentions or self.not_found)

    @property
    def expected_calls(self) -> list[tuple[str, dict[str, Any]]]:
        return [call for change in self.changes for call in change.items()]

    def beside(self, rows: Path, hash_of: Callable[[Path], str]) -> Self:
        """With its paths taken from the folder that holds the file of rows."""
        folder, functions = (
            path and (rows.parent / path.expanduser()).resolve() for path in (self.folder, self.functions)
        )
        if folder and not folder.is_dir():
            raise PathError(f"there is no folder {folder}")
        if folder and rows.resolve().is_relative_to(folder):
            raise PathError("its folder holds this file, so the model could read the answers. Name a subfolder")
        if functions and not (functions.suffix == ".py" and functions.is_file()):
            raise PathError(f"there is no Python file {functions}")
        inputs = " ".join(hash_of(path) for path in (folder, functions) if path)
        return self.model_copy(update={"folder": folder, "functions": functions, "inputs": inputs})


def is_task(row: dict[str, Any]) -> bool:
    return "folder" in row or isinstance(row.get("functions"), str) or isinstance(row.get("question"), list)


def file_hashes(folder: Path) -> dict[str, str]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {path.relative_to(folder).as_posix(): content_hash(path) for path in paths if path.is_file()}


def content_hash(path: Path) -> str:
    if path.is_dir():
        return sha256(ascii(sorted(file_hashes(path).items())).encode()).hexdigest()
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise PlanactError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
