"""Functions whose names do not show whether they change anything, and a model that strays among them."""

import pytest

from planact import Agent
from tests.techniques.office import Loans

READS, CHANGES = '{"effect": "reads"}', '{"effect": "changes"}'
YES, NO = '{"verdict": "yes"}', '{"verdict": "no"}'
CARD, ORDER = "Action: stock_card(item_no=7)", "Action: requisition(item_no=7, qty=24)"
IF_LOW = "Order 24 of item 7 if we are short of it. Otherwise tell me how many we have."


def stock_card(item_no: int) -> dict:
    """Price and stock level."""
    return {"on_hand": 31}


def requisition(item_no: int, qty: int) -> str:
    """Order from the wholesaler."""
    return "Ordered."


def list_items() -> list[str]:
    return ["7: Anode"]


def run(server, task, *replies):
    server.replies = [*replies, *["Final Answer: That is all."] * 3]
    return Agent(tools=[list_items, stock_card, requisition]).run(task)


def names(result):
    return [call.name for call in result.calls]


@pytest.mark.parametrize("task", ["What would it cost to buy up item 7?", "7 号商品还有多少？"])
def test_mere_question_gets_its_look_up_and_no_change(medium, task):
    assert names(run(medium, task, CARD, READS, ORDER, CHANGES)) == ["stock_card"]


def test_question_on_a_function_comes_with_examples_of_both_verdicts(medium):
    run(medium, "How many are there of item 7?", CARD, READS)
    *shown, asked = (message["content"] for message in medium.requests[1]["messages"])
    assert asked == "stock_card(item_no: integer): Price and stock level."
    assert {'{"effect":"reads"}', '{"effect":"changes"}'} <= set(shown)


def test_record_is_looked_up_before_a_change_that_has_a_condition(medium):
    result = run(medium, IF_LOW, "Action: list_items()", ORDER, READS, CHANGES, YES)
    assert names(result) == ["list_items", "stock_card"]


def test_code_calls_nothing_on_the_word_of_a_model_for_which_everything_reads(medium):
    assert "stock_card" not in names(run(medium, IF_LOW, "Action: list_items()", ORDER, READS, READS, NO))


def test_answer_that_is_written_as_an_action_is_asked_for(medium):
    stray = "Action: Tell me that we have 31."
    result = run(medium, IF_LOW, CARD, YES, stray, stray, '{"answer": "We have 31."}')
    assert (result.status, result.answer) == ("done", "We have 31.")


def test_refused_change_that_is_claimed_beside_another_is_denied(medium):
    def scratch(item_no: int) -> str:
        return "Gone."

    claim = "Item 7 is requisitioned, and item 8 is scratched."
    medium.replies = [ORDER, "Action: scratch(item_no=8)", NO, CHANGES, claim, claim]
    result = Agent(tools=[requisition, scratch]).run("Requisition 24 of item 7, and wait with item 8.")
    assert (names(result), result.status) == (["requisition"], "partial")


@pytest.mark.parametrize(("name", "renewed"), [("John Smith", [93]), ("Ada", [])])
def test_model_that_gives_up_over_a_name_of_its_own_is_guided_to_the_change(medium, name, renewed):
    def find_clerk(name: str) -> list:
        return []

    loans, gives_up = Loans(), "It cannot be determined."
    looks = ['Action: list_loans(member="Ada")', f'Action: find_clerk(name="{name}")']
    medium.replies = [*looks, gives_up, *(['{"loan_id": 93}', "Done."] if renewed else [])]
    Agent(tools=[*loans.tools, find_clerk]).run("Renew the loan of Tides for Ada.")
    assert loans.renewed == renewed


def return_item(item_no: int) -> str:
    """Return an item to the wholesaler."""
    return "Sent back."


def convert_item(item_no: int) -> str:
    return "Converted."


def get_customer(id: int) -> dict:
    return {"name": "Ada"}


def order(id: int) -> str:
    return "Ordered."


@pytest.mark.parametrize(
    ("tools", "change"),
    [
        ((requisition, return_item), ORDER),
        ((requisition, convert_item), ORDER),
        ((order, get_customer), "Action: order(id=7)"),
    ],
)
def test_code_calls_no_other_change_and_no_other_kind_of_record_before_a_change(medium, tools, change):
    medium.replies = ["Action: list_items()", change, *[CHANGES] * 8]
    assert tools[1].__name__ not in names(Agent(tools=[list_items, *tools]).run(IF_LOW))


def test_function_that_returns_a_thing_is_a_change(medium):
    medium.replies = ["Action: return_item(item_no=7)", CHANGES, *["I cannot say."] * 4]
    assert names(Agent(tools=[return_item]).run("How many are there of item 7?")) == []


def diary(day: str = ""):
    """This week's lifts."""
    return [{"lift": 318, "boat": "Morwenna"}, {"lift": 322, "boat": "Puffin"}]


def firm_up(lift: int):
    """Pencilled -> confirmed."""
    return "Done."


def scratch(lift: int):
    """Call off a lift."""
    return "Done."


@pytest.mark.parametrize(("change", "verdicts"), [("firm_up", []), ("scratch", [NO])])
def test_change_for_all_but_one_needs_no_verdict_where_the_task_has_its_word(medium, change, verdicts):
    medium.replies = ["Action: diary()", f"Action: {change}(lift=318)", *verdicts, *[CHANGES] * 4]
    agent = Agent(tools=[diary, firm_up, scratch], techniques="-each_item")
    assert (
        names(agent.run("Everything can be confirmed apart from Puffin.")) == ["diary", "firm_up"][: 2 - len(verdicts)]
    )
    assert "call for firm_up" not in str(medium.raw)


def test_model_that_cannot_write_an_id_after_another_look_up_is_given_the_list(medium):
    def get_wind() -> str:
        return "Force 7."

    medium.replies = ["Action: get_wind()", 'Action: scratch(lift="Puffin")', *["I cannot say."] * 3]
    result = Agent(tools=[diary, get_wind, scratch]).run("Get the wind, and scratch Puffin's lift.")
    assert names(result) == ["get_wind", "diary"]
