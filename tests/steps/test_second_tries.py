"""Where a first reply shows a sign of a slip, the model is asked in another way."""

import pytest

from planact import Agent, tool
from tests.steps.systems import args, listing, unsure

CLIENTS = [
    {"client": "C1", "name": "Bo Berg", "credit_h": 8, "owed": 220, "tel": "600 010 231"},
    {"client": "C2", "name": "Ann Ford", "credit_h": 3, "owed": 80, "tel": "600 010 874"},
]
LESSONS = [
    {"lesson": 9001 + n, "client": client, "topic": topic, "start": f"2026-06-1{n} 09:00", "fee": 50 + n, "paid": 10}
    for n, (client, topic) in enumerate([("C1", "Parking"), ("C1", "Autobahn"), ("C2", "Nachtfahrt")])
]
LOOK_UPS = [listing("clients", CLIENTS), listing("lessons", LESSONS)]
COUNT = "SELECT count(*) FROM lessons"
BERG = {"where": "name LIKE '%Berg%'"}


def pay(client: str, amount: float) -> None: ...


def set_hours(client: str, hours: float) -> None: ...


def cancel(lesson: int) -> None: ...


def move(lesson: int, start: str) -> None: ...


def edit(lesson: int, fee: float | None = None, paid: float | None = None) -> None: ...


def agent(*actions):
    return Agent(tools=[*(tool(each, changes=False) for each in LOOK_UPS), *actions], approval="allow")


@pytest.mark.parametrize(("fits", "called"), [("yes", "pay"), ("no", "set_hours")])
def test_function_that_is_chosen_without_the_wish_wins_if_it_clearly_fits(model, fits, called):
    model.knows += [("Function: pay", {"fits": fits}), ("Function: set_hours", {"fits": "no"})]
    model.fills({"wish": "Berg's hours", "action": "set_hours"}, {"action": "pay"}, {"amount": 5}, {"hours": 5}, BERG)
    assert [change.name for change in agent(pay, set_hours).run("Berg paid 5").changes] == [called]


def test_number_may_be_a_step_from_a_field_of_another_name(run):
    result = run("5 more for Berg", LOOK_UPS, set_hours, {"hours": 5}, BERG, {"sets": "credit_h"}, {"value": "13"})
    assert args(result) == [{"client": "C1", "hours": 13}]


def test_number_that_the_model_worked_out_is_asked_for_as_a_formula(run):
    result = run("Berg paid for 3 at 8.90", LOOK_UPS, pay, {"amount": 27.6}, {"amount": "3 * 8.90"}, BERG)
    assert args(result) == [{"client": "C1", "amount": 26.7}]


@pytest.mark.parametrize(("own", "amounts"), [("owed", [220]), ("owed / 2", [110]), ("not in the record", [])])
def test_amount_that_nothing_gave_may_be_the_records_own(run, own, amounts):
    guess = unsure({"amount": "500"}, "500")
    result = run("Berg has paid", LOOK_UPS, pay, guess, {"share": own}, BERG)
    assert [each["amount"] for each in args(result)] == amounts


def test_made_up_negative_amount_is_a_guess_too(run):
    guesses = unsure({"amount": -500}, "500"), unsure({"amount": "500"}, "500")
    assert run("Berg has paid", LOOK_UPS, pay, *guesses, BERG).stop_reason == "unsure"


def test_form_that_is_all_null_is_asked_for_one_field(run):
    replies = {"fee": None, "paid": None}, {"fee": "fee * 1.10"}, {"where": "topic = 'Parking'"}
    assert args(run("Parking up 10%", LOOK_UPS, edit, *replies)) == [{"lesson": 9001, "fee": 55}]


@pytest.mark.parametrize("start", [unsure({"start": "2026-06-12 13:30"}, "13:30"), {"start": "2026-06-12 00:00"}])
def test_time_of_day_is_not_guessed_beside_a_date(run, start):
    result = run("Parking to 12 June", LOOK_UPS, move, start, {"where": "topic = 'Parking'"}, days=["2026-06-12"])
    assert (result.stop_reason, args(result)) == ("unsure", [])


