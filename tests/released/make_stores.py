"""Wrote `stores/` at 95d0648: `python -m tests.released.make_stores`, from the repository's root.

They stand for what users of that release have on disk, so no later code is to write them again.
"""

import getpass
import json
import lzma
import multiprocessing
import os
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from unittest.mock import patch

from langchain_core.callbacks import BaseCallbackHandler
from langgraph.channels import DeltaChannel

import planact
from tests.standins import FakeOllama

TARGET = Path(__file__).with_name("stores")
# Each is as long as what it replaces, which keeps the lengths inside msgpack values true.
FOLDER, DAY = "/moved/folder/of/the/release", "2026-01-15"
PLAN = [
    {"id": "a", "task": "Look up Paris", "tool": "atlas", "args": {"city": "Paris"}},
    {"id": "b", "task": "Look up 北京"},
    {"id": "c", "task": "Say what they share", "after": ["a", "b"]},
]
QUESTIONS = [
    {"id": "sum", "question": "What is 6*7?", "answer": 42},
    {"id": "city", "question": "挪威的首都是哪里？", "answer": "奥斯陆"},
    {"id": "later", "question": "What is 2+2?", "answer": 4},
]


def die():
    os.kill(os.getpid(), signal.SIGKILL)


class DieInCheck(BaseCallbackHandler):
    def on_tool_start(self, serialized, input_str, **details):
        if "47 * 19" in input_str:
            time.sleep(3)  # The other check is saved meanwhile.
            die()


def runs():
    """Each thread's model size, replies, settings, and turns."""
    from tests.released.scripts import as_json, atlas, call, send

    product, beijing = call("calculator", expression="6*7"), call("atlas", city="北京")
    calculator, dying = {"tools": ["calculator"]}, {"callbacks": [DieInCheck()]}
    clerk = planact.Agent(tools=["calculator", send]).as_tool("clerk", "Send letters.")
    geographer = planact.Agent(tools=[atlas]).as_tool("geographer", "Look up cities.")
    study, eggs = {"task": "Which are capitals?", "plan": PLAN}, {"task": "How many eggs?"} | dying
    harbour = {"type": "object", "properties": {"berths": {"type": "integer"}}, "required": ["berths"]}
    return {
        "finished": (
            "large",
            [call("abacus"), call("geographer", task="Look up 北京."), beijing, "A capital [1].", "It is one [1]."],
            {"tools": [geographer]},
            [{"task": "Is 北京 a capital?"}],
        ),
        "partial": ("large", [product, "About 42."], calculator | {"max_steps": 1}, [{"task": "What is 6*7?"}]),
        "typed": ("large", ["Twelve.", as_json(berths=12)], calculator, [{"task": "Count berths.", "output": harbour}]),
        "conversation": (
            "large",
            ["Hello, Ada.", product, "It is 42."],
            calculator,
            [{"task": "I am Ada."}, {"task": "What is 6*7?"}],
        ),
        "plan": (
            "large",
            [beijing, "北京 [1].", "Both [1][2].", "Paris [1] and 北京 [2]."],
            {"tools": [atlas]},
            [study],
        ),
        "waiting": (
            "large",
            [product, call("write_file", path="note.txt", content="你好 42\n")],
            {"tools": ["calculator", "write_file"]},
            [{"task": "Note down 6*7."}],
        ),
        "killed": (
            "large",
            [product, die],
            calculator | {"mode": "text", "instructions": "Be brief."},
            [{"task": "What is 6*7?"}],
        ),
        "killed-plan": ("large", [beijing, die], {"tools": [atlas]}, [study]),
        "killed-after-search": (
            "small",
            [die],
            {"tools": ["search_documents"], "docs": "docs"},
            [{"task": "Who keeps the lighthouse?"}],
        ),
        "killed-in-sound-checks": ("small", ["2 + 2 = 4, and 47 * 19 = 893.\nFinal Answer: 893"], calculator, [eggs]),
        "killed-in-slipped-checks": ("small", ["2 + 2 = 4, and 47 * 19 = 883.\nFinal Answer: 883"], calculator, [eggs]),
        "waiting-specialist": (
            "large",
            [call("clerk", task="Send Ada 6*7."), product, call("send", to="Ada")],
            {"tools": [clerk]},
            [{"task": "Tell Ada the product."}],
        ),
    }


