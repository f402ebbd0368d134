"""The checks before a call and before an answer, and "all" run by code."""

import time
from pathlib import Path

import pytest

from planact import Agent
from tests.techniques.office import FILES, Loans, last_said, list_parts, order_part

LIST = 'Action: list_loans(member="Mira")'


def renew(loan):
    return f"Action: renew_loan(loan_id={loan})"


@pytest.fixture
def loans():
    return Loans()


@pytest.mark.parametrize("task", ["Renew Mira's atlas.", "Renew 米拉借的地图集。"])
def test_guessed_id_is_not_used_and_the_tool_that_gives_it_is_named(medium, loans, task):
    picks = ['{"choice": "Sea atlas, overdue"}', '{"verdict": "can be"}']
    medium.replies = [renew(7), LIST, renew(71), *picks * (not task.isascii()), "Done."]
    assert Agent(tools=loans.tools).run(task).status == "done"
    assert (loans.renewed, "list_loans(member" in last_said(medium, 1)) == ([71], True)


def test_id_from_the_user_or_an_earlier_turn_is_no_guess(medium, loans):
    medium.replies, agent = [renew(12), "Done.", LIST, "Four.", renew(93), "Done."], Agent(tools=loans.tools)
    for task in ("Renew loan 12.", "How many loans has Mira?", "Renew the one on tides."):
        agent.run(task, thread="t")
    assert loans.renewed == [12, 93]


def test_look_up_runs_without_the_guess_that_was_sent_with_it(medium, loans):
    medium.replies = [f"{LIST}\n{renew(1)}", "Which one?"]
    assert [call.name for call in Agent(tools=loans.tools).run("Renew Mira's loan.").calls] == ["list_loans"]


def test_look_up_runs_without_several_calls_that_wait_for_it(medium, loans):
    medium.replies = [f"{LIST}\n{renew('loan_id')} for the atlas\n{renew('loan_id')} for the other", "Which ones?"]
    assert [call.name for call in Agent(tools=loans.tools).run("Renew Mira's loans.").calls] == ["list_loans"]


@pytest.mark.parametrize(
    ("verdict", "renewed"), [("She has four, so no.\nNo.", []), ("It applies. Yes.", [71]), ("不是。", [])]
)
def test_change_under_a_condition_is_put_to_the_model_as_a_question_of_its_own(medium, loans, verdict, renewed):
    medium.replies = [LIST, renew(71), verdict, "Done."]
    Agent(tools=loans.tools).run("If Mira has over five loans, renew the first.")
    assert (loans.renewed, "renew_loan(loan_id=71)" in last_said(medium, 2)) == (renewed, True)


@pytest.mark.parametrize(
    ("task", "path"),
    [
        ("In vans.csv, how far did the vans go?", "vans.csv"),
        ("车一共跑了多少公里？", "结果.txt"),
        ("Save the pier's rent to rent.txt.", "notes.txt"),
        ("Summarize vans.csv.", "vans.csv"),
        ("Sum up vans.csv, and save that as total.txt.", "vans.csv"),
    ],
)
def test_file_that_nobody_asked_for_is_not_written(medium, office, task, path):
    medium.replies = [f'Action: write_file(path="{path}", content="x")', "No.", "Done.", "Done.", "Done.", "Done."]
    Agent(**office).run(task)
    assert {p.as_posix(): p.read_text(encoding="utf-8") for p in Path().rglob("*.*")} == FILES


@pytest.mark.parametrize("task", ["Could you put the pier's rent in rent.txt?", "把码头的租金写到rent.txt里。"])
def test_file_that_was_asked_for_must_exist_before_the_answer(medium, office, task):
    medium.replies = ["I saved it.", 'Action: write_file(path="rent.txt", content="910")', "I saved it."]
    assert (Agent(**office, techniques="-dictation").run(task).status, Path("rent.txt").read_text()) == ("done", "910")


@pytest.mark.parametrize(
    ("answer", "admission"),
    [("It is 1,250 euros.", "the figure 1,250"), ("It is paid by Tom Vine.", '"Tom Vine"'), ("租金是1250元。", "1250")],
)
def test_answer_that_fails_twice_says_so_and_is_partial(medium, office, answer, admission):
    medium.replies = [answer, answer]
    result = Agent(**office).run("What is the rent of the pier?")
    assert (result.status, result.stop_reason) == ("partial", "unverified")
    assert result.answer.startswith(answer)
    assert admission in result.answer.removeprefix(answer)


