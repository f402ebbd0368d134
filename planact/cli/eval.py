"""`planact eval`."""

import json
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import click

from planact.cli.options import GroupedHelp, with_settings
from planact.cli.outcome import to_json
from planact.cli.scores import comparison_lines, summary_lines
from planact.cli.setup import prepare
from planact.cli.terminal import clean, err
from planact.errors import PlanactError
from planact.evals.dataset import SUITE, Row, pool_paragraphs, read_questions, sample, select
from planact.evals.examiner import examine
from planact.evals.sheet import Grade, Sheet, lasting
from planact.evals.statistics import compare, sum_up
from planact.install import model_name
from planact.models.prompt.modes import MODES
from planact.runs.carryover import remembered
from planact.settings import Settings, is_code, split_code

_MOST_ERRORS = 3


@click.command("eval", cls=GroupedHelp)
@click.argument("file", type=Path, required=False)
@click.option("--sample", "size", type=click.IntRange(1), metavar="N", help="Only N questions, drawn by --seed.")
@click.option("--only", multiple=True, metavar="NAME", help="Only the rows of these kinds or ids, comma-separated.")
@click.option("--each-mode", is_flag=True, help="Measure every mode that the model has, one after another.")
@click.option("--results", type=Path, metavar="FILE", help="Where each question's result goes. Default: under home.")
@click.option("--fresh", is_flag=True, help="Start over, in place of continuing from earlier results.")
@click.option("--compare", "pair", nargs=2, type=Path, metavar="A B", help="Compare two files of results.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@with_settings
def eval(
    settings: Settings,
    file: Path | None,
    size: int | None,
    only: tuple[str, ...],
    each_mode: bool,
    results: Path | None,
    fresh: bool,
    pair: tuple[Path, Path] | None,
    as_json: bool,
) -> None:
    """Measure the model on the questions and tasks in FILE.jsonl, or without one, on the 32 tasks of a small office."""
    if pair:
        first, second = (Sheet(path).grades for path in pair)
        if not (comparison := compare(first, second)).questions:
            raise PlanactError("The two files share no question. Evaluate the same file, with the same --seed.")
        print(
            to_json(comparison.model_dump())
            if as_json
            else clean("\n".join(comparison_lines(comparison, first, second)))
        )
        return
    everything = read_questions(file or SUITE)
    names = [name.strip() for given in only for name in given.split(",") if name.strip()]
    questions = sample(select(everything, names), size, settings.seed or 0)
    modes = ["auto", *MODES] if each_mode else [settings.mode]
    if results and each_mode:
        raise click.UsageError("--results holds one mode's results. Leave out --each-mode.")
    prepare(settings)
    pool = pool_paragraphs(everything, settings.home / "cache" / "evals")
    reports = {}
    for mode in modes:
        chosen = settings.model_copy(update={"mode": mode})
        sheet = _open_sheet(file or SUITE, chosen, results, fresh)
        sheet.follow(everything)
        try:
            summary = sum_up(_examine(questions, chosen, pool, sheet))
        except PlanactError as error:
            if not each_mode or getattr(error, "kind", "") != "no_tools":
                raise
            err.print(f"Mode {mode} is left out: the model does not support it.")
            continue
        reports[mode] = summary.model_dump() | {"results": str(sheet.path)}
        if not as_json:
            print(
                clean("\n".join([f"{model_name(chosen)}, mode {mode}", *summary_lines(summary, sheet.path)])),
                flush=True,
            )
    if as_json:
        print(to_json(reports[settings.mode] if file and not each_mode else reports))


def _open_sheet(file: Path, settings: Settings, path: Path | None, fresh: bool) -> Sheet:
    conditions = remembered(settings, settings.graph) | {"model": model_name(settings), "version": version("planact")}
    if code := _tool_code(settings):
        conditions["tool code"] = sha256(code).hexdigest()[:12]
    if path is None:
        key = sha256(json.dumps([str(file.resolve()), lasting(conditions)], sort_keys=True).encode()).hexdigest()[:8]
        path = settings.home / "evals" / f"{file.stem}-{settings.mode}-{key}.jsonl"
    if fresh and path.exists():
        Sheet(path)  # Raises for any other kind of file, which must not be deleted.
        path.unlink()
    return Sheet(path, conditions)


def _tool_code(settings: Settings) -> bytes:
    files = [Path(split_code(entry)[0]).expanduser() for entry in settings.tools or () if is_code(entry)]
    return b"".join(file.read_bytes() for file in files if file.suffix == ".py" and file.is_file())


def _examine(questions: list[Row], settings: Settings, pool: Path | None, sheet: Sheet) -> list[Grade]:
    grades: list[Grade] = []
    if kept := sum(not grade.broke for grade in map(sheet.grade_for, questions) if grade):
        err.print(clean(f"{kept} of {len(questions)} results are already in {sheet.path}."))
    errors = 0
    for number, question in enumerate(questions, 1):
        if (grade := (before := sheet.grade_for(question))) is None or grade.broke:
            sheet.add(grade := examine(question, settings, pool))
            right = sum(not earlier.failure for earlier in [*grades, grade])
            verdict = f"{grade.failure or 'right'}, {grade.seconds:.0f} s; {right} right so far"
            line = f"{number}/{len(questions)} {question.id}: {verdict}" + f". {grade.answer}" * grade.broke
            err.print(clean(line), style="red" if grade.failure else "green")
            # Rows that failed before do not count, so that a second run gets past them.
            errors = errors + (before is None) if grade.broke else 0
            if errors == min(_MOST_ERRORS, len(questions)):
                raise PlanactError(f"{grade.answer} Then run the same command to continue.")
        grades.append(grade)
    return grades
