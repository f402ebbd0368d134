import datetime
import io
import zipfile
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from planact import Agent
from planact.errors import ToolError
from planact.formats.tables.sections import table_sections
from planact.settings import Settings
from planact.testing import ScriptedModel, call
from planact.tools.base import ToolContext
from planact.tools.builtin.tables import query_table

SALES = """Region,Product,Date,Unit Price,Qty,Amount
North,Rose,2024-01-05,0.10,1,0.10
South,Tulip,2024-01-20,2.50,4,10.00
North,Lily,2024-02-03,0.20,1,0.20
Trinidad and Tobago,Rose,2024-03-15,100,12,1200
north ,Rose,2025-01-01,3,2,6
"""


@pytest.fixture
def ask(tmp_path):
    context = ToolContext(Settings(workspace=tmp_path))

    def run(content, **args):
        (tmp_path / "t.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        seen = query_table("t.csv", **args, context=context)
        return seen.sources[0].quote if seen.sources else f"{seen.outcome}: {seen.text}"

    return run


def workbook(merge=None, percent=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merge or ():
        sheet.merge_cells(cells)
    for cell in percent or ():
        sheet[cell].number_format = "0%"
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_total_over_50000_rows_is_exact_and_cited(tmp_path):
    amounts = [Decimal(n * 7919 % 100_003) / 100 for n in range(50_000)]
    (tmp_path / "big.csv").write_text("id,amount\n" + "".join(f"{n},{a}\n" for n, a in enumerate(amounts)))
    model = ScriptedModel([call("query_table", path="big.csv", calculate="sum(amount)"), "See [1]."])
    result = Agent(model, graph="react", tools=["query_table"], workspace=tmp_path).run("Total the amounts.")
    assert result.calls[0].output.count(f"sum(amount) = {sum(amounts)}") == 1
    assert [(s.title, s.url, s.location) for s in result.sources] == [
        ("big.csv", str(tmp_path / "big.csv"), "rows 2-50001")
    ]


def test_path_alone_describes_the_table(ask):
    lines = ask(SALES).splitlines()
    assert lines[:4] == ["5 rows", "sum(Unit Price) = 105.80", "sum(Qty) = 20", "sum(Amount) = 1216.30"]
    assert lines[4:6] == [line.replace(",", " | ") for line in SALES.splitlines()[:2]]


@pytest.mark.parametrize(
    ("where", "total"),
    [
        ("region = North and amount > 5", "6"),
        ("REGION=='north'", "6.30"),
        ("region is not North", "1210.00"),
        ("region = Trinidad and Tobago", "1200"),
        ("region = North or South", "16.30"),
        ("region in ('South', 'Trinidad and Tobago')", "1210.00"),
        ("(region = South or product = Lily) and qty < 2", "0.20"),
        ("region = South or product = Lily and qty < 2", "10.20"),
        ("not (region = North)", "1210.00"),
        ("unit_price >= 2.5, qty <= 4", "16.00"),
        ("amount between 1 and 10", "16.00"),
        ("amount > 1 and < 10", "6"),
        ("amount > 1,000", "1200"),
        ("amount = 10", "10.00"),
        ("qty in (2,4)", "16.00"),
        ("product like '%li%'", "10.20"),
        ("date = 2024-01", "10.10"),
        ("date > Feb 3, 2024", "1206"),
        ("year(date) = 2025", "6"),
        ("region 等于 North 且 amount 大于 5", "6"),
        ('{"region": "South", "qty": 4}', "10.00"),
    ],
)
def test_conditions_are_read_as_written(ask, where, total):
    assert f"sum(Amount) = {total}" in ask(SALES, where=where, calculate="sum(amount)").splitlines()


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ({"calculate": "total of amount"}, "= 1216.30"),
        ({"calculate": "AVG(Amount) as a, count(*)"}, "mean(Amount) = 243.26\ncount = 5"),
        ({"calculate": "median qty"}, "= 2"),
        ({"calculate": "count(distinct region)"}, "distinct(Region) = 3"),
        ({"calculate": "sum(unit price * qty)"}, "= 1216.30"),
        ({"calculate": "max(amount)"}, "row 5: Region: Trinidad and Tobago"),
        ({"calculate": "min(date)"}, "= 2024-01-05"),
        ({"calculate": "sum(amount)", "group_by": "region"}, "Tobago | 1200\nSouth | 10.00\nNorth | 6.30"),
        ({"calculate": "sum(amount)", "group_by": "month"}, "2024-01 | 10.10\n2024-02 | 0.20"),
        ({"calculate": "count", "group_by": "product", "sort": "top 1"}, "Rose | 3\n(first 1 of 3)"),
        ({"calculate": "sum(qty)", "group_by": "product", "sort": "sum(qty) asc 1"}, "sum(Qty)\nLily | 1\n"),
        ({"sort": "amount desc 1"}, "Amount\nTrinidad and Tobago | Rose"),
        ({"sort": "top 2 by amount", "calculate": "sum(amount)"}, "= 1210.00"),
    ],
)
def test_totals_groups_and_top_rows(ask, args, expected):
    assert expected in ask(SALES, **args)


