"""A note that needs several facts and a sum."""

from pathlib import Path

import pytest

from planact import Agent

HOURS, RATE, KEYS = "How many hours do the Scouts have?", "What is the hall's rate?", "Who holds the keys?"
HOURLY = "What does an hour in the hall cost?"
NOT_THERE = {"facts": "It is not said.", "missing": "more"}


def said(answer):
    return {"facts": answer, "answer": answer}


def run(
    model, *again, price="27.45", rate=None, keys=None, expression="7 * 27.45", lines=("Pay 192.15 to Aisha Lund.",)
):
    Path("minutes.md").write_text("The Scouts have the hall for 7 hours. Aisha Lund holds the keys.", encoding="utf-8")
    Path("prices.md").write_text(f"The hall's rate is {price} an hour.", encoding="utf-8")
    model.choices = ["note", "save"]
    model.fills(
        {"file": "bill.md", "search": ["hall"], "sum": True},
        {"language": "English", "work_out": "What is the bill?", "quantities": HOURS, "prices": RATE, "others": [KEYS]},
        [said("7 hours."), *([rate] * 2 if rate else [said(f"{price} an hour.")]), *(keys or [said("Aisha Lund.")])],
        {"expression": expression},
        {"lines": list(lines)},
        *again,
    )
    return Agent(docs=".", workspace=".", approval="allow").run("Write the Scouts their bill in bill.md")


def second_try(rate, replies, expression):
    readings = [said("7 hours."), rate, rate, said("Aisha Lund."), *replies]
    return {"question": HOURLY}, readings, {"expression": expression}


def test_each_part_is_done_in_turn_and_told(model):
    result = run(model)
    assert (result.status, Path("bill.md").read_text(encoding="utf-8")) == ("done", "Pay 192.15 to Aisha Lund.\n")
    assert all(part in result.answer for part in (f"- {HOURS} 7 hours. [", "- What is the bill? 7 * 27.45 = 192.15"))


@pytest.mark.parametrize(("price", "expression", "total"), [("62,50", "7 * 62.50", "437,50"), ("40", "7 * 40", "280")])
def test_note_always_has_the_sum_as_the_files_write_figures(model, price, expression, total):
    run(model, price=price, expression=expression, lines=["Please pay."])
    assert Path("bill.md").read_text(encoding="utf-8") == f"Please pay.\nWhat is the bill? {total}\n"


def test_part_that_was_not_found_is_named(model):
    result = run(model, keys=[NOT_THERE] * 2, lines=["Pay 192.15."])
    assert (result.status, f"Could not be found or done:\n- {KEYS}" in result.answer) == ("partial", True)
    assert f"{KEYS} ____" in model.shown("lines")[0]


def test_note_is_asked_for_in_the_language_of_the_message(model):
    run(model)
    assert model.shown("lines")[0].endswith("Write in English.")


@pytest.mark.parametrize("rate", [NOT_THERE, said("It is 10 an hour.")])
def test_no_note_is_written_with_a_price_that_nothing_gave(model, rate):
    result = run(model, *second_try(rate, [rate] * 2, "7 * 10"), rate=rate, expression="7 * 10")
    assert (result.status, Path("bill.md").exists()) == ("partial", False)
    assert f"- {HOURLY}\n- What is the bill?" in result.answer


def test_price_that_was_missed_is_asked_for_again_by_what_is_wanted(model):
    none = said("There is no rate for them.")
    model.knows += [
        (RATE, none),
        (KEYS, said("Aisha Lund.")),
        (HOURLY, said("27.45 an hour.")),
        (HOURS, said("7 hours.")),
    ]
    result = run(model, {"question": HOURLY}, {"expression": "7 * 27.45"}, expression="7 * 0")
    assert "= 192.15" in result.answer
    assert "no rate" not in result.answer


@pytest.mark.parametrize(("expression", "status"), [("7 * 40 * 1.2", "done"), ("7 * 40 + 12", "partial")])
def test_sum_with_a_small_figure_that_nothing_gave_does_not_end_done(model, expression, status):
    assert run(model, price="40, plus 20% tax,", expression=expression, lines=["Please pay."]).status == status


def test_later_of_two_dated_notes_is_shown_as_the_later(model):
    for name, text in (("a.md", "11 March 2025\nBea Moss"), ("b.md", "11 February 2025\nCy Reed")):
        Path(name).write_text(f"{text} holds the keys. Who holds the keys is settled.", encoding="utf-8")
    run(model)
    asked = model.asked(-3)
    assert asked.index("Earlier:") < asked.index("Cy Reed") < asked.index("Later") < asked.index("Bea Moss")


def test_fact_that_comes_with_its_own_sum_still_gives_its_figures(model):
    rate = {"facts": "The hall is 7 * 27.45 = 191.15.", "answer": "191.15"}
    assert "7 * 27.45 = 192.15" in run(model, rate=rate).answer


def test_sum_that_leaves_out_the_quantity_is_not_done(model):
    assert run(model, expression="27.45 * 1", lines=["Pay 27.45."]).stop_reason == "unverified"