@pytest.mark.parametrize(
    "answer",
    ["Mira Holt pays 910.00 euros [1].", "There are 2 facts.", "A year costs 910 * 12 = 10920, so 10,920 euros."],
)
def test_answer_from_results_or_from_checked_working_stands(medium, office, answer):
    medium.replies = [answer]
    assert Agent(**office).run("What does the pier cost over 12 months?").answer == answer


def test_general_knowledge_is_not_held_to_results(medium):
    medium.replies = ["It ended in 1945, in Europe first."]
    assert Agent().run("When did the war end?").status == "done"


def test_change_that_was_only_claimed_is_sent_back(medium, loans):
    medium.replies = [LIST, "I renewed the atlas.", renew(71), "I renewed the atlas."]
    assert (Agent(tools=loans.tools).run("Renew Mira's atlas.").status, loans.renewed) == ("done", [71])


def test_not_found_is_accepted_only_after_looking(medium, loans):
    medium.replies = ["That cannot be determined.", LIST, "That cannot be determined."]
    result = Agent(tools=loans.tools).run("Has Mira borrowed a film?")
    assert (result.status, [call.name for call in result.calls]) == ("done", ["list_loans"])


@pytest.mark.parametrize(
    ("task", "verdicts"),
    [
        ("Renew all of Mira's overdue loans on the sea.", ["Yes.", "No."]),
        ("Renew 米拉所有 overdue 的关于海洋的书，都要续。", ["是。", "否。"]),
    ],
)
def test_change_to_one_item_goes_on_to_the_others_that_are_meant(medium, loans, task, verdicts):
    medium.replies = [LIST, renew(71), *verdicts, "Done."]
    assert (Agent(tools=loans.tools).run(task).status, loans.renewed) == ("done", [71, 93])


def test_listing_what_was_renewed_is_no_claim_and_asks_for_no_change(medium, loans):
    medium.replies = [LIST, renew(71), "No.", "The atlas was renewed."]
    assert (Agent(tools=loans.tools).run("List Mira's renewed loans.").status, loans.renewed) == ("done", [])


def test_change_that_is_asked_for_as_a_question_is_made(medium, loans):
    medium.replies = [renew(12), "是的。", "好了。"]
    Agent(tools=loans.tools).run("12 号借阅续一下好吗？")
    assert loans.renewed == [12]


def test_counts_and_country_codes_are_no_ids(medium):
    def book(number_of_guests: int, country_code: str, time: str) -> str:
        """Book a table."""
        return "ok"

    medium.replies = ['Action: book(number_of_guests=2, country_code="FR", time="19:00")', "Booked for 19:00."]
    result = Agent(tools=[book]).run("Book a table for two in France at seven.")
    assert (result.status, len(result.calls)) == ("done", 1)


@pytest.mark.parametrize(
    "replies",
    [[renew(71), "Yes.", "Yes."], ["\n".join(map(renew, [71, 93, 97]))]],
    ids=["made by code", "made by the model"],
)
def test_unmarked_changes_to_records_run_one_at_a_time(medium, loans, replies):
    saved = Path("renewed.txt")
    saved.touch()

    def renew_loan(loan_id: int) -> str:
        """Renew a loan."""
        before = saved.read_text()
        time.sleep(0.05)
        saved.write_text(f"{before} {loan_id}")
        return "Renewed."

    medium.replies = [LIST, *replies, "Done."]
    Agent(tools=[loans.list_loans, renew_loan]).run("Renew all of Mira's overdue loans.")
    assert saved.read_text() == " 71 93 97"


def test_text_that_was_written_for_one_item_is_not_sent_for_the_others(medium, loans):
    def remind(loan_id: int, text: str) -> str:
        """Send a reminder."""
        return "Sent."

    medium.replies = [LIST, 'Action: remind(loan_id=71, text="Return the atlas")', "Done."]
    assert len(Agent(tools=[loans.list_loans, remind]).run("Remind Mira of each overdue loan.").calls) == 2


@pytest.mark.parametrize(
    ("task", "replies"),
    [("请总结phones.md", []), ("请总结东仓库.md", []), ("Explain what package.json is for.", ["No."])],
)
def test_file_that_is_only_spoken_of_need_not_be_written(medium, office, task, replies):
    medium.replies = ["Done.", *replies]
    assert Agent(**office).run(task).status == "done"


