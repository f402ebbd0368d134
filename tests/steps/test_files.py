"""Reading, calculating, querying and writing, on a folder."""

from pathlib import Path
from typing import Literal

import pytest

from planact import Agent, tool

FILES = {
    "rates.md": "# Plumber\n\nThe weekend call-out is 68 euros, plus 57 euros an hour.",
    "minutes.md": "The gutter contract goes to Topline.",
    "firms.md": "At Topline, ask for Femi Oyelaran.",
    "orders.csv": "order_no,urgency\n" + "".join(f"{700 + n},{'ER'[n % 2]}\n" for n in range(40)),
    "bills.csv": "bill,order_no,net\n" + "".join(f"B{n},{700 + n},{n}\n" for n in range(30)),
}
CALL_OUT = {"facts": "The weekend call-out is 68 euros.", "answer": "68 euros."}
STATISTICS = {"wants": "total"}


@pytest.fixture
def office():
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    return lambda **settings: Agent(docs=".", workspace=".", approval="allow", **settings)


def test_answer_gets_the_source_that_bears_it_out(model, office):
    model.fills({"facts": "The weekend call-out is 68 euros.", "answer": "68 euros."})
    result = office().run("What is the weekend call-out?")
    assert (result.status, [source.title for source in result.sources]) == ("done", ["rates.md"])
    assert result.answer == f"68 euros. [{result.sources[0].n}]"


def test_what_is_missing_is_searched_for(model, office):
    model.fills({"facts": "It is Topline.", "missing": "ask for at Topline"}, {"facts": "Femi.", "answer": "Femi"})
    result = office().run("Who has the gutter contract?")
    assert result.calls[-1].args == {"query": "ask for at Topline"}
    assert "Femi Oyelaran" in model.asked(-1)


@pytest.mark.parametrize("facts", ["No code is given.", ""])
def test_fact_that_stays_missing_is_not_done(model, office, facts):
    model.fills(*[{"facts": facts, "missing": "alarm code"}] * 2)
    result = office().run("What is the alarm code?")
    assert (result.status, result.stop_reason) == ("partial", "nothing_found")


@pytest.mark.parametrize("outcome", [{"calculate": "the bill"}, {"answer": "It is 200 euros."}])
def test_sum_is_done_by_code_even_if_the_model_tried_it(model, office, outcome):
    facts = {"facts": "The weekend call-out is 68 euros, plus 57 euros an hour."}
    model.fills(facts | outcome, {"title": "Bill", "expression": "68 + 2.5 * 57"})
    assert office().run("Weekend call-out, 2.5 hours?").answer.startswith("Bill: 68 + 2.5 * 57 = 210.5 [")


def test_query_sees_a_linked_tables_columns_as_its_own(model, office):
    sql = "SELECT sum(net) FROM bills_full WHERE urgency = 'E'"
    model.fills(STATISTICS, {"meaning": "", "title": "Total", "sql": sql})
    result = office().run("Total net of the urgent orders?")
    assert (result.status, result.answer.split()[-1]) == ("done", str(sum(range(0, 30, 2))))


@pytest.mark.parametrize(
    ("where", "total"),
    [
        ("`Void?` != 'Y'", 5),
        ("t.`Void?` <> 'Y' AND item != 'tea'", 4),
        ("lower(`Void?`) NOT IN ('y', 'x')", 5),
        ("`Void?` NOT ILIKE '%y%'", 5),
        ("NOT upper(trim(`Void?`)) = 'Y'", 5),
        ("`Void?` = ''", 5),
        ("`Void?` != ''", 2),
        ("`Void?` = 'Y'", 2),
    ],
)
def test_ruling_out_a_mark_keeps_the_rows_that_have_none(model, office, where, total):
    Path("till.csv").write_text("item,amount,Void?\nice,4,\ngas,2,Y\ntea,1,\n", encoding="utf-8")
    model.fills(STATISTICS, {"meaning": "", "title": "Total", "sql": f"SELECT sum(amount) FROM till t WHERE {where}"})
    assert f"= {total}" in office().run("Takings?").answer


