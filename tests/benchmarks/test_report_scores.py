import json
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from planact.result import Result, Source, ToolCall
from planact.testing import ScriptedModel, call

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
WORLDS = BENCHMARKS / "worlds" / "reports"
DOCS = WORLDS / "tuning" / "files"
CITED = ["suppliers/aldermoor-mills.md", "minutes/2025-03.md", "shop-sales.csv"]


@pytest.fixture
def scores(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return import_module("report_scores")


def report(answer, cited=CITED, calls=()):
    sources = [Source(n=n, title=name, url=str(DOCS / name), quote="£999") for n, name in enumerate(cited, 1)]
    return Result(thread="t", status="done", stop_reason="", answer=answer, sources=sources, calls=calls)


@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("£38,400", ["38400 pounds", "£38.4k", "GBP38,400.00"], ["£138,400", "38.4"]),
        ("17", ["a 17-week wait", "Seventeen weeks"], ["17 May", "1.17", "170"]),
        ("4.5", ["4.50t", "four and a half tonnes"], ["14.5", "45"]),
        ("28 June 2025", ["June 28th, 2025", "2025-06-28", "28/6/2025", "28 Jun"], ["June 2025", "28 June 2024"]),
        ("Okonkwo", ["Ms OKONKWO's shop"], ["Marisol"]),
    ],
)
def test_fact_is_found_in_any_spelling(scores, fact, right, wrong):
    assert [text for text in right + wrong if scores.holds(text, fact)] == right


@pytest.mark.parametrize(
    ("answer", "borne_out", "not_borne_out"),
    [
        ("## 2. Prices\n1. It is £587 for 12 months [1].", 2, []),
        ("It is £587. [1] The van is £729. [2]", 2, []),
        ("It is £587 [2]. The van is £729 [1]. The least is 4.5 tonnes.", 0, ["£587", "£729", "4.5"]),
        ("It is £999 [1].", 0, ["£999"]),
        ("It closes on Jun. 28, 2025, not 29 June, and costs approx. £587 [1, 2].", 2, ["29 June"]),
        ("| Flour | £587. Fixed. | [1] |\n| Van | £729 | |", 1, ["£729"]),
        ("| Flour | £587 [1] | £729 [1] | 28 June 2025 [2] |", 2, ["£729"]),
        ("Sales were £33,415 in January 2025, and 12,345.7 on average [3].", 3, []),
        ("It is £587 [1].\n\nSources:\n[2] minutes/2025-03.md, lines 3-9", 1, []),
    ],
)
def test_figure_needs_the_source_that_its_sentence_cites(scores, answer, borne_out, not_borne_out):
    query = ToolCall(name="query_table", args={}, output="[3] shop-sales.csv\nmean: 12345.678", error=False)
    verdicts = scores.judge(report(answer, calls=[query]), [], DOCS)
    assert len(verdicts["borne_out"]) == borne_out
    assert [line.split(":")[0] for line in verdicts["not_borne_out"]] == not_borne_out
    assert verdicts["invented"] == []


def test_sources_that_do_not_exist_are_invented(scores):
    result = report("So [1][2][7], says audit.pdf and https://made.up/page", [CITED[0], "gone.md"])
    assert scores.judge(result, [], DOCS)["invented"] == ["[2]", "[7]", "audit.pdf", "https://made.up/page"]


@pytest.mark.parametrize("folder", ["tuning", "held_out"])
def test_each_planted_fact_is_in_its_file_and_no_other(scores, folder):
    docs = WORLDS / folder / "files"
    texts = {path.relative_to(docs).as_posix(): path.read_text(encoding="utf-8") for path in docs.rglob("*.*")}
    tasks = tomllib.loads((WORLDS / folder / "tasks.toml").read_text(encoding="utf-8"))["tasks"]
    facts = [fact for task in tasks for fact in task["facts"]]
    assert len({fact["find"] for fact in facts}) == 20
    for fact in facts:
        assert [name for name, text in texts.items() if scores.holds(text, fact["find"])] == [fact["file"]]


def test_stored_task_is_not_run_again(scores, tmp_path, monkeypatch):
    reports = import_module("reports")
    replies = [call("search_documents", query="Aldermoor price per tonne"), "Aldermoor asks £587 per tonne [1]."]
    model = ScriptedModel(lambda messages: replies[bool(model.prompts[1:])])
    agent = reports.Agent
    monkeypatch.setattr(reports, "Agent", lambda _, **settings: agent(model, **settings))
    monkeypatch.setattr(reports, "find_server", lambda _: None)
    arguments = ["--graph", "react", "--task", "1", "--results", str(tmp_path)]
    reports.main(arguments)
    calls = len(model.prompts)
    reports.main(arguments)
    row = json.loads((tmp_path / "tuning-react-1.json").read_text())
    assert (row["found"], row["missed"], row["invented"]) == (1, 8, 0)
    assert row["model_calls"] == calls == len(model.prompts)
    assert (tmp_path / "runs" / "tuning-react-1.md").read_text(encoding="utf-8").startswith(replies[1])
