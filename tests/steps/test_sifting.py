"""Which passages the model is given to read, and what a second reading does to its answer."""

import json
from pathlib import Path

import pytest

from planact import Agent
from tests.steps.replies import chance_of

NOT_THERE = [{"facts": "It is not given.", "missing": "gate card"}] * 2


def folder(**files):
    for name, text in files.items():
        Path(f"{name.replace('_', ' ')}.md").write_text(text, encoding="utf-8")
    return Agent(docs=".", workspace=".")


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
        "Carriers\nMOR  Moorland Express  Leeds\nRDK  Red Kite          York",
    ],
)
def test_query_may_give_what_a_code_stands_for(model, note):
    Path("jobs.csv").write_text("job,via\n" + "".join(f"{n},{'RDK' if n % 4 else 'MOR'}\n" for n in range(40)))
    sql = "SELECT count(*) FROM jobs WHERE via = 'Moorland Express'"
    model.fills({"wants": "count"}, {"meaning": "", "title": "Jobs", "sql": sql})
    assert folder(notes=note).run("How many jobs went with Moorland?").answer.endswith("= 10")
    assert "via ('Red Kite', 'Moorland Express')" in model.shown("sql")[0]


@pytest.mark.parametrize(("chance", "status"), [(0, "done"), (-2, "partial")])
def test_query_with_a_name_that_nothing_gave_is_written_again_with_the_passages_on_it(model, chance, status):
    table("jobs", "van", "Iveco", "Scania")
    guess, read = (
        {"meaning": "", "title": "Jobs", "sql": f"SELECT count(*) FROM jobs WHERE van = '{van}'"}
        for van in ("Scania", "Iveco")
    )
    model.fills({"wants": "count"}, guess, read | {"logprobs": [{"token": json.dumps(read), "logprob": chance}]})
    agent = folder(
        a="jobs.csv has the jobs that each van did.",
        b="How many jobs did the van do? See jobs.csv.",
        minutes="We sold the Iveco.",
    )
    result = agent.run("How many jobs did the van that we sold do?")
    assert (result.status, "= 10" in result.answer) == (status, True)
    assert ["We sold the Iveco" in each for each in model.shown("sql")] == [False, True]


def test_total_that_is_read_from_a_price_list_is_worked_out(model):
    model.second = "14 * 19.50 = 273"
    model.fills(
        {"wants": "total"},
        {"facts": "A unit is 19.50 a week.", "answer": "19.50"},
        {"title": "Rent", "expression": "14 * 19.50"},
    )
    assert "= 273" in folder(rates="A unit is 19.50 a week.").run("How much is a unit for 14 weeks?").answer


def test_sum_with_a_made_up_figure_gives_way_to_the_second_readings(model):
    model.second = "19500 - 12000 = 7500 clicks, 7500 * 0.042 = 315, and 189 + 315 = 504"
    facts = "It is 189 for 12000 clicks, and then 0.042 a click."
    sums = ({"title": "Bill", "expression": each} for each in ("189 + 19000 * 0.042", "189 + 315"))
    model.fills({"facts": facts, "calculate": "the bill"}, *sums)
    result = folder(contract=facts).run("What do 19500 clicks cost?")
    assert (result.stop_reason, "= 504" in result.answer) == ("unverified", True)


def test_next_years_price_does_not_put_out_this_years(model):
    agent = folder(prices_2026="A gate card costs 17 euros.", prices_2099="A gate card costs 19 euros.")
    model.fills(NOT_THERE)
    agent.run("What does a gate card cost?")
    assert "17 euros" in model.shown("facts")[0]


def test_one_file_may_hold_the_prices_of_two_years(model):
    rules = "Members keep the yard tidy and shut all doors behind them. " * 12
    lists = (f"# {year}\n\nA gate card costs {price} euros. {rules}" for year, price in ((2025, 14), (2026, 17)))
    model.fills(NOT_THERE)
    folder(prices="\n\n".join(lists)).run("What does a gate card cost?")
    assert ("17 euros" in model.shown("facts")[0], "14 euros" in model.shown("facts")[0]) == (True, False)


def table(name, column, *cells, rows=40):
    """Every fourth row has the first cell."""
    lines = (f"{name}{n},{cells[bool(n % 4)]}\n" for n in range(rows))
    Path(f"{name}.csv").write_text(f"{name}_no,{column}\n{''.join(lines)}", encoding="utf-8")


def count(model, note, source):
    model.fills({"wants": "count"}, {"meaning": "", "title": "Rows", "sql": f"SELECT count(*) FROM {source}"})
    return folder(notes=note).run("How many jobs and bills?").answer.rpartition("= ")[2]