@pytest.mark.parametrize(
    "note", ["The urgency is E (emergency) or R (routine).", "Under urgency, E emergency and R routine."]
)
def test_codes_may_be_explained_in_a_sentence(model, office, note):
    Path("notes.md").write_text(f"# orders.csv\n\n{note}", encoding="utf-8")
    sql = "SELECT count(*) FROM orders_full WHERE urgency = 'emergency'"
    model.fills(STATISTICS, {"meaning": "", "title": "Count", "sql": sql})
    assert office().run("How many urgent orders?").answer.split()[-1] == "20"


def test_codes_with_only_spaces_between_them_explain_nothing(model, office):
    Path("notes.md").write_text("# orders.csv\n\nurgency codes: E  R only", encoding="utf-8")
    sql = "SELECT count(*) FROM orders_full WHERE urgency = 'E'"
    model.fills(STATISTICS, {"meaning": "", "title": "Count", "sql": sql})
    assert office().run("How many urgent orders?").answer.split()[-1] == "20"


def test_answer_after_a_failed_query_is_not_done(model, office):
    failing = {"meaning": "", "title": "Total", "sql": "SELECT sum(gross) FROM bills_full"}
    model.fills(STATISTICS, failing, failing, {"facts": "None.", "answer": "A lot."})
    assert office().run("Total gross of the bills?").stop_reason == "unverified"


@pytest.mark.parametrize(("other", "reason"), [("", "unverified"), ("A second bill came to 44.", "nothing_found")])
def test_sum_after_a_failed_query_is_worked_out_only_from_one_document(model, office, other, reason):
    Path("extra.md").write_text("A second bill for a weekend call-out came to 44.", encoding="utf-8")
    failing = {"meaning": "", "title": "Total", "sql": "SELECT sum(gross) FROM bills_full"}
    facts = {"facts": f"The weekend call-out is 68 euros, plus 57 euros an hour. {other}", "calculate": "the bill"}
    model.knows = [(".csv:", {"states": "no"})]
    model.fills(STATISTICS, failing, failing, facts, {"title": "Bill", "expression": "68 + 2 * 57"})
    result = office().run("Weekend call-out, 2 hours, altogether?")
    assert (result.stop_reason, "= 182" in result.answer) == (reason, not other)


def test_query_that_finds_nothing_is_tried_again_with_the_column_that_has_the_value(model, office):
    wrong, right = (f"SELECT sum(net) FROM bills_full WHERE {column} = 'E'" for column in ("bill", "urgency"))
    model.fills(STATISTICS, *({"meaning": "", "title": "Total", "sql": sql} for sql in (wrong, right)))
    assert office().run("Total net of the bills for emergencies?").answer.split()[-1] == str(sum(range(0, 30, 2)))
    assert "urgency = 'E'" in model.asked(-1)


def test_sum_with_a_figure_that_nothing_gave_is_not_done(model, office):
    model.fills({"facts": "It is 68 euros.", "calculate": "the bill"}, {"title": "Bill", "expression": "68 + 450"})
    assert office().run("Weekend call-out, with parts?").stop_reason == "unverified"


def test_new_file_is_written_from_one_search_for_each_fact(model, office):
    model.choices = ["question", "save"]
    model.fills(
        {"file": "call.txt", "search": ["Topline", "weekend call-out"], "sum": False}, {"lines": ["Femi", "68 euros"]}
    )
    assert office().run("Put both in call.txt").status == "done"
    assert Path("call.txt").read_text(encoding="utf-8") == "Femi\n68 euros\n"
    assert all(fact in model.asked(-1) for fact in ("Femi Oyelaran", "68 euros"))


