import io
import json
import math
from datetime import date, datetime
from decimal import Decimal
from email.message import EmailMessage
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path
from typing import Literal

import openpyxl
import pytest
from PIL import Image
from pydantic import BaseModel, Field, create_model
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from planact import Agent, PlanactError, build_graph, extract
from planact.formats.pages import ocr
from planact.text.tokens import TokenEstimator
from tests.clerical.office import COLUMNS, FILES, JOB, clerk, files_read, make, replying, sheet
from tests.standins import text_of

ROUTE, ALL = {"kind": "spreadsheet"}, {"where": [], "give": "rows"}
CODE = (str, Field(json_schema_extra={"format": "code"}))
COUNT = (int, Field(json_schema_extra={"format": "count"}))


class Bill(BaseModel):
    supplier: str
    date: date
    total: Decimal


@pytest.fixture(autouse=True)
def docs():
    make(FILES)


def one_cell(text, kind, given):
    make({"x.txt": text}, "one")
    model = clerk(instead={"x.txt": {"value": given}})
    [row] = extract("one", create_model("One", value=(kind | None, None)), model=model).rows
    return row.values.get("value"), row.flags.get("value", "")


def pdf_of(*pages):
    """A page is a text, or None for a scan."""
    data = io.BytesIO()
    pdf = Canvas(data)
    for page in pages:
        if page is None:
            pdf.drawImage(ImageReader(Image.linear_gradient("L")), 0, 0, 595, 842)
        for at, line in enumerate((page or "").splitlines()):
            pdf.drawString(50, 800 - 20 * at, line)
        pdf.showPage()
    pdf.save()
    return data.getvalue()


def agent(model, **settings):
    return Agent(model, **{"docs": "docs", "approval": "allow", "parallel_steps": 1} | settings)


def test_each_wanted_file_gives_a_typed_row_and_each_other_file_a_reason():
    make({"broken.pdf": b"%PDF-1.4 broken", "copy.txt": FILES["a.txt"], "empty.txt": "", "x.zip": b"PK\x03\x04"})
    make({"Thumbs.db": b"\0"})
    found = extract("docs", Bill, only="invoices", model=clerk())
    assert [(row.file, row.item) for row in found.rows] == [
        ("2025/b.txt", Bill(supplier="Varn Print", date=date(2025, 2, 19), total=Decimal("80.5"))),
        ("a.txt", Bill(supplier="Osk Press", date=date(2025, 1, 14), total=Decimal("547.14"))),
    ]
    assert list(found.left_out) == ["broken.pdf", "copy.txt", "empty.txt", "quote.txt", "x.zip"]
    assert ("not one of the invoices" in found.left_out["quote.txt"], "a.txt" in found.left_out["copy.txt"]) == (
        True,
        True,
    )
    assert (found.result.status, found.result.stop_reason) == ("partial", "unread")
    assert all(name in found.result.answer for name in found.left_out)


@pytest.mark.parametrize(
    ("text", "kind", "given", "value", "flag"),
    [
        ("Total 1.234,50 €", float, 1234.5, "1234.5", ""),
        ("Total £1,234.50", float, 234.5, None, "not in the file"),
        ("4 116.40 465.60", float, 116.4, "116.4", ""),
        ("Credit -£125.64", float, 125.64, "-125.64", ""),
        ("Ref A-125, total - 125", float, 125, "125", ""),
        ("Total - £125.64", float, 125.64, "125.64", ""),
        ("Paid:\n- 125.64", float, 125.64, "125.64", ""),
        ("Credit - 125.64", float, -125.64, "-125.64", ""),
        ("Gutschrift 125,64- EUR", float, 125.64, "-125.64", ""),
        ("Preis 125,- EUR", float, 125, "125", ""),
        ("Credit 125.64", float, -125.64, "-125.64", "minus sign"),
        ("le 3 février 2025", date, "2025-02-03", "2025-02-03", ""),
        ("issued 19-Feb-25", date, "19-Feb-25", "2025-02-19", ""),
        ("03/04/2025", date, "03/04/2025", "2025-04-03", "other way round"),
        ("2025年5月4日", date, "2025-05-04", "2025-05-04", ""),
        ("03/04/2025", date, "2025-03-04", "2025-03-04", "other way round"),
        ("03/04/2025, due 28/04/2025", date, "2025-03-04", "2025-04-03", ""),
        ("03/04/2025, due 04/28/2025", date, "2025-04-03", "2025-03-04", ""),
        ("03.04.2025", date, "2025-03-04", "2025-04-03", ""),
        ("6 May 2025. It ended on 14\nFebruary.", date, "14 February", "2025-02-14", ""),
        ("12 December 2025. We come on 3 jan.", date, "3 jan", "2026-01-03", ""),
        ("5 January 2026. It broke on Dec 28th.", date, "Dec 28th", "2025-12-28", ""),
        ("20.05.2025, Termin am 3.6. um neun", date, "3.6.", "2025-06-03", ""),
        ("20/05/2025. Come on 3/6", date, "3/6", "2025-06-03", ""),
        ("2 May 2025. Come on 3/6", date, "3/6", "2025-06-03", "other way round"),
        ("2 May 2025. Come on 9 October", date, "9 October", "2025-10-09", "its year"),
        ("2 May 2025. Born 4 July 1990. Come on 9 June", date, "9 June", "2025-06-09", "its year"),
        ("2 May 2025. Come on 31 June", date, "31 June", None, "not in the file"),
        ("Of the £4,200, I want six hundred pounds.", float, 600, "600", ""),
        ("11/28/2025, sent 11/03/2025. Held 20 December", date, "20 December", "2025-12-20", ""),
        ("Date 11/03/2025. Held 20 December", date, "20 December", "2024-12-20", "its year"),
        ("Date 03/04/2025\nSee clause 4.2.\n30 days net", date, "03/04/2025", "2025-04-03", "other way round"),
        ("2 May 2025. By 9 June\n2000 leaflets", date, "9 June 2000", "2000-06-09", "its year"),
        ("14 April 2025. Due 9 June\n2025", date, "2025-06-09", "2025-06-09", ""),
        ("14 April 2025. June 9-12, 2026", date, "June 9", "2025-06-09", "its year"),
        ("14 April 2025. On 9 Jun '24", date, "9 Jun", "2025-06-09", "its year"),
        ("Payment is due on receipt of the goods.", int, 2, None, "not in the file"),
        ("The house was sold for 2 million pounds.", int, 1000000, None, "not in the file"),
        ("al final somos doce", int, 12, "12", ""),
        ("dreiundzwanzig Kinder", int, 24, None, "not in the file"),
        ("OSK  PRESS\nLtd.", str, "Osk Press, Ltd", "OSK PRESS Ltd", ""),
        ("No. GT-22071", str, "GT-2207", None, "not in the file"),
        ("供应商青河纸业报价", str, "青河纸业", "青河纸业", ""),
        ("Thanks for the money.", bool, True, "True", ""),
        ("Thanks for the money.", Literal["paid", "open"], "paid", "paid", ""),
    ],
)
def test_value_counts_only_as_the_file_has_it(text, kind, given, value, flag):
    found, note = one_cell(text, kind, given)
    assert (found, bool(note), flag in note) == (value, bool(flag), True)


