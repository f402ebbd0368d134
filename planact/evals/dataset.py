"""Reading a file of questions."""

import json
import random
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from planact.errors import PlanactError, ToolError
from planact.tools.formats import decode

SUITE = Path(__file__).with_name("suite.jsonl")

_NUMBER = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+)?")
_JSON_TYPES = {"dict": "object", "float": "number", "tuple": "array"}

ExpectedCall = dict[str, dict[str, list[Any]]]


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
        answer = row.get("answer", row.get("answers"))
        if row.get("functions"):
            return row | {"calls": answer}
        accepted = row.get("answers") or (answer if isinstance(answer, list) else [answer])
        if (
            not isinstance(accepted, list)
            or not accepted
            or any(item is None or not str(item).strip() for item in accepted)
        ):
            raise ValueError('it needs an "answer"')
        return row | {"answers": [("no", "yes")[item] if isinstance(item, bool) else item for item in accepted]}

    @property
    def kind(self) -> Literal["calls", "number", "text"]:
        if self.functions:
            return "calls"
        return "number" if not self.paragraphs and all(map(_NUMBER.fullmatch, self.answers)) else "text"


def read_questions(path: Path) -> list[Question]:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise PlanactError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except ToolError:
        raise PlanactError(f"{path} is not text. Give a file with one JSON object on each line.") from None
    questions: dict[str, Question] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            question = _read_row(line, number, path)
            if questions.setdefault(question.id, question) is not question:
                raise PlanactError(
                    f'{path}, line {number}: the id "{question.id}" is used twice. Give each row its own.'
                )
    if not questions:
        raise PlanactError(f'{path} has no questions. Write one on each line: {{"question": "...", "answer": "..."}}')
    return list(questions.values())


def _read_row(line: str, number: int, path: Path) -> Question:
    try:
        row = json.loads(line)
        if isinstance(row, dict):
            return Question.model_validate({"id": f"line-{number}"} | row)
        why = "it is not a JSON object"
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"])).replace("calls", "answer", 1)
        why = f"{field}: " * bool(field) + problem["msg"].removeprefix("Value error, ")
    except (ValueError, RecursionError) as error:
        why = f"it is not JSON ({getattr(error, 'msg', 'too large')})"
    raise PlanactError(f'{path}, line {number}: {why}. A row looks like {{"question": "...", "answer": "..."}}.')


def sample(questions: Sequence[Question], size: int | None, seed: int) -> list[Question]:
    """A larger sample with the same seed starts with the smaller one, so that a run can be extended."""
    return list(questions) if size is None else random.Random(seed).sample(questions, len(questions))[:size]


def pool_paragraphs(questions: Sequence[Question], cache: Path) -> Path | None:
    """The paragraphs of all rows as one folder, a file for each title, so that the agent has to search."""
    pages: dict[str, dict[str, None]] = {}
    for paragraph in (paragraph for question in questions for paragraph in question.paragraphs):
        name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", paragraph.title).strip(" .")[:70] or "untitled"
        pages.setdefault(name, {})[paragraph.text] = None
    if not pages:
        return None
    folder = cache / sha256(json.dumps(pages).encode()).hexdigest()[:16]
    if not (complete := folder / ".complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        for name, texts in pages.items():
            (folder / f"{name}.txt").write_text("\n\n".join(texts), encoding="utf-8", errors="replace")
        complete.touch()
    return folder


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
