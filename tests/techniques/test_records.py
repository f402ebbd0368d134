"""Finding the record that a task means, with functions that are named and worded as people do."""

import pytest

from planact import Agent
from tests.techniques.office import Laundry, last_said

LOADS = 'Action: loads_on_account(account_code="A4")'
BY_NAME = 'Action: loads_on_account(account_code="Pier Inn")'
CAN_BE, DIFFERENT = '{"verdict": "can be"}', '{"verdict": "different"}'


def hold(ref):
    return f'Action: pause_load(load_ref="{ref}")'


def set_level(litres: float) -> str:
    """Set the tank's level."""
    return "Set."


@pytest.fixture
def laundry():
    return Laundry()


def function(name, description, takes_a_value):
    def made(shelf: str) -> str:
        return "Twelve."

    def bare() -> str:
        return "Twelve."

    chosen = made if takes_a_value else bare
    chosen.__name__, chosen.__doc__ = name, description
    return chosen, f'Action: {name}(shelf="top")' if takes_a_value else f"Action: {name}()"


@pytest.mark.parametrize(
    ("name", "description", "takes_a_value"),
    [
        ("jars", "Everything on one shelf.", True),
        ("size_of", "Room on a shelf.", True),
        ("shelf_codes", "Give each shelf's code.", False),
        ("shelf_codes", "返回各货架的编号。", False),
    ],
)
def test_function_that_is_named_for_its_result_runs_without_a_question(medium, name, description, takes_a_value):
    tool, action = function(name, description, takes_a_value)
    medium.replies = [action, "Done."]
    assert Agent(tools=[tool]).run("Tidy the top shelf.").calls[0].output == "Twelve."
    assert len(medium.requests) == 2


@pytest.mark.parametrize(("effect", "calls"), [("reads", 1), ("changes", 0)])
@pytest.mark.parametrize("name", ["stock_report", "dismiss_staff", "give_refund"])
def test_function_that_was_not_asked_for_runs_if_it_only_reads(medium, name, effect, calls):
    tool, action = function(name, "Give what is due.", True)
    medium.replies = [action, "No.", f'{{"effect": "{effect}"}}', "That is all."]
    assert len(Agent(tools=[tool]).run("Tidy the top shelf.").calls) == calls


@pytest.mark.parametrize(
    "accounts",
    [
        {"The Pier Inn": "A4", "Dock Cafe": "A7"},
        {"A4": "The Pier Inn", "A7": "Dock Cafe"},
        [{"code": "A4", "name": "The Pier Inn"}, {"code": "A7", "name": "Dock Cafe"}],
    ],
)
@pytest.mark.parametrize("task", ["What has the Pier Inn sent in?", "Pier Inn 送来了什么？"])
def test_look_up_by_a_name_is_made_again_with_its_id(medium, laundry, accounts, task):
    laundry.accounts, medium.replies = accounts, [BY_NAME, "Three loads."]
    calls = Agent(tools=laundry.tools).run(task).calls
    assert [call.args for call in calls[1:]] == [{}, {"account_code": "A4"}]


def test_name_that_two_records_have_is_left_to_the_model(medium, laundry):
    laundry.accounts, medium.replies = {"Pier Inn East": "A4", "Pier Inn West": "A7"}, [BY_NAME, "Which one?"]
    assert Agent(tools=laundry.tools).run("What has the Pier Inn sent in?").calls[-1].name == "account_codes"


def test_change_that_failed_on_a_name_is_not_made_again_by_code(medium, laundry):
    def close_account(account_code: str) -> str:
        """Close an account."""
        raise ValueError("No such account.")

    medium.replies = [LOADS, 'Action: close_account(account_code="Dock")', "It was not closed."]
    calls = Agent(tools=[*laundry.tools, close_account]).run("Close Dock, after a look at A4.").calls
    assert [call.name for call in calls[1:]] == ["close_account", "account_codes"]