@pytest.mark.parametrize(
    ("line", "saved", "status"), [("{68 + 2.5 * 57}", "210.50", "done"), ("209.50", "209.50", "partial")]
)
def test_sum_in_a_new_file_is_done_by_code_or_is_not_done(model, office, line, saved, status):
    model.choices = ["question", "save"]
    model.fills({"file": "bill.txt", "search": ["weekend call-out"], "sum": False}, {"lines": [f"You owe {line}"]})
    assert office().run("Put the bill for 2.5 hours in bill.txt").status == status
    assert Path("bill.txt").read_text(encoding="utf-8") == f"You owe {saved}\n"


def test_follow_up_is_searched_for_with_the_message_before_it(model, office):
    agent, reply = office(), {"facts": "Topline.", "answer": "Topline."}
    model.fills(reply, {"question": "Who do I ask for at Topline?"}, reply)
    result = agent.run("And who there?", thread=agent.run("Who has the gutter contract?").thread)
    queries = [call.args["query"] for call in result.calls]
    both = "Who has the gutter contract? And who there?"
    assert queries == ["Who do I ask for at Topline?", "And who there?", both, FILES["minutes.md"]]
    assert "In full: Who do I ask for at Topline?" in model.asked(-1)


def test_steps_that_are_switched_off_are_not_offered(model, office):
    model.fills({"facts": "Topline.", "answer": "Topline."})
    office(techniques="auto,-calculate,-query,-hop").run("Who has the gutter contract?")
    assert model.shown("facts") and not (model.shown("first") or model.shown("calculate"))


@pytest.fixture
def homes(office):
    made = []

    def list_homes() -> list:
        return [{"home_id": "H1", "owner": "Ada Lund"}, {"home_id": "H2", "owner": "Bo Berg"}]

    def charge(home_id: str, amount: float) -> None:
        made.append((home_id, amount))

    def mark(home_id: str, state: Literal["let", "empty"]) -> None:
        made.append((home_id, state))

    tools = [tool(list_homes, changes=False), charge, mark, "search_documents"]
    return lambda **settings: (office(tools=tools, **settings), made)


@pytest.mark.parametrize("facts", ["The call-out is 68 euros.", "The plumber has a list of prices."])
def test_change_takes_its_figure_from_the_files(model, homes, facts):
    (agent, made), model.choices = homes(), ["question", "change"]
    action = {"wish": "Charge Berg", "action": "charge"}
    needed = {"value": "in the documents", "language": "English", "question": "What is the weekend call-out?"}
    found = {"facts": facts, "answer": "The call-out is 68 euros."}
    model.fills(action, {"amount": "50"}, needed, found, action, {"amount": "68"}, {"where": "owner LIKE '%Berg%'"})
    agent.run("Charge Berg the call-out")
    assert made == [("H2", 68)]
    assert "From the files: The call-out is 68 euros." in model.shown("amount")[-1]


def test_change_with_no_figure_in_it_reads_no_file(model, homes):
    (agent, made), model.choices = homes(), ["question", "change"]
    model.fills({"wish": "Berg left", "action": "mark"}, {"state": "empty"}, {"where": "owner LIKE '%Berg%'"})
    result = agent.run("Berg has moved out")
    assert made == [("H2", "empty")] and "search_documents" not in [call.name for call in result.calls]


SPLIT = {"first": "Who has the gutter contract?", "find": "Who do I ask for at X?"}
TASK = "Who do I ask for at the firm with the gutter contract?"


def test_name_that_a_question_lacks_is_found_first(model, office):
    answer = {"facts": "Ask for Femi Oyelaran.", "answer": "Femi Oyelaran"}
    model.fills(SPLIT, {"facts": "The gutter contract goes to Topline.", "name": "Topline"}, answer)
    result = office().run(TASK)
    assert [call.args["query"] for call in result.calls] == [SPLIT["first"], "Who do I ask for at Topline?"]
    assert "Known: Who has the gutter contract? Topline." in model.asked(-1)
    assert {source.title for source in result.sources} == {"firms.md", "minutes.md"}


