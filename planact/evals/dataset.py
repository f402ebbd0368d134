"""Reading a file of questions."""

import json
import random
import re
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from planact.errors import PlanactError, ToolError, suggest
from planact.evals.numbers import as_number
from planact.evals.tasks import ExpectedCall, PathError, Task, content_hash, is_task
from planact.formats import decode

SUITE = Path(__file__).with_name("suite") / "tasks.jsonl"

_JSON_TYPES = {"dict": "object", "float": "number", "tuple": "array"}


class _Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class Paragraph(_Row):
    title: str
    text: str


class Function(_Row):
    name: str
    description: str = ""
    parameters: dict[str, Any] = {}

    @property
    def tool_name(self) -> str:
        return tool_name(self.name)

    @property
    def json_schema(self) -> dict[str, Any]:
        return {"type": "object", "properties": {}} | dict(_standard(self.parameters))


class Question(_Row):
    id: str
    question: str = Field(min_length=1)
    answers: list[str] = []
    calls: list[ExpectedCall] = []
    paragraphs: list[Paragraph] = []
    functions: list[Function] = []

    @model_validator(mode="before")
    @classmethod
    def _sort_answer(cls, row: dict[str, Any]) -> dict[str, Any]:
        if row.get("functions"):
            return row | {"calls": row.get("answer", row.get("answers")), "answers": []}
        listed, single = (_as_list(row.get(name, [])) for name in ("answers", "answer"))
        accepted = listed + [item for item in single if item not in listed and not (listed and item == "")]
        if not accepted or any(item is None or not str(item).strip() for item in accepted):
            raise ValueError('it needs an "answer"')
        return row | {"answers": [("no", "yes")[item] if isinstance(item, bool) else item for item in accepted]}

    @model_validator(mode="after")
    def _check_calls(self) -> Self:
        offered = {function.tool_name for function in self.functions}
        if missing := [name for call in self.calls for name in call if tool_name(name) not in offered]:
            raise ValueError(f'its answer calls "{missing[0]}", which is not among its "functions"')
        return self

    @property
    def kind(self) -> Literal["calls", "number", "text"]:
        if self.functions:
            return "calls"
        return "number" if not self.paragraphs and all(map(as_number, self.answers)) else "text"


Row = Question | Task


def read_questions(path: Path) -> list[Row]:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise PlanactError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except ToolError:
        raise PlanactError(f"{path} is not text. Give a file with one JSON object on each line.") from None
    questions: dict[str, Row] = {}
    hash_of = cache(content_hash)
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            question = _read_row(line, number, path, hash_of)
            if questions.setdefault(question.id, question) is not question:
                raise PlanactError(
                    f'{path}, line {number}: the id "{question.id}" is used twice. Give each row its own.'
                )
    if not questions:
        raise PlanactError(f'{path} has no questions. Write one on each line: {{"question": "...", "answer": "..."}}')
    return list(questions.values())


def _read_row(line: str, number: int, path: Path, hash_of: Callable[[Path], str]) -> Row:
    try:
        row = json.loads(line)
        if isinstance(row, dict):
            given = {"id": f"line-{number}"} | {name: value for name, value in row.items() if value is not None}
            return (
                Task.model_validate(given).beside(path, hash_of) if is_task(given) else Question.model_validate(given)
            )
        why = "it is not a JSON object"
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"])).replace("calls", "answer", 1)
        why = f"{field}: " * bool(field) + problem["msg"].removeprefix("Value error, ")
    except PathError as error:
        raise PlanactError(f"{path}, line {number}: {error}.") from None
    except (ValueError, RecursionError) as error:
        why = f"it is not JSON ({getattr(error, 'msg', 'too large')})"
    raise PlanactError(f'{path}, line {number}: {why}. A row looks like {{"question": "...", "answer": "..."}}.')


def select(questions: Sequence[Row], names: Sequence[str]) -> list[Row]:
    """The rows with one of these kinds or ids. Without names, all."""
    known = dict.fromkeys([*(question.kind for question in questions), *(question.id for question in questions)])
    if missing := [name for name in names if name not in known]:
        raise PlanactError(f'No row has the kind or id "{missing[0]}". {suggest(missing[0], known)}')
    return [question for question in questions if not names or question.kind in names or question.id in names]


def sample(questions: Sequence[Row], size: int | None, seed: int) -> list[Row]:
    """A larger sample with the same seed starts with the smaller one, so that a run can be extended."""
    return list(questions) if size is None else random.Random(seed).sample(questions, len(questions))[:size]


def pool_paragraphs(rows: Sequence[Row], parent: Path) -> Path | None:
    """The paragraphs of all rows as one folder, a file for each title, so that the agent has to search."""
    pages: dict[str, dict[str, None]] = {}
    for paragraph in (paragraph for row in rows if isinstance(row, Question) for paragraph in row.paragraphs):
        pages.setdefault(_file_name(paragraph.title), {})[paragraph.text] = None
    if not pages:
        return None
    folder = parent / sha256(json.dumps(pages).encode()).hexdigest()[:16]
    if not (complete := folder / ".complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        for name, texts in pages.items():
            (folder / f"{name}.txt").write_text("\n\n".join(texts), encoding="utf-8", errors="replace")
        complete.touch()
    return folder


def _file_name(title: str) -> str:
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title).strip(" .")[:70]
    return name.encode(errors="ignore")[:240].decode(errors="ignore") or "untitled"


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def tool_name(name: str) -> str:
    """OpenAI's API takes no dot in a tool's name."""
    return name.replace(".", "_")


def _standard(schema: Any) -> Any:
    """BFCL writes Python's names for JSON's types."""
    if not isinstance(schema, dict):
        return schema
    fixed = {key: _standard(value) for key, value in schema.items() if (key, value) != ("type", "any")}
    if isinstance(kind := fixed.get("type"), str):
        fixed["type"] = _JSON_TYPES.get(kind, kind)
    return fixed
