"""planact beside other frameworks, on the same model, tool functions, step limit and questions, at temperature 0.

Needs the `peers` extra, and a folder with the data sets in the forms that `planact eval` reads. The first half of each
file is for tuning and the second for reporting. Results are kept in --results, so a run continues where it stopped.
"""

import argparse
import re
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path

import httpx
from ablations import ABLATIONS
from frameworks import FRAMEWORKS, Setup, SharedTool
from table import AGENTS, read_rows, table
from wire import Wire

from planact.errors import ToolError
from planact.evals.dataset import pool_paragraphs, read_questions, sample
from planact.evals.examiner import attempt
from planact.evals.sheet import Attempt, Grade, Sheet
from planact.install import find_server, model_name, ollama_tag
from planact.settings.loading import load_settings
from planact.state import Call
from planact.tools.base import ToolContext
from planact.tools.catalog import builtin

SUITES = {
    "svamp": (["svamp"], 60, "calculator"),
    "hotpotqa": (["hotpotqa"], 40, "search_documents"),
    "bfcl": (["bfcl_simple", "bfcl_multiple", "bfcl_parallel", "bfcl_irrelevance"], 60, None),
    "cmath": (["cmath"], 20, "calculator"),
    "cmrc": (["cmrc"], 20, "search_documents"),
}


@contextmanager
def with_planacts_window(url, tag):
    """The same weights, with a window and a reply limit built in: Ollama's OpenAI route cannot set them."""
    name = "planact-peers"
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        limits = {"num_ctx": 8192, "num_predict": 512}
        client.post("/api/create", json={"model": name, "from": tag, "parameters": limits}).raise_for_status()
        try:
            yield name
        finally:
            client.request("DELETE", "/api/delete", json={"model": name})


@contextmanager
def threads(count):
    """After Ctrl-C or an error, the questions still in the queue are dropped."""
    workers = ThreadPoolExecutor(count)
    try:
        yield workers
    finally:
        workers.shutdown(cancel_futures=True)


def shared_tools(question, settings, made, wire):
    def declared(function):
        def run(**args):
            made.append(Call(name=function.tool_name, args=args))
            wire.closed = True
            return "Done."

        return SharedTool(function.tool_name, function.description, function.json_schema, run)

    def built_in(tool):
        def run(**args):
            made.append(Call(name=tool.name, args=args))
            try:
                found = tool.run(
                    {name: str(value) for name, value in args.items()}, ToolContext(settings, question.question)
                )
            except (ToolError, ValueError) as error:
                return f"Error: {error}"
            return "\n".join([*(f"{source.title}\n{source.quote}" for source in found.sources), found.text]).strip()

        return SharedTool(tool.name, tool.description, tool.parameters, run)

    return list(map(declared, question.functions)) or [built_in(builtin(name)) for name in settings.tools]


def put(question, framework, settings, setup, replies):
    with Wire(setup.url, replies) as wire:
        routed = settings.model_copy(update={"base_url": wire.url}), setup._replace(url=wire.url)
        return Grade.of(question, ask(question, framework, *routed, wire))


def ask(question, framework, settings, setup, wire):
    if framework not in FRAMEWORKS:
        settings = settings.model_copy(update={"techniques": ABLATIONS.get(framework, ("auto",))})
        own = attempt(question, settings, settings.docs)
        # A reply that planact ends early never gets the server's count, so its own estimate stands in.
        return own.model_copy(update={"tokens": max(own.tokens, wire.tokens)})
    made, started, why = [], time.monotonic(), "step limit"
    try:
        answer = FRAMEWORKS[framework](question.question, shared_tools(question, settings, made, wire), setup)
    except Exception as error:
        # A server that is down, or a framework that never reached it, is no result of that framework's.
        wire.client.get("/api/version").raise_for_status()
        if not wire.calls:
            raise
        answer, why = None, type(error).__name__
    answered = bool(answer) or wire.closed
    return Attempt(
        answer=answer or "",
        answered=answered,
        stop_reason="answered" if answered else why if answer is None else "empty",
        first_calls=made if question.functions else [],
        tool_calls=len(made),
        model_calls=wire.calls,
        tokens=wire.tokens,
        seconds=time.monotonic() - started,
    )


def choose(files, part, size):
    """An equal share from each file, in turns, so that a smaller size is the start of a larger one."""
    halves = [rows[: len(rows) // 2] if part == "tune" else rows[len(rows) // 2 :] for rows in files]
    return [question for turn in zip(*(sample(half, size, 0) for half in halves), strict=False) for question in turn][
        :size
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--results", type=Path, required=True)
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--frameworks", nargs="+", choices=[*AGENTS, *ABLATIONS], default=AGENTS)
    parser.add_argument("--part", choices=["tune", "report"], default="report")
    parser.add_argument("--size", type=int, help="fewer questions than the suite's own number")
    parser.add_argument("--workers", type=int, default=1, help="questions at once; set OLLAMA_NUM_PARALLEL to match")
    options = parser.parse_args()

    base = load_settings({}, files=False)
    model, url = model_name(base), find_server(base)
    with with_planacts_window(url, ollama_tag(model)) as tag:
        for suite in options.suites:
            names, size, tool = SUITES[suite]
            files = [read_questions(options.data / f"{name}.jsonl") for name in names]
            pool = pool_paragraphs(files[0], base.home / "cache" / "evals")
            settings = base.model_copy(update={"model": model, "tools": tool and (tool,), "docs": pool})
            setup, questions = Setup(url, tag, base.max_steps), choose(files, options.part, options.size or size)
            for framework in options.frameworks:
                path = options.results / f"{suite}-{options.part}-{framework}.jsonl"
                sheet = Sheet(path, {"model": model, "steps": base.max_steps})
                left = [question for question in questions if not sheet.grade_for(question)]
                shared = framework, settings, setup, options.results / "replies" / re.sub(r"\W", "-", model)
                with threads(options.workers) as workers:
                    for done in as_completed([workers.submit(put, question, *shared) for question in left]):
                        sheet.add(done.result())
    print(table(read_rows(options.results, options.part)))


if __name__ == "__main__":
    main()