def test_row_that_lacks_a_required_value_is_kept_without_an_item():
    row = extract("docs", Bill, model=clerk(instead={"a.txt": {"total": 999}})).rows[1]
    assert (row.item, list(row.values), list(row.flags)) == (None, ["supplier", "date"], ["total"])


def test_unusable_reply_is_named_and_asked_for_again_next_time():
    assert "no usable reply" in extract("docs", Bill, model=clerk(instead={"a.txt": "Hm."})).left_out["a.txt"]
    extract("docs", Bill, model=(model := clerk()))
    assert files_read(model) == ["a.txt"]


def test_long_file_is_read_in_parts_and_each_value_keeps_its_page():
    ends = ("supplier: Osk Press\ndate: 2025-01-14", "total: 12.5", "date: 2025-06-30")
    make({"long.pdf": pdf_of(*("The hall was swept and the lamps were lit.\n" * 35 + end for end in ends))}, "one")
    [row] = extract("one", Bill, model=(model := clerk()), context_window=2048).rows
    assert row.locations == {"supplier": "page 1", "date": "page 1", "total": "page 2"}
    assert (list(row.flags), "2025-06-30" in row.flags["date"], len(model.prompts) > 2) == (["date"], True, True)


def test_each_file_costs_little_more_than_its_own_tokens():
    more = {f"{n}.txt": f"{FILES['a.txt']}\n{n}" + " Thank you." * 40 for n in range(9)}
    make(more)
    extract("docs", Bill, model=(model := clerk()), parallel_steps=1)
    prompts, count = list(map(text_of, model.prompts)), TokenEstimator().count
    anew = sum(count(later[len(commonprefix([earlier, later])) :]) for earlier, later in pairwise(prompts))  # noqa: RUF071
    assert anew < sum(count(text) + 60 for text in (FILES | more).values())


def test_figure_that_fills_two_columns_but_stands_once_is_flagged():
    both = create_model("Both", net=(float, ...), total=(float, ...))
    rows = extract("docs", both, model=clerk(instead={"a.txt": {"net": 547.14}})).rows
    assert rows[1].flags == dict.fromkeys(["net", "total"], "Another column has the same figure.")


def test_second_question_reads_only_the_files_that_changed_until_a_run_is_deleted(cli):
    first = extract("docs", Bill, model=clerk())
    make({"a.txt": FILES["a.txt"].replace("547", "548")})
    totals = create_model("Totals", total=(float, ...))
    second = extract("docs", totals, model=(model := clerk()))
    assert [row.item.total for row in second.rows] == [80.5, 548.14, 3780]
    assert files_read(model) == ["a.txt"]
    cli("runs", "delete", first.result.thread, "--yes")
    extract("docs", totals, model=(model := clerk()))
    assert len(files_read(model)) == 3


