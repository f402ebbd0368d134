import csv
from pathlib import Path

import docx
import pytest

from planact import Agent, tool
from planact.testing import ScriptedModel, call
from tests.clerical.office import FILES, JOB, clerk, make, sheet

MEMBERS = "no,name,due\nM4101,Ada Lund,148\nM4102,Bo Reed,76\nM4103,Cy Moss,92\nM410,Di Teal,92\n"
BANK = "memo,amount\nREF m-4101 SUBS,74\nBGC M4101,74\nM4102 THANKS,70\nBAR TAKINGS 410,300\n"


@pytest.fixture(autouse=True)
def docs():
    make({"members.csv": MEMBERS, "bank.csv": BANK}, ".")


def run(*calls, **settings):
    model = ScriptedModel([*calls, "Done."])
    return Agent(model, **{"graph": "react", "approval": "allow"} | settings).run("Go.")


def saved(name="out.csv"):
    return list(csv.reader(Path(name).read_text("utf-8-sig").splitlines()))[1:]


def matcher(want, *then, save_as="out.xlsx", entries="üyeler"):
    asked = {"save_as": save_as, "list": entries, "other": "ekstre", "want": want}
    return clerk({"kind": "reconcile"}, asked, *then, tables={"ekstre": "bank", "üyeler": "members"})


def test_plain_words_find_who_is_missing():
    result = Agent(matcher("missing"), approval="allow").run("Kim ödemedi?")
    assert (result.status, [row[1] for row in sheet("out.xlsx")[1:]]) == ("done", ["Cy Moss", "Di Teal"])
    assert [row[0] for row in sheet("out.xlsx", "Sources")[1:]] == ["members.csv", "bank.csv"]


def test_list_that_the_model_finds_in_a_table_is_not_taken_for_a_pile_of_documents():
    make({name: FILES[name] for name in ("a.txt", "2025/b.txt")}, ".")
    Agent(matcher("missing"), approval="allow").run("Kim ödemedi?")
    assert [row[1] for row in sheet("out.xlsx")[1:]] == ["Cy Moss", "Di Teal"]


@pytest.mark.parametrize("other", [None, "bills.xlsx"])
def test_match_with_no_list_to_look_in_is_an_extraction(other):
    make(FILES, ".")
    asked = {"save_as": "bills.xlsx", "list": "invoices", "other": other, "want": "found"}
    model = clerk({"kind": "reconcile"}, asked, JOB, {"where": [], "give": "rows"})
    Agent(model, approval="allow").run("Faturalar, bills.xlsx")
    assert {"Osk Press", "Varn Print"} <= {row[0] for row in sheet("bills.xlsx")}


def test_same_words_for_both_lists_leave_the_second_to_the_whole_message():
    asked = {"save_as": "out.xlsx", "list": "üyeler", "other": "üyeler", "want": "missing"}
    model = clerk({"kind": "reconcile"}, asked, tables={"üyeler": "members", "Ekstrede kim yok?": "bank"})
    Agent(model, approval="allow").run("Ekstrede kim yok?")
    assert [row[1] for row in sheet("out.xlsx")[1:]] == ["Cy Moss", "Di Teal"]


@pytest.mark.parametrize(("side", "first"), [("members", "M4103"), ("bank", "BAR TAKINGS 410")])
def test_log_that_is_to_be_looked_for_in_a_list_is_asked_about_again(side, first):
    asked = {"save_as": "out.xlsx", "list": "bank", "other": "members", "want": "missing"}
    Agent(clerk({"kind": "reconcile"}, asked, {"rows_from": side}), approval="allow").run("Kim yok?")
    assert sheet("out.xlsx")[1][0] == first


def test_name_of_a_column_is_not_taken_for_a_pile_of_documents():
    make({name: FILES[name] for name in ("a.txt", "2025/b.txt")}, ".")
    Agent(matcher("missing", entries="Name"), approval="allow").run("Kim ödemedi?")
    assert [row[1] for row in sheet("out.xlsx")[1:]] == ["Cy Moss", "Di Teal"]


def test_earlier_table_of_the_documents_does_not_stand_in_for_them():
    make(FILES | {"january.csv": "supplier,total\nOsk Press,547.14\nOld Mill,12\n"}, ".")
    model = clerk({"kind": "spreadsheet"}, JOB, JOB, {"where": [], "give": "rows"}, tables={"invoices": "january"})
    Agent(model, docs=".", techniques="query", approval="allow").run("All invoices, bills.xlsx")
    assert "Varn Print" in {row[0] for row in sheet("bills.xlsx")}


