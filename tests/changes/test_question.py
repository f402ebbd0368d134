"""What the user is shown of a change."""

import pytest

from planact import PlanactError, tool
from planact.models.agent_model import AgentModel
from planact.state import Subject
from planact.testing import call
from tests.changes.office import agent_for, assigns, outcomes, together


def question(tools, *replies, **settings):
    return agent_for(tools, *replies, **settings).run("Go.").pending[0].preview


def test_set_names_each_record_with_its_value_before_and_after_and_the_rest_of_it(office):
    assert question(office.tools, assigns(7741, 7750)).split("\n") == [
        "2 changes",
        "assign: Put a contractor on a job.",
        "1. assign  7741 Loose gutter  contractor_id: DUN (Dunmore) → HAR (Hartley)",
        "   in jobs: home: P-101 (9 Elm Road) · status: open",
        "2. assign  7750 Cracked tile  contractor_id: DUN (Dunmore) → HAR (Hartley)",
        "   in jobs: home: P-101 (9 Elm Road) · status: completed",
    ]
    assert office.made == []


def test_id_that_no_record_has_is_pointed_out(office):
    assert "job_id: 9999 (no such record was found) · contractorId: HAR (Hartley)" in question(
        office.tools, assigns(9999)
    )


def test_records_and_fields_are_found_by_value_whatever_the_names():
    @tool(changes=False)
    def f1() -> str:
        return '{"rows": [{"x": "K-1", "y": "Musluk akıyor", "z": "açık"}, {"x": "K-2", "y": "Kapı", "z": "kapalı"}]}'

    def f2(a: str, b: str): ...

    assert "f2  K-1 Musluk akıyor  z: açık → kapalı" in question([f1, f2], call("f2", a="K-1", b="kapalı"))


def test_small_number_that_several_kinds_of_record_have_is_given_with_each():
    @tool(changes=False)
    def tickets() -> list:
        return [{"id": 1, "title": "Printer jam"}, {"id": 2, "title": "No network"}]

    @tool(changes=False)
    def users() -> list:
        return [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}]

    def give(ticket: int, user: int): ...

    tools, reply = [tickets, users, give], call("give", ticket=1, user=2)
    assert "ticket: 1 (tickets: Printer jam; users: Ann)" in question(tools, reply)
    assert "give  1 Printer jam  user: 2 (users: Bo)" in question(tools, call("tickets"), reply)


def test_record_is_fetched_by_a_look_up_of_the_same_parameter_or_one_from_an_earlier_turn():
    ticket = {"id": 57, "title": "Printer jam", "team": "IT"}

    @tool(changes=False)
    def get(ticket_id: int) -> dict:
        return ticket

    @tool(changes=False)
    def search(words: str) -> list:
        return [ticket]

    def close(ticket_id: int): ...

    assert "close  57 Printer jam\nin get: team: IT" in question([get, close], call("close", ticket_id=57))
    agent = agent_for([search, close], call("search", words="jam"), "It is 57.", call("close", ticket_id=57))
    agent.run("Find it.", thread="t")
    assert "57 Printer jam" in agent.run("Close it.", thread="t").pending[0].preview


def test_only_declared_look_ups_are_called_and_one_that_fails_costs_only_the_names():
    called = []

    def everything() -> list:
        called.append(1)

    @tool(changes=False)
    def broken() -> list:
        raise ConnectionError

    def close(ticket_id: int): ...

    assert (question([everything, broken, close], call("close", ticket_id=5)), called) == ("close(ticket_id=5)", [])


def test_value_cannot_pass_for_another_line(office):
    office.jobs[7741]["summary"] = "Gutter\n2. nothing"
    lines = question(office.tools, assigns(7741, 7745, to="X\n3. nor this")).split("\n")
    assert [line[:9] for line in lines if line[0].isdigit()] == ["2 changes", "1. assign", "2. assign"]


