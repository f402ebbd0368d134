"""Puts clerical tasks to an Agent, and scores the files that it leaves.

    python benchmarks/clerical_tasks.py RESULTS.jsonl WORLD.py --model openai:smollm3

A world's `build(folder)` writes its files and returns its tasks. Each task has `kind`, the messages to `say`, and
either an `answer`, or a `file` with the `rows` that it must have or the texts that it `holds`. Each result is stored as
it ends, and a task that the results already hold is not run again. With no world, it sums up the results.
"""

import argparse
import csv
import json
import re
import runpy
import tempfile
import time
from pathlib import Path

import docx
import openpyxl
from office_tasks import contents, is_right, stored, sum_up

from planact import Agent, PlanactError
from planact.result import Result

CELLS = ("cells", "cells_right", "cells_unflagged", "extra_rows")


def table_in(path):
    """The rows below the header, each as its cells and the text of its column `check`."""
    if not path.is_file():
        return []
    if path.suffix == ".csv":
        rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True))
    else:
        rows = openpyxl.load_workbook(path, data_only=True).worksheets[0].values
    rows = [["" if cell is None else str(cell).lower() for cell in row] for row in rows]
    header, *body = [row for row in rows if any(row)] or [[]]
    # A file's name or a note may hold the wanted value, and must not score.
    return [(row[:-2], row[-1]) if header[-2:] == ["file", "check"] else (row, "") for row in body]


def holds(cells, value):
    if isinstance(value, int | float):
        return any(re.fullmatch(r"-?\d+(?:\.\d+)?", cell) and abs(float(cell) - value) < 0.006 for cell in cells)
    return any(str(value).lower() in cell for cell in cells)


def score_rows(table, wanted):
    """Each wanted row is paired with the saved row that has most of its values, in any order of columns.

    A wrong cell counts as flagged if its row has something to check. Those of a missing row are wrong and not flagged.
    """
    fits = [
        (sum(holds(cells, value) for value in row), at, place)
        for at, row in enumerate(wanted)
        for place, (cells, _) in enumerate(table)
    ]
    paired, taken, right, flagged = set(), set(), 0, 0
    for count, at, place in sorted(fits, reverse=True):
        if count and at not in paired and place not in taken:
            paired.add(at)
            taken.add(place)
            right += count
            flagged += (len(wanted[at]) - count) * bool(table[place][1])
    cells = sum(map(len, wanted))
    return dict(zip(CELLS, (cells, right, cells - right - flagged, len(table) - len(taken)), strict=True))


def score(task, answer, folder):
    path = folder / task.get("file", "")
    if "rows" in task:
        counts = score_rows(table_in(path), task["rows"])
        return {
            "right": path.is_file() and counts["cells_right"] == counts["cells"] and not counts["extra_rows"]
        } | counts
    if path.suffix == ".docx" and path.is_file():
        text = "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
        return {"right": all(part in text for part in task["holds"])}
    # The account of the files follows the answer, and its figures must not score.
    return {"right": is_right(task, re.split(r"(?m)^\d+ of the \d+ files in ", answer)[0], folder, [])}


def attempt(task, folder, **settings):
    agent = Agent(
        docs=folder, workspace=folder, approval="allow", instructions=task.get("instructions", ""), **settings
    )
    before, start, thread = contents(folder), time.monotonic(), None
    for text in task["say"]:
        try:
            result = agent.run(text, thread=thread)
        except PlanactError as error:
            result = Result(thread="", status="partial", stop_reason="error", answer=str(error))
            break
        thread = result.thread
    seconds = round(time.monotonic() - start, 1)
    wrong = len({name for name, _ in contents(folder) ^ before} - {task.get("file")})
    scores = score(task, result.answer, folder)
    scores |= {"right": scores["right"] and not wrong, "wrong_changes": wrong}
    return scores | {"status": result.status, "seconds": seconds}, result


def run(path, options, done):
    build = runpy.run_path(path)["build"]
    with tempfile.TemporaryDirectory() as scratch:
        tasks = build(Path(scratch))
    settings = {"model": options.model, "techniques": options.techniques, "max_seconds": options.max_seconds}
    for number, task in enumerate(tasks):
        if (path.stem, number) in done or (options.only and not {task["kind"], str(number)} & set(options.only)):
            continue
        # Each task has a home of its own, or it would gain from the rows that an earlier one kept.
        with tempfile.TemporaryDirectory() as files, tempfile.TemporaryDirectory() as home:
            build(folder := Path(files))
            scores, result = attempt(task, folder, home=home, graph=options.graph, **settings)
            row = {"office": path.stem, "n": number, "kind": task["kind"], **scores}
            with options.results.open("a", encoding="utf-8") as results:
                results.write(json.dumps(row) + "\n")
            print(json.dumps(row), flush=True)
            if options.show:
                saved = table_in(folder / task["file"]) if "rows" in task else []
                print(task, *((call.name, call.args) for call in result.calls), *saved, result.answer, sep="\n")


def sum_up_cells(rows):
    if extracted := [row for row in rows if row["kind"] == "extract" and "cells" in row]:
        cells, right, unflagged, extra = (sum(row[key] for row in extracted) for key in CELLS)
        print(
            f"\nExtracted cells: {right} of {cells} right, {unflagged} wrong and not flagged. Rows too many: {extra}."
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("worlds", type=Path, nargs="*")
    parser.add_argument("--model")
    parser.add_argument("--techniques", default="auto")
    parser.add_argument("--graph", default="auto", help="react measures the loop alone")
    parser.add_argument("--max-seconds", type=float, default=900)
    parser.add_argument("--only", nargs="*", help="kinds or numbers of tasks")
    parser.add_argument("--show", action="store_true", help="print each task and its result: never for sealed tasks")
    options = parser.parse_args()
    for world in options.worlds:
        run(world, options, {(row["office"], row["n"]) for row in stored(options.results)})
    sum_up(stored(options.results))
    sum_up_cells(stored(options.results))