@pytest.mark.parametrize(
    ("again", "answer"),
    [({"answer": "Femi Oyelaran"}, "Femi"), ({"answer": "Topline"}, "Doug"), ({"missing": "who"}, "Doug")],
)
def test_name_from_another_firms_line_is_read_again_from_the_firms_own(model, office, again, answer):
    Path("firms.md").write_text("Drains: Clearaway, Doug Fenwick.\nGutters: Topline, Femi Oyelaran.", encoding="utf-8")
    slip = {"facts": "", "answer": "Doug Fenwick at Topline"}
    model.fills(SPLIT, {"wants": "name"}, {"facts": "", "name": "Topline"}, slip, {"facts": ""} | again)
    assert office().run(TASK).answer.startswith(answer)
    assert ("Femi" in model.asked(-1), "Doug" in model.asked(-1)) == (True, False)


def test_name_on_the_line_below_the_firms_is_kept(model, office):
    Path("firms.md").write_text("Topline (owner Greta Hall)\nFor repairs ring Femi Oyelaran.", encoding="utf-8")
    readings = [{"facts": "", "answer": each} for each in ("Femi Oyelaran", "Greta Hall")]
    model.fills(SPLIT, {"wants": "name"}, {"facts": "", "name": "Topline"}, *readings)
    assert office().run(TASK).answer.startswith("Femi")


@pytest.mark.parametrize("name", [None, "Brightwater"])
def test_name_that_no_passage_has_is_not_used(model, office, name):
    model.fills(SPLIT, {"facts": "", "name": name}, {"facts": "Femi.", "answer": "Femi"})
    assert office().run(TASK).calls[-1].args["query"] == TASK
    assert "Known" not in model.asked(-1)


def test_second_part_in_another_language_is_searched_for_in_the_users_words_too(model, office):
    split = SPLIT | {"find": "Qual é o contato de X?"}
    model.fills(split, {"facts": "", "name": "Topline"}, {"facts": "Femi.", "answer": "Femi"})
    assert office().run(TASK).calls[-1].args["query"] == "do I ask for at the firm with Topline"


def test_link_of_one_row_to_one_holds_both_ways(model, office):
    sql = "SELECT sum(net) FROM orders_full WHERE urgency = 'E'"
    model.fills(STATISTICS, {"meaning": "", "title": "Total", "sql": sql})
    assert office().run("Total net of the urgent orders?").answer.split()[-1] == str(sum(range(0, 30, 2)))


def test_task_with_a_date_is_searched_for_without_it_too(model, office):
    model.fills({"facts": "Topline.", "answer": "Topline."})
    queries = [call.args["query"] for call in office().run("Gutter contract of 9 March 2026?").calls]
    assert queries == ["Gutter contract of ?", "Gutter contract of 9 March 2026?"]


def test_split_without_a_blank_takes_no_name_from_passages_that_do_not_answer(model, office):
    model.knows += [("Who is on the phone", {"states": "no"})]
    model.fills({"first": "Who is on the phone, Topline or the plumber?", "find": "What is the call-out?"}, CALL_OUT)
    result = office().run("Somebody is on the phone: what is the call-out?")
    assert result.answer.startswith("68 euros.")
    assert not [each for each in model.requests if "name" in each.get("format", {}).get("properties", ())]


def test_answer_from_a_few_rows_of_a_long_table_is_replaced_by_a_query(model, office):
    query = {"meaning": "Orders.", "title": "Latest", "sql": "SELECT max(order_no) FROM orders"}
    model.fills({"facts": "The last is 712.", "answer": "712"}, query)
    assert "739" in office().run("Highest urgency?").answer


def test_x_of_the_users_own_is_not_taken_for_the_blank(model, office):
    split = SPLIT | {"find": "Who do I ask for an X-ray at X?"}
    model.fills(split, {"facts": "", "name": "Topline"}, {"facts": "Femi.", "answer": "Femi"})
    result = office().run("Who do I ask for an X-ray at the firm with the gutter contract?")
    assert "X-ray" in result.calls[-1].args["query"]