@pytest.mark.parametrize("task", ["A4's cooks left keys in them. Pause that load.", "Pause A4 厨师的工作服。"])
@pytest.mark.parametrize(
    ("choice", "held"), [("jackets, sorted", "L2"), ("towels, sorted", "L1"), ("none of these", "L1")]
)
def test_record_that_is_described_in_other_words_is_chosen_from_the_names_alone(medium, laundry, task, choice, held):
    medium.replies = [LOADS, hold("L1"), f'{{"choice": "{choice}"}}', CAN_BE, *[hold("L2")] * (held == "L2"), "Done."]
    Agent(tools=laundry.tools).run(task)
    assert (laundry.held, '"towels, sorted", "jackets, sorted"' in last_said(medium, 2)) == ([held], True)


@pytest.mark.parametrize("task", ["Pause A4's curtains.", "Pause A4 的窗帘。"])
@pytest.mark.parametrize("listed", [1, 3])
@pytest.mark.parametrize(("verdict", "held"), [("No.", []), ("Yes.", ["L1"])])
def test_another_record_is_not_changed_in_place_of_one_that_is_missing(medium, laundry, task, listed, verdict, held):
    def loads_on_account(account_code: str) -> list[dict]:
        """Everything that a customer has sent in."""
        return laundry.loads_on_account(account_code)[:listed]

    tries_again = [hold("L1")] * (not held)
    choice = ['{"choice": "towels, sorted"}'] * (listed > 1)
    medium.replies = [LOADS, hold("L1"), *choice, DIFFERENT, verdict, *tries_again, "That is all."]
    result = Agent(tools=[loads_on_account, laundry.pause_load]).run(task)
    assert (laundry.held, result.answer) == (held, "That is all.")


@pytest.mark.parametrize(
    "task", ["Pause A4's load.", "Pause L1 of A4 please, thanks.", "Pause A4's towels, which are still wet."]
)
def test_only_record_is_changed_without_a_question_if_the_task_speaks_of_no_other(medium, laundry, task):
    def loads_on_account(account_code: str) -> list[dict]:
        """Everything that a customer has sent in."""
        return laundry.loads_on_account(account_code)[:1]

    medium.replies = [LOADS, hold("L1"), "Done."]
    Agent(tools=[loads_on_account, laundry.pause_load]).run(task)
    assert laundry.held == ["L1"]


@pytest.mark.parametrize(("written", "value"), [("148 + 36", 184), ('"(20 - 8) * 2"', 24), ("90 / 4", 22.5)])
def test_sum_in_place_of_a_number_is_worked_out(medium, written, value):
    medium.replies = [f"Action: set_level(litres={written})", "Done."]
    assert Agent(tools=[set_level]).run("Set the new level.").calls[0].args == {"litres": value}


@pytest.mark.parametrize("written", ["10-15", "10 - 15", "2026 - 5 - 6", "3/4", "2026-05-06", "7 / 0"])
def test_range_or_date_in_place_of_a_number_is_refused(medium, written):
    medium.replies = [f'Action: set_level(litres="{written}")', "Which level?"]
    assert not Agent(tools=[set_level]).run("Set the new level.").calls


@pytest.mark.parametrize("task", ["Pause each of A4's loads over 30 kg.", "Any load of A4 over 30 kg must go on hold."])
def test_record_outside_the_bound_is_not_changed_whatever_the_model_says(small, laundry, task):
    def reply(request):
        is_question = "verdict" in request["messages"][-1]["content"]
        return "Yes." if is_question else next(moves)

    moves = iter([LOADS, hold("L2"), hold("L1"), "Done."])
    small.replies = [reply] * 10
    Agent(tools=laundry.tools).run(task)
    assert laundry.held == ["L1", "L3"]


def test_model_that_only_repeats_a_look_up_is_asked_for_the_arguments_of_the_change(small, laundry):
    small.replies = [LOADS, LOADS, '{"load_ref": "L2"}', "Done."]
    Agent(tools=laundry.tools).run("Pause A4's jackets.")
    assert laundry.held == ["L2"]