@pytest.mark.parametrize(("records", "count"), [("all", 2), ("particular", 0)])
def test_several_records_are_changed_if_a_second_question_finds_all_meant(run, records, count):
    result = run(
        "Cancel each of Berg's", LOOK_UPS, cancel, {"where": "client_name LIKE '%Berg%'"}, {"records": records}
    )
    assert len(args(result)) == count


def test_exception_that_was_translated_is_asked_for_in_the_messages_words(run):
    parts = {"english": "Cancel all but the night drive", "except": "night drive", "take": "all"}
    result = run("Alle absagen, außer Nachtfahrt", LOOK_UPS, cancel, {"words": "Nachtfahrt"}, **parts)
    assert [each["lesson"] for each in args(result)] == [9001, 9002]


@pytest.mark.parametrize(
    ("replies", "told", "status"),
    [
        ([{"sql": "SELECT sum(fee - paid) FROM lessons"}], ": 123", "done"),
        ([{"sql": "SELECT fee - paid FROM lessons WHERE topic = 'Parking'"}], ": 40", "done"),
        ([{"sql": "SELECT fee - paid FROM lessons"}], "Autobahn, fee - paid: 41", "done"),
        ([{"sql": "SELECT tel FROM lessons ORDER BY fee DESC LIMIT 1"}], "600 010 874", "done"),
        (
            [
                unsure({"sql": COUNT}, "*", chance=0.01),
                {"sql": "SELECT sum(paid) FROM lessons"},
            ],
            ": 30",
            "done",
        ),
        (
            [unsure({"sql": f"{COUNT} WHERE fee > 0 AND paid > 2 AND fee > paid"}, "2", chance=0.01)],
            ": 3",
            "done",
        ),
        ([unsure({"sql": f"{COUNT} WHERE paid > 2"}, "2", chance=0.001)], ": 3", "partial"),
    ],
)
def test_question_on_records(model, replies, told, status):
    model.fills({"wish": "Lessons", "action": "question"}, *replies)
    result = agent().run("And Parking?")
    assert told in result.answer and result.status == status


def test_first_day_of_a_range_has_the_month_of_the_last(run):
    where = {"where": "start >= '2026-06-11' AND start <= '2026-06-14'"}
    result = run("Absagen: 11. bis 14.6.", LOOK_UPS, cancel, where, days=["2026-06-11", "2026-06-14"], take="all")
    assert [each["lesson"] for each in args(result)] == [9002, 9003]


def test_function_that_was_a_guess_and_does_not_fit_is_not_called(model):
    model.knows += [("Function:", {"fits": "no"})]
    model.fills(unsure({"wish": "Discount", "action": "cancel"}, "cancel", chance=0.1))
    result = agent(pay, cancel).run("Give Berg his discount")
    assert (result.stop_reason, args(result)) == ("unsure", []) and "which function" in result.answer


def test_name_is_still_found_where_a_note_repeats_the_whole_message(run):
    def charge(client: str, amount: float, note: str) -> None: ...

    values = {"amount": 5, "note": "Berg wants it sent by post"}
    result = run("Berg wants it sent by post, 5", LOOK_UPS, charge, values, BERG, names=["Berg"])
    assert [each["client"] for each in args(result)] == ["C1"]


def test_only_value_of_a_function_is_a_date_if_its_docstring_shows_one(run, model):
    def promise(lesson: int, datum: str) -> None:
        """Zugesagten Termin ändern, TT.MM.JJJJ"""

    result = run("Parking: 12 days on", LOOK_UPS, promise, {"datum": "datum + 12 days"})
    assert args(result) == []


def test_linked_records_figure_cannot_be_added_up(model):
    model.fills({"wish": "Owed", "action": "question"}, {"sql": "SELECT sum(owed) FROM lessons"})
    assert "520" not in agent().run("What is owed?").answer


def test_column_that_the_grammar_forced_is_a_guess(run):
    forced = unsure({"amount": "credit_h / 2"}, "credit_h", chance=0.05)
    assert run("Berg paid for 2 dogs", LOOK_UPS, pay, forced, BERG).stop_reason == "unsure"
