"""Which passages the model is given to read, and what a second reading does to its answer."""

import math
from pathlib import Path

import pytest

from planact import Agent

NOT_THERE = [{"facts": "It is not given.", "missing": "gate card"}] * 2


def folder(**files):
    for name, text in files.items():
        Path(f"{name.replace('_', ' ')}.md").write_text(text, encoding="utf-8")
    return Agent(docs=".", workspace=".")


def chance_of(field, **chances):
    """A reply whose likeliest value comes first."""
    rivals = [{"token": value, "logprob": math.log(chance)} for value, chance in chances.items()]
    tokens = [
        {"token": f'{{"{field}":"', "logprob": 0},
        rivals[0] | {"top_logprobs": rivals},
        {"token": '"}', "logprob": 0},
    ]
    return {field: rivals[0]["token"], "logprobs": tokens}


def test_passage_that_does_not_answer_is_not_read(model):
    agent = folder(cards="A gate card costs 17 euros.", doors="A gate card opens door 4.")
    model.knows = [("from doors.md", {"states": "no"})]
    model.fills({"facts": "It costs 17 euros.", "answer": "17 euros"})
    assert agent.run("What does a gate card cost?").status == "done"
    [read] = model.shown("facts")
    assert ("17 euros" in read, "door 4" in read) == (True, False)


def test_passages_are_told_apart_by_probability_where_each_gets_a_no(model):
    agent = folder(cards="A gate card costs 17 euros.", doors="A gate card opens door 4.")
    model.knows = [
        ("from cards.md", chance_of("states", no=0.7, yes=0.3)),
        ("from doors.md", chance_of("states", no=0.999, yes=0.001)),
    ]
    model.fills({"facts": "It costs 17 euros.", "answer": "17 euros"})
    agent.run("What does a gate card cost?")
    assert "door 4" not in model.shown("facts")[0]


@pytest.mark.parametrize(
    ("question", "time", "has_old"),
    [
        ("What does a gate card cost?", "now", False),
        ("And last year's gate card?", "earlier", True),
        ("A gate card in 2025?", "now", True),
    ],
)
def test_last_years_price_is_read_only_for_a_question_about_it(model, question, time, has_old):
    agent = folder(prices_2025="A gate card costs 14 euros.", prices_2026="A gate card costs 17 euros.")
    model.fills({"time": time}, NOT_THERE)
    agent.run(question)
    read = model.shown("facts")[0]
    assert ("17 euros" in read, "14 euros" in read) == (True, has_old)


@pytest.mark.parametrize("kind", ["superseded", "draft"])
def test_file_that_the_model_takes_for_void_is_not_read(model, kind):
    agent = folder(eski="A gate card costs 14 euros.", yeni="A gate card costs 17 euros.")
    model.knows = [("eski.md", {"file": kind})]
    model.fills(NOT_THERE)
    agent.run("What does a gate card cost?")
    assert ("17 euros" in model.shown("facts")[0], "14 euros" in model.shown("facts")[0]) == (True, False)


@pytest.mark.parametrize(("second", "status"), [("It is 17,00 euros.", "done"), ("A card is 21 euros.", "partial")])
def test_figure_that_a_second_reading_lacks_is_not_done(model, second, status):
    agent = folder(cards="A key costs 17 euros, and a card 21 euros.")
    model.fills({"facts": "It costs 17 euros.", "answer": "17 euros"})
    model.second = second
    result = agent.run("What does a card cost?")
    assert result.answer.startswith("17 euros [1]")
    assert (result.status, second in result.answer) == (status, status == "partial")


@pytest.mark.parametrize(("again", "status"), [("17 + 21", "done"), ("17 + 2 * 21", "partial")])
def test_sum_is_done_only_if_both_readings_give_it(model, again, status):
    agent = folder(cards="A key costs 17 euros, and a card 21 euros.")
    sums = ({"title": "Bill", "expression": each} for each in ("17 + 21", again))
    model.fills({"facts": "A key is 17, and a card 21.", "calculate": "the bill"}, *sums)
    model.second = "That is 17 + 21 = 48."
    result = agent.run("A key and 2 cards?")
    assert (result.answer.startswith(f"Bill: {again} ="), result.status) == (True, status)


@pytest.mark.parametrize("kind", ["price", "phone or code"])
def test_answer_with_no_figure_where_one_is_wanted_is_not_found(model, kind):
    agent = folder(gate="The gate code has not changed.")
    model.fills([{"wants": kind}, {"facts": "It has not changed.", "answer": "The same."}] * 2)
    assert agent.run("What is the gate code?").stop_reason == "nothing_found"


def test_difference_is_worked_out_though_the_model_only_lists_the_figures(model):
    agent = folder(osk="Osk quote 900 for the roof.", teal="Teal quote 750 for the roof.")
    both = "Osk ask 900, and Teal 750."
    model.fills({"wants": "difference"}, {"facts": both, "answer": both}, {"title": "Gap", "expression": "900 - 750"})
    assert agent.run("How far apart are the roof quotes?").answer.startswith("Gap: 900 - 750 = 150")


@pytest.mark.parametrize(
    "note",
    [
        "jobs.csv\nvia: MOR = Moorland Express, RDK = Red Kite",
        "jobs.csv\nvia is the carrier: MOR Moorland Express; RDK Red Kite.",
        "| Firm | Code |\n|---|---|\n| Moorland Express | MOR |\n| Red Kite | RDK |",
    ],
)
def test_query_may_give_what_a_code_stands_for(model, note):
    Path("jobs.csv").write_text("job,via\n" + "".join(f"{n},{'RDK' if n % 4 else 'MOR'}\n" for n in range(40)))
    sql = "SELECT count(*) FROM jobs WHERE via = 'Moorland Express'"
    model.fills({"wants": "count"}, {"meaning": "", "title": "Jobs", "sql": sql})
    assert folder(notes=note).run("How many jobs went with Moorland?").answer.endswith("= 10")
    assert "via ('Red Kite', 'Moorland Express')" in model.shown("sql")[0]