class Stock:
    def __init__(self):
        self.set_to = []
        self.tools = [self.find_item, self.set_stock]

    def find_item(self, name: str) -> dict:
        """Find an item by name."""
        return {"item_code": "R-2", "quantity": 14, "price": 8.5}

    def set_stock(self, item_code: str, quantity: int) -> str:
        """Set how many there are."""
        self.set_to.append((item_code, quantity))
        return "ok"


FIND = 'Action: find_item(name="rope")'


@pytest.mark.parametrize("name", ["rope", "hemp rope", "麻绳"])
def test_users_word_for_a_thing_is_not_taken_for_its_code(medium, name):
    stock, put = Stock(), 'Action: set_stock(item_code="{}", quantity=9)'.format
    medium.replies = [put(name), FIND, put("R-2"), "Done."]
    Agent(tools=stock.tools).run(f"Set {name} to 9.")
    assert (stock.set_to, "find_item(name" in last_said(medium, 1)) == ([("R-2", 9)], True)


def test_word_that_is_an_id_passes_when_the_model_insists(medium):
    stock, put = Stock(), 'Action: set_stock(item_code="rope", quantity=9)'
    medium.replies = [put, put, "Done."]
    Agent(tools=stock.tools).run("Set rope to 9.")
    assert stock.set_to == [("rope", 9)]


def test_slip_before_a_change_is_corrected_where_there_is_no_calculator(medium):
    stock, put = Stock(), 'Thought: 14 + 27 = {0}.\nAction: set_stock(item_code="R-2", quantity={0})'.format
    medium.replies = [FIND, put(31), put(41), "It is 41."]
    assert Agent(tools=stock.tools).run("Set the rope's stock 27 higher.").status == "done"
    assert (stock.set_to, last_said(medium, 2)) == ([("R-2", 41)], "14 + 27 = 41. Go on from there.")


@pytest.mark.parametrize(
    ("replies", "status"),
    [
        (["14 at 8.50 are worth 119."], "done"),
        (["14 * 8.5 = 109", "They are worth 119."], "done"),
        (["14 at 8.50 are worth 109."] * 2, "partial"),
    ],
)
def test_figure_that_follows_from_results_needs_no_calculator(medium, replies, status):
    medium.replies = [FIND, *replies]
    result = Agent(tools=Stock().tools).run("What is our rope worth?")
    assert (result.status, result.answer.startswith(replies[-1])) == (status, True)


def test_yes_or_no_is_decoded_under_a_schema(medium, loans):
    medium.capabilities = ["completion", "tools"]
    medium.replies = [LIST, renew(71), '{"reason": "Yes, she has four.", "verdict": "no"}', "Done."]
    Agent(tools=loans.tools).run("If Mira has over five loans, renew the first.")
    assert (loans.renewed, medium.requests[2]["format"]["properties"]["verdict"]["enum"]) == ([], ["yes", "no"])


@pytest.mark.parametrize(("verdict", "text"), [("No.", "Mira Holt: 4410"), ("Yes.", "Tom: 12")])
def test_file_that_was_read_loses_its_text_only_if_that_is_meant(medium, office, verdict, text):
    write = 'Action: write_file(path="phones.md", content="Tom: 12")'
    medium.replies = ['Action: read_file(path="phones.md")', write, verdict, "Done."]
    Agent(**office).run("Put Tom, 12, in phones.md.")
    assert Path("phones.md").read_text() == text


def test_being_asked_to_write_is_not_being_asked_for_a_file(medium, office):
    medium.replies = ['Action: write_file(path="note.txt", content="x")', "No.", "The rent is 910 euros."]
    Agent(**office).run("Write two lines on the pier.")
    assert not Path("note.txt").exists()


@pytest.mark.parametrize(
    ("task", "condition", "renews_if"),
    [
        ("Renew Mira's atlas, unless it is overdue.", "it is overdue", "no"),
        ("Unless she owes 2.50 euros, renew Mira's atlas.", "she owes 2.50 euros", "no"),
        ("If the atlas is overdue then renew it for Mira.", "the atlas is overdue", "yes"),
        ("If Mira's atlas is overdue, tell me. Otherwise renew it.", "Mira's atlas is overdue", "no"),
        ("除非已经逾期，就 renew 米拉的 atlas。", "已经逾期", "no"),
    ],
)
@pytest.mark.parametrize("verdict", ["yes", "no"])
def test_model_says_if_a_condition_holds_and_code_takes_the_branch(medium, loans, task, condition, renews_if, verdict):
    medium.replies = [LIST, renew(71), f'{{"verdict": "{verdict}"}}', "That is all."]
    Agent(tools=loans.tools).run(task)
    assert (loans.renewed, condition in last_said(medium, 2)) == ([71] * (verdict == renews_if), True)


