"""Approving all, some or none of a step's changes, or editing one."""

import json
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from planact import PlanactError, build_graph
from planact.testing import ScriptedModel, call
from tests.changes.office import agent_for, assigns, outcomes, together
from tests.standins import native

ALL = assigns(7741, 7745, 7750)
THREAD = {"configurable": {"thread_id": "t"}}
YES, NO = {"type": "approve"}, {"type": "reject"}
TO_KESTREL = {"type": "edit", "edited_action": {"args": {"job_id": 7745, "contractorId": "KES"}}}


@pytest.mark.parametrize(
    ("approve", "contractors"),
    [
        (True, "HAR HAR HAR"),
        (False, "DUN DUN DUN"),
        ([], "DUN DUN DUN"),
        ([1, 3], "HAR DUN HAR"),
        ({"decisions": [YES]}, "HAR HAR HAR"),
        ({"decisions": [NO, TO_KESTREL, YES]}, "DUN KES HAR"),
    ],
)
def test_one_decision_settles_the_set(office, approve, contractors):
    [pending] = office.agent(ALL).run("Move them.", thread="t").pending
    assert (pending.args, [change.args["job_id"] for change in pending.changes]) == ({}, [7741, 7745, 7750])
    result = office.agent().resume("t", approve=approve)
    assert (result.status, office.contractors) == ("done", contractors.split())
    assert outcomes(result) == ["declined" if name == "DUN" else "made" for name in contractors.split()]


def test_two_hundred_changes_are_one_question_and_a_short_answer(office):
    office.jobs = {n: {"job_id": n, "summary": f"Job number {n}", "contractor_id": "DUN"} for n in range(1000, 1200)}
    agent = office.agent(assigns(*office.jobs))
    assert "200. assign  1199 Job number 1199" in agent.run("Move them.", thread="t").pending[0].preview
    result = agent.resume("t", approve=True)
    assert (result.status, office.made) == ("done", list(office.jobs))
    assert (result.answer.count("\n- "), result.account.count("\n- ")) == (21, 200)


def test_set_is_shown_again_after_an_edit_of_one(office):
    agent = office.agent(ALL)
    agent.run("Move them.", thread="t")
    [again] = agent.resume("t", approve=TO_KESTREL | {"change": 2}).pending
    assert ("→ KES (Kestrel)" in again.preview, len(again.changes), office.made) == (True, 3, [])
    assert (agent.resume("t", approve=[1, 2]).status, office.contractors) == ("done", ["HAR", "KES", "DUN"])


@pytest.mark.parametrize(("approve", "words"), [([4], "no change 4"), ([0], "not valid"), (TO_KESTREL, "which one")])
def test_decision_that_does_not_fit_the_set_changes_nothing(office, approve, words):
    agent = office.agent(ALL)
    waiting = agent.run("Move them.", thread="t")
    with pytest.raises(PlanactError, match=words):
        agent.resume("t", approve=approve)
    assert (agent.resume("t"), office.made) == (waiting, [])


def test_record_that_changed_during_the_wait_is_asked_about_again(office):
    agent = office.agent(ALL)
    agent.run("Move them.", thread="t")
    office.jobs[7745]["contractor_id"], office.jobs[7741]["seen"] = "KES", "just now"
    [again] = agent.resume("t", approve=True).pending
    assert ([change.args["job_id"] for change in again.changes], "KES (Kestrel) → HAR" in again.preview) == (
        [7745],
        True,
    )
    assert (agent.resume("t", approve=False).status, office.contractors) == ("done", ["HAR", "KES", "HAR"])


@pytest.mark.parametrize(
    ("resume", "made"),
    [
        ("1, 3", [7741, 7750]),
        ([2], [7745]),
        ({"decisions": [NO, NO, YES]}, [7750]),
        ("Not 2.", []),
        (True, [7741, 7745, 7750]),
    ],
)
def test_interrupt_lists_each_action_and_takes_numbers(office, resume, made):
    model = ScriptedModel([ALL, "Done."])
    graph = build_graph("react", model=model, tools=office.tools, checkpointer=InMemorySaver())
    [pause] = graph.invoke({"messages": "Move them."}, THREAD)["__interrupt__"]
    assert ["Loose gutter" in action["description"] for action in pause.value["action_requests"]] == [
        True,
        False,
        False,
    ]
    assert ("Changes: " in graph.invoke(Command(resume=resume), THREAD)["messages"][-1].text, office.made) == (
        True,
        made,
    )


def test_change_of_another_kind_is_skipped_after_one_that_failed(office):
    agent = office.agent(together(assigns(9999, 7745), call("delete", job_id=7741)))
    agent.run("Go.", thread="t")
    assert (outcomes(agent.resume("t", approve=True)), 7741 in office.jobs) == (["failed", "made", "skipped"], True)


def test_edits_of_one_file_are_one_question_unless_one_rests_on_another():
    def edit(old, new):
        return call("edit_file", path="a.txt", old_text=old, new_text=new)

    Path("a.txt").write_text("one\ntwo\n")
    agent = agent_for(None, together(edit("one", "1\n1"), edit("two", "2"), edit("2", "II")))
    assert len(agent.run("Go.", thread="t").pending[0].changes) == 2
    assert "-2\n+II" in agent.resume("t", approve=True).pending[0].preview
    assert (agent.resume("t", approve=True).status, Path("a.txt").read_text()) == ("done", "1\n1\nII\n")


def test_command_line_edits_one_and_approves_some(cli, ollama):
    calls = [made for name in "abc" for made in native("write_file", path=name, content="x")["tool_calls"]]
    ollama.replies = [{"tool_calls": calls}, "Done."]
    assert "--approve --change 1,3-5" in cli("run", "--thread", "t", "Write them.").err
    assert "Say which change" in cli("resume", "t", "--edit", "path=d").err
    assert cli("resume", "t", "--edit", "path=d", "--change", "2").status == 4
    result = json.loads(cli("resume", "t", "--approve", "--change", "2-3", "--json").out)
    assert [change["outcome"] for change in result["changes"]] == ["declined", "made", "made"]
    assert sorted(path.name for path in Path().iterdir()) == ["c", "d"]
