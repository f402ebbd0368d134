"""Handing a result over: on stdout, and as a file."""

import json
import os
import sys
from pathlib import Path

import click

from planact import prompts
from planact.atomic import write_atomically
from planact.cli.options import Command
from planact.cli.terminal import clean, err
from planact.errors import PlanactError
from planact.result import Result
from planact.text.language import language_of

EXIT_STATUS = {"done": 0, "partial": 3, "waiting": 4}


def with_outcome_flags(command: Command) -> Command:
    as_json = click.option("--json", "as_json", is_flag=True, help="Print the whole result as one JSON object.")
    output = click.option("--output", "-o", type=Path, metavar="FILE", help="Also save the answer, with its sources.")
    return as_json(output(command))


def hand_over(result: Result, as_json: bool, output: Path | None, typed: bool = False) -> int:
    """Returns the exit status."""
    print(to_json(result.model_dump(mode="json")) if as_json else _printed(result), flush=True)
    if output and result.status == "waiting":
        err.print(clean(f"Nothing is saved yet. Add `--output {output}` when you go on."))
    elif output and typed and result.status != "done":
        err.print(clean(f"There is no answer that fits the schema, so {output} is not written."))
    elif output:
        _save_report(result, output)
    return EXIT_STATUS[result.status]


def _printed(result: Result) -> str:
    return clean(with_sources(result)) if result.output is None else to_json(result.output)


def with_sources(result: Result) -> str:
    """The answer and its source list, as Markdown that also reads well as plain text."""
    if not result.sources:
        return result.answer
    entries = [", ".join(filter(None, [source.title, source.location, source.url])) for source in result.sources]
    lines = [f"- [{source.n}] {' '.join(entry.split())}" for source, entry in zip(result.sources, entries, strict=True)]
    return "\n".join([result.answer, "", prompts.SOURCE_LIST(language_of(result.answer)), "", *lines])


def check_writable(path: Path | None) -> None:
    """Before the run, so that a typing slip does not cost it."""
    if path is None:
        return
    folder = path.expanduser().absolute().parent
    if path.is_dir() or not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise PlanactError(f"Cannot write {path}. Name a file in a folder that exists and that you may write to.")


def _save_report(result: Result, path: Path) -> None:
    if result.status == "partial" and not result.sources and path.expanduser().exists():
        err.print(clean(f"The answer is partial and rests on no source, so {path} is left as it was."))
    else:
        save(path, _printed(result) + "\n")


def save(path: Path, text: str) -> None:
    try:
        target = path.expanduser()
        if target.exists() and not target.is_file():
            target.write_text(text, encoding="utf-8")  # A device or a pipe must not be replaced.
        else:
            write_atomically(target.resolve(), text.encode())
    except OSError as error:
        raise PlanactError(f"Cannot write {path}: {error.strerror}. Any earlier file is unchanged.") from error


def to_json(value: object) -> str:
    """JSON that any stream can carry without loss, and that holds no raw control character."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    readable = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8" and clean(text) == text
    return text if readable else json.dumps(value, indent=2)