def test_look_up_runs_though_the_call_after_it_has_a_blank(medium, loans):
    medium.replies = [f"{LIST}\nAction: renew_loan()", renew(71), "Done."]
    Agent(tools=loans.tools).run("Renew Mira's atlas.")
    assert loans.renewed == [71]


@pytest.mark.parametrize("stray", [LIST, "Action: count_them()", "Action: She has 4."])
def test_question_is_put_again_when_the_model_has_its_result_and_goes_on_acting(medium, loans, stray):
    medium.replies = [LIST, stray, "Four."]
    result = Agent(tools=loans.tools).run("How many loans has Mira?")
    assert (result.status, len(result.calls), last_said(medium, 2).endswith("has Mira?")) == ("done", 1, True)


@pytest.mark.parametrize(
    ("asked", "tried"),
    [
        ("brass hinges", ["brass hinge", "hinge"]),
        ("batteries", ["battery"]),
        ("paint brushes", ["paint brush", "brush"]),
        ("glass", []),
        ("Ada Lunds", []),
        ("ada lunds", []),
        ("B-12s", []),
    ],
)
def test_look_up_that_finds_nothing_is_tried_more_loosely_unless_it_is_for_a_name(medium, asked, tried):
    def find_parts(name: str) -> list[str]:
        """Find parts by name."""
        return []

    medium.replies = [f'Action: find_parts(name="{asked}")', "There are none."]
    result = Agent(tools=[find_parts]).run("What has Ada Lunds ordered?")
    assert ([call.args["name"] for call in result.calls], result.status) == ([asked, *tried], "done")


def test_filter_of_the_models_own_that_finds_nothing_is_left_out(medium):
    def list_boats(owner: str = "") -> list[str]:
        """List the boats of one owner, or of all."""
        return [] if owner else ["Heron"]

    medium.replies = ['Action: list_boats(owner="everyone")', "The Heron."]
    assert [call.args for call in Agent(tools=[list_boats]).run("Which boats are in?").calls] == [
        {"owner": "everyone"},
        {},
    ]


def test_question_changes_no_record_whatever_the_model_says(small, loans):
    small.replies = [LIST, renew(71), "She has four."]
    assert Agent(tools=loans.tools).run("How many loans has Mira?").answer == "She has four."
    assert (loans.renewed, small.requests[0]["tools"]) == ([], [])


class Orders:
    def __init__(self):
        self.cancelled = []
        self.tools = [self.list_orders, self.cancel_order]

    def list_orders(self, shop_code: str) -> list[dict]:
        """List a shop's orders."""
        return [
            {"ref": "W-1", "title": "Sea atlas 海图", "copies": 12, "state": "cancelled"},
            {"ref": "W-2", "title": "Knots 绳结", "copies": 30, "state": "waiting"},
            {"ref": "W-3", "title": "Sea atlas 海图", "copies": 8, "state": "waiting"},
        ]

    def cancel_order(self, order_ref: str) -> str:
        """Cancel an order."""
        self.cancelled.append(order_ref)
        return "Cancelled."


ORDERS = 'Action: list_orders(shop_code="B7")'


def cancel(ref):
    return f'Action: cancel_order(order_ref="{ref}")'


@pytest.mark.parametrize("task", ["Cancel B7's waiting order of the Sea atlas.", "Cancel B7 那份 waiting 的海图订单。"])
def test_change_to_a_record_that_fits_worse_than_another_is_not_made(medium, task):
    orders = Orders()
    medium.replies = [ORDERS, cancel("W-2"), "No.", cancel("W-3"), "Done."]
    assert (Agent(tools=orders.tools).run(task).status, orders.cancelled) == ("done", ["W-3"])


