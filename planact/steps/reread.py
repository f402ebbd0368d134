"""Reread: a plain question for each name, code and date of a row.

In a row, a small model tends to take the first date or name that it sees, and it does better when asked a question.
With amounts it does worse, so those are left as they are.
"""

import json
from collections.abc import Sequence

from planact.loop.hooks import Run
from planact.models.form import FORCED, fields, or_null, text
from planact.result import Column
from planact.steps.extract import Given, ask_file, choice, described, fill, given_in

_QUESTION_LENGTH, _LINE_LENGTH = 120, 80


def is_worth_rereading(column: Column) -> bool:
    return column.type in ("text", "code", "date") and not column.choices


def questions_for(run: Run, columns: Sequence[Column], only: str) -> dict[str, str]:
    """Under the columns' names. Empty if the reply does not fit."""
    lines = [f"Documents: {only or 'documents'}", f"Columns: {'; '.join(map(described, columns))}"]
    schema = fields(**{column.name: text(_QUESTION_LENGTH) for column in columns})
    return fill(run, __file__, "questions", lines, schema) or {}


def reread(run: Run, column: Column, question: str, name: str, part: str) -> Given | None:
    """None if the model gave no value, or one that the grammar forced on it."""
    # Under a general key, the model writes a text as a sentence. Under the column's, it takes the first date again.
    key = "answer" if column.type == "date" else column.name
    # It is apt to copy a code's whole line. Held to the file's codes, it then gives the one that starts like that line.
    schema = text(_LINE_LENGTH) if column.type == "code" else choice(column, part)
    wanted = f"Question: {question} Reply as {{{json.dumps(key, ensure_ascii=False)}: ...}}"
    asked = ask_file(run, name, part, wanted, fields(**{key: or_null(schema)}))
    given = given_in(asked, key, asked.values[key]) if asked.values and asked.values[key] else None
    # A date can be written in many ways, so its tokens say little.
    return given if given and (column.type == "date" or given.probability >= FORCED) else None