def test_workbook_has_real_values_a_header_that_stays_and_its_sources():
    make({"a.txt": FILES["a.txt"].replace("Osk Press", "=1+1")})
    extract("docs", Bill, only="invoices", output="bills.xlsx", model=clerk())
    assert sheet("bills.xlsx") == [
        ("supplier", "date", "total", "file", "check"),
        ("Varn Print", datetime(2025, 2, 19), 80.5, "2025/b.txt", None),
        ("=1+1", datetime(2025, 1, 14), 547.14, "a.txt", None),
    ]
    table = openpyxl.load_workbook("bills.xlsx").active
    assert (table.freeze_panes, table["A3"].data_type) == ("A2", "s")
    assert sheet("bills.xlsx", "Sources")[-2:] == [
        ("a.txt", None, "total", "547.14", None),
        ("quote.txt", None, None, None, "It is not one of the invoices."),
    ]


def test_command_chooses_the_types_saves_asks_before_replacing_and_can_be_undone(cli, ollama):
    ollama.replies = [lambda body: model.invoke(body["messages"]).text] * 10
    model = clerk(*[{"supplier": "text", "total": "number"}] * 2)
    args = ("extract", "docs", "--columns", "supplier, date:date, total", "--only", "invoices", "-o", "docs/bills.csv")
    ran = cli(*args, "--thread", "t")
    assert (ran.status, "Saved 2 rows" in ran.out, "3/3" in ran.err) == (0, True, True)
    assert Path("docs/bills.csv").read_text("utf-8-sig").splitlines()[1] == "Varn Print,2025-02-19,80.50,2025/b.txt,"
    assert (cli(*args).status, len(files_read(model))) == (4, 5)
    cli("undo", "t")
    assert not Path("docs/bills.csv").exists()


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("nowhere", "--columns", "a"), "no folder"),
        (("docs", "--columns", "a:money"), "NAME:TYPE"),
        (("docs", "--columns", "a, A"), "same name"),
        (("docs", "--columns", " "), "not valid"),
        (("docs", "--columns", "a", "-o", "a.pdf"), ".xlsx or .csv"),
        (("docs", "--columns", "a", "-o", "no/a.csv"), "no folder"),
    ],
)
def test_bad_command_is_refused_before_any_file_is_read(cli, ollama, args, words):
    ran = cli("extract", *args)
    assert (ran.status, words in ran.err, ollama.requests) == (1, True, [])


def test_field_that_is_no_cell_is_refused():
    with pytest.raises(PlanactError, match='"lines" cannot be a cell'):
        extract("docs", create_model("Lines", lines=(list[str], ...)), model=clerk())


def test_plain_words_give_a_plan_whose_file_waits_for_approval():
    over = {"where": [{"column": "total", "op": ">", "value": "£500"}], "give": "rows"}
    asking = agent(clerk(ROUTE, JOB, over), approval="ask")
    waiting = asking.run("500 üzeri faturaları bills.xlsx dosyasına yaz")
    assert "Osk Press | 2025-01-14 | 547.14" in waiting.pending[0].preview
    assert not Path("bills.xlsx").exists()
    assert asking.resume(waiting.thread, approve=True).status == "done"
    assert [row[0] for row in sheet("bills.xlsx")] == ["supplier", "Osk Press"]


def test_total_is_added_up_by_code_and_the_rows_stay_for_the_next_turn():
    total = {"where": [], "give": "sum total"}
    result = agent(clerk(ROUTE, JOB | {"save_as": None}, total)).run("What do the invoices come to?", thread="t")
    assert (result.status, result.answer.splitlines()[0]) == ("done", "sum total = 627.64; files = 2")
    plan = [{"id": "a", "task": "Ask", "tool": "sql", "args": {"query": "SELECT max(date) AS last FROM extracted"}}]
    assert "2025-02-19" in agent(clerk("It is so.")).run("And?", thread="t", plan=plan).plan[0].result
    assert "no table" in agent(clerk("No."), max_replans=0).run("And?", thread="other", plan=plan).plan[0].result


def test_question_on_all_the_documents_is_added_up_from_them():
    make({"log.csv": "day,paid\nMon,4\nTue,5\n"})
    pile, total = {"about": "invoices", "every_document": "yes"}, {"where": [], "give": "sum total"}
    result = agent(clerk({"kind": "tally"}, pile, JOB | {"save_as": None}, total)).run("Faturaların toplamı?")
    assert result.answer.startswith("sum total = 627.64")


@pytest.mark.parametrize(
    ("every", "tables", "more"), [("no", {}, {}), ("yes", {"invoices": "log"}, {}), ("yes", {}, {"a.txt": "QUOTE"})]
)
def test_question_on_one_document_or_on_a_tables_rows_stays_in_the_loop(every, tables, more):
    make({"log.csv": "day,paid\nMon,4\nTue,5\n"} | more)
    model = clerk({"kind": "tally"}, {"about": "invoices", "every_document": every}, "It is 9.", tables=tables)
    result = agent(model).run("Toplam?")
    assert ("It is 9." in result.answer, list(result.plan)) == (True, [])