def test_fee_from_the_files_is_not_also_added_to_the_date(model, office):
    made, model.choices = [], ["question", "change"]

    def list_bills() -> list:
        return [{"ref": "B1", "payer": "Ada Lund", "due": "2026-01-05"}]

    def bill(amount: float, due: str) -> None:
        made.append((amount, due))

    action = {"wish": "Bill", "action": "bill"}
    needed = {"value": "in the documents", "language": "English", "question": "What is the weekend call-out?"}
    found = {"facts": "The call-out is 68 euros.", "answer": "68 euros"}
    plain = {"amount": "68", "due": "2026-03-05"}
    days = {"english": "", "names": [], "days": ["2026-03-05"], "except": "", "take": "one"}
    model.fills(action, days, plain, needed, found, action, days, plain, [{"table": "none"}] * 2)
    office(tools=[tool(list_bills, changes=False), bill, "search_documents"]).run("Bill a call-out, due 2026-03-05")
    assert made == [(68, "2026-03-05")]
    assert len(model.shown("due")) == 2


def test_period_from_the_files_is_added_to_a_date_that_leaves_it_out(model, office):
    made, model.choices = [], ["question", "change"]
    Path("rules.md").write_text("A repair is checked 21 days after it is done.", encoding="utf-8")

    def list_jobs() -> list:
        return [{"ref": "J1", "work": "Gutter"}, {"ref": "J2", "work": "Door"}]

    def check(ref: str, day: str) -> None:
        made.append((ref, day))

    action = [
        {"wish": "Check", "action": "check"},
        {"english": "", "names": [], "days": ["2026-03-05"], "except": "", "take": "one"},
    ]
    needed = {"value": "in the documents", "language": "English", "question": "When is a repair checked?"}
    found, bare = {"facts": "It is checked after 21 days.", "answer": "21 days"}, {"day": "2026-03-05"}
    model.fills(action, bare, needed, found, action, bare, {"day": "2026-03-05 + 21 days"}, {"where": "ref = 'J1'"})
    office(tools=[tool(list_jobs, changes=False), check, "search_documents"]).run("J1 was done on 2026-03-05, book it")
    assert made == [("J1", "2026-03-26")]


@pytest.mark.parametrize(
    ("figure", "times", "paid"), [("rate", "kilos", 350), ("rate", "nothing", 0.35), ("fee", "kilos", 0.35)]
)
def test_rate_from_the_files_is_multiplied_by_the_column_that_the_model_names(model, office, figure, times, paid):
    made, model.choices = [], ["question", "change"]
    Path("board.md").write_text("The advance is 0.35 a kilo.", encoding="utf-8")

    def list_growers() -> list:
        return [{"ref": "G1", "kilos": 1000}, {"ref": "G2", "kilos": 400}]

    def pay(ref: str, amount: float) -> None:
        made.append((ref, amount))

    action = {"wish": "Pay", "action": "pay"}
    needed = {"value": "in the documents", "language": "English", "question": "What is the advance?"}
    found = {"facts": "The advance is 0.35 a kilo.", "answer": "0.35"}
    model.fills(action, {"amount": "9"}, needed, found, action, {"amount": "0.35"}, {"times": times})
    model.knows += [("WHERE", {"where": "ref = 'G1'"}), ("a kilo", {"figure": figure})]
    office(tools=[tool(list_growers, changes=False), pay, "search_documents"]).run("Pay G1 the advance")
    assert made == [("G1", paid)]


CONTACTS = """| Firm | Trade | Tel |
|---|---|---|
| Osk | roofs | 555 0141 |
| Teal | boilers | 555 0162 |
| Varn | locks | 555 0178 |"""