def test_step_that_knows_its_records_gives_them(office, monkeypatch):
    known = Subject(table="archive", record={"no": 9, "what": "Old roof", "contractor_id": "DUN"}, key="job_id")
    known, record = known.model_copy(update={"names": {"DUN": "Dunmore", "HAR": "Hartley"}}), AgentModel.record

    def with_subjects(self, step, n=0):
        return record(self, step.model_copy(update={"subjects": (known,) * len(step.calls)}), n)

    monkeypatch.setattr(AgentModel, "record", with_subjects)
    assert "assign  9 Old roof  contractor_id: DUN (Dunmore) → HAR (Hartley)" in question(office.tools, assigns(9))


def test_tool_gives_its_own_preview_and_one_that_fails_keeps_the_call_from_running():
    totals, paid = {7: 40}, []

    @tool(preview=lambda order, note: f"Refund £{totals[order]} ({note})")
    def refund(order: int, note: str = "goodwill"):
        paid.append(order)

    agent = agent_for([refund], together(call("refund", order="7"), call("refund", order=8)))
    assert agent.run("Go.", thread="t").pending[0].preview == "Refund £40 (goodwill)"
    totals[7] = 400
    assert (agent.resume("t", approve=True).pending[0].preview, paid) == ("Refund £400 (goodwill)", [])
    assert (outcomes(agent.resume("t", approve=True)), paid) == (["made", "failed"], [7])


def test_preview_that_needs_what_the_tool_lacks_is_refused_at_once():
    @tool(preview=lambda ordr: "")
    def refund(order: int): ...

    with pytest.raises(PlanactError, match='Did you mean "order"'):
        agent_for([refund])


@pytest.mark.parametrize(
    "result",
    [
        [(7001, "Old draft"), (7002, "Lease")],
        {"a": [{"id": 7002, "name": "Lease"}, {"id": 7003, "name": "Map"}], "b": [{"id": 7001, "name": "Old draft"}]},
    ],
)
def test_record_is_found_in_bare_rows_and_in_the_shorter_of_two_groups(result):
    @tool(changes=False)
    def papers():
        return result

    def shred(paper: int): ...

    assert "shred  7001 Old draft" in question([papers, shred], call("shred", paper=7001))


def test_defaults_that_the_function_will_use_are_shown():
    def purge(folder: str, older_than: int = 0, backup: bool = False, note: str = "", by: str | None = None): ...

    shown = question([purge], call("purge", folder="mail"))
    assert shown == 'purge(folder="mail")\nby default: older_than: 0 · backup: false'


@pytest.mark.parametrize("is_given", [False, True])
def test_id_that_has_come_to_stand_for_another_record_is_asked_about_again(office, monkeypatch, is_given):
    known = Subject(table="jobs", record=office.jobs[7741], key="job_id", names={"job_id=7741": "Loose gutter"})
    record = AgentModel.record

    def with_subjects(self, step, n=0):
        return record(self, step.model_copy(update={"subjects": (known,) * len(step.calls) * is_given}), n)

    monkeypatch.setattr(AgentModel, "record", with_subjects)
    agent = office.agent(call("delete", job_id=7741))
    agent.run("Go.", thread="t")
    office.jobs[7741] = office.jobs[7741] | {"summary": "Gas leak"}
    assert "7741 Gas leak" in agent.resume("t", approve=True).pending[0].preview
    assert 7741 in office.jobs
    assert outcomes(agent.resume("t", approve=True)) == ["made"]


def test_record_past_the_first_page_is_named_and_read_again():
    papers, shredded = [{"id": 7000 + n, "name": f"Draft {n}"} for n in range(25)], []

    @tool(changes=False)
    def listing(page: int = 1) -> list:
        return papers[10 * (page - 1) : 10 * page]

    def shred(paper: int):
        shredded.append(paper)

    agent = agent_for([listing, shred], call("shred", paper=7023))
    assert "shred  7023 Draft 23" in agent.run("Go.", thread="t").pending[0].preview
    papers[23]["name"] = "Lease"
    assert ("shred  7023 Lease" in agent.resume("t", approve=True).pending[0].preview, shredded) == (True, [])
