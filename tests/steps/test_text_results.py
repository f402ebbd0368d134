"""Look-ups that give text in place of JSON."""

import pytest

from planact import Agent, tool
from planact.changes.records import records_in

JOBS = [
    {"job_id": 1001 + n, "work": work, "hand": hand}
    for n, (work, hand) in enumerate([("Clutch", "RS"), ("Brakes", "IB"), ("Lights", "IB")])
]


def jobs() -> list:
    return JOBS


@pytest.mark.parametrize(
    "listing",
    [
        "code;name;unit\nRS;Rubén Salas;body\nIB;Iker Baztán;engines",
        'code,name\nRS,"Salas, Rubén"\nIB,"Baztán, Iker"\n',
        "RS\tRubén Salas\nIB\tIker Baztán",
        "| code | name |\n|---|---|\n| RS | Rubén Salas |\n| IB | Iker Baztán |",
        "code=RS, name=Rubén Salas\ncode=IB, name=Iker Baztán",
        "- RS: Rubén Salas\n- IB: Iker Baztán",
        "IB: Baztán, Iker\nRS: Salas, Rubén",
        "IB,Iker Baztán,\nRS,Rubén Salas,40",
    ],
)
def test_name_becomes_the_code_that_a_listing_gives_it(model, listing):
    made = []

    def staff() -> str:
        return listing

    def assign(job_id: int, hand: str) -> None:
        made.append((job_id, hand))

    name = "Baztán, Iker" if "Baztán, Iker" in listing else "Iker Baztán"
    model.fills({"wish": "Clutch to Iker", "action": "assign"}, {"hand": name}, {"where": "work = 'Clutch'"})
    look_ups = [tool(each, changes=False) for each in (jobs, staff)]
    Agent(tools=[*look_ups, assign], approval="allow").run("Give Iker the clutch")
    assert made == [(1001, "IB")]


@pytest.mark.parametrize(
    "told",
    [
        lambda job, amount: f"{job}: EUR {amount},50 to pay",
        lambda job, amount: f"{amount}.50",
        lambda job, amount: {"owed": f"£{amount}.50"},
    ],
)
def test_figure_for_each_record_can_be_added_up(model, told):
    def owed(job_id: int) -> object:
        return told(job_id, job_id - 990)

    model.fills({"wish": "Owed", "action": "question"}, {"sql": "SELECT SUM(owed) FROM jobs"})
    result = Agent(tools=[tool(each, changes=False) for each in (jobs, owed)]).run("What is owed in all?")
    assert result.answer.startswith("Owed: 37.5")


def test_sentences_that_say_different_things_stay_sentences(model):
    def owed(job_id: int) -> str:
        return "owes 20" if job_id % 2 else "is owed 20"

    model.fills({"wish": "Owed", "action": "question"}, {"sql": "SELECT owed FROM jobs"})
    result = Agent(tools=[tool(each, changes=False) for each in (jobs, owed)]).run("What is owed?")
    assert "Clutch, owed: owes 20" in result.answer and "Brakes, owed: is owed 20" in result.answer


@pytest.mark.parametrize(
    "text",
    [
        "Sorry, no jobs were found.\nPlease, try again later.",
        "Sorry, the database is down\nPlease, try again",
        "Found 2 jobs, page 1:\n1001, Clutch\n1002, Brakes",
        "ERROR: database is locked\nHINT: try again",
        "3 jobs are open.\n2 jobs are done.",
        "3 个工单未完成。\n2 个工单已完成。",
        "Total: 1,200\nPaid: 3,400",
        "1. Clutch (job 1002)\n2. Brakes (job 1001)",
        '{"id": 1, "work": "Clutch"}\n{"id": 2, "work": "Brakes"}',
        "(1, 'Clutch')\n(2, 'Brakes')",
    ],
)
def test_text_that_only_looks_like_a_listing_has_no_records(text):
    assert records_in(text) == []


@pytest.mark.parametrize("gap", ["", "n/a"])
def test_first_record_with_a_gap_is_no_header(gap):
    rows = records_in(f"1001,Clutch,{gap}\n1002,Brakes,40")
    assert [row["column_1"] for row in rows] == ["1001", "1002"]


def test_figures_in_different_currencies_stay_as_they_were_told(model):
    def owed(job_id: int) -> str:
        return "£20" if job_id % 2 else "$20"

    model.fills({"wish": "Owed", "action": "question"}, {"sql": "SELECT owed FROM jobs"})
    result = Agent(tools=[tool(each, changes=False) for each in (jobs, owed)]).run("What is owed?")
    assert "Clutch, owed: £20" in result.answer and "Brakes, owed: $20" in result.answer


def test_look_up_by_a_bare_id_does_not_decide_which_table_an_action_is_on(model):
    made = []

    def vans() -> list:
        return [{"id": 1, "make": "Ford"}, {"id": 2, "make": "Fiat"}]

    def clients() -> list:
        return [{"id": 1, "name": "Bo Berg"}, {"id": 2, "name": "Ann Ford"}]

    def balance(id: int) -> str:
        return f"Owes {10 * id}"

    def drop_client(id: int) -> None:
        made.append(id)

    model.fills({"wish": "Drop Ford", "action": "drop_client"}, {"table": "clients"}, {"where": "name LIKE '%Ford%'"})
    look_ups = [tool(each, changes=False) for each in (vans, clients, balance)]
    Agent(tools=[*look_ups, drop_client], approval="allow").run("Drop Ford")
    assert made == [2]
