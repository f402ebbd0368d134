"""Printing a result on stdout."""

import json
import sys

from planact.cli.terminal import clean
from planact.result import Result

EXIT_STATUS = {"done": 0, "partial": 3, "waiting": 4}


def print_result(result: Result, as_json: bool) -> int:
    print(to_json(result.model_dump(mode="json")) if as_json else clean(result.answer), flush=True)
    return EXIT_STATUS[result.status]


def to_json(value: object) -> str:
    """JSON that any stream can carry without loss, and that holds no raw control character."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    readable = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8" and clean(text) == text
    return text if readable else json.dumps(value, indent=2)