@pytest.mark.parametrize(
    ("task", "rows"),
    [("Number for the boilers?", ["Firm: Teal; Trade: boilers; Tel: 555 0162"]), ("Which firm has 555?", [])],
)
def test_row_that_a_question_has_words_of_is_shown_with_its_headers(model, office, task, rows):
    Path("contacts.md").write_text(CONTACTS, encoding="utf-8")
    model.fills({"facts": "It is Teal, 555 0162.", "answer": "Teal, 555 0162"})
    office().run(task)
    asked = model.shown("facts")[0]
    assert ("| Varn | locks |" in asked, [line for line in asked.splitlines() if "Trade: " in line]) == (True, rows)


def test_new_file_gets_the_name_that_the_message_has_and_a_list_is_shown_once(model, office):
    Path("contacts.md").write_text(CONTACTS, encoding="utf-8")
    model.choices = ["note", "save"]
    model.fills({"file": "averías.txt", "search": ["roofs Tel", "locks Tel"], "sum": False}, {"lines": ["555 0141"]})
    office().run("Put the numbers for roofs and locks in averias.txt")
    asked = model.shown("lines")[0]
    assert [path.name for path in Path().glob("aver*")] == ["averias.txt"]
    assert (asked.count("| Osk |"), asked.count("Firm: ")) == (1, 2)


def test_follow_up_on_a_price_is_not_taken_for_a_total_over_rows(model, office):
    agent = office()
    model.knows += [("total cost", STATISTICS), ("Question: What is the call-out?", {"wants": "price"})]
    model.fills({"facts": "It is 68 euros.", "answer": "68 euros"})
    thread = agent.run("What is the call-out?").thread
    facts = {"facts": "It is 68 euros, plus 57 euros an hour.", "calculate": "the total"}
    model.fills({"question": "What is the total cost?"}, facts, {"title": "Total", "expression": "68 + 57"})
    assert agent.run("and with an hour?", thread=thread).answer.startswith("Total: 68 + 57 = 125")


@pytest.mark.parametrize(
    ("other", "answer", "status"),
    [("211", "68 + 2.5 * 57 = 210.5", "done"), ("2.5 * (68 + 57)", "2.5 * (68 + 57) = 312.5", "partial")],
)
def test_second_sum_counts_only_if_something_gave_its_figures(model, office, other, answer, status):
    facts = {"facts": "The weekend call-out is 68 euros, plus 57 euros an hour.", "calculate": "the bill"}
    model.second = "That makes 211."
    model.fills(facts, *({"title": "Bill", "expression": each} for each in ("68 + 2.5 * 57", other)))
    result = office().run("Weekend call-out, 2.5 hours?")
    assert (result.answer.startswith(f"Bill: {answer}"), result.status) == (True, status)


def test_second_sum_may_add_up_its_own_subtotals(model, office):
    model.second = "Hours: 57 x 2 = 114\nTotal: 114 + 68 = 182"
    facts = {"facts": "It is 57 euros an hour.", "calculate": "the bill"}
    model.fills(facts, *({"title": "Bill", "expression": each} for each in ("2 * 57", "114 + 68")))
    result = office().run("Weekend call-out, 2 hours?")
    assert (result.answer.startswith("Bill: 114 + 68 = 182"), result.stop_reason) == (True, "unverified")


def test_price_that_only_the_second_reading_works_out_is_calculated(model, office):
    model.second = "For 3 hours that is 57 times 3, which makes 171."
    facts = {"facts": "It is 57 euros an hour.", "answer": "57 euros"}
    model.fills({"wants": "price"}, facts, {"title": "Bill", "expression": "3 * 57"})
    assert office().run("What do 3 hours cost?").answer.startswith("Bill: 3 * 57 = 171")


def test_small_price_that_nothing_gave_is_no_word_and_is_not_done(model, office):
    model.fills({"facts": "It is 68 euros.", "calculate": "the bill"}, {"title": "Bill", "expression": "68 + 0.10"})
    assert office().run("Weekend call-out with a seal?").stop_reason == "unverified"


