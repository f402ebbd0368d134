"""A new value must come from somewhere, and may be a step from what the record has now."""

import math

import pytest

from planact import Agent, tool

ORDERS = [
    {"ref": f"O{n}", "client": client, "boxes": 40 + n, "due": f"2026-09-2{n}", "owed": f"1.{n}00,50", "state": state}
    for n, (client, state) in enumerate(
        [
            ("Marea", "open"),
            ("Trigal", "sent"),
            ("Trigal", "open"),
            ("Trigal", "held"),
            ("Osk", "sent"),
            ("Varn", "open"),
        ]
    )
]
MAREA = {"where": "ref = 'O0'"}


@pytest.fixture
def shop():
    made = []

    def orders() -> list:
        return ORDERS

    def f1(ref: str, boxes: float) -> None:
        made.append((ref, boxes))

    def f2(ref: str, due: str) -> None:
        made.append((ref, due))

    def f3(ref: str) -> None:
        made.append(ref)

    tools = [tool(orders, changes=False), f1, f2, f3]
    return Agent(tools=tools, approval="allow", instructions="Today is 2026-09-01."), made


def fills(model, action, *replies):
    model.fills({"date": "2026-09-01", "of": "today"}, {"wish": "Wish", "action": action}, *replies)


def unsure_of(field, value):
    tokens = [(f'{{"{field}":"', 1), (value, 0.3), ('"}', 1)]
    return {field: value, "logprobs": [{"token": token, "logprob": math.log(chance)} for token, chance in tokens]}


@pytest.mark.parametrize(
    ("task", "given", "after", "kind", "meant"),
    [
        ("O0: 18 more", "18", "58", "setter", 58),
        ("O0: 18 fewer", "18", "22", "setter", 22),
        ("O0: make it 18", "18", "18", "setter", 18),
        ("O0: 18 more", "18", "58", "increment", 18),
        ("O0: 10% off", "0.1 * boxes", "36", "setter", 36),
        ("O0: up 10%", "10", "44", "setter", 44),
    ],
)
def test_figure_may_be_a_step_from_the_records_own(model, shop, task, given, after, kind, meant):
    agent, made = shop
    fills(model, "f1", {"boxes": given}, MAREA, {"value": after}, {"function": kind})
    agent.run(task)
    assert made == [("O0", meant)]
    assert "boxes is 40 now" in model.shown("value")[0]


def test_days_counted_from_today_may_be_meant_from_the_records_date(model, shop):
    agent, made = shop
    fills(model, "f2", {"due": "2026-09-08"}, MAREA, {"value": "2026-09-27"})
    agent.run("O0 needs 7 days longer")
    assert made == [("O0", "2026-09-27")]


@pytest.mark.parametrize(("action", "field", "value"), [("f1", "boxes", "100"), ("f2", "due", "2026-11-17")])
def test_value_that_nothing_gave_changes_nothing(model, shop, action, field, value):
    agent, made = shop
    fills(model, action, unsure_of(field, value), MAREA)
    assert (agent.run("Marea rang about their order").stop_reason, made) == ("unsure", [])


def test_miscopied_day_is_asked_for_again(model, shop):
    agent, made = shop
    days = {"english": "", "names": [], "days": ["2026-10-05"], "except": "", "take": "one"}
    fills(model, "f2", days, {"due": "2026-10-16"}, {"due": "2026-10-05"}, MAREA)
    agent.run("Move O0 to 5 October 2026")
    assert made == [("O0", "2026-10-05")]


def test_amounts_with_a_decimal_comma_are_added_up(model, shop):
    fills(model, "question", {"sql": "SELECT sum(owed) FROM orders"})
    assert "7503" in shop[0].run("What is owed in all?").answer


def change_all(model, cells, field, given, after, task):
    """What each record's field is set to."""
    made = []

    def stock() -> list:
        return [{"ref": f"S{n}", field: cell} for n, cell in enumerate(cells)]

    def f1(ref: str, boxes: float) -> None:
        made.append(boxes)

    def f2(ref: str, day: str) -> None:
        made.append(day)

    every = {"english": "", "names": [], "days": [], "except": "", "take": "all"}
    fills(model, "f1" if field == "boxes" else "f2", every, {field: given}, {"only_future": False}, {"value": after})
    Agent(tools=[tool(stock, changes=False), f1, f2], approval="allow", instructions="Today is 2026-09-01.").run(task)
    return made


@pytest.mark.parametrize(
    ("cells", "given", "after", "task", "meant"),
    [
        ([40, 70], "20", "20", "Make all 20", [20, 20]),
        ([40, 70], "20", "50", "20 fewer for all", [20, 50]),
        ([0, 70], "20", "90", "20 more for all", [20, 90]),
        ([None, 70], "20", "20", "Make all 20", [20, 20]),
        ([-20, -30], "5", "-15", "5 more for all", [-15, -25]),
        ([-20, -30], "boxes * 0.1", "-22", "All up 10%", [-22, -33]),
    ],
)
def test_one_reading_of_a_figure_holds_for_every_record(model, cells, given, after, task, meant):
    assert change_all(model, cells, "boxes", given, after, task) == meant


@pytest.mark.parametrize(
    ("cells", "after", "meant"),
    [
        (["2026-09-20", "2026-09-21"], "2026-09-27", ["2026-09-27", "2026-09-28"]),
        (["2026-02-30", "2026-09-21"], "2026-09-08", ["2026-09-08", "2026-09-08"]),
    ],
)
def test_field_may_be_called_day_and_hold_one_that_does_not_exist(model, cells, after, meant):
    assert change_all(model, cells, "day", "2026-09-08", after, "7 days for all") == meant


def test_day_that_was_counted_from_words_is_not_forced_back_to_its_start(model, shop):
    agent, made = shop
    days = {"english": "", "names": [], "days": ["2026-10-05"], "except": "", "take": "one"}
    fills(model, "f2", days, {"due": "2026-10-19"}, {"due": "2026-10-05 + 2 weeks"}, MAREA)
    agent.run("O0 is due a fortnight after 5 October 2026")
    assert made == [("O0", "2026-10-19")]


@pytest.mark.parametrize(("sets", "stored"), [("cuota", 67.2), ("none", 5)])
def test_percentage_is_taken_of_the_field_that_the_model_says_an_argument_sets(model, sets, stored):
    made = []

    def pupils() -> list:
        return [{"ref": "P1", "cuota": 64}, {"ref": "P2", "cuota": 50}]

    def f1(ref: str, x: float) -> None:
        made.append(x)

    model.fills({"wish": "Up", "action": "f1"}, {"x": "5"}, {"where": "ref = 'P1'"}, {"sets": sets}, {"value": "67.2"})
    Agent(tools=[tool(pupils, changes=False), f1], approval="allow").run("P1 up 5%")
    assert made == [stored]
