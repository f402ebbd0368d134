"""A change that depends on a figure: code makes the test, and only one branch is followed."""

import pytest

from planact import Agent, tool
from tests.steps.systems import args, listing, unsure

CLIENTS = [{"client": "C1", "name": "Bo Berg", "owed": 620}, {"client": "C2", "name": "Ann Ford", "owed": 80}]
ORDERS = [
    {"order_no": 1001, "client": "C1", "item": "Flyers", "fee": 300},
    {"order_no": 1002, "client": "C2", "item": "Posters", "fee": 40},
    {"order_no": 1003, "client": "C1", "item": "Menus", "fee": 250},
]
SET_FEE = {"wish": "Set the fee", "action": "set_fee"}


def set_fee(order_no: int, fee: float) -> None: ...


def split(condition, then="Set the fee of the Posters to 7", otherwise="nothing", **more):
    return [{"if": "If"}, {"condition": condition, "then": then, "otherwise": otherwise, **more}]


def check(table, where, test):
    return {"table": table, "where": where, "test": test}


@pytest.fixture
def ask(model):
    def ask(task, *replies):
        model.fills(*replies)
        look_ups = [tool(listing(*each), changes=False) for each in (("clients", CLIENTS), ("orders", ORDERS))]
        return Agent(tools=[*look_ups, set_fee], approval="allow").run(task)

    return ask


@pytest.mark.parametrize(
    ("condition", "tested", "is_met", "told"),
    [
        ("Berg owes over 500", check("clients", "name LIKE '%Berg%'", "owed > 500"), True, "1 made"),
        ("Ford owes over 500", check("clients", "name LIKE '%Ford%'", "owed > 500"), False, "owed: 80"),
        ("the Posters' client owes over 500", check("orders", "item = 'Posters'", "owed > 500"), False, "owed: 80"),
        ("Berg owes over 500", check("orders", "client_name LIKE '%Berg%'", "owed > 500"), True, "1 made"),
        ("Berg owes over 900", check("orders", "client_name LIKE '%Berg%'", "sum(owed) > 900"), False, "owed: 620"),
        ("Ford has over two orders", check("orders", "client_name LIKE '%Ford%'", "count(*) > 2"), False, "count: 1"),
        ("Ford owes under -100", check("clients", "name LIKE '%Ford%'", "owed < -100"), False, "owed: 80"),
        ("order 1003 is over 260", check("orders", "order_no = 1003", "fee > 260"), False, "fee: 250"),
        (
            "Berg owes 500 and Ford 100",
            check("clients", "name LIKE '%Berg%'", "owed > 500"),
            False,
            "not tell",
        ),
        ("Berg's fees pass 500", check("orders", "client_name LIKE '%Berg%'", "sum(fee) > 500"), True, "1 made"),
        ("Ford has 2 orders", check("orders", "client_name LIKE '%Ford%'", "count(*) >= 2"), False, "count: 1"),
        ("Berg's fee is over 200", check("orders", "client_name LIKE '%Berg%'", "fee > 200"), False, "Which do you"),
        (
            "Berg owes over 500",
            unsure(check("clients", "name LIKE '%Berg%'", "owed > 500"), "owed > 500", chance=0.01),
            False,
            "could not tell",
        ),
    ],
)
def test_change_is_made_only_if_the_records_meet_its_condition(ask, condition, tested, is_met, told):
    change = SET_FEE, {"fee": 7}, {"value": "7"}, {"where": "item = 'Posters'"}
    result = ask(f"If {condition}, set the fee of the Posters to 7", split(condition), tested, *change)
    assert args(result) == [{"order_no": 1002, "fee": 7}] * is_met and told in result.answer


FORD = check("clients", "name LIKE '%Ford%'", "owed > 500")


def test_question_is_answered_in_place_of_the_change(ask):
    branches = split("Ford owes over 500", otherwise="tell", instead="What do the Posters cost?")
    sql = {"sql": "SELECT fee FROM orders WHERE item = 'Posters'"}
    result = ask("If Ford owes over 500 set the Posters to 7, else tell me their fee", branches, FORD, sql)
    assert (result.status, args(result)) == ("done", []) and "owed: 80" in result.answer and "fee: 40" in result.answer


