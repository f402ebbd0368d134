"""Which records a message means: a status ruled out, a week or a month, two names, and a second change."""

import pytest

from planact import Agent, tool
from tests.steps.systems import args, listing, unsure

CLIENTS = [{"client": "C1", "name": "Bo Berg", "owed": 620}, {"client": "C2", "name": "Ann Ford", "owed": 80}]
ORDERS = [
    {"order_no": 1001 + n, "client": f"C{1 + n % 2}", "item": item, "state": state, "due": due, "fee": 100 + n}
    for n, (item, state, due) in enumerate(
        [
            ("Flyers", "open", "2026-06-10"),
            ("Posters", "open", "2026-06-16"),
            ("Menus", "sent", "2026-06-21"),
            ("Labels", "sent", "2026-08-31"),
        ]
    )
]
LOOK_UPS = [listing("clients", CLIENTS), listing("orders", ORDERS)]


def hold(order_no: int) -> None: ...


def held(result):
    return [each["order_no"] for each in args(result)]


@pytest.mark.parametrize(
    ("wanted", "orders"),
    [
        ({"wanted": "not sent"}, [1001, 1002]),
        ({"wanted": "sent"}, [1003, 1004]),
        (unsure({"wanted": "not sent"}, "not sent", chance=0.8), [1003, 1004]),
    ],
)
def test_status_is_ruled_out_if_the_model_is_sure_of_that(run, wanted, orders):
    assert held(run("Hold ... sent", LOOK_UPS, hold, {"where": "state = 'sent'"}, wanted, take="all")) == orders


@pytest.mark.parametrize(
    ("said", "named", "first", "last", "orders"),
    [
        ("next week's", "date(next week)", "2026-06-15", "2026-06-21", [1002, 1003]),
        ("this week's", "date(this week)", "2026-06-08", "2026-06-14", [1001]),
        ("those of agosto", "2026-08", "2026-08-01", "2026-08-31", [1004]),
    ],
)
def test_code_counts_the_days_of_a_week_or_a_month(run, model, said, named, first, last, orders):
    where = {"where": f"due >= '{first}' AND due <= '{last}'"}
    assert held(run(f"Hold {said}", LOOK_UPS, hold, where, days=[named], take="all")) == orders
    assert f"from {first} to {last}" in model.shown("where")[0]


@pytest.mark.parametrize(("said", "named"), [("übermorgen", "date(tomorrow)"), ("thurs", "date(Thursday)")])
def test_code_counts_a_day_that_has_no_date(run, model, said, named):
    def move(order_no: int, due: str) -> None: ...

    result = run(
        f"Menus {said}",
        LOOK_UPS,
        move,
        {"due": "2026-06-11"},
        {"where": "item = 'Menus'"},
        {"day": "day after tomorrow"},
        days=[named],
    )
    assert args(result) == [{"order_no": 1003, "due": "2026-06-11"}]
    assert "Days in the message: 2026-06-11" in model.shown("due")[0]


def test_two_named_records_may_be_joined_by_or(run):
    where = {"where": "item LIKE '%Flyers%' OR item LIKE '%Labels%'"}
    assert held(run("Hold the flyers and the labels", LOOK_UPS, hold, where, take="all")) == [1001, 1004]


def test_new_value_is_no_condition(run):
    def set_state(order_no: int, state: str) -> None: ...

    result = run(
        "Flyers are sent", LOOK_UPS, set_state, {"state": "sent"}, {"where": "item = 'Flyers' AND state = 'sent'"}
    )
    assert args(result) == [{"order_no": 1001, "state": "sent"}]


@pytest.mark.parametrize(("asked", "names"), [("second", ["reprint"]), ("both", ["hold", "reprint"])])
def test_change_that_only_the_restatement_has_is_not_made(model, asked, names):
    def reprint(order_no: int) -> None: ...

    model.knows += [
        ("Message: Hold the Menus", {"wish": "Hold the Menus", "action": "hold"}),
        ("Message: Reprint the Menus", {"wish": "Reprint the Menus", "action": "reprint"}),
    ]
    split = {"changes": 2, "first": "Hold the Menus", "second": "Reprint the Menus"}
    model.fills({"wish": "Both", "action": "hold"}, split, {"asked": asked}, *[{"where": "item = 'Menus'"}] * 2)
    tools = [*(tool(each, changes=False) for each in LOOK_UPS), hold, reprint]
    result = Agent(tools=tools, approval="allow").run("The menus got wet, do them again")
    assert [change.name for change in result.changes] == names


def set_fee(order_no: int, fee: float) -> None: ...


@pytest.mark.parametrize("meant", [21500, 21.5])
def test_model_says_how_a_number_with_a_dot_is_read(run, meant):
    result = run(
        "Menus: 21.500",
        LOOK_UPS,
        set_fee,
        {"fee": "21.500"},
        {"fee": meant},
        {"where": "item = 'Menus'"},
        {"value": str(meant)},
    )
    assert args(result) == [{"order_no": 1003, "fee": meant}]