@pytest.mark.parametrize(
    "condition",
    ["via ILIKE '%moorland%'", "lower(via) = 'moorland express'", "`via` in ('Moorland Express')", "via = 'MOR'"],
)
def test_meaning_is_taken_for_its_code_however_the_condition_is_written(model, condition):
    table("jobs", "via", "MOR", "RDK")
    assert count(model, "jobs.csv\nvia: MOR = Moorland Express, RDK = Red Kite", f"jobs WHERE {condition}") == "10"


@pytest.mark.parametrize(
    ("cells", "note", "source"),
    [
        (("pending", "cancelled"), "", "bills WHERE st = 'pending'"),
        (("P", "C"), "bills.csv\nst: P = paid, C = credited", "bills WHERE st = 'paid'"),
        (("P", "C"), "bills.csv\nst: P = paid, C = credited", "jobs WHERE st = 'pending'"),
    ],
)
def test_legend_of_one_table_is_not_applied_to_anothers_column_of_that_name(model, cells, note, source):
    table("jobs", "st", "P", "C")
    table("bills", "st", *cells)
    assert count(model, f"jobs.csv\nst: P = pending, C = closed\n{note}", source) == "10"


def test_rows_that_only_use_a_value_do_not_explain_it(model):
    table("jobs", "st", "open", "paid")
    rows = "| Osk | open |\n| Teal | paid |\n| Varn | open |"
    assert count(model, f"jobs.csv\n\n| Firm | st |\n|---|---|\n{rows}", "jobs WHERE st = 'open'") == "10"
    assert "st ('paid', 'open')" in model.shown("sql")[0]


def test_figure_from_the_instructions_may_be_in_a_sum(model):
    folder(cards="A card costs 17 euros.")
    sum_ = {"title": "Bill", "expression": "17 + 45"}
    model.fills({"date": "", "of": "something else"}, {"facts": "It is 17, and 45.", "calculate": "the bill"}, sum_)
    result = Agent(docs=".", instructions="Each bill has a fee of 45 euros.").run("What is the bill for a card?")
    assert (result.status, result.answer.startswith("Bill: 17 + 45 = 62")) == ("done", True)


@pytest.mark.parametrize("reply", [{"facts": "It costs 17 euros.", "answer": "17 euros"}, {"facts": "", "answer": " "}])
def test_answer_that_is_made_up_or_blank_is_no_better_the_second_time(model, reply):
    model.fills([reply] * 2)
    result = folder(cards="A gate card opens the yard.").run("What does a gate card cost?")
    assert result.stop_reason == "nothing_found"


def test_draft_that_moves_up_when_an_old_list_is_left_out_is_left_out_too(model):
    agent = folder(old="A gate card is 14 euros.", ideas="A gate card could be 30.", list="A gate card is 17 euros.")
    model.knows = [
        ("from old.md", chance_of("states", yes=0.9999, no=0.0001)),
        ("from ideas.md", chance_of("states", yes=0.7, no=0.3)),
        ("from list.md", chance_of("states", no=0.7, yes=0.3)),
        ("old.md", {"file": "superseded"}),
        ("ideas.md", {"file": "draft"}),
    ]
    model.fills(NOT_THERE)
    agent.run("What does a gate card cost?")
    assert [price in model.shown("facts")[0] for price in ("14 euros", "be 30", "17 euros")] == [False, False, True]


@pytest.mark.parametrize(("states", "why"), [("no", "nothing_found"), ("yes", "answered")])
def test_price_of_something_else_is_no_answer(model, states, why):
    agent = folder(cards="A gate card costs 17 euros. Keys are priced on request.")
    model.knows = [("Passage from notes", {"states": states}), ("Question: ", {"wants": "price"})]
    model.fills([{"facts": "A gate card costs 17 euros.", "answer": "17 euros"}] * 2)
    assert agent.run("What does a key cost?").stop_reason == why


def test_discount_that_a_follow_up_finds_is_taken_off_the_last_price(model):
    agent, price, discount = (
        folder(prices="Posters cost 296 euros. Clubs get 12 % off."),
        "296 euros.",
        "Clubs get 12 % off.",
    )
    model.fills({"wants": "price"}, {"facts": price, "answer": price})
    thread = agent.run("What do the posters cost?").thread
    model.fills(
        {"question": "What do they cost for a club?"},
        {"wants": "price"},
        {"facts": discount, "answer": discount},
        {"title": "Price", "expression": "296 * (1 - 12 / 100)"},
    )
    assert "= 260.48" in agent.run("Oh, it is for a club", thread=thread).answer
