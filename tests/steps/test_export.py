"""Saving some rows of a table as a new spreadsheet."""

import csv
import re
from pathlib import Path

import pytest

from planact import Agent
from tests.clerical.office import JOB
from tests.steps.replies import chance_of

BOOK = "Job no,Customer,Deposit due\nJ-1,Moira,640\nJ-2,Colm,1275\nJ-3,Greta,2150\n"
BIG = "SELECT `Job no`, Customer FROM jobs WHERE `Deposit due` > 1000"
TASK = "jobs with a deposit over 1000, job no and customer, big.csv"
LISTED = [
    {"about": "jobs", "every_document": "yes"},
    {"same": "yes"},
    JOB | {"save_as": "big.csv"},
    {"questions": ["Is it a job?"], "title": None},
]


@pytest.fixture
def office(model):
    Path("jobs.csv").write_text(BOOK, encoding="utf-8")
    Path("hours.md").write_text("We open at nine.", encoding="utf-8")

    def office(*queries, choices=("question", "export"), before=(), approval="allow"):
        model.choices, model.second = list(choices), "No."
        model.fills(*before, *({"meaning": "", "title": "Big jobs", "sql": each} for each in queries))
        return Agent(docs=".", workspace=".", approval=approval)

    return office


def saved(name="big.csv"):
    return list(csv.reader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


def test_rows_of_a_query_are_saved_and_shown(office):
    result = office(BIG).run(TASK)
    assert saved() == [["Job no", "Customer"], ["J-2", "Colm"], ["J-3", "Greta"]]
    assert (result.status, result.answer.startswith("Big jobs ["), "Greta" in result.answer) == ("done", True, True)


def test_rows_that_a_table_has_are_not_looked_for_in_the_documents(office):
    result = office(BIG, choices=["spreadsheet", "export"], before=LISTED).run(TASK)
    assert [call.name for call in result.calls][-2:] == ["sql", "save_table"]
    assert len(saved()) == 3


def test_model_is_offered_only_columns_that_exist(office, model):
    office(BIG).run(TASK)
    pattern = model.requests[-1]["format"]["properties"]["sql"]["pattern"]
    allowed = ["*", "`Job no`, Customer", "Customer, sum(`Deposit due`) AS total", "job_no", "Customer, phone"]
    assert [bool(re.match(pattern, f"SELECT {each} FROM jobs")) for each in allowed] == [True] * 3 + [False] * 2


def test_saving_waits_for_approval_and_can_be_undone(office):
    agent = office(BIG, approval="ask")
    waiting = agent.run(TASK)
    assert (waiting.status, Path("big.csv").exists()) == ("waiting", False)
    assert agent.resume(waiting.thread, approve=True).status == "done"
    assert len(saved()) == 3
    agent.undo(waiting.thread)
    assert not Path("big.csv").exists()


def test_query_without_rows_saves_nothing(office):
    result = office(*["SELECT * FROM jobs WHERE `Deposit due` > 9000"] * 2).run(TASK)
    assert (result.stop_reason, Path("big.csv").exists()) == ("nothing_found", False)
    assert "> 9000" in result.answer


def test_question_on_a_misspelt_file_saves_nothing(office):
    agent = office("SELECT count(*) FROM jobs", choices=["question"] * 2, before=[{"wants": "count"}])
    assert agent.run("how many rows has jbos.csv?").answer.split()[-1] == "3"
    assert not Path("jbos.csv").exists()


def test_file_that_exists_is_left_as_it_is(office):
    Path("big.csv").write_text("mine\n1\n2\n", encoding="utf-8")
    office(BIG, choices=["question"] * 2, before=[{"wants": "count"}]).run(TASK)
    assert saved() == [["mine"], ["1"], ["2"]]


@pytest.mark.parametrize(
    ("kind", "other", "last"),
    [("spreadsheet", "bank", "J-3"), ("reconcile", "bank", "J-3"), ("spreadsheet", None, "J-2")],
)
def test_unsure_choice_of_a_job_still_makes_the_file(office, model, kind, other, last):
    Path("bank.csv").write_text("memo,paid\nDEP J-1,640\nDEP J-2,1275\n", encoding="utf-8")
    lists = {"save_as": "big.csv", "list": "jobs", "other": other, "want": "missing"}
    routed = chance_of("kind", **{kind: 0.3})
    agent = office(
        f"{BIG} ORDER BY 1 DESC", before=[routed, {"kind": "export"}, LISTED[0], *LISTED[2:], lists, dict(lists)]
    )
    model.choices = None
    model.knows = [
        ("jobs (Job no, Customer, Deposit due)\nWanted: jobs", LISTED[1]),
        ("paid)\nWanted: bank", LISTED[1]),
    ]
    model.knows += [("Wanted:", {"same": "no"})]
    assert (agent.run(TASK).status, saved()[-1][0]) == ("done", last)


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("把jobs.csv里押金超过1000的，存到big.csv", "big.csv"),
        ("大额工作，保存为“押金2025.csv”", "押金2025.csv"),
        ("which have over 1000? into ours.csv", "ours.csv"),
        ("大额工作，保存为押金2025.csv", None),
        ("把押金超过1000的工作保存到大单.csv", None),
        ("请问jobs.csv里哪些押金超过1000？", None),
    ],
)
def test_file_is_made_only_under_a_name_whose_start_is_plain(office, task, name):
    Path("hours.csv").write_text("day,opens\nMon,9\nTue,10\n", encoding="utf-8")
    office(BIG, choices=["question", "export" if name else "question"], before=[{"wants": "count"}]).run(task)
    assert {path.name for path in Path().glob("*.csv")} - {"jobs.csv", "hours.csv"} == ({name} if name else set())


def test_question_that_names_a_new_file_is_saved_on_a_server_without_probabilities(office):
    office(BIG, choices=["question"] * 2).run(TASK)
    assert len(saved()) == 3


def test_groups_without_a_sum_are_asked_for_again_with_one(office, model):
    first, second = (
        f"SELECT Customer, {each} FROM jobs GROUP BY Customer" for each in ("`Deposit due`", "sum(`Deposit due`)")
    )
    assert office(first, second).run(TASK).status == "done"
    assert ["Colm", "1275"] in saved()
    assert not re.match(model.requests[-1]["format"]["properties"]["sql"]["pattern"], first)