def test_chinese_table_and_query(ask):
    table = "销售表\n地区,金额（元）\n华北,1.5万\n华南,２００\n华北,300\n合计,15500\n".encode("gb18030")
    assert "= 15300" in ask(table, where="地区为华北", calculate="金额的总和")


@pytest.mark.parametrize(
    ("table", "note"),
    [
        ("name;n\na;1.234,5\nb;-4,5\n", ""),
        ("sep=|\r\nname|n\r\na|1 234,5\r\n\r\n|\r\nb|−4,5\r\n", ""),
        ("name\tn\na\t$1,234.50\nb\t($4.50)\n".encode("utf-16"), ""),
        ("name,n\na,1'234.5\nb,4.5-\nc,\nd,n/a\ne,pending\n", "Skipped 3 rows with no number in n: row 4, row 5"),
        ("n\n1234,5\n-4,5\n", ""),
        ("Sales, by shop\nExported:,2024-01-01\n\nname,city,n\na,x,1234.5\nb,y,-4.5\n", "above the header"),
        ("name,n\na,1234.5\nb,-4.5\nTotal,1230\n\nSource: us\n", 'row 4 "Total"'),
        ("name,n\nTotal,1230\na,1234.5\nb,-4.5\n", 'row 2 "Total"'),
        ("name,n\na,1234.5\nb,-4.5\n,1230\n", "of totals"),
        ("k,name,n\nx,a,1234.5\nx,Subtotal,1234.5\ny,b,-4.5\ny Total,,-4.5\n", "2 rows of totals"),
        ("name,city,n\nShell,London,-4.5\nTotal,Paris,1234.5\n", "as data"),
        ("name,n\na,1234.5\nname,n\nb,-4.5\n", "repeating the header"),
        ('name,n\n"a,1234.5\n"b\nc",-4.5\n', ""),
        ("name,n\n,kg\na,1234.5\nb,-4.5\n", "of units"),
        ("```csv\nname,n\na\0,1234.5\nb,-4.5\n```\n", "of notes"),
        (",n\n0,1234.5\n1,-4.5\n", ""),
    ],
)
def test_tables_as_people_save_them_give_the_same_total(ask, table, note):
    result = ask(table, calculate="sum(n)")
    assert "sum(n) = 1230.0" in result
    assert note in result


def test_years_are_a_header_and_data_is_not(ask):
    assert "sum(2021) = 6" in ask("land,2020,2021\na,1,2\nb,3,4\n")
    assert "sum(column 2) = 12\nFound no header" in ask("a,5\nb,7\n")


@pytest.mark.parametrize(
    ("table", "args", "fault", "fix", "result"),
    [
        ("k;n\na;1.234\nb;2\n", {}, 'Row 2: "1.234"', {"hint": "decimal comma"}, "= 1236"),
        ("k,n\na,1,234\nb,2\nc,3\n", {}, "Row 2 has 3 cells", {"hint": "skip bad"}, "too many cells: row 2"),
        ("k,n\na,3 or 4\nb,2\n", {}, '"3 or 4" in n is not a number', {"hint": "skip bad"}, "= 2"),
        ("k,n\na,$1\nb,€2\n", {}, "mixes", {"where": "n contains $"}, "= 1 $"),
        ("d,n\n01/02/2024,1\n", {"group_by": "month"}, "2024-02-01 or 2024-01-02", {"hint": "day first"}, "2024-02 |"),
    ],
)
def test_ambiguity_is_named_with_a_fix_that_works(ask, table, args, fault, fix, result):
    with pytest.raises(ToolError, match=fault) as error:
        ask(table, calculate="sum(n)", **args)
    assert all(f'{name}="{value}"' in str(error.value) for name, value in fix.items())
    assert result in ask(table, calculate="sum(n)", **args, **fix)


def test_day_numbers_are_dates_and_a_full_stop_makes_no_new_value(ask):
    assert "sum(n) = 3" in ask("k,date,n\na.,45296,1\nA,45297,2\na,45400,4\n", where="k = a and date = 2024-01")