@pytest.mark.parametrize(
    "task",
    [
        "List A4's jackets.",
        "A4's jackets, please.",
        "Tell me whether to pause A4's jackets.",
        "Do not pause A4's jackets.",
        "Pause A4's jackets if they are wet.",
        "Pause A4's curtains.",
        "Keep A4's jackets, and pause the other one.",
        "Draft a note on whether to pause A4's jackets.",
        "Can I pause A4's jackets?",
        "Pause the jackets of Ann Smith at A4.",
        "Pause load 99, the jackets of A4.",
        "Pause each of A4's sorted loads with over 90 kg.",
    ],
)
def test_repeated_look_up_leads_to_no_change_that_is_not_plainly_due(small, laundry, task):
    small.replies = [LOADS, LOADS, "That is all."]
    assert (Agent(tools=laundry.tools).run(task).answer, laundry.held) == ("That is all.", [])


def test_model_that_only_repeats_a_list_gets_the_look_up_for_the_record_that_the_task_names(small, laundry):
    laundry.accounts = [{"account_code": "A4", "name": "Pier Inn"}, {"account_code": "A7", "name": "Dock Cafe"}]
    small.replies = [*["Action: account_codes()"] * 2, "Three loads."]
    assert Agent(tools=laundry.tools).run("What has the Pier Inn sent in?").calls[-1].args == {"account_code": "A4"}


def test_amount_to_reach_is_no_bound_on_the_records(small, laundry):
    small.replies = [LOADS, hold("L2"), *["Yes."] * 3, "Done."]
    Agent(tools=laundry.tools).run("Pause each of A4's loads, to fill them to at least 40 kg.")
    assert "L2" in laundry.held


def test_change_of_another_kind_does_not_follow_the_one_that_was_asked_for(small, laundry):
    def move_load(load_ref: str, shelf: str) -> str:
        """Move a load to another shelf."""
        return "Moved."

    small.replies = [LOADS, hold("L2"), 'Action: move_load(load_ref="L1", shelf="top")', "Done."]
    calls = Agent(tools=[*laundry.tools, move_load]).run("Pause A4's jackets.").calls
    assert calls[-1].name == "pause_load"


@pytest.mark.parametrize(("task", "held"), [("Pause A4's curtains.", []), ("Pause A4's curtains and towels.", ["L1"])])
def test_model_that_says_it_found_no_such_record_does_not_change_another(small, laundry, task, held):
    small.replies = [LOADS, f"Thought: The curtains are not found.\n{hold('L1')}", "That is all."]
    assert (Agent(tools=laundry.tools).run(task).answer, laundry.held) == ("That is all.", held)


def test_word_right_after_except_is_not_overlooked(medium, laundry):
    medium.replies = [LOADS, hold("L2"), "No.", "Done."]
    Agent(tools=laundry.tools).run("Pause all of A4's loads except bedding and towels.")
    assert laundry.held == ["L2"]


def test_all_of_a_kind_is_changed_without_a_question_if_the_task_says_no_more(medium, laundry):
    medium.replies = [BY_NAME, hold("L1"), "Done."]
    Agent(tools=laundry.tools).run("Pause all of the Pier Inn's sorted loads, please.")
    assert laundry.held == ["L1", "L2"]


def test_word_that_no_record_has_is_put_to_the_model_for_each(medium, laundry):
    medium.replies = [BY_NAME, hold("L1"), "No.", "Done."]
    Agent(tools=laundry.tools).run("Pause all of the Pier Inn's sorted bathroom loads.")
    assert laundry.held == ["L1"]


@pytest.mark.parametrize(
    "task",
    [
        "Look at A4's towels. If they are over 40 kilos, put them on hold. If they aren't, don't touch them.",
        "If A4's towels are over 40 kilos, pause them. If not, tell me the weight.",
        "如果 A4 的 towels 超过 40 公斤，就 pause 它。如果没有，就别动。",
    ],
)
def test_condition_holds_a_change_back_however_both_are_worded(medium, laundry, task):
    agrees = ["Yes."] * (1 if "pause" in task else 2)
    medium.replies = [LOADS, hold("L1"), *agrees, '{"figure": 34}', "They weigh 34 kilos."]
    Agent(tools=laundry.tools).run(task)
    assert (laundry.held, "34" in last_said(medium, -1)) == ([], True)


