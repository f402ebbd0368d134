"""The account of a turn's changes, and taking them back."""

import json
from html import unescape
from http.client import IncompleteRead
from pathlib import Path
from subprocess import TimeoutExpired
from urllib.error import HTTPError

import httpx
import pytest

from planact import PlanactError, save_report, tool
from planact.testing import call
from tests.changes.office import agent_for, assigns, outcomes
from tests.standins import native

BANK = """
from pathlib import Path
from planact import tool

def _release(seat):
    Path(f"seat-{seat}").unlink()

@tool(undo=_release)
def reserve(seat: int):
    Path(f"seat-{seat}").touch()

@tool(changes=True)
def pay(amount: int): ...
"""


def test_account_is_in_the_result_under_the_answer_in_the_transcript_and_on_the_page(office, cli):
    agent = office.agent(assigns(7741, 9999, 7745))
    agent.run("Move them.", thread="t")
    result = agent.resume("t", approve=[1, 2])
    assert result.account.split("\n") == [
        "Changes: 1 made, 1 declined, 1 failed.",
        "- made: assign 7741 Loose gutter · contractorId: HAR (Hartley), was DUN (Dunmore)",
        "- declined: assign 7745 Back door sticks · contractorId: HAR (Hartley), was DUN (Dunmore)",
        "- failed: assign · job_id: 9999 (no such record was found) · contractorId: HAR (Hartley) (KeyError: 9999)",
    ]
    assert (result.status, result.stop_reason) == ("partial", "change_failed")
    assert result.answer.startswith(f"All done.\n\n{result.account}")
    assert cli("runs", "show", "t", "--html", "page.html").status == 0
    assert result.account in cli("runs", "show", "t").out
    assert "✕ failed</span>\n assign · job_id: 9999" in unescape(Path("page.html").read_text("utf-8"))


def test_claim_without_a_call_is_followed_by_the_truth(office, cli, ollama):
    assert office.agent("I moved them.").run("Move them.").answer == "I moved them.\n\nNothing was changed."
    ollama.replies = ["I saved it."]
    assert cli("run", "Save it.").err.endswith("Nothing was changed.\n")


@pytest.mark.parametrize(("second", "status"), [("60 days", "done"), ("a year", "partial")])
def test_failed_edit_is_made_good_only_by_the_same_edit(second, status):
    Path("lease.txt").write_text("Notice is 30 days.")
    tries = [("one month", "60 days"), ("30 days", second)]
    edits = [call("edit_file", path="lease.txt", old_text=old, new_text=new) for old, new in tries]
    result = agent_for(None, *edits, approval="allow").run("Go.")
    assert (result.status, outcomes(result)) == (status, ["failed", "made"])


def test_change_that_the_settings_forbid_is_declined(office):
    result = office.agent(assigns(7741), approval="deny").run("Go.")
    assert (outcomes(result), "may not make changes" in result.answer, office.made) == (["declined"], True, [])


def test_specialists_changes_are_the_turns_and_can_be_undone(office):
    boss = agent_for([office.agent(assigns(7741, 9999)).as_tool("clerk", "Jobs.")], call("clerk", task="Move them."))
    boss.run("Go.", thread="t")
    result = boss.resume("t", approve=True)
    assert (outcomes(result), result.status) == (["made", "failed"], "partial")
    assert ([each.outcome for each in boss.undo("t")], office.contractors) == (["undone"], ["DUN"] * 3)


def test_undo_goes_from_the_latest_change_once_and_lists_what_stands(office):
    agent = office.agent(assigns(7741), assigns(7741, to="KES"), call("delete", job_id=7750), approval="allow")
    agent.run("Go.", thread="t")
    first = agent.undo("t")
    assert ([each.outcome for each in first], office.contractors) == (["stands", "undone", "undone"], ["DUN", "DUN"])
    assert (first[0].what, first[0].why, agent.undo("t")) == ("delete(job_id=7750)", "delete has no undo", first[:1])
    with pytest.raises(PlanactError, match="nope"):
        agent.undo("nope")


@pytest.mark.parametrize(("error", "tries"), [(ValueError("locked"), 2), (TimeoutError(), 1)])
def test_undo_that_failed_is_tried_again_unless_its_reply_was_lost(error, tries):
    tried = []

    def refund():
        tried.append(1)
        raise error

    @tool(undo=refund)
    def pay(): ...

    agent = agent_for([pay], call("pay"), approval="allow")
    agent.run("Go.", thread="t")
    assert ([agent.undo("t")[0].outcome for _ in range(2)], len(tried)) == (["stands"] * 2, tries)


def test_command_line_undoes_output_and_own_tools_from_the_runs_file(cli, ollama):
    Path("bank.py").write_text(BANK)
    Path("report.md").write_text("Last year's.")
    ollama.replies = [native("reserve", seat=4), native("pay", amount=9), "Done."]
    cli("run", "--tools", "bank.py", "--yes", "--thread", "t", "--output", "report.md", "Book it.")
    assert (Path("seat-4").exists(), "2 made" in Path("report.md").read_text()) == (True, True)
    undone = cli("undo", "t")
    assert undone.err.split("\n")[:2] == ["Cannot undo pay(amount=9): pay has no undo", "Undid reserve(seat=4)"]
    assert (undone.status, Path("seat-4").exists(), Path("report.md").read_text()) == (1, False, "Last year's.")


def test_report_saved_from_python_is_undone():
    agent = agent_for([])
    save_report(agent.run("Go.", thread="t"), "new.docx")
    assert ([each.outcome for each in agent.undo("t")], list(Path().iterdir())) == (["removed"], [])


def test_typed_answer_has_the_account_beside_it(cli, ollama):
    Path("form.json").write_text('{"type": "object", "properties": {"ok": {"type": "boolean"}}}')
    ollama.replies = [native("write_file", path="a", content="x"), *['{"ok": true}'] * 2]
    done = cli("run", "--yes", "--schema", "form.json", "Write it.")
    assert (json.loads(done.out), "- made: write_file" in done.err) == ({"ok": True}, True)


def test_fact_that_the_settings_forbid_is_declined_and_not_failed():
    result = agent_for(None, call("remember", fact="I like tea."), approval="deny").run("Go.")
    assert (result.status, outcomes(result)) == ("done", ["declined"])


def refusal(status):
    request = httpx.Request("POST", "http://localhost/")
    return httpx.HTTPStatusError("No.", request=request, response=httpx.Response(status, request=request))


@pytest.mark.parametrize(
    ("error", "outcome"),
    [
        (TimeoutExpired("lp", 1), "unknown"),
        (IncompleteRead(b""), "unknown"),
        (refusal(504), "unknown"),
        (HTTPError("http://localhost/", 502, "No.", {}, None), "unknown"),
        (refusal(409), "failed"),
    ],
)
def test_error_that_leaves_open_whether_the_change_was_made_is_no_failure(error, outcome):
    def pay():
        raise error

    assert outcomes(agent_for([pay], call("pay"), approval="allow").run("Go.")) == [outcome]


class Detached:
    def __repr__(self):
        raise RuntimeError("Its session is closed.")


@pytest.mark.parametrize("returned", [Detached(), "Moved caf\udce9.txt"], ids=["object", "text"])
def test_function_that_returned_has_made_its_change_whatever_it_returned(returned):
    def move():
        return returned

    result = agent_for([move], call("move"), approval="allow").run("Go.")
    assert (result.status, outcomes(result)) == ("done", ["made"])