@pytest.mark.parametrize(
    ("task", "slip", "verdicts", "wanted"),
    [
        ("Add gift wrap to B7's order of Knots.", ("W-1", "X-2"), ["No.", ("W-2", "X-2")], [("W-2", "X-2")]),
        ("Add gift wrap to B7's order of Knots.", ("W-2", "X-1"), ["No.", ("W-2", "X-2")], [("W-2", "X-2")]),
        ("Add gift wrap to all of B7's waiting orders.", ("W-2", "X-2"), ["Yes."], [("W-2", "X-2"), ("W-3", "X-2")]),
    ],
)
def test_change_with_ids_from_two_lists_is_checked_against_both(medium, task, slip, verdicts, wanted):
    added = []

    def list_services() -> list[dict]:
        """List the services."""
        return [{"code": f"X-{n}", "name": name} for n, name in enumerate(["Ink", "Post", "Gift wrap", "Card"])]

    def add_service(order_ref: str, service_code: str) -> str:
        """Add a service to an order."""
        added.append((order_ref, service_code))
        return "Added."

    then = [f"Action: add_service{each}" if isinstance(each, tuple) else each for each in (slip, *verdicts)]
    medium.replies = [ORDERS, "Action: list_services()", *then, "Done."]
    Agent(tools=[Orders().list_orders, list_services, add_service]).run(task)
    assert added == wanted


def test_change_to_all_of_a_kind_stops_at_an_item_of_another_kind(medium, loans):
    medium.replies = [LIST, renew(71), "Yes.", "Yes.", renew(85), "No.", "Done."]
    Agent(tools=loans.tools).run("Renew everything of Mira's that is overdue.")
    assert loans.renewed == [71, 93, 97]


@pytest.mark.parametrize("task", ["Cancel B7's order, but keep the Sea atlas.", "Cancel B7's largest order."])
def test_record_that_is_spared_or_already_changed_is_no_better_fit(medium, task):
    orders = Orders()
    medium.replies = [ORDERS, cancel("W-2"), "Done."]
    assert (Agent(tools=orders.tools).run(task).status, orders.cancelled) == ("done", ["W-2"])


def test_each_record_is_held_to_the_bound_that_the_task_sets(medium):
    orders = Orders()
    medium.replies = [ORDERS, cancel("W-2"), "Yes.", "No.", cancel("W-3"), "No.", "Done."]
    result = Agent(tools=orders.tools).run("Cancel each waiting order of B7 for 20 copies or more.")
    assert (result.status, orders.cancelled) == ("done", ["W-2"])


@pytest.mark.parametrize("blank", ['list_orders(shop_code="shop_code")', 'cancel_order(order_ref="order_ref")'])
def test_name_of_an_argument_is_no_id(medium, blank):
    medium.replies = [f"Action: {blank}", ORDERS, cancel("W-2"), "Done."]
    result = Agent(tools=Orders().tools).run("Cancel B7's order of Knots.")
    assert [call.args for call in result.calls] == [{"shop_code": "B7"}, {"order_ref": "W-2"}]


@pytest.mark.parametrize(("task", "status"), [("How many km did a van go?", "partial"), ("Find the most km.", "done")])
def test_end_of_a_columns_range_answers_only_a_question_on_extremes(medium, office, task, status):
    medium.replies = ["It is 39."] * 2
    assert Agent(graph="react", **office).run(task).status == status


def test_forced_answer_that_claims_a_change_is_contradicted(medium, loans):
    medium.replies = [LIST, "I renewed the atlas."]
    answer = Agent(tools=loans.tools, max_steps=1).run("Renew Mira's atlas.").answer
    assert "Nothing was changed: renew_loan did not run." in answer


@pytest.mark.parametrize("task", ["Renew all of Mira's overdue loans.", "Renew 米拉所有 overdue 的借书。"])
def test_record_of_another_kind_than_all_means_is_refused_without_asking_the_model(medium, loans, task):
    medium.replies = [LIST, renew(85), "Done."]
    Agent(tools=loans.tools).run(task)
    assert (loans.renewed, '"id":71' in last_said(medium, 2)) == ([], True)


@pytest.mark.parametrize(
    ("task", "figure", "is_sent"),
    [
        ("Remind Mira if she owes over 500 euros.", 365, False),
        ("Remind Mira if she owes at least 365 euros.", 365, True),
        ("Remind Mira unless she owes less than 1,000 euros.", 365, False),
        ("如果米拉欠款超过 500 元，就 remind 她。", 365, False),
        ("Remind Mira if she owes over 500 euros or is new.", 365, True),
        ("Remind Mira if loan 900 is over budget.", 365, True),
        ("Remind Mira if she owes over 100 euros.", 12, True),
    ],
)
def test_code_compares_the_figure_that_a_change_depends_on(small, task, figure, is_sent):
    def find_debt(name: str) -> dict:
        """Find what a member owes."""
        return {"euros": 365}

    def remind(name: str) -> str:
        """Remind a member to pay."""
        return "Sent."

    agrees = "No." if "unless" in task else "Yes."
    small.replies = ['Action: find_debt("Mira")', 'Action: remind("Mira")', agrees, f'{{"figure": {figure}}}', "Done."]
    calls = Agent(tools=[find_debt, remind]).run(task).calls
    assert (calls[-1].name == "remind") == is_sent