@pytest.mark.parametrize(
    ("in_a_chat", "answer", "status"),
    [("68 + 57 = 125", "Total: 68 + 57 = 125", "done"), ("It is 68.", "68", "partial")],
)
def test_follow_up_that_only_repeats_the_price_is_asked_again_as_in_a_chat(model, office, in_a_chat, answer, status):
    agent, same = office(), {"facts": "It is 68 euros.", "answer": "68 euros"}
    model.knows += [("Question: ", {"wants": "price"}), ("Question: ", same)]
    model.fills({"question": "What is the call-out with an hour?"}, {"title": "Total", "expression": "68 + 57"})
    thread = agent.run("What is the call-out?").thread
    model.second = in_a_chat
    result = agent.run("and with an hour?", thread=thread)
    assert (result.answer.startswith(answer), result.status) == (True, status)


def test_row_keeps_its_headers_though_the_corner_and_a_last_cell_are_empty(model, office):
    Path("rooms.txt").write_text(" | Hour | Day\nAttic | 10 | \nBarn | 30 | 99\nLoft | 20 | 70", encoding="utf-8")
    model.fills({"facts": "The Barn is 99 a day.", "answer": "99"})
    office().run("What is the Barn?")
    assert "Attic: Barn" not in model.shown("facts")[0]


@pytest.mark.parametrize(("wants", "figure"), [("total", "435"), ("ranking", "29")])
def test_total_that_the_model_cuts_into_unnamed_groups_is_asked_for_again(model, office, wants, figure):
    grouped = "SELECT sum(net) FROM bills_full GROUP BY bill ORDER BY 1 DESC LIMIT 1"
    model.knows.append(("Question: ", {"wants": wants}))
    model.fills(*({"meaning": "", "title": "Net", "sql": sql} for sql in (grouped, "SELECT sum(net) FROM bills_full")))
    assert office().run("What is the net?").answer.split()[-1] == figure


def test_follow_up_whose_sum_is_the_earlier_one_is_not_done(model, office):
    agent, facts = office(), {"facts": "It is 57 euros an hour.", "calculate": "the bill"}
    model.knows += [("Question: ", facts), ("Question: ", {"title": "Bill", "expression": "2 * 57"})]
    model.fills({"question": "What are 2 hours at the weekend?"})
    first = agent.run("What are 2 hours?")
    assert (first.status, agent.run("at the weekend?", thread=first.thread).stop_reason) == ("done", "unverified")


def test_figure_from_passages_that_each_got_a_no_changes_nothing(model, homes):
    (agent, made), model.choices = homes(), ["question", "change"]
    Path("more.md").write_text("The weekend call-out is by telephone.", encoding="utf-8")
    needed = {"value": "in the documents", "language": "English", "question": "What is the weekend call-out?"}
    found = {"facts": "The call-out is 68 euros.", "answer": "68 euros"}
    model.knows.append(("Passage from", {"states": "no"}))
    model.fills({"wish": "Charge Berg", "action": "charge"}, {"amount": "50"}, needed, found)
    assert (agent.run("Charge Berg the call-out").stop_reason, made) == ("unverified", [])


def test_text_that_is_copied_from_the_facts_is_stored_without_the_sources_number(model, office):
    made, model.choices = [], ["question", "change"]

    def list_bills() -> list:
        return [{"ref": "B1", "payer": "Ada Lund"}]

    def bill(amount: float, note: str) -> None:
        made.append(note)

    action, values = {"wish": "Bill", "action": "bill"}, {"amount": "68", "note": "The call-out is 68 euros. [1]"}
    needed = {"value": "in the documents", "language": "English", "question": "What is the weekend call-out?"}
    found = {"facts": "The call-out is 68 euros.", "answer": "68 euros"}
    model.fills(action, values, needed, found, action, values, [{"table": "none"}] * 2)
    office(tools=[tool(list_bills, changes=False), bill, "search_documents"]).run("Bill a call-out")
    assert made == ["The call-out is 68 euros."]