def test_percentage_of_a_made_up_figure_is_asked_for_again(run):
    replies = {"fee": "250 * 0.92"}, {"fee": "fee * 0.92"}, {"where": "item = 'Flyers'"}
    assert args(run("8% off the flyers", LOOK_UPS, set_fee, *replies)) == [{"order_no": 1001, "fee": 92}]


def test_name_within_a_new_text_still_finds_its_record(run, model):
    def charge(client: str, text: str) -> None: ...

    run("Charge Ann Ford for proofs", LOOK_UPS, charge, {"text": "Proofs, Ann Ford"}, {"where": "name = 'Ann Ford'"})
    assert "name = 'Ann Ford'" in model.shown("where")[0]


@pytest.mark.parametrize(("wants", "is_added"), [("total", True), ("other", False)])
def test_listed_amounts_are_added_up_if_a_total_is_wanted(model, wants, is_added):
    sql = {"sql": "SELECT fee FROM orders WHERE due < '2026-06-20'"}
    model.fills({"wish": "Fees", "action": "question"}, sql, {"wants": wants})
    assert ("201" in Agent(tools=[tool(LOOK_UPS[1], changes=False)]).run("The fees?").answer) == is_added


def test_two_months_are_both_on_offer(run):
    where = {"where": "due >= '2026-07-01' AND due <= '2026-08-31'"}
    assert held(run("Hold July and August", LOOK_UPS, hold, where, days=["2026-07", "2026-08"], take="all")) == [1004]


def test_condition_on_another_field_stands_though_it_has_a_new_value(run):
    def reprint(order_no: int, what: str) -> None: ...

    replies = {"what": "sent"}, {"where": "item = 'Flyers' AND state = 'sent'"}
    assert run("Flyers, sent", LOOK_UPS, reprint, *replies).stop_reason == "nothing_found"


def move(order_no: int, day: str, time: str) -> None: ...


SLOTS = [listing("orders", [row | {"time": "11:30"} for row in ORDERS])]


@pytest.mark.parametrize(
    ("said", "chance", "time"), [("same time", 0.2, "11:30"), ("at 9", 0.2, "09:00"), ("first thing", 0.9, "09:00")]
)
def test_guessed_time_stays_as_the_record_has_it(run, said, chance, time):
    values = unsure({"day": "2026-06-12", "time": "09:00"}, "09", chance=chance)
    result = run(f"Menus on Friday, {said}", SLOTS, move, values, {"where": "item = 'Menus'"}, days=["date(Friday)"])
    assert args(result) == [{"order_no": 1003, "day": "2026-06-12", "time": time}]


def test_day_that_the_grammar_led_to_changes_nothing(run):
    values = unsure({"day": "2026-06-12", "time": "09:00"}, "12", chance=0.1)
    result = run(
        "Menus a day after Friday, at 9", SLOTS, move, values, {"where": "item = 'Menus'"}, days=["date(Friday)"]
    )
    assert (result.stop_reason, args(result)) == ("unsure", [])


@pytest.mark.parametrize(("typed", "hint"), [("Bücherei", True), ("bezahlt", False)])
def test_last_part_of_a_compound_names_it(run, model, typed, hint):
    rows = [{"order_no": 1001, "site": "Stadtbücherei"}, {"order_no": 1002, "site": "unbezahlt"}]
    run(f"Hold {typed}", [listing("orders", rows)], hold)
    assert ("Found in the records" in model.shown("where")[0]) == hint


def test_name_that_a_split_has_lost_still_limits_both_changes(model):
    def add(order_no: int, extra: str) -> None: ...

    model.knows += [(f"Message: Add {each}", {"wish": f"Add {each}", "action": "add"}) for each in ("glue", "foil")]
    named = {"english": "", "names": ["Menus"], "days": [], "except": "", "take": "all"}
    split = {"changes": 2, "first": "Add glue", "second": "Add foil"}
    model.fills({"wish": "Both", "action": "add"}, named, split, [named | {"names": []}] * 2, {"extra": "glue"})
    result = Agent(tools=[tool(LOOK_UPS[1], changes=False), add], approval="allow").run("Menus: glue and foil")
    assert (result.stop_reason, args(result)) == ("unsure", [])
    assert "item = 'Menus'" in model.shown("where")[0]


def test_made_up_figure_within_a_value_changes_nothing(run):
    def fill(order_no: int, lines: dict[str, int]) -> None: ...

    result = run("Menus as last time", LOOK_UPS, fill, unsure({"lines": {"ETI": 5}}, "5"), {"where": "item = 'Menus'"})
    assert (result.stop_reason, args(result)) == ("unsure", [])


@pytest.mark.parametrize(("by", "ref"), [("oldest reported", "J2"), ("newest reported", "J1")])
def test_the_longest_may_be_by_date(run, by, ref):
    def f1(ref: str) -> None: ...

    jobs = [{"ref": f"J{n}", "cost": n, "reported": f"2026-05-{day}"} for n, day in enumerate([12, 20, 10])]
    result = run("the one reported longest ago", [listing("jobs", jobs)], f1, {"by": by}, take="largest")
    assert args(result) == [{"ref": ref}]
