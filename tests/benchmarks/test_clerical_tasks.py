import json
from argparse import Namespace
from importlib import import_module
from pathlib import Path

import pytest

from tests.clerical.office import JOB, clerk

WORLD = """
from tests.clerical.office import FILES, make

def build(folder):
    make(FILES, folder)
    rows = [["Osk", "2025-01-14", 547.14], ["Varn", "2025-02-19", 80.5]]
    return [
        {"kind": "extract", "say": ["The secret bills into bills.xlsx"], "file": "bills.xlsx", "rows": rows},
        {"kind": "gather", "say": ["How many secret bills?"], "answer": 3},
    ]
"""
ROUTE = {"kind": "spreadsheet"}


@pytest.fixture
def scored(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    runner, world, results = import_module("clerical_tasks"), Path("world.py"), Path("results.jsonl")
    world.write_text(WORLD, "utf-8")

    def run(only, model):
        settings = {"model": model, "techniques": "auto", "graph": "auto", "max_seconds": 60}
        runner.run(world, Namespace(results=results, only=[only], show=False, **settings), set())
        return json.loads(results.read_text("utf-8"))

    return run


@pytest.mark.parametrize(
    ("instead", "scores"),
    [({}, [True, 6, 0]), ({"total": 999}, [False, 5, 0]), ({"supplier": "INVOICE"}, [False, 5, 1])],
)
def test_cells_are_scored_and_the_task_is_not_shown(scored, capsys, instead, scores):
    row = scored("extract", clerk(ROUTE, JOB, {"where": [], "give": "rows"}, instead={"a.txt": instead}))
    assert [row["right"], row["cells_right"], row["cells_unflagged"]] == scores
    assert "secret" not in capsys.readouterr().out


def test_count_of_the_files_does_not_pass_for_the_answer(scored):
    assert not scored("1", clerk(ROUTE, JOB | {"save_as": None}, {"where": [], "give": "count"}))["right"]