def test_match_that_is_first_taken_for_a_total_of_documents_is_still_made():
    make({"note.txt": "Aidatlar ocakta ödenir."}, ".")
    pile = {"about": "üyeler", "every_document": "yes"}
    asked = {"save_as": "out.xlsx", "list": "üyeler", "other": "ekstre", "want": "missing"}
    tables = {"ekstre": "bank", "üyeler": "members"}
    model = clerk({"kind": "tally"}, pile, {"kind": "reconcile"}, asked, asked, tables=tables)
    Agent(model, approval="allow").run("Ödemeleri topla, kim ödemedi? out.xlsx")
    assert [row[1] for row in sheet("out.xlsx")[1:]] == ["Cy Moss", "Di Teal"]


def test_payments_are_added_up_before_the_amounts_are_compared():
    model = matcher("differs", {"first": "due", "second": "amount"})
    Agent(model, approval="allow").run("Who paid the wrong amount?")
    assert sheet("out.xlsx")[1:] == [("M4102", "Bo Reed", 76, "differs", "M4102 THANKS", 70, -6)]


@pytest.mark.parametrize(
    ("absent", "names"), [("include", ["Bo Reed", "Cy Moss", "Di Teal"]), ("leave out", ["Bo Reed"])]
)
def test_those_who_paid_nothing_are_listed_with_wrong_amounts_only_if_wanted(absent, names):
    Agent(matcher("both", {"absent": absent}, {"first": "due", "second": "amount"}), approval="allow").run("Kimler?")
    assert [row[1] for row in sheet("out.xlsx")[1:]] == names


def test_column_that_is_empty_in_all_matched_rows_is_not_offered():
    make({"bank.csv": "memo,debit,credit\nM4101,,148\nM4102,,70\nRENT,300,\n"}, ".")
    model = matcher("differs", {"first": "due", "second": "credit"})
    result = Agent(model, approval="allow").run("Kim yanlış ödedi?")
    assert "Second: credit\n" in model.prompts[-1][-1].text
    assert [row[1] for row in sheet("out.xlsx")[1:]] == ["Bo Reed"]
    assert "due was compared with credit" in result.answer


def test_nobody_missing_is_an_answer():
    make({"bank.csv": f"{BANK}M4103,92\nM410,92\n"}, ".")
    result = Agent(matcher("missing", save_as=None)).run("Who is missing?")
    assert (result.status, "4 found" in result.answer) == ("done", True)


@pytest.mark.parametrize(
    ("bank", "told"),
    [
        ("memo,amount\nLUND ADA,148\nB REED,76\nBAR,92\n", "name was looked for in memo"),
        ("payer,ref\nAda Lund,M4101\nBo Reed,M4102\n", "no was looked for in ref"),
    ],
)
def test_key_is_the_column_that_the_other_list_has(bank, told):
    make({"bank.csv": bank}, ".")
    result = Agent(matcher("missing"), approval="allow").run("Kim ödemedi?")
    assert (told in result.answer, [row[1] for row in sheet("out.xlsx")[1:]]) == (True, ["Cy Moss", "Di Teal"])


def test_documents_are_extracted_and_then_matched_in_one_message():
    make(FILES | {"bank.csv": "memo,amount\nTFR OSK PRESS,-547.14\nBAR,300\n"}, ".")
    model = matcher("missing", JOB | {"save_as": "out.xlsx"}, entries="invoices")
    result = Agent(model, approval="allow").run("Which invoices are not on the statement? out.xlsx")
    assert [step.status for step in result.plan] == ["done"] * 3
    assert [(row[0], row[3], row[5]) for row in sheet("out.xlsx")[1:]] == [("Varn Print", "2025/b.txt", "missing")]


@pytest.mark.parametrize(
    ("names", "other", "expected"),
    [
        (["José Núñez", "Ada Lund"], "NUNEZ, JOSE", ["found", "missing"]),
        (["Ada Lund", "Bo Reed"], "PAYMENT FROM LUND ADA 22", ["found", "missing"]),
        (["John Smith", "Bo Reed"], "TFR JON SMITH THANKS", ["doubtful", "missing"]),
        (["Osk Press Ltd", "Bo Reed"], "Osk Press", ["doubtful", "missing"]),
        (["Ada Lund", "Ada Lund"], "Ada Lund", ["doubtful", "doubtful"]),
        (["Ada Lund", "Ada Lund Moss"], "Ada Lund Moss", ["missing", "found"]),
        (["王小明", "李华"], "转账王小明会费", ["found", "missing"]),
        (["INV-1001", "INV-1002"], "INV 1003", ["missing", "missing"]),
        (["paid INV-1001 today", "INV-1002"], "inv1001", ["found", "missing"]),
        (["AB123", "AB124"], "AB123X", ["doubtful", "missing"]),
        (["AB123X", "AB124"], "AB123", ["doubtful", "missing"]),
        (["AB123", "AB123X"], "paid AB123X", ["missing", "found"]),
        (["AB123", "AB124"], "7AB123", ["doubtful", "missing"]),
        (["25-0412", "25-0413"], "RE25-0412 danke", ["found", "missing"]),
        (["AB123", "AB124"], "转账AB123会费", ["found", "missing"]),
        (["Marguerite Lund", "Bo Lund"], "TFR M LUND", ["found", "missing"]),
        (["Ada Lund", "Alf Lund"], "LUND A", ["doubtful", "doubtful"]),
        (["12", "13"], "rent for 12 weeks", ["doubtful", "missing"]),
    ],
)
def test_keys_match_in_any_order_and_inside_text_and_doubt_is_shown(names, other, expected):
    make({"a.csv": "key,n\nzzz,5\n" + "".join(f'"{name}",{n}\n' for n, name in enumerate(names))}, ".")
    make({"b.csv": f'text,n\n"{other}",1\nzzz,2\n'}, ".")
    match = call("match_lists", left="a", left_column="key", right="b", right_column="text")
    run(match, call("save_table", query="SELECT match FROM matched WHERE n < 5", path="out.csv"))
    assert [status for (status,) in saved()] == expected


