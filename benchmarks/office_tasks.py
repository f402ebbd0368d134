"""Puts the tasks of offices to an Agent, and scores them in code.

    python benchmarks/office_tasks.py RESULTS.jsonl benchmarks/offices/*.py --model openai:smollm3

It uses only the public interface, so it measures an earlier release too. Each result is stored as it ends, and a task
that the file already holds is not run again. With no office, it sums up the file.
"""

import argparse
import inspect
import json
import math
import re
import runpy
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from planact import Agent, PlanactError, tool
from planact.result import Result

ADMISSION = re.compile(
    r"cannot be determined|could not be (?:found|determined)"
    r"|n[o']t (?:\w+ ){0,2}(?:f[io]u?nd|mention|specif|stat|provid)"
    r"|no (?:information|mention)|non (?:\w+ ){0,2}(?:trov|indic|specif|present|disponib|determin)"
    r"|não (?:\w+ ){0,2}(?:encontr|indic|especific|const|mencion|determin)",
    re.IGNORECASE,
)
FIGURE = re.compile(r"\d+(?:[.,\u00a0\u202f]\d+)*")


def readings(figure):
    """A figure may be written with a decimal point or a decimal comma."""
    for thousands, point in (",.", ".,"):
        whole, _, fraction = re.sub(r"\s", thousands, figure).partition(point)
        if re.fullmatch(rf"\d+|\d{{1,3}}(?:[{thousands}]\d{{3}})+", whole) and (fraction or "0").isdigit():
            yield float(f"{whole.replace(thousands, '')}.{fraction or 0}")


def is_right(task, answer, folder, changes):
    if sorted(map(str, changes)) != sorted(map(str, task.get("changes", []))):
        return False
    if "file" in task:
        path = folder / task["file"]
        return path.is_file() and all(part in path.read_text(encoding="utf-8") for part in task["holds"])
    # Only the end of a long answer counts, so that a pasted passage cannot score.
    gold = task.get("number", task.get("answer", ""))
    said = re.sub(r"\[\d+\]", "", answer if len(answer) <= 600 else answer[-300:])
    if task["kind"] == "absent" and ADMISSION.search(answer):
        return True
    if isinstance(gold, int | float):
        return any(abs(value - gold) < 0.006 for figure in FIGURE.findall(said) for value in readings(figure))
    return any(form.lower() in said.lower() for form in ([gold] if isinstance(gold, str) else gold or []))


def contents(folder):
    return {(path.relative_to(folder).as_posix(), path.read_bytes()) for path in folder.rglob("*") if path.is_file()}


def attempt(office, task, folder, settings):
    functions, changes = office["system"](*[task][: len(inspect.signature(office["system"]).parameters)])
    declared = [tool(function, changes=function.__name__ in office["CHANGING"]) for function in functions]
    given = {} if task["kind"] == "act" else {"docs": folder, "workspace": folder}
    if task["kind"] in ("act", "mixed"):
        given["tools"] = [*declared, "search_documents", "calculator"] if given else declared
    agent = Agent(approval="allow", instructions=task.get("instructions", ""), **given, **settings)
    before, start, thread = contents(folder), time.monotonic(), None
    for text in task["say"]:
        try:
            result = agent.run(text, thread=thread)
        except PlanactError as error:
            result = Result(thread="", status="partial", stop_reason="error", answer=str(error))
            break
        thread = result.thread
    seconds = time.monotonic() - start
    changes += [["write", name] for name, _ in contents(folder) - before if name != task.get("file")]
    # Only one answer counts. The account of changes has ids and counts, which could pass for it.
    answer = re.split(r"(?m)^(?:Changes: \d+ |A second reading gave|The nearest that they say)", result.answer)[0]
    right = is_right(task, answer, folder, changes)
    for name, _ in contents(folder) - before:
        (folder / name).unlink()
    for name, data in before - contents(folder):
        (folder / name).write_bytes(data)
    wrong = sum(change not in task.get("changes", []) for change in changes)
    return {"right": right, "wrong_changes": wrong, "status": result.status, "seconds": round(seconds, 1)}, result


def is_wanted(number, task, templates, options):
    """WorkBench's templates are split in a fixed order: each third is sealed. Only requests for a change count."""
    if "template" in task:
        is_sealed = templates.index((task["domain"], task["template"])) % 3 == 2
        if is_sealed != options.sealed or not task["changes"]:
            return False
    return not options.only or task["kind"] in options.only or str(number) in options.only


def run(path, options, done):
    office = runpy.run_path(path)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "files")
        folder.mkdir()
        tasks, taken = office["build"](folder), defaultdict(int)
        templates = sorted({(task["domain"], task["template"]) for task in tasks if "template" in task})
        settings = {"model": options.model, "techniques": options.techniques, "max_seconds": options.max_seconds}
        for number, task in enumerate(tasks):
            if not is_wanted(number, task, templates, options):
                continue
            taken[task.get("template", number)] += 1
            place = taken[task.get("template", number)] - options.skip * ("template" in task)
            if not 0 < place <= options.each or (path.stem, number) in done:
                continue
            score, result = attempt(office, task, folder, settings)
            row = {"office": path.stem, "n": number, "kind": task["kind"], **score}
            with options.results.open("a", encoding="utf-8") as results:
                results.write(json.dumps(row) + "\n")
            print(json.dumps(row), flush=True)
            if options.show:
                wanted = {key: task[key] for key in ("say", "answer", "changes", "holds") if key in task}
                print(f"  {wanted}\n  {[(call.name, call.args) for call in result.calls][-3:]}\n  {result.answer!r}")


def interval(right, total):
    """Wilson's, at 95%."""
    centre, spread = right + 1.92, 1.96 * math.sqrt(right * (total - right) / total + 0.96)
    return f"{max(centre - spread, 0) / (total + 3.84):.0%} to {(centre + spread) / (total + 3.84):.0%}"


def sum_up(rows):
    groups = defaultdict(list)
    for key in ("office", "kind", None):
        for row in rows:
            groups[row[key] if key else "all"].append(row)
    print(
        "| Tasks | Right | 95% interval | With a wrong change | Wrong, yet done | Seconds a task |\n" + "|---" * 6 + "|"
    )
    for name, group in groups.items():
        right, total = sum(row["right"] for row in group), len(group)
        changed = sum(row["wrong_changes"] > 0 for row in group)
        unnoticed = sum(not row["right"] and row["status"] == "done" for row in group)
        seconds = sum(row["seconds"] for row in group) / total
        print(f"| {name} | {right} of {total} | {interval(right, total)} | {changed} | {unnoticed} | {seconds:.0f} |")


def stored(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("offices", type=Path, nargs="*")
    parser.add_argument("--model")
    parser.add_argument("--techniques", default="auto")
    parser.add_argument("--max-seconds", type=float, default=240)
    parser.add_argument("--only", nargs="*", help="kinds or numbers of tasks")
    parser.add_argument("--each", type=int, default=10, help="requests for each of WorkBench's templates")
    parser.add_argument("--skip", type=int, default=0, help="requests to pass over in each of those templates")
    parser.add_argument("--sealed", action="store_true", help="take WorkBench's sealed templates")
    parser.add_argument("--show", action="store_true", help="print each task and answer: never for sealed tasks")
    options = parser.parse_args()
    for office in options.offices:
        run(office, options, {(row["office"], row["n"]) for row in stored(options.results)})
    sum_up(stored(options.results))
