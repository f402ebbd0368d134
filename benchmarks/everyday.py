"""Tasks of several steps: planact beside its baselines, on the same model, at temperature 0.

`office` is the built-in suite of `planact eval`. `musique` and `wtq` need --data, and are split as in peers.py.
Each result is stored as it ends, so a run continues where it stopped.
"""

import argparse
import csv
import json
from pathlib import Path
from statistics import fmean

from ablations import ABLATIONS
from baselines import BASELINES
from frameworks import Setup
from peers import choose
from table import keep
from wire import Wire

from planact.evals.dataset import SUITE, pool_paragraphs, read_questions
from planact.evals.examiner import examine
from planact.evals.sheet import Grade, Sheet
from planact.evals.statistics import sum_up
from planact.evals.tasks import Task, content_hash
from planact.install import find_server, model_name, ollama_tag
from planact.settings.loading import load_settings

SUITES = {"office": "create_agent", "musique": "one_search", "wtq": "whole_table"}
"""Each with its baseline."""
STEPS = 8


class Measured(Grade):
    read_anew: int = 0


def table_tasks(path, parent):
    """Each question of WikiTableQuestions gets a folder of its own, with its table as a CSV file."""
    for row in map(json.loads, path.read_bytes().splitlines()):
        folder = parent / row["id"]
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(row["table"])
        yield Task(
            id=row["id"], question=row["question"], mentions=row["answer"], folder=folder, inputs=content_hash(folder)
        )


def load(suite, options, cache):
    """The suite's rows, and the folder that its questions search."""
    if suite == "office":
        return read_questions(SUITE)[: options.size], None
    path = options.data / f"{suite}.jsonl"
    rows = list(table_tasks(path, cache / suite)) if suite == "wtq" else read_questions(path)
    return choose([rows], options.part, options.size or 40), pool_paragraphs(rows, cache)


def put(row, agent, settings, pool, wire):
    settings, before = settings.model_copy(update={"base_url": wire.url}), wire.read_anew
    if agent in BASELINES:
        setup = Setup(wire.url, ollama_tag(settings.model), STEPS)
        grade = BASELINES[agent](row, settings.model_copy(update={"docs": pool}), setup)
    else:
        grade = examine(row, settings.model_copy(update={"techniques": ABLATIONS.get(agent, ("auto",))}), pool)
    return Measured(**dict(grade), read_anew=wire.read_anew - before)


def table(results):
    lines = [
        "| Results | Right | 95% interval | Changes not asked for | Seconds a task | Tokens read anew a task |",
        "|---" * 6 + "|",
    ]
    for path in sorted(results.glob("*.jsonl")):
        if grades := list(Sheet(path, kind=Measured).grades.values()):
            total = sum_up(grades)
            cells = [
                path.stem,
                f"{total.correct} of {total.questions}",
                f"{total.interval[0]:.0%} to {total.interval[1]:.0%}",
                total.unasked_changes,
                f"{total.seconds / total.questions:.0f}",
                f"{fmean(grade.read_anew for grade in grades):,.0f}",
            ]
            lines.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}; none prints the table")
    parser.add_argument("--results", type=Path, required=True)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--agents", nargs="+", choices=["planact", *BASELINES, *ABLATIONS])
    parser.add_argument("--part", choices=["tune", "report"], default="report")
    parser.add_argument("--size", type=int, help="only the first so many")
    parser.add_argument("--only", nargs="+", metavar="ID")
    parser.add_argument(
        "--replay", type=Path, metavar="DIR", help="keep replies there, and reuse them. Spoils the times"
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="also copy the scores there, without the text")
    options = parser.parse_args()

    for suite in options.suites:
        base = load_settings({"max_steps": STEPS}, files=False)
        settings = base.model_copy(update={"model": model_name(base)})
        rows, pool = load(suite, options, settings.home / "cache" / "evals")
        name = suite if suite == "office" else f"{suite}-{options.part}"
        for agent in options.agents or ["planact", SUITES[suite]]:
            path = options.results / f"{name}-{settings.model.rpartition('/')[2]}-{agent}.jsonl"
            sheet = Sheet(path, {"model": settings.model, "steps": STEPS})
            with Wire(find_server(base), options.replay) as wire:
                for row in rows:
                    if row.id in (options.only or [row.id]) and not sheet.grade_for(row):
                        sheet.add(put(row, agent, settings, pool, wire))
    print(table(options.results))
    if options.keep:
        keep(options.results.glob("*.jsonl"), options.keep, Measured)


if __name__ == "__main__":
    main()