@pytest.mark.parametrize(
    ("column", "op", "value"),
    [
        ("total", "<", "100"),
        ("date", "month", "2"),
        ("date", "month", "2025-02"),
        ("supplier", "month", "02"),
        ("date", ">", "1 February 2025"),
    ],
)
def test_condition_may_need_a_column_that_the_message_does_not_list(column, op, value):
    blank = {"column": "supplier", "op": "<", "value": ""}
    where = {"where": [{"column": column, "op": op, "value": value}, blank], "give": "rows"}
    agent(clerk(ROUTE, JOB | {"columns": COLUMNS[:1]}, where)).run("Only some suppliers, in bills.xlsx")
    assert [row[0] for row in sheet("bills.xlsx")] == ["supplier", "Varn Print"]


@pytest.mark.parametrize(
    ("value", "wanted", "other"),
    [
        ("paid", "Paid late", "unpaid"),
        ("A1", "A1", "A12"),
        ("ülke (a.ş)", "Ülke (A.Ş)", "Osk"),
        ("华为", "深圳华为", "中兴"),
    ],
)
def test_text_is_found_by_a_part_but_not_within_a_word(value, wanted, other):
    make({"1.txt": f"INVOICE\nsupplier: {wanted}", "2.txt": f"INVOICE\nsupplier: {other}"}, "two")
    where = {"where": [{"column": "supplier", "op": "=", "value": value}], "give": "rows"}
    agent(clerk(ROUTE, JOB | {"columns": COLUMNS[:1]}, where), docs="two").run("Only some, in bills.xlsx")
    assert [row[0] for row in sheet("bills.xlsx")] == ["supplier", wanted]


def test_kind_of_document_that_the_model_gives_again_as_a_condition_loses_no_row():
    where = {"where": [{"column": "action", "op": "=", "value": "new"}], "give": "rows"}
    agent(clerk(ROUTE, JOB, where)).run("The new invoices in bills.xlsx")
    assert [row[0] for row in sheet("bills.xlsx")] == ["supplier", "Varn Print", "Osk Press"]


def test_condition_is_tested_by_code_and_is_no_part_of_the_kind_of_document():
    over = {"where": [{"column": "total", "op": ">", "value": "500"}], "give": "rows"}
    result = agent(clerk(ROUTE, JOB | {"documents": "invoices over 500"}, over)).run("Those over 500 in bills.xlsx")
    assert (result.plan[0].extract.only, sheet("bills.xlsx")[1][0]) == ("invoices", "Osk Press")


def test_folder_of_photographs_alone_is_gone_through_too():
    make({"receipt.jpg": b"\xff\xd8\xff broken"}, "photos")
    assert "- receipt.jpg: " in agent(clerk(ROUTE, JOB, ALL), docs="photos").run("List them.").answer


def test_nothing_is_saved_if_no_file_gives_a_row():
    result = agent(clerk(ROUTE, JOB, ALL, instead=dict.fromkeys(["a.txt", "b.txt"], "Hm."))).run("List them.")
    assert (result.status, [step.status for step in result.plan]) == ("partial", ["failed", "skipped"])
    assert not Path("bills.xlsx").exists()


def test_stopped_run_goes_on_at_the_file_where_it_stopped():
    with pytest.raises(PlanactError):
        agent(clerk(ROUTE, JOB, ALL, instead={"a.txt": PlanactError("gone")})).run("List them.", thread="t")
    result = agent(model := clerk()).resume("t")
    assert (result.status, files_read(model), len(sheet("bills.xlsx"))) == (
        "done",
        ["a.txt"] * 2 + ["quote.txt"],
        3,
    )
    assert result.usage.model_calls == 10


def test_spent_budget_names_the_files_that_were_not_read():
    plan = [{"id": "a", "task": "Read", "extract": {"columns": COLUMNS}}]
    result = agent(clerk(), max_tokens=100).run("Read.", plan=plan)
    assert (result.status, "- a.txt: The run's budget ran out" in result.answer) == ("partial", True)


@pytest.mark.parametrize(("files", "tools"), [(["../.."], None), ([".env"], None), (["./"], ["calculator"])])
def test_step_reads_only_what_the_tools_could(files, tools):
    make({".env": "total: 5"})
    plan = [{"id": "a", "task": "Read", "extract": {"columns": COLUMNS, "files": files}}]
    result = agent(model := clerk(), tools=tools).run("Read.", plan=plan)
    assert (result.status, model.prompts) == ("partial", [])


def test_graph_without_a_checkpointer_passes_the_table_on_too():
    graph = build_graph(model=clerk(ROUTE, JOB, ALL), docs="docs", approval="allow")
    assert "Saved 2 rows" in graph.invoke({"messages": "List them."})["messages"][-1].text


def test_file_that_holds_two_bills_is_flagged():
    make({"both.pdf": pdf_of(FILES["a.txt"], FILES["2025/b.txt"])}, "one")
    [row] = extract("one", Bill, model=clerk()).rows
    assert row.flags == {"total": 'Another part of the file has "total: 547.14".'}