def in_child(work, *args):
    child = multiprocessing.get_context("fork").Process(target=work, args=args)
    child.start()
    child.join()
    return child.exitcode


def command(*args):
    from planact.cli import main

    with suppress(SystemExit):
        main(list(args))


def write_run(thread):
    from tests.released.scripts import Script

    with FakeOllama() as ollama:
        os.environ["OLLAMA_HOST"] = ollama.url
        size, replies, settings, turns = runs()[thread]
        script = Script(ollama, size, replies)
        for turn in turns:
            planact.Agent(**settings).run(thread=thread, **turn)
        assert not script.left


def write_store(name, snapshot_frequency, folder):
    build = DeltaChannel.__init__

    def build_with_frequency(channel, *args, **options):
        build(channel, *args, **options | {"snapshot_frequency": snapshot_frequency})

    with patch.object(DeltaChannel, "__init__", build_with_frequency if snapshot_frequency else build):
        os.environ["PLANACT_HOME"] = str(folder / name)
        for thread in runs():
            assert in_child(write_run, thread) == (-signal.SIGKILL if "killed" in thread else 0), thread
        command("memory", "add", "My cat is called Miso.")
        command("memory", "add", "我住在杭州。")
    with closing(sqlite3.connect(folder / name / "runs.sqlite", isolation_level=None)) as store:
        store.create_function("neutral", 1, lambda value: neutral(value, folder))
        for table, column in [("checkpoints", "checkpoint"), ("writes", "value"), ("planact_runs", "settings")]:
            store.execute(f"UPDATE {table} SET {column} = neutral({column})")
        # A fresh copy has no free pages, where the old values would linger.
        store.execute("VACUUM INTO ?", (f"{name}.sqlite",))
    content = checked(Path(f"{name}.sqlite").read_bytes(), folder)
    (TARGET / f"{name}.sqlite.xz").write_bytes(lzma.compress(content, preset=9 | lzma.PRESET_EXTREME))


def write_results(folder):
    from tests.released.scripts import Script, call

    os.environ["PLANACT_HOME"] = str(folder / "evals")
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in QUESTIONS]
    (TARGET / "questions.jsonl").write_text("".join(lines), encoding="utf-8")
    Path("questions.jsonl").write_text("".join(lines[:2]), encoding="utf-8")
    with FakeOllama() as ollama:
        os.environ["OLLAMA_HOST"] = ollama.url
        Script(ollama, "large", [call("calculator", expression="6*7"), "42", "卑尔根"])
        command("eval", "questions.jsonl", "--tools", "calculator", "--results", "results.jsonl")
    content = Path("results.jsonl").read_bytes().replace(ollama.url.encode(), b"http://127.0.0.1:11434")
    (TARGET / "results.jsonl").write_bytes(checked(neutral(content, folder), folder))


def neutral(value, folder):
    if isinstance(value, str):
        return neutral(value.encode(), folder).decode()
    today = date.today().isoformat().encode()
    return value and value.replace(bytes(folder), FOLDER.encode()).replace(b"\xaa" + today, b"\xaa" + DAY.encode())


def checked(content, folder):
    for private in (folder.parent, sys.prefix, TARGET.parents[2], f"/{getpass.getuser()}/"):
        assert str(private).encode() not in content, private
    return content


def make_all(folder):
    assert len(str(folder)) == len(FOLDER), "Set TMPDIR to a shorter path."
    (folder / "docs").mkdir(parents=True)
    (folder / "docs/keeper.txt").write_text("Ada keeps the lighthouse at Osk.")
    os.chdir(folder)
    TARGET.mkdir(exist_ok=True)
    # The logs are built as planact is imported, so each store takes a process that has not imported it yet.
    assert in_child(write_store, "plain", None, folder) == 0
    assert in_child(write_store, "snapshots", 1, folder) == 0
    assert in_child(write_results, folder) == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        make_all(Path(f"{Path(temporary).resolve()}/x".ljust(len(FOLDER), "x")))