def test_other_change_is_made_for_the_one_whom_the_condition_names(ask, model):
    branches = split("Ford owes over 500", "Set her fee to 7", "change", instead="Set her fee to 9")
    named = {"english": "", "names": ["Ford"], "days": [], "except": "", "take": "one"}
    change = SET_FEE, {"fee": 9}, {"value": "9"}, {"where": "client_name LIKE '%Ford%'"}
    result = ask("If Ford owes over 500 set her fee to 7, else to 9", branches, named, FORD, *change)
    assert args(result) == [{"order_no": 1002, "fee": 9}]
    assert "Message: Ford: Set her fee to 9" in model.shown("where")[-1]


def test_part_with_a_figure_that_the_message_lacks_changes_nothing(ask):
    result = ask("If Berg owes over 500, raise the Posters", split("Berg owes over 500", "Set the Posters to 75"))
    assert (result.stop_reason, args(result)) == ("unsure", [])


def test_condition_counts_only_if_the_message_has_the_models_word_for_it(ask):
    result = ask(
        "Set order 1002 to 7",
        split("Order 1002 exists"),
        SET_FEE,
        {"fee": 7},
        {"value": "7"},
        {"where": "order_no = 1002"},
    )
    assert args(result) == [{"order_no": 1002, "fee": 7}]


def test_message_without_a_figure_is_not_taken_apart(ask, model):
    ask("Thanks", {"wish": "Thanks", "action": "other"}, "Final Answer: Welcome.")
    assert not model.shown("if")


def test_name_that_no_part_has_changes_nothing(ask):
    branches, tested = split("Berg owes over 500", "Set Berg's to 7"), check("clients", "TRUE", "owed > 500")
    tested["where"] = "name LIKE '%Berg%'"
    result = ask("If Berg owes over 500, set his to 7. Not the Menus though", branches, tested)
    assert (result.stop_reason, args(result)) == ("unsure", []) and "menus" in result.answer


def test_unknown_name_does_not_count_as_having_no_orders(ask):
    named = {"english": "", "names": ["Zed"], "days": [], "except": "", "take": "one"}
    tested = check("orders", "client_name = 'Zed'", "count(*) < 2")
    result = ask("If Zed has under 2 orders, set the Posters to 7", split("Zed has under 2 orders"), named, tested)
    assert (result.stop_reason, args(result)) == ("nothing_found", [])


FLYERS = "SELECT count(*) FROM cut_short WHERE item = 'Flyers'"


def cut_short(item: str = "") -> str:
    rows = [f"{1001 + n};C{1 + n % 2};{each};9" for n, each in enumerate(["Flyers", "Posters", "Menus", "Flyers"])]
    found = [row for row in rows if item in row]
    return "\n".join(["order_no;client;item;fee", *found[:3], *["… and more"] * bool(found[3:])])


@pytest.mark.parametrize(
    ("replies", "told"),
    [
        ([split("There are under 2 Flyers"), check("cut_short", "item = 'Flyers'", "count(*) < 2")], "count: 2"),
        ([split("There are under 2 Flyers"), check("cut_short", "TRUE", "count(*) < 2")], "could not tell"),
        (
            [{"wish": "N", "action": "question"}, {"sql": "SELECT count(*) FROM cut_short WHERE item = 'Flyers'"}],
            "N: 2",
        ),
    ],
)
def test_list_that_was_cut_is_searched_again_before_it_is_counted(model, replies, told):
    model.fills(*replies)
    look_ups = [tool(each, changes=False) for each in (listing("clients", CLIENTS), cut_short)]
    result = Agent(tools=[*look_ups, set_fee], approval="allow").run("If under 2 Flyers, set the Posters to 7")
    assert not args(result) and told in result.answer


def test_change_on_a_condition_that_is_answered_as_a_question_is_not_done(ask):
    sql = {"sql": "SELECT fee FROM orders WHERE item = 'Menus'"}
    question = {"wish": "Menus", "action": "question"}, {"asks": "conditional"}
    result = ask("If the Menus are late drop them, or else tell me their fee", *question, sql)
    assert (result.stop_reason, "fee: 250" in result.answer) == ("unsure", True)