def test_number_is_not_guessed_for_a_thing_that_another_function_lists(medium):
    def diary() -> list[dict]:
        """This week's lifts."""
        return [{"lift": 311}]

    def scratch(lift: int, fee: int) -> str:
        """Call off a lift."""
        return "Called off."

    action = "Action: scratch(lift={}, fee=0)".format
    medium.replies = [action(2), "Action: diary()", action(311), "Done."]
    calls = Agent(tools=[diary, scratch]).run("Scratch the lift.").calls
    assert [call.args for call in calls] == [{}, {"lift": 311, "fee": 0}]


def test_only_list_is_fetched_for_a_model_that_cannot_write_its_first_call(medium):
    def catalogue() -> list[str]:
        return ["1042: Fender"]

    def reprice(item_no: int, price: float) -> str:
        return "Done."

    medium.replies = ['Action: reprice(item_no=1, price="more")', '{"effect": "reads"}', "I changed nothing."]
    assert Agent(tools=[catalogue, reprice]).run("Fenders go up by 10%.").calls[0].output == '["1042: Fender"]'


@pytest.mark.parametrize(
    ("task", "verdicts"),
    [
        ("Pause all of A4's loads apart from the towels, which are still wet.", []),
        ("Pause all of A4's loads except L1.", []),
        ("除了 towels 以外，把 A4 的全部 pause。", ["Yes."]),
    ],
)
def test_record_that_all_leaves_out_is_not_changed(medium, laundry, task, verdicts):
    medium.replies = [LOADS, hold("L1"), hold("L2"), *verdicts, "Done."]
    Agent(tools=laundry.tools).run(task)
    assert laundry.held == ["L2", "L3"]


def test_every_record_of_a_list_of_exceptions_is_spared(medium, laundry):
    medium.replies = [LOADS, hold("L3"), "Done."]
    Agent(tools=laundry.tools).run("Pause all of A4's loads except L9, L1 and L2.")
    assert laundry.held == ["L3"]


def test_list_of_everyones_records_is_not_changed_for_one_persons_sake(medium, laundry):
    medium.replies = [LOADS, hold("L1"), "No.", "Done."]
    Agent(tools=laundry.tools).run("Mira of A4 has left. Pause all her sorted loads.")
    assert laundry.held == ["L1"]


def test_record_that_has_had_its_change_gets_no_other(medium, laundry):
    def scrap(load_ref: str) -> str:
        """Throw a load away."""
        return "Gone."

    medium.replies = [hold("L1"), 'Action: scrap(load_ref="L1")', '{"effect": "changes"}', "Done."]
    assert [call.name for call in Agent(tools=[*laundry.tools, scrap]).run("Pause L1.").calls] == ["pause_load"]


@pytest.mark.parametrize("name", ["checkout", "items_purge", "items_delete"])
def test_code_calls_no_function_that_only_sounds_like_a_look_up(medium, name):
    def add_to_cart(item_id: int) -> str:
        return "Added."

    medium.replies = ['Action: add_to_cart(item_id="blue mug")', "Which mug?"]
    assert Agent(tools=[add_to_cart, function(name, "", False)[0]]).run("Add the blue mug to my cart.").calls == []


def test_look_up_that_is_written_inside_another_call_runs_first(medium):
    def get_price(item_no: int) -> float:
        return 35.0

    def reprice(item_no: int, price: float) -> str:
        return "Done."

    medium.replies = ["Action: reprice(item_no=7, price=get_price(7) * 1.1)", "I changed nothing."]
    assert Agent(tools=[get_price, reprice]).run("Item 7 goes up by 10%.").calls[0].output == "35.0"