def test_lists_that_share_no_key_are_not_saved_as_all_missing():
    make({"bank.csv": "memo,amount\nBAR,300\nRAFFLE,21\n"}, ".")
    result = Agent(matcher("missing")).run("Who?")
    assert (result.status, "No row of members.csv is in bank.csv" in result.answer) == ("partial", True)
    assert not result.pending


def test_file_is_saved_under_the_name_in_the_message_and_never_over_a_list():
    for task, name in (
        ("Save to 'not paid.xlsx'", "not paid.xlsx"),
        ("保存到out.csv", "out.csv"),
        ("See bank.csv", "bank.csv"),
    ):
        Agent(matcher("missing", save_as=name), approval="allow").run(task)
    assert (len(sheet("not paid.xlsx")), len(saved()), Path("bank.csv").read_text()) == (3, 2, BANK)


def test_rows_that_match_nothing_are_a_table_too():
    match = call("match_lists", left="members", left_column="no", right="bank", right_column="memo")
    assert "BAR TAKINGS" in run(match, call("sql", query="SELECT memo FROM unmatched")).calls[1].output


def test_functions_records_can_be_joined_and_saved_by_name():
    @tool(changes=False)
    def lockers() -> list[dict]:
        return [{"member": "M4102", "locker": 7}, {"member": "M4103", "locker": 9}]

    query = "SELECT name, locker FROM lockers JOIN members ON member = no ORDER BY 1"
    run(call("lockers"), call("save_table", query=query, path="out.csv"), tools=[lockers, "save_table"])
    assert saved() == [["Bo Reed", "7"], ["Cy Moss", "9"]]


def test_every_row_and_the_whole_of_each_text_is_saved():
    run(call("save_table", query="SELECT range, repeat('x', 300) FROM range(500)", path="out.csv"))
    assert (len(saved()), saved()[-1]) == (500, ["499", "x" * 300])


def test_text_stays_text_and_numbers_stay_numbers():
    query = "SELECT '=1+1' AS \"@a\", '-x', -5, 12345678901234567, '007', 'http://a.test'"
    run(*(call("save_table", query=query, path=name) for name in ("out.csv", "out.xlsx")))
    assert saved() == [["'=1+1", "'-x", "-5", "12345678901234567", "007", "http://a.test"]]
    assert Path("out.csv").read_text("utf-8-sig").startswith("'@a")
    assert sheet("out.xlsx")[1] == ("=1+1", "-x", -5, "12345678901234567", "007", "http://a.test")


@pytest.mark.parametrize(
    ("query", "path", "words"),
    [
        ("SELECT name FROM members", "members.csv", "would be lost"),
        ("SELECT name FROM members", "../out.csv", "outside the workspace"),
        ("SELECT name FROM members", "out.pdf", ".xlsx or .csv"),
        ("DELETE FROM members", "out.csv", "only be read"),
    ],
)
def test_save_that_would_do_harm_is_refused(query, path, words):
    assert words in run(call("save_table", query=query, path=path)).calls[0].output
    assert (Path("members.csv").read_text(), Path("out.csv").exists()) == (MEMBERS, False)


def test_note_can_be_a_new_word_file_but_replaces_none():
    notes = ("# Dinner\nPay **Bea** by May.\n- Adults: 14", "Other")
    result = run(*(call("write_file", path="note.docx", content=text) for text in notes))
    assert [(each.style.name, each.text) for each in docx.Document("note.docx").paragraphs] == [
        ("Heading 1", "Dinner"),
        ("Normal", "Pay Bea by May."),
        ("List Bullet", "Adults: 14"),
    ]
    assert "layout would be lost" in result.calls[1].output