@pytest.mark.parametrize(
    ("second", "columns", "is_flagged"),
    [
        ("Varn Print, 19 February 2025. Please pay 80.50", {}, True),
        ("Varn Print, no. V-9 of 14 January 2025. Please pay 80.50", {"number": str}, True),
        ("K-7, continued. Pay by 14 February 2025.", {"number": str}, False),
        ("Terms: pay within 30 days.", {}, False),
    ],
)
def test_further_page_that_may_be_another_bill_is_flagged(second, columns, is_flagged):
    make({"both.pdf": pdf_of(f"{FILES['a.txt']}\nnumber: K-7", second)}, "one")
    [row] = extract("one", create_model("Some", total=float, **columns), model=clerk()).rows
    assert row.flags == ({"total": "The file may hold several documents: see page 2."} if is_flagged else {})


def test_scanned_page_is_named_with_the_cure_and_read_again_next_time(monkeypatch):
    monkeypatch.setattr(ocr, "missing", lambda: "Install the extra.")
    make({"mixed.pdf": pdf_of(FILES["a.txt"], None)}, "one")
    for model in (clerk(), clerk()):
        result = extract("one", Bill, model=model).result
        assert (result.status, files_read(model)) == ("partial", ["mixed.pdf"])
        assert "A part was not read (page 2): Install the extra." in result.answer


def test_mail_whose_attachment_cannot_be_read_is_not_just_left_out():
    mail = EmailMessage()
    mail["From"] = "osk@example.com"
    mail.set_content("As in our QUOTE, see the attachment.")
    mail.add_attachment(b"%PDF-1.4 broken", "application", "pdf", filename="bill.pdf")
    make({"mail.eml": mail.as_bytes()})
    found = extract("docs", Bill, only="invoices", model=clerk())
    assert (found.result.status, "attachment bill.pdf" in found.left_out["mail.eml"]) == ("partial", True)


@pytest.mark.parametrize("name", ["earlier.xlsx", "earlier.csv"])
def test_table_that_an_earlier_job_saved_gives_no_row(name):
    extract("docs", Bill, output=f"docs/{name}", model=clerk())
    found = extract("docs", Bill, model=clerk(instead={name: {"total": 80.5}}))
    assert (len(found.rows), found.left_out) == (3, {name: "It is a table that planact saved."})


def test_question_in_other_words_finds_the_kept_values_and_asks_only_for_new_columns():
    extract("docs", create_model("Totals", total=(float, ...)), only="invoices", model=clerk())
    found = extract("docs", Bill, only="bills", model=(model := clerk()))
    assert sorted(files_read(model)) == ["a.txt", "a.txt", "b.txt", "b.txt", "quote.txt"]
    asked = {line for prompt in model.prompts for line in prompt[-1].text.splitlines() if line.startswith("Columns")}
    assert (asked, [row.values["total"] for row in found.rows]) == ({"Columns: supplier; date"}, ["80.5", "547.14"])


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Settlement HVH-19 for the hall, 13 June", ["HVH-19", "13"]),
        ("Tel. +44 7700 900", ["+44", "+44 7700", "+44 7700 900", "7700", "7700 900", "900"]),
        ("发票号码：FP20240031。", ["FP20240031", "20240031"]),
        ("Ref: ABCDEF.", ["ABCDEF"]),
        ("Order PO-1042, bill INV-1042", ["PO-1042", "INV-1042"]),
        ("Счёт СЧ-0042, MÜ-2024-17", ["СЧ-0042", "MÜ-2024-17", "0042"]),
        ("Order No.123456", ["No.123456", "123456"]),
    ],
)
def test_code_is_chosen_among_those_of_the_file(ollama, text, codes):
    make({"x.txt": text}, "one")
    ollama.replies = [json.dumps({"ref": codes[0]})]
    assert extract("one", create_model("Coded", ref=CODE)).rows[0].values == {"ref": codes[0]}
    assert ollama.requests[-1]["format"]["properties"]["ref"]["anyOf"][0] == {"enum": codes}


def test_code_that_is_given_by_its_digits_is_kept_whole(ollama):
    make({"x.txt": "P.O. CG7731, BAY 2"}, "one")
    ollama.replies = ['{"ref": "7731"}']
    assert extract("one", create_model("Coded", ref=CODE)).rows[0].values == {"ref": "CG7731"}


def test_date_with_a_space_before_its_comma_keeps_its_year(ollama):
    make({"x.txt": "Invoice Date: August 3 , 2014"}, "one")
    ollama.replies = ['{"day": "2014-08-03"}']
    [row] = extract("one", create_model("Dated", day=date)).rows
    assert (row.values, row.flags) == ({"day": "2014-08-03"}, {})


def test_date_without_a_year_and_number_in_words_are_among_the_choices(ollama):
    make({"x.txt": "6 May 2025. She is away from 9 June, for four days."}, "one")
    ollama.replies = ['{"start": "9 June", "days": 4}']
    [row] = extract("one", create_model("Leave", start=date, days=COUNT)).rows
    offered = {name: each["anyOf"][0]["enum"] for name, each in ollama.requests[-1]["format"]["properties"].items()}
    assert offered == {"start": ["6 May 2025", "2025-05-06", "9 June"], "days": [4, -4]}
    assert (row.values, row.flags) == ({"start": "2025-06-09", "days": "4"}, {})