@pytest.mark.parametrize(
    ("replies", "text"),
    [
        (["It is 910.", '{"lines": ["Pier: 910", "a month"]}'], "Pier: 910\na month\n"),
        (["It is 910.", '{"lines": ["Pier'], None),
        (["It cannot be determined."], None),
    ],
)
def test_file_that_was_not_written_is_dictated(small, office, replies, text):
    small.replies = [*replies, "Done.", "Done."]
    Agent(**office).run("Put the pier's rent in rent.txt.")
    assert (Path("rent.txt").read_text() if Path("rent.txt").exists() else None) == text


def test_made_up_code_is_refused_and_once_the_list_is_there_the_item_that_was_named_is_shown(medium):
    guess = 'Action: order_part(part_code="BH")'
    medium.replies = [guess, "Action: list_parts()", guess, "Which part?"]
    calls = Agent(tools=[list_parts, order_part]).run("Order a brass hinge.").calls
    assert [call.name for call in calls] == ["list_parts"]
    assert ("list_parts()" in last_said(medium, 1), '"H-4"' in last_said(medium, 3)) == (True, True)


@pytest.mark.parametrize(
    ("first", "second", "is_dictated"),
    [
        ('read_file(path="rent.md")', "list_directory()", True),
        (
            'read_file(path="rent.md")',
            'write_file(path="rent.txt", content="Put the rent of the pier in rent.txt")',
            True,
        ),
        ('read_file(path="rent.md")', 'read_file(path="yards/pier.md")', False),
        ('search_documents(query="zebra")', "list_directory()", False),
    ],
)
def test_file_is_dictated_once_the_model_is_lost(small, office, first, second, is_dictated):
    small.replies = [f"Action: {first}", f"Action: {second}", '{"lines": ["910"]}' if is_dictated else "Not found."]
    small.replies += ["Not found."] * 3
    Agent(**office).run("Put the rent of the pier in rent.txt.")
    assert Path("rent.txt").exists() == is_dictated


def test_file_that_was_to_be_edited_and_is_missing_is_not_dictated(small, office):
    small.replies = ["Fixed.", '{"lines": ["Made up"]}', "Done.", "Done."]
    Agent(**office).run("Fix the typo in notse.txt.")
    assert not Path("notse.txt").exists()


def test_record_of_the_second_of_two_kinds_is_changed(medium, loans):
    medium.replies = [LIST, renew(85), *["No."] * 4]
    Agent(tools=loans.tools).run("Renew all overdue and returned loans of Mira.")
    assert loans.renewed == [85]


def test_second_change_that_is_claimed_and_was_not_made_gets_a_correction(medium, loans):
    order = 'Action: order_part(part_code="H-4")'
    medium.replies = [order, "I ordered it and renewed the loan.", renew(71), "I ordered it and renewed the loan."]
    result = Agent(tools=[*loans.tools, order_part]).run("Order H-4 and renew loan 71.")
    assert (result.status, loans.renewed) == ("done", [71])


def cancel_order(order_no: int) -> str:
    """取消订单。"""
    return "Done."


@pytest.mark.parametrize(
    ("task", "answer", "is_false"),
    [
        ("Mira doesn't want it any more. Please cancel order 7.", "Order 7 has been cancelled.", True),
        ("Cancel order 7.", "It had not been sent. I cancelled it.", True),
        ("Order 7 is off, like the cancelled ones.", "I've now cancelled it.", True),
        ("请取消 7 号订单。", "7 号订单已取消。", True),
        ("客户不要了。请取消 7 号订单。", "已为您取消 7 号订单。", True),
        ("Cancel order 7.", "It is already cancelled. I did nothing.", False),
        ("Cancel order 7.", "I have not cancelled it.", False),
        ("List the cancelled orders.", "Order 7 is cancelled.", False),
        ("列出已取消的订单。", "7 号订单已取消。", False),
        ("请取消 7 号订单。", "没有找到，所以未取消。", False),
    ],
)
def test_change_that_is_only_claimed_is_contradicted(medium, task, answer, is_false):
    medium.replies = [answer] * 3
    result = Agent(tools=[cancel_order]).run(task)
    assert (result.status, "cancel_order" in result.answer) == (("partial", True) if is_false else ("done", False))


