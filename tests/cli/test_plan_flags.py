import json
from pathlib import Path

from tests.standins import error

PLAN = {"steps": [{"id": "1", "task": "读笔记", "after": [], "tool": "read_file", "args": {"path": "notes.txt"}}]}


def test_printed_plan_runs_as_it_is_and_the_report_is_saved_with_its_sources(cli, ollama):
    Path("notes.txt").write_text("Bears are fewer.")
    ollama.replies = [json.dumps(PLAN), "Fewer bears [1]."]
    printed = cli("run", "--plan-only", "Study bears.")
    assert json.loads(printed.out) == PLAN["steps"]
    assert ollama.requests[0]["format"]["required"] == ["steps"]
    Path("plan.json").write_text(printed.out, encoding="utf-16")
    done = cli("run", "--plan", "plan.json", "--output", "report.md", "Study bears.")
    assert done.status == 0
    assert [line[:6] for line in done.err.splitlines() if line.endswith("读笔记")] == ["[ ] 1.", "[>] 1.", "[x] 1."]
    assert Path("report.md").read_text().startswith("Fewer bears [1].\n\nSources:\n\n- [1] notes.txt")


def test_failed_run_leaves_the_previous_report(cli, ollama):
    Path("report.md").write_text("Yesterday's.")
    Path("plan.json").write_text(json.dumps(PLAN))
    args = ("run", "--plan", "plan.json", "--max-replans", 0, "--output", "report.md", "Study bears.")
    ollama.replies = ["I found nothing.", error(400, "no")]
    assert cli(*args).status == 3
    Path("notes.txt").write_text("Bears are fewer.")
    assert cli(*args).status == 1
    assert Path("report.md").read_text() == "Yesterday's."


def test_bad_plan_file_or_output_folder_is_named_before_any_work(cli, ollama):
    Path("plan.json").write_text('[\n{"id": "a",]')
    assert "line 2" in cli("run", "--plan", "plan.json", "Go.").err
    assert "Cannot write" in cli("run", "--output", "nowhere/report.md", "Go.").err
    assert ollama.requests == []