def test_date_in_a_file_that_gives_no_year_is_the_nearest_and_is_flagged():
    today = date.today()
    found, note = one_cell(f"Come on {today.day} {today:%B}", date, f"{today.day} {today:%B}")
    assert (found, "its year" in note) == (today.isoformat(), True)


def test_count_is_no_amount_and_no_percentage(ollama):
    make({"x.txt": "73 sold for 785.00, or £12 each. Your share is 85%."}, "one")
    ollama.replies = ['{"sold": 73}']
    assert extract("one", create_model("Show", sold=COUNT)).rows[0].item.sold == 73
    assert ollama.requests[-1]["format"]["properties"]["sold"]["anyOf"][0] == {"enum": [73, -73]}


def test_count_that_is_written_with_decimals_is_found_at_the_second_try(ollama):
    make({"x.txt": "Qty 12.00"}, "one")
    ollama.replies = ['{"sold": null}', '{"sold": 12}']
    assert extract("one", create_model("Show", sold=COUNT)).rows[0].item.sold == 12


def test_credit_note_gets_its_own_number_and_not_that_of_the_bill_that_it_names():
    notes = {"1.txt": "number: KT104", "2.txt": "number: KT105", "3.txt": "Credit KC317\nnumber: KT104"}
    make(notes | {"4.txt": "number: KT106"}, "one")
    rows = extract("one", create_model("Coded", number=CODE), model=clerk()).rows
    assert [(row.values["number"], bool(row.flags)) for row in rows] == [
        ("KT104", False),
        ("KT105", False),
        ("KC317", True),
        ("KT106", False),
    ]


def test_code_that_most_files_share_is_left_as_it_is():
    make({"0.txt": "order: A100", **{f"{n}.txt": f"Note A20{n}\norder: A100" for n in (1, 2)}}, "one")
    rows = extract("one", create_model("Coded", order=CODE), model=clerk()).rows
    assert {row.values["order"] for row in rows} == {"A100"}


@pytest.mark.parametrize(
    ("table", "shown"),
    [
        ("Goods | VAT | Total\n10.00 | 2.00 | 12.00", "Goods: 10.00 | VAT: 2.00 | Total: 12.00"),
        (
            "Type | Sold\nType: Full | Sold: 47\nType: Half | Sold: 26\nType: All | Sold: 73",
            "Type: All | Sold: 73\nType: Full | Sold: 47\nType: Half | Sold: 26",
        ),
        ("Name | Sold\nAda | 4\nBo | 5", "Name | Sold\nAda | 4\nBo | 5"),
        ("Item | Debit | Credit\nRefund |  | 500", "Item | Debit | Credit\nRefund |  | 500"),
        ("Dupont | Tél: 01.23.45.67.89", "Dupont | Tél: 01.23.45.67.89"),
        ("Acme | Bo Lind\n4 Mill Lane | 9 Quay Road", "Acme | Bo Lind\n4 Mill Lane | 9 Quay Road"),
        ("2024 | 2025\n4 | 5", "2024 | 2025\n4 | 5"),
        ("Spring | Autumn\n4 | 5\n6 | 7", "Spring | Autumn\n4 | 5\n6 | 7"),
    ],
)
def test_model_sees_each_figure_beside_its_label_and_a_total_first(table, shown):
    make({"x.txt": table}, "one")
    extract("one", create_model("Show", sold=float), model=(model := clerk()))
    assert model.prompts[0][-1].text.endswith(f"File: x.txt\n{shown}\nColumns: sold")


def test_long_table_is_no_document_of_a_kind():
    make({"export.csv": "day,total\n" + "".join(f"2025-01-01,{n}\n" for n in range(900))})
    found = extract("docs", Bill, only="invoices", model=(model := clerk()))
    assert ("many rows" in found.left_out["export.csv"], "export.csv" in files_read(model)) == (True, False)


def test_total_is_not_saved_in_a_file_that_the_model_made_up():
    result = agent(clerk(ROUTE, JOB, {"where": [], "give": "sum total"})).run("What do the invoices come to?")
    assert (result.status, Path("bills.xlsx").exists()) == ("done", False)


def test_question_that_needs_no_pile_of_documents_starts_no_extraction():
    model = clerk(ROUTE, {"about": "the bill from Osk", "every_document": "no"}, "It is 547.14.")
    assert (agent(model).run("How much did Osk bill?").plan, files_read(model)) == ([], [])


def test_row_whose_figures_do_not_add_up_as_the_others_do_is_flagged():
    bills = {"1.txt": (10, 2, 12), "2.txt": (50, 10, 60), "3.txt": (30, 7, 42)}
    make({name: "net: {}\ntax: {}\ntotal: {}".format(*figures) for name, figures in bills.items()}, "one")
    rows = extract("one", create_model("Sums", total=float, net=float, tax=float), model=clerk()).rows
    assert [row.flags for row in rows] == [{}, {}, {"total": "In most rows net + tax = total, but not in this one."}]


