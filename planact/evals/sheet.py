"""A file of results: one JSON line for each question, written as it ends, so that a run can continue."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from planact.errors import PlanactError
from planact.evals.dataset import Question, Row
from planact.evals.scoring import score
from planact.evals.task_scoring import Effects, score_task
from planact.evals.tasks import Task
from planact.result import ToolCall
from planact.state import Call

FORMAT = 1
ERROR = "error"

# Raising one is how a user gets past a slow question, so results hold across them.
_TIMEOUTS = {"model_timeout", "tool_timeout"}


class Header(BaseModel):
    format: int = FORMAT
    conditions: dict[str, Any]


class Attempt(BaseModel):
    """What an agent did with a question."""

    answer: str = ""
    answered: bool = True
    stop_reason: str = ""
    first_calls: list[Call] = []
    calls: list[ToolCall] = []
    """Those of all turns, each with the start of its output."""
    tool_calls: int = 0
    model_calls: int = 0
    tokens: int = 0
    seconds: float = 0

    @property
    def broke(self) -> bool:
        return self.stop_reason == ERROR


class Grade(Attempt):
    id: str
    question: str
    digest: str
    """Of the whole row, so that one which was edited is asked again."""
    failure: str
    exact: bool | None = None
    f1: float | None = None
    kind: str = ""
    """Only a task has one."""
    unasked_changes: list[str] = []

    @classmethod
    def of(cls, question: Question, attempt: Attempt) -> Self:
        marks = score(question, attempt.answer, attempt.first_calls)._asdict()
        # Where only calls are scored, an empty reply is a way to make none. A run that broke is not.
        if not attempt.answered and (marks["failure"] or question.kind != "calls" or attempt.stop_reason != "empty"):
            marks["failure"] = f"no answer ({attempt.stop_reason})"
        return cls(id=question.id, question=question.question, digest=digest(question), **dict(attempt), **marks)

    @classmethod
    def of_task(cls, task: Task, attempt: Attempt, effects: Effects) -> Self:
        failure, unasked = score_task(task, attempt.answer, effects)
        if not unasked and (attempt.broke or (task.needs_answer and not attempt.answered)):
            failure = f"no answer ({attempt.stop_reason})"
        marks = {"kind": task.kind, "failure": failure, "unasked_changes": unasked}
        return cls(id=task.id, question=task.question, digest=digest(task), **dict(attempt) | marks)


def digest(question: Row) -> str:
    return sha256(repr(question.model_dump()).encode()).hexdigest()[:12]


class Sheet:
    def __init__(self, path: Path, conditions: dict[str, Any] | None = None, kind: type[Grade] = Grade) -> None:
        """With `conditions`, the file is made if it is missing, and must have been made under the same."""
        self.path = path
        if conditions is not None and not (path.exists() and path.stat().st_size):
            self._append(Header(conditions=conditions))
        try:
            first, *lines = path.read_bytes().split(b"\n")
            header = Header.model_validate_json(first)
        except OSError as error:
            raise PlanactError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
        except ValidationError:
            raise PlanactError(f"{path} is not a file of results from `planact eval`. Name another.") from None
        if header.format > FORMAT:
            raise PlanactError(f"{path} was written by a newer planact. Upgrade planact.")
        if conditions is not None and (others := _differences(header.conditions, conditions)):
            raise PlanactError(
                f"{path} holds results with another {', '.join(others)}. Name a new file, or add --fresh."
            )
        self.header = header
        self.grades = {grade.id: grade for line in lines if (grade := _read_grade(line, kind))}

    def grade_for(self, question: Row) -> Grade | None:
        grade = self.grades.get(question.id)
        return grade if grade and grade.digest == digest(question) else None

    def follow(self, questions: Sequence[Row]) -> None:
        """A row without an id is named by its line. When it moves, its result moves with it."""
        settled = {question.id for question in questions if self.grade_for(question)}
        loose: defaultdict[str, list[Grade]] = defaultdict(list)
        for grade in self.grades.values():
            if grade.id not in settled:
                loose[grade.question].append(grade)
        for question in (question for question in questions if question.id not in settled):
            for grade in loose[question.question]:
                if grade.digest == digest(question.model_copy(update={"id": grade.id})):
                    loose[question.question].remove(grade)
                    self.add(grade.model_copy(update={"id": question.id, "digest": digest(question)}))
                    break

    def add(self, grade: Grade) -> None:
        self._append(grade)
        self.grades[grade.id] = grade

    def _append(self, line: BaseModel) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab+") as file:
                file.seek(max(file.tell() - 1, 0))
                torn = file.read(1) not in (b"", b"\n")
                file.write(b"\n" * torn + line.model_dump_json().encode() + b"\n")
        except OSError as error:
            raise PlanactError(f"Cannot write {self.path}: {error.strerror}. Name another with --results.") from error


def lasting(conditions: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in conditions.items() if name not in _TIMEOUTS}


def _differences(stored: dict[str, Any], current: dict[str, Any]) -> list[str]:
    # A file need not record the tools' code.
    stored = {"tool code": current.get("tool code")} | stored
    return sorted(name for name in lasting(stored | current) if stored.get(name) != current.get(name))


def _read_grade(line: bytes, kind: type[Grade]) -> Grade | None:
    """A line that a crash tore is passed over, and its question asked again."""
    try:
        return kind.model_validate_json(line)
    except ValidationError:
        return None