@pytest.mark.parametrize(
    ("task", "tally"),
    [
        ("How many of Mira's loans are overdue?", 'Of these 4, 3 have the state "overdue".'),
        ("Renew Mira's first loan if she has over four overdue.", 'Of these 4, 3 have the state "overdue".'),
        ("米拉借的书里，状态是 overdue 的一共有多少本？", "这 4 项中，state 为“overdue”的有 3 项。"),
        ("Which of Mira's loans are overdue?", "}]"),
        ("How many loans has Mira?", "}]"),
    ],
)
def test_list_is_counted_by_the_value_that_the_task_names(medium, loans, task, tally):
    medium.replies = [LIST, "3"]
    Agent(tools=loans.tools).run(task)
    assert last_said(medium, 1).endswith(tally)


@pytest.mark.parametrize(
    ("task", "expression", "is_run"),
    [
        ("What day of the week was 26 June 2024?", "26 June 2024 - 1", False),
        ("We paid 1,900 euros on 26 June 2024. What day was that?", "26 June 2024 - 1", False),
        ("2024年6月26日是星期几？", "2024年6月26日 + 7", False),
        ("What is the date 30 days after 26 June 2024?", "2024-06-26 + 30", True),
        ("What was the day before 26 June 2024?", "2024-06-26 - 1 day", True),
        ("What day of the week was 26 June 2024?", "2024-06-26", True),
    ],
)
def test_date_is_not_moved_by_a_number_from_nowhere(medium, task, expression, is_run):
    medium.replies = [f'Action: calculator(expression="{expression}")', "Done."]
    assert bool(Agent(tools=["calculator"]).run(task).calls) == is_run


@pytest.mark.parametrize(
    ("task", "answer", "status"),
    [
        ("What is the rent of the Heath yard?", "The rent of the Heath yard is 720 euros [1].", "partial"),
        ("What is the rent of the Heath yard?", "There is no Heath yard among them [1].", "done"),
        ("What rent would Anna pay for the dock yard?", "Then Anna would pay 720 euros [1].", "done"),
    ],
)
def test_figure_of_another_file_is_not_given_to_a_name_that_no_result_has(medium, office, task, answer, status):
    medium.replies = [answer] * 2
    result = Agent(**office).run(task)
    assert (result.status, 'No result bears out "Heath"' in result.answer) == (status, status == "partial")


@pytest.mark.parametrize("task", ["Put the rent of the pier in rent.txt.", "把东仓库的面积写入 rent.txt。"])
def test_task_itself_is_not_written_into_the_file(medium, office, task):
    medium.replies = [f'Action: write_file(path="rent.txt", content="{text}")' for text in (task, "910")] + ["Done."]
    result = Agent(**office).run(task)
    assert [call.args["content"] for call in result.calls if call.name == "write_file"] == ["910"]


def test_refused_change_is_not_put_to_the_model_again_until_it_says_yes(medium, loans):
    claim = "I renewed it."
    medium.replies = [LIST, renew(71), "No.", claim, renew(71), "Yes.", claim, claim]
    result = Agent(tools=loans.tools).run("Mira hasn't finished the bird book. Please renew it.")
    assert (loans.renewed, result.status) == ([], "partial")


@pytest.mark.parametrize("reason", ["Mira can't come any more.", "Mira can't come after all."])
def test_idiom_does_not_spread_a_change_to_the_whole_list(medium, loans, reason):
    medium.replies = [LIST, renew(71), *["Yes."] * 5]
    Agent(tools=loans.tools).run(f"{reason} Renew her atlas.")
    assert loans.renewed == [71]


@pytest.mark.parametrize("task", ["Write a summary of pier.md.", "Sum up peir.md on the rent and save it to out.txt."])
def test_file_that_was_to_be_read_is_not_dictated(small, office, task):
    name = "pier.md" if "pier" in task else "peir.md"
    small.replies = [f'Action: read_file(path="{name}")', "Action: list_directory()", *['{"lines": ["910"]}'] * 4]
    Agent(**office).run(task)
    assert not Path(name).exists()


@pytest.mark.parametrize("task", ["列出所有取消的订单。", "请帮我看看哪些订单取消了"])
def test_request_to_list_what_was_cancelled_orders_no_change(medium, task):
    def list_orders() -> str:
        """列出订单。"""
        return "订单 1：已取消"

    medium.replies = ["Action: list_orders()", *["订单 1 已取消。"] * 2]
    assert Agent(tools=[list_orders, cancel_order]).run(task).status == "done"