def test_bill_that_is_there_in_two_forms_is_flagged():
    make({"z.pdf": pdf_of(FILES["a.txt"])})
    rows = extract("docs", Bill, model=clerk()).rows
    assert [row.flags for row in rows] == [{}, {}, {}, {"": "It has the same values as a.txt, and may count twice."}]


@pytest.mark.parametrize("given", [None, 999])
def test_sum_that_lacks_a_files_value_does_not_end_done(given):
    model = clerk(
        ROUTE, JOB | {"save_as": None}, {"where": [], "give": "sum total"}, instead={"a.txt": {"total": given}}
    )
    result = agent(model).run("What do the invoices come to?")
    assert (result.status, result.stop_reason, "- a.txt: total: " in result.answer) == ("partial", "unverified", True)


def test_row_whose_value_is_missing_is_not_lost_to_a_condition_and_the_condition_is_told():
    over = {"where": [{"column": "total", "op": ">", "value": "1.000 €"}], "give": "rows"}
    result = agent(clerk(ROUTE, JOB, over, instead={"b.txt": {"total": None}})).run("Die über 1.000 € in bills.xlsx")
    assert [(row[0], row[-1]) for row in sheet("bills.xlsx")[1:]] == [("Varn Print", "total: No value was found.")]
    assert '"total" > 1000' in result.answer


def test_figure_given_twice_gives_way_to_the_one_in_the_file_that_makes_the_row_add_up():
    bills = {"1.txt": (10, 2, 12), "2.txt": (50, 10, 60), "3.txt": (35, 7, 42)}
    make({name: "net: {}\ntax: {}\ntotal: {}".format(*figures) for name, figures in bills.items()}, "one")
    sums = create_model("Sums", net=float, tax=float, total=float)
    row = extract("one", sums, model=clerk(instead={"3.txt": {"net": 42}})).rows[2]
    assert (row.item, list(row.flags)) == (sums(net=35, tax=7, total=42), ["net"])


@pytest.mark.parametrize(("probability", "flags"), [(0.9, []), (0.3, ["total"])])
def test_model_chooses_among_the_files_figures_and_its_doubt_is_flagged(ollama, probability, flags):
    make({"x.txt": "Osk, 2 May 2025: 1.234,50 €"}, "one")
    ollama.replies = [
        replying('{"supplier":"Osk","date":"', ("2", 0.1), ' May 2025","total":', ("1234.5", probability), "}")
    ]
    [row] = extract("one", Bill).rows
    assert (row.item.total, list(row.flags)) == (Decimal("1234.5"), flags)
    assert ollama.requests[-1]["format"]["properties"]["total"]["anyOf"][0] == {"enum": [1234.5, -1234.5]}


@pytest.mark.parametrize(("probability", "value", "flag"), [(0.95, None, "No value"), (0.6, "Mr Osei", "not sure")])
def test_value_that_the_model_hesitated_to_leave_out_is_asked_for_again_and_flagged(ollama, probability, value, flag):
    make({"x.txt": "Dear Mr Osei, 3 nights."}, "one")
    alone = replying('{"guest":', ("null", probability), "}")
    ollama.replies = ['{"guest":null,"nights":3}', alone, '{"guest":"Mr Osei"}']
    [row] = extract("one", create_model("Stay", guest=str, nights=int)).rows
    assert (row.values.get("guest"), list(row.flags), flag in row.flags["guest"]) == (value, ["guest"], True)


def test_value_that_the_model_overlooked_is_asked_for_by_itself(ollama):
    make({"x.txt": "Dear Mr Osei, 3 nights."}, "one")
    ollama.replies = ['{"guest":null,"nights":3}', '{"guest":"Mr Osei"}']
    [row] = extract("one", create_model("Stay", guest=str, nights=int)).rows
    assert (row.values["guest"], row.flags) == ("Mr Osei", {})
    assert ollama.requests[-1]["messages"][-1]["content"].endswith("Columns: guest")


KINDS = '{"questions": ["Is this an invoice?"], "title": null}'


def verdict(yes, said=None):
    """A plain reply, from a model that gives this share to yes."""
    rivals = [{"token": token, "logprob": math.log(share / 2)} for token, share in (("Yes", yes), ("no", 1 - yes))]
    said = said or ("Yes" if yes > 0.5 else "no")
    return {"content": said, "logprobs": [{"token": said, "logprob": -1, "top_logprobs": rivals}]}


@pytest.mark.parametrize(
    ("reply", "rows"), [(verdict(0.99), 1), (verdict(0.05), 0), (verdict(0.99, '{"'), 1), ("Yes, it is.", 1), ("No", 0)]
)
def test_file_is_judged_once(ollama, reply, rows):
    make({"x.txt": "Total 5"}, "one")
    ollama.replies = [KINDS, reply, '{"total": 5}']
    for _ in range(2):
        assert len(extract("one", create_model("Totals", total=float), only="invoices").rows) == rows
    assert len(ollama.requests) == 2 + rows