def test_a_guessed_mark_is_stated(ask):
    assert '= 1236\nRead "1,234" in n as 1234' in ask('k,n\na,"1,234"\nb,2\n', calculate="sum(n)")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ({"calculate": "sum(cost)"}, 'no column "cost". The columns are: Region, Product'),
        ({"where": "region = North and amnt > 5"}, 'no column "amnt"'),
        ({"calculate": "sum(product)"}, "Columns that do: Unit Price, Qty, Amount"),
        ({"calculate": "stdev(qty)"}, "calculate takes"),
        ({"where": "North"}, "column = value"),
        ({"hint": "please"}, "decimal comma"),
    ],
)
def test_errors_name_what_exists(ask, args, message):
    with pytest.raises(ToolError, match=message):
        ask(SALES, **args)


def test_no_match_is_empty_and_lists_the_values(ask):
    assert ask(SALES, where="product = Daisy").startswith("empty:")
    assert "Rose, Tulip, Lily" in ask(SALES, where="product = Daisy")
    assert ask("").startswith("empty:")


def test_output_is_bounded(ask):
    result = ask("k,n\n" + "".join(f"{'x' * 90}{n},{n}\n" for n in range(500)), group_by="k")
    assert len(result) < 3100
    assert result.endswith("of 500)")


def test_workbook_sheets_dates_percent_and_merged_labels(ask):
    day = datetime.datetime(2024, 3, 1)
    rows = [
        ["Report"],
        [],
        ["k", "d", "n", "p"],
        ["a", day, 1.234, 0.1],
        [None, day, 0.1 + 0.2, 0.25],
        ["b", day, 5, 0],
    ]
    data = workbook(["A4:A5"], ["D4", "D5", "D6"], About=[["note"], ["hello"]], Data=rows)
    result = ask(data, where="k = a and d = 2024-03-01", calculate="sum(n), mean(p)")
    assert "sum(n) = 1.534\nmean(p) = 17.5%\nThis is sheet Data only. Other sheets: About." in result
    assert "3 rows" in ask(data, sheet="data")
    with pytest.raises(ToolError, match="About, Data"):
        ask(data, sheet="June")
    assert [section.location for section in table_sections(data, "t.xlsx")] == [
        *("sheet About, row 2", "sheet Data, row 1", "sheet Data, rows 4-6")
    ]


def test_header_in_two_tiers_is_joined(ask):
    data = workbook(["A1:A2", "B1:C1"], S=[["k", "Q1"], [None, "in", "out"], ["a", 1, 2], ["b", 3, 4]])
    assert "sum(Q1 in) = 4\nsum(Q1 out) = 6" in ask(data)


def test_formula_counts_by_its_saved_result_and_is_never_a_silent_blank(ask):
    data = workbook(S=[["k", "n"], ["a", 1], ["b", "=B2*2"]])
    with pytest.raises(ToolError, match="formula with no saved result"):
        ask(data, calculate="sum(n)")
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v></v>", b"<v>2</v>").replace(b"<v/>", b"<v>2</v>"))
    assert "sum(n) = 3" in ask(saved.getvalue())


def test_files_that_are_too_large_or_no_tables_are_refused(ask, monkeypatch):
    data = workbook(S=[["k"], [1]])
    for content, message in [("a\n" * 1_100_000, "limit"), (data[:300], "damaged"), (b"\xd0\xcf\x11\xe0", "XLSX")]:
        with pytest.raises(ToolError, match=message):
            ask(content)
    monkeypatch.setattr("planact.formats.archive.MAX_UNPACKED_BYTES", 100)
    with pytest.raises(ToolError, match="unpacked"):
        ask(data)


def test_each_section_holds_the_header_and_cells_as_written():
    text = "Price list\n\nname;price\n" + "".join(f"item {n};1.234,{n:02}\n" for n in range(100))
    title, *sections = table_sections(text.encode(), "t.csv")
    assert title == ("Price list", "row 1")
    assert all(s.text.startswith("name | price\n") and len(s.text) <= 600 for s in sections)
    assert [line for s in sections for line in s.text.splitlines()[1:]] == [
        f"item {n} | 1.234,{n:02}" for n in range(100)
    ]
    assert sections[0].location.startswith("rows 4-")
    assert sections[-1].location.endswith("-103")


WORDS = ["qty", "date", "region", "sum", "max", "month", "not", "and", "or", "in", "top", "5", "0", *"()=>,'*/-%\""]
phrases = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)


@settings(
    max_examples=100, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(
    st.just(SALES) | st.text('ab1,;."\n -', max_size=30),
    st.dictionaries(st.sampled_from(["where", "calculate", "group_by", "sort"]), phrases, max_size=2),
)
def test_any_table_and_query_give_a_result_or_a_message(ask, table, args):
    with suppress(ToolError):
        assert ask(table, **args)
