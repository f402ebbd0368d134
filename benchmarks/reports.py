"""Does the default graph write better reports than `react`? Run: python benchmarks/reports.py --folder tuning

The model and other settings come from variables and planact.toml. A task that has a stored result is not run again.
"""

import argparse
import json
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

from report_scores import judge

from planact import Agent, PlanactError, Result
from planact.install import find_server
from planact.settings.loading import load_settings

WORLDS = Path(__file__).parent / "worlds" / "reports"
GRAPHS = ("auto", "plan_execute", "react")
COUNTS = ("found", "missed", "borne_out", "not_borne_out", "invented")
COSTS = ("words", "seconds", "input_tokens", "output_tokens", "model_calls")


def run(task, docs, graph, model):
    # An empty workspace keeps the file tools away from the answers in tasks.toml.
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as workspace:
        places = {"docs": docs, "home": home, "workspace": workspace}
        # planact's own Ollama is found through the real home.
        server = {} if model and model.startswith("openai:") else {"base_url": find_server(load_settings({}))}
        return Agent(model, approval="deny", graph=graph, **places, **server).run(task)


def store(path, text):
    """Whole or not at all, so that an interruption leaves no half of a result."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(path)


def with_sources(result):
    entries = [f"[{source.n}] {source.title} {source.location}".strip() for source in result.sources]
    return "\n\n".join([result.answer, *entries])


def measure(options, graph, number, task):
    name = f"{options.folder}-{graph}-{number}.json"
    scores, whole = options.results / name, options.results / "runs" / name
    docs = WORLDS / options.folder / "files"
    if not options.no_run and (options.again or not (scores.exists() or whole.exists())):
        result = run(task["task"], docs, graph, options.model)
        store(whole.with_name(".gitignore"), "*")
        store(whole, result.model_dump_json(indent=2))
    if not whole.exists():
        return
    result = Result.model_validate_json(whole.read_bytes())
    store(whole.with_suffix(".md"), with_sources(result))
    verdicts = judge(result, task["facts"], docs)
    row = {"status": result.status, "stop_reason": result.stop_reason, "plan_steps": len(result.plan)}
    row |= {"words": len(result.answer.split()), **result.usage.model_dump()}
    store(scores, json.dumps(row | {count: len(verdicts[count]) for count in COUNTS}))
    if options.explain:
        for kind in ("missed", "not_borne_out", "invented"):
            for line in verdicts[kind]:
                print(f"{graph} {number}, {kind.replace('_', ' ')}: {line}")


def total(rows):
    return Counter({name: sum(row[name] for row in rows) for name in COUNTS + COSTS})


def share(part, rest):
    return f"{part}/{part + rest} ({part / (part + rest):.0%})" if part + rest else "none"


def print_row(graph, task, status, row):
    shares = share(row["found"], row["missed"]), share(row["borne_out"], row["not_borne_out"])
    cells = [graph, task, status, *shares, row["invented"], *(f"{row[cost]:,.0f}" for cost in COSTS)]
    print("|", " | ".join(map(str, cells)), "|")


def print_table(options, numbers):
    print("| Graph | Task | Status | Facts | Figures borne out | Invented |", end=" ")
    print("Words | Seconds | Tokens in | Tokens out | Calls |")
    print("|---" * 11 + "|")
    rows = {}
    for graph in GRAPHS:
        paths = {n: options.results / f"{options.folder}-{graph}-{n}.json" for n in numbers}
        rows[graph] = {n: json.loads(path.read_bytes()) for n, path in paths.items() if path.exists()}
        for number, row in rows[graph].items():
            print_row(graph, number, row["status"], row)
        if rows[graph]:
            print_row(graph, "all", f"{len(rows[graph])} of {len(numbers)} run", total(rows[graph].values()))
    for graph in ("auto", "plan_execute"):
        if both := sorted(rows[graph].keys() & rows["react"].keys()):
            ours, theirs = (sum(rows[name][n]["found"] for n in both) for name in (graph, "react"))
            ratio = f"{ours / theirs:.2f}" if theirs else "undefined"
            print(f"\nFacts found by {graph}, divided by react's, in tasks {both}: {ours}/{theirs} = {ratio}")
    print("\nTargets: 80% of the facts, 1.5 times react's, 95% of the figures borne out, and no invented source.")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", choices=["tuning", "held_out"], default="tuning")
    parser.add_argument("--graph", choices=GRAPHS, help="run only this graph, in place of auto and react")
    parser.add_argument("--task", type=int, choices=[1, 2, 3], help="run only this task")
    parser.add_argument("--model")
    parser.add_argument("--results", type=Path, default=Path(__file__).parent / "results" / "reports")
    parser.add_argument("--explain", action="store_true", help="list each missed fact and unsupported figure")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--again", action="store_true", help="replace stored results")
    mode.add_argument("--no-run", action="store_true", help="only score what is stored")
    options = parser.parse_args(arguments)

    listed = tomllib.loads((WORLDS / options.folder / "tasks.toml").read_text(encoding="utf-8"))
    tasks = dict(enumerate(listed["tasks"], 1))
    for number in [options.task] if options.task else tasks:
        for graph in [options.graph] if options.graph else ["auto", "react"]:
            measure(options, graph, number, tasks[number])
    print_table(options, list(tasks))


if __name__ == "__main__":
    try:
        main()
    except PlanactError as error:
        sys.exit(str(error))
