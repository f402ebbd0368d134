"""Printing a result on stdout."""

import json
import sys

from planact import prompts
from planact.cli.terminal import clean
from planact.language import language_of
from planact.result import Result

EXIT_STATUS = {"done": 0, "partial": 3, "waiting": 4}


def print_result(result: Result, as_json: bool) -> int:
    print(to_json(result.model_dump(mode="json")) if as_json else clean(with_sources(result)), flush=True)
    return EXIT_STATUS[result.status]


def with_sources(result: Result) -> str:
    """The answer and its source list, as Markdown that also reads well as plain text."""
    if not result.sources:
        return result.answer
    entries = [", ".join(filter(None, [source.title, source.location, source.url])) for source in result.sources]
    lines = [f"- [{source.n}] {' '.join(entry.split())}" for source, entry in zip(result.sources, entries, strict=True)]
    return "\n".join([result.answer, "", prompts.SOURCE_LIST(language_of(result.answer)), "", *lines])


def to_json(value: object) -> str:
    """JSON that any stream can carry without loss, and that holds no raw control character."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    readable = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8" and clean(text) == text
    return text if readable else json.dumps(value, indent=2)