def test_general_rule_may_be_applied_to_a_name_that_no_result_has(medium, office):
    Path("rules").mkdir()
    Path("rules/expenses.md").write_text("The daily allowance on any trip abroad is 60 euros.")
    Path("rules/booking.md").write_text("Book a trip abroad through our travel desk, which pays no daily allowance.")
    medium.replies = ["For a trip to Lisbon it is 60 euros [1]."] * 2
    assert Agent(**office).run("What is the daily allowance for a trip abroad to Lisbon?").status == "done"


def test_list_is_counted_by_two_values_at_once(medium, loans):
    medium.replies = [LIST, "1"]
    Agent(tools=loans.tools).run("How many overdue loans of Tides has Mira?")
    assert last_said(medium, 1).endswith('1 have the state "overdue" and the title "Tides".')


@pytest.mark.parametrize(
    ("task", "renewed"),
    [
        ("Renew all overdue loans of Mira.", [71, 93, 97]),
        ("Renew all of Mira's loans but the overdue ones.", []),
        ("Renew Mira's overdue loan.", []),
    ],
)
def test_guessed_id_gives_way_to_the_first_of_the_kind_once_the_model_is_stuck(small, loans, task, renewed):
    small.replies = [renew(1), LIST, LIST, *['{"verdict": "yes"}'] * 3 * bool(renewed), *["Stopped."] * 3]
    Agent(tools=loans.tools).run(task)
    assert loans.renewed == renewed


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("I renewed 71, 93, 97, and 85.", "partial"),
        ("I renewed 85 and 71.", "partial"),
        ("Renewed: 71、85。", "partial"),
        ("Mira has loans 71, 85, 93 and 97. I renewed 71, 93 and 97.", "done"),
        ("I renewed 71, 93 and 97, and 85 was back already.", "done"),
        ("I renewed 71, 93 and 97. I did not renew 85.", "done"),
    ],
)
def test_refused_record_is_not_listed_among_those_that_were_changed(medium, loans, answer, status):
    medium.replies = [LIST, renew(71), renew(85), answer, answer]
    result = Agent(tools=loans.tools).run("Renew all overdue loans of Mira.")
    assert (loans.renewed, result.status) == ([71, 93, 97], status)
    assert ("renew_loan(loan_id=85) did not run" in result.answer) == (status == "partial")


def test_answer_that_only_gives_a_files_length_gives_its_text(small, office):
    small.replies = ['Action: write_file(path="rent.txt", content="910 euros")', "9 characters [1]."]
    assert Agent(**office).run("Put the pier's rent in rent.txt.").answer.startswith("I wrote rent.txt:\n\n910 euros")


@pytest.mark.parametrize(
    ("lister", "listed"),
    [
        ("list_members", [{"id": 3, "name": "Tom"}, {"id": 7, "name": "Mira"}]),
        ("list_loans", [{"id": 3, "name": "Mira", "state": "returned"}, {"id": 7, "name": "Tom", "state": "overdue"}]),
    ],
)
def test_guessed_id_does_not_give_way_to_one_of_another_kind_or_a_partial_fit(small, loans, lister, listed):
    def lists() -> list[dict]:
        """List them."""
        return listed

    lists.__name__ = lister
    small.replies = [renew(123), *[f"Action: {lister}()"] * 2, *['{"verdict": "yes"}'] * 4]
    result = Agent(tools=[lists, loans.renew_loan]).run("Renew all overdue loans of Mira.")
    assert (loans.renewed, result.calls[0].name) == ([], lister)


@pytest.mark.parametrize(
    ("query", "answer", "is_doubted"),
    [
        ("dock insurance", "The dock's insurance is 720 euros [1].", True),
        ("dock insurance", "The dock's insurance is not given. Its rent is 720 euros [1].", False),
        ("dock yard", "The dock's insurance is 720 euros [1].", False),
    ],
)
def test_figure_for_what_the_model_has_searched_for_in_vain_is_doubted_once(medium, office, query, answer, is_doubted):
    medium.replies = [f'Action: search_documents(query="{query}")', answer, answer]
    assert Agent(**office).run("What is the insurance on the dock?").status == "done"
    assert ('No result speaks of "insurance"' in last_said(medium, -1)) == is_doubted