def judged(ollama, chances, *, wants_quotations=False, language="English"):
    make({"x.txt": "Total 5"}, "one")
    kinds = {"questions": ["Is this a supplier invoice?", "Is this a credit note?"], "title": "invoice"}
    among = {"quotation": wants_quotations, "reminder": False, "language": language}
    ollama.replies = [json.dumps(kinds), json.dumps(among), *map(verdict, chances), '{"total": 5}']
    return extract("one", create_model("Totals", total=float), only="supplier invoices and credits")


@pytest.mark.parametrize(("language", "asked"), [("Spanish", "estimate (presupuesto)?"), ("English", "estimate?")])
def test_quotation_is_asked_about_by_its_local_name(ollama, language, asked):
    judged(ollama, [0.9, 0.1, 0.1], language=language)
    assert any(asked in request["messages"][-1]["content"] for request in ollama.requests)


@pytest.mark.parametrize(
    ("chances", "flags", "is_doubted"),
    [
        ([0.9, 0.1, 0.1], [0], False),
        ([0.01, 0.9, 0.7, 0.1], [0], False),
        ([0.6, 0.01, 0.1, 0.1], [1], True),
        ([0.01, 0.02, 0.99, 0.1, 0.1], [1], True),
        ([0.01, 0.02, 0.7], [], True),
        ([0.01, 0.02, 0.01], [], False),
        ([0.6, 0.02, 0.97], [], True),
        ([0.85, 0.97], [1], True),
        ([0.99, 0.95, 0.1], [0], False),
    ],
)
def test_file_is_asked_about_by_kind_then_by_title_then_by_its_look_alikes(ollama, chances, flags, is_doubted):
    found = judged(ollama, chances)
    assert [len(row.flags) for row in found.rows] == flags
    assert ("not sure whether it belongs" in found.result.answer) == is_doubted


def test_look_alike_that_is_wanted_is_not_asked_about(ollama):
    assert len(judged(ollama, [0.9, 0.1], wants_quotations=True).rows) == 1
    assert "Is this a quotation" not in str(ollama.requests)


def test_doubtful_file_that_lacks_a_third_of_the_values_gets_no_row_and_no_guess(ollama):
    make({"x.txt": "Osk. Paid 5 on 2 May 2025"}, "one")
    ollama.replies = [KINDS, verdict(0.4), json.dumps({"supplier": "Osk", "date": "2 May 2025", "total": None})]
    assert (extract("one", Bill, only="invoices").rows, len(ollama.requests)) == ([], 3)


@pytest.mark.parametrize("reply", ["Ja", "Sí, no hay duda"])
def test_verdict_in_other_words_is_asked_for_again_under_a_schema(ollama, reply):
    make({"x.txt": "Total 5"}, "one")
    ollama.replies = [KINDS, reply, '{"answer": "yes"}', '{"total": 5}']
    assert len(extract("one", create_model("Totals", total=float), only="invoices").rows) == 1


def test_unlikely_rival_before_the_verdict_does_not_count(ollama):
    make({"x.txt": "Total 5"}, "one")
    stars = {"token": "**", "logprob": 0, "top_logprobs": [{"token": "No", "logprob": -9}]}
    ollama.replies = [KINDS, {"content": "**Yes", "logprobs": [stars, *verdict(0.99)["logprobs"]]}, '{"total": 5}']
    assert len(extract("one", create_model("Totals", total=float), only="invoices").rows) == 1


@pytest.mark.parametrize(
    ("yes", "has_values", "rows", "is_doubted"),
    [
        (0.7, True, 1, True),
        (0.85, True, 1, False),
        (0.4, True, 1, True),
        (0.25, True, 0, True),
        (0.1, True, 0, False),
        (0.9, False, 1, False),
        (0.7, False, 0, True),
        (0.4, False, 0, False),
    ],
)
def test_unclear_file_is_judged_by_its_values_too(ollama, yes, has_values, rows, is_doubted):
    make({"x.txt": "Osk. Total 5. 2 May 2025" if has_values else "Osk"}, "one")
    values = {"date": "2 May 2025", "total": 5} if has_values else {"date": None, "total": None}
    ollama.replies = [KINDS, verdict(yes), json.dumps({"supplier": "Osk"} | values)]
    found = extract("one", Bill, only="invoices")
    assert (len(found.rows), "not sure whether it belongs" in found.result.answer) == (rows, is_doubted)


@pytest.mark.parametrize(
    ("task", "chosen", "probability", "folder"),
    [
        ("The 2025 bills", "2025/", 0.9, "2025/"),
        ("The 2025 bills", "2025/", 0.6, "./"),
        ("The invoices", "invoices/", 0.9, "./"),
        ("The invoices from the folder invoices", "invoices/", 0.9, "invoices/"),
    ],
)
def test_all_files_are_read_unless_the_model_is_sure_of_a_folder(ollama, task, chosen, probability, folder):
    make({"invoices/c.txt": FILES["a.txt"]})
    start = json.dumps(JOB).removesuffix('./"}')
    ollama.choices = ["spreadsheet"]
    ollama.replies = [replying(start, (chosen, probability), '"}'), json.dumps(ALL), *["Hm."] * 8]
    assert Agent(docs="docs").run(f"{task} into bills.xlsx").plan[0].extract.files == (folder,)
