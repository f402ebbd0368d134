"""Look-ups that give text in place of JSON."""

import pytest

from planact import Agent, tool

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
    ],
)
def test_name_becomes_the_code_that_a_listing_gives_it(model, listing):
    made = []

    def staff() -> str:
        return listing

    def assign(job_id: int, hand: str) -> None:
        made.append((job_id, hand))

    name = "Baztán, Iker" if '"' in listing else "Iker Baztán"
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
