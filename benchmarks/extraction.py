"""Do 1,000 files cost ten times what 100 do, and what does a kill repeat? Run: python benchmarks/extraction.py

The model is scripted, so the time is planact's own.
"""

import json
import multiprocessing
import os
import re
import sys
import tempfile
import time
from pathlib import Path

from planact import Agent
from planact.testing import ScriptedModel

FEW, MANY, LIMIT, AT_ONCE = 100, 1000, 13, 4
COLUMNS = [{"name": "number", "type": "text"}, {"name": "total", "type": "number"}]
PLAN = [
    {"id": "1", "task": "Read the bills", "extract": {"columns": COLUMNS}},
    {"id": "2", "task": "Add", "after": ["1"], "tool": "sql", "args": {"query": "SELECT sum(total) FROM extracted"}},
]


def make(root, files):
    (root / "docs").mkdir()
    for n in range(1, files + 1):
        (root / "docs" / f"{n}.txt").write_text(f"Invoice B-{n}. To pay: £{n}.50. " + "Thank you. " * 20, "utf-8")


def agent(root, dies_at=None):
    def reply(messages):
        n = int(re.search(r"B-(\d+)", messages[-1].text)[1])
        with (root / "asked").open("a") as log:
            log.write(f"{n}\n")
        if n == dies_at:
            os._exit(9)
        return json.dumps({"number": f"B-{n}", "total": n + 0.5})

    return Agent(ScriptedModel(reply), docs=root / "docs", workspace=root / "docs", home=root / "home")


def is_right(result, files):
    return result.status == "done" and f"= {files * (files + 2) // 2}\n" in result.answer


def measure(files):
    with tempfile.TemporaryDirectory() as name:
        make(root := Path(name), files)
        started = time.process_time()
        assert is_right(agent(root).run("Add up the bills.", plan=PLAN), files)
        seconds = time.process_time() - started
        return seconds, sum(file.stat().st_size for file in (root / "home").rglob("*") if file.is_file())


def die_halfway(root):
    agent(root, dies_at=MANY // 2).run("Add up the bills.", plan=PLAN, thread="t")


def repeated_after_a_kill():
    with tempfile.TemporaryDirectory() as name:
        make(root := Path(name), MANY)
        child = multiprocessing.get_context("spawn").Process(target=die_halfway, args=(root,))
        child.start()
        child.join()
        assert child.exitcode == 9
        assert is_right(agent(root).resume("t"), MANY)
        return len((root / "asked").read_text().split()) - MANY


def main():
    measure(2)  # The imports.
    (few_seconds, few_bytes), (seconds, stored) = measure(FEW), measure(MANY)
    print(f"{FEW} files: {few_seconds:.1f} s of CPU, {few_bytes:,} bytes stored")
    print(f"{MANY} files: {seconds:.1f} s of CPU, {stored:,} bytes stored")
    print(f"killed halfway: {(repeated := repeated_after_a_kill())} files read twice")
    return seconds > LIMIT * few_seconds or stored > LIMIT * few_bytes or repeated > AT_ONCE


if __name__ == "__main__":
    sys.exit(main())
