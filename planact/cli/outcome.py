"""Handing a result over: on stdout, and as a file."""

import json
import sys
from pathlib import Path

import click

from planact.cli.options import Command
from planact.cli.terminal import clean, err
from planact.output.markdown import source_list
from planact.output.report import check_destination, save_report
from planact.result import Result

EXIT_STATUS = {"done": 0, "partial": 3, "waiting": 4}


def with_outcome_flags(command: Command) -> Command:
    as_json = click.option("--json", "as_json", is_flag=True, help="Print the whole result as one JSON object.")
    output = click.option(
        "--output", "-o", type=Path, metavar="FILE", help="Also save the answer, with its sources: .docx, .html or .md."
    )
    return as_json(output(command))


def hand_over(result: Result, as_json: bool, output: Path | None, typed: bool = False) -> int:
    """Returns the exit status."""
    print(to_json(result.model_dump(mode="json")) if as_json else _printed(result), flush=True)
    if not as_json:
        show_account(result, _printed(result))
    if output and result.status == "waiting":
        err.print(clean(f"Nothing is saved yet. Add `--output {output}` when you go on."))
    elif output and typed and result.status != "done":
        err.print(clean(f"There is no answer that fits the schema, so {output} is not written."))
    elif output:
        _save_report(result, output)
    return EXIT_STATUS[result.status]


def show_account(result: Result, printed: str) -> None:
    """Under every answer that does not hold it already, since a model may claim a change that it never made."""
    if result.status != "waiting" and result.account.partition("\n")[0] not in printed:
        err.print(clean(result.account), style=None if result.changes else "dim")


def _printed(result: Result) -> str:
    return clean(with_sources(result)) if result.output is None else to_json(result.output)


def with_sources(result: Result) -> str:
    return result.answer + source_list(result)


def check_writable(path: Path | None) -> None:
    """Before the run, so that a typing slip does not cost it."""
    if path is not None:
        check_destination(path)


def _save_report(result: Result, path: Path) -> None:
    if result.status == "partial" and not result.sources and path.expanduser().exists():
        err.print(clean(f"The answer is partial and rests on no source, so {path} is left as it was."))
    else:
        save_report(result, path)


def to_json(value: object) -> str:
    """JSON that any stream can carry without loss, and that holds no raw control character."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    readable = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8" and clean(text) == text
    return text if readable else json.dumps(value, indent=2)
