"""Rows that are not data, and sheets that hold more than one table."""

import io
import random
import re
from decimal import Decimal

import pytest
from openpyxl import Workbook

from planact.errors import ToolError
from planact.formats.tables.sections import table_sections
from planact.settings import Settings
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.loading import load_tables
from planact.tools.builtin.tables import query_table


@pytest.fixture
def ask(tmp_path):
    def run(content, calculate="sum(n), count", **args):
        """In text, a slash with spaces ends a row."""
        data = content.replace(" / ", "\n").encode() if isinstance(content, str) else content
        (tmp_path / "t.csv").write_bytes(data)
        seen = query_table("t.csv", calculate=calculate, **args, context=ToolContext(Settings(workspace=tmp_path)))
        return "\n".join([*(source.quote for source in seen.sources), seen.text]).rstrip()

    return run


def workbook(rows, merges=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def figures(result):
    return Decimal(re.search(r"sum\(.*\) = (\S+)", result)[1]), int(re.search(r"count = (\d+)", result)[1])


ITEMS = "item,qty,price,n / Cable,3,20,60 / Plug,10,4,40 / Lamp,2,150,300"

NOT_DATA = {
    "any language": (
        "区,店,n / 东,甲,15 / 东,乙,25 / 东 집계,,40 / 西,丙,7 / 西,丁,9 / 西 집계,,16 / Итого,,56",
        56,
        4,
    ),
    "no labels": ("k,item,n / a,x,1 / a,y,2 / ,,3 / b,z,4 / b,w,5 / ,,9", 12, 4),
    "a group of one": ("k,item,n / a,x,11 / a,y,20 / a,,31 / b,z,40 / b,,40 / c,v,5 / c,w,6 / c,,11", 82, 5),
    "only groups of one": ("k,item,n / a,x,11 / ,,11 / b,z,40 / ,,40 / ,,51", 51, 2),
    "three levels": (
        "r,k,item,n / N,a,x,1 / N,a,y,2 / N,a,,3 / N,b,x,4 / N,b,y,5 / N,b,,9 / N,,,12 / "
        "S,c,x,6 / S,c,y,7 / S,c,,13 / S,d,x,8 / S,d,y,9 / S,d,,17 / S,,,30 / ,,,42",
        42,
        8,
    ),
    "two columns": ("k,n / a,100 / b,200 / c,400 / Yhteensä,700", 700, 3),
    "two columns with subtotals": ("k,n / a,10 / b,25 / Fruit,35 / c,40 / d,2 / Greens,42 / Food,77", 77, 4),
    "data that repeats a subtotal": (
        "k,qty,n / a,1,110 / b,20,140 / A,21,250 / c,21,160 / d,9,280 / B,30,440 / All,51,690",
        690,
        4,
    ),
    "every cell filled": ("k,shop,n,m / a,x,12,7 / b,y,30,9 / All,All,42,16", 42, 2),
    "dashes for blanks": ("k,shop,n / a,x,10 / b,y,30 / Razem,-,40", 40, 2),
    "an average beside the sum": ("k,shop,price,share,n / a,x,4,25%,10 / b,y,6,75%,30 / Итого,,5,100%,40", 40, 2),
    "rounded parts": ("k,shop,n / a,x,33.3 / b,y,33.3 / c,z,33.3 / Alle,,100.0", Decimal("99.9"), 3),
    "decimal commas": ("k;shop;n / a;x;1.200,50 / b;y;1.000 / Insgesamt;;2.200,50", Decimal("2200.5"), 2),
    "numbered rows": ("no,k,n / 1,a,12 / 2,b,40 / 3,c,7 / ,Jumlah,59", 59, 3),
    "dates": ("day,n / 2024-01-01,10 / 2024-01-02,30 / Januar,40", 40, 2),
    "totals above": ("k,item,n / Fruit,,30 / Fruit,x,10 / Fruit,y,20 / Nuts,,75 / Nuts,z,70 / Nuts,w,5", 105, 4),
    "the whole on top": ("k,n / World,1375 / Asia,900 / Europe,400 / Oceania,75", 1375, 3),
    "the whole on top of subtotals": ("k,i,n / Alle,,75 / a,x,10 / a,y,20 / a,,30 / b,z,40 / b,w,5 / b,,45", 75, 4),
    "out of date": ("k,shop,n / a,x,10 / b,y,30 / Total,,35", 40, 2),
    "invoice": (f"{ITEMS} /  / ,,Netto,400 / ,,MwSt 19%,76 / ,,Brutto,476", 400, 3),
    "invoice, labels on the left": (f"{ITEMS} / Net,,,400 / Discount,,,40 / Freight,,,15 / To pay,,,375", 400, 3),
    "invoice with no subtotal": (f"{ITEMS} / VAT 20%,,,80 / Total,,,480", 400, 3),
    "invoice of two columns": ("k,n / a,150 / b,250 / Subtotal,400 / Tax,32 / Total,432 / Paid,100", 400, 2),
    "invoice of one item": ("item,qty,price,n / Cable,3,20,60 / ,,Net,60 / ,,Tax,6 / ,,Due,66", 60, 1),
    "invoice with its head": (
        f"Invoice / Customer,Acme / Number,1043 / Date,2024-03-01 / Terms,30 days /  / {ITEMS} /  / "
        ",,Net,400 / ,,Tax,80 / ,,Due,480 /  / Pay within 30 days.",
        400,
        3,
    ),
    "a breakdown below": ("k,c,n / a,x,10 / b,y,25 / c,x,7 /  / By shop,, / x,,17 / y,,25", 42, 3),
    "one column": ("n / 10 / 25 / 47 / 82", 82, 3),
    "statistics": ("k,shop,n / a,x,10 / b,y,30 / Sum,,40 / Mittel,,20 / Max,,30", 40, 2),
    "notes": ('k,c,n / a,x,1 / b,y,5 / "Note: some count twice, so",, / the sum is too high,,', 6, 2),
    "a note with no marker": ("k,c,n / a,x,1 / b,y,5 / Figures are provisional until audited,,", 6, 2),
    "a note cut by its commas": ("k,n / a,1 / b,5 / Source: sales, returns, and stock", 6, 2),
    "a note in two cells": ("k,c,n / a,x,1 / b,y,5 / Prepared by:,Accounts,", 6, 2),
    "headings": ("k,c,n / North,, / a,x,1 / b,y,5 / South,, / c,x,2 / d,y,9", 17, 4),
    "page breaks": ("Stock / k,n / a,1 / b,5 /  / Stock / k,n / c,2 / d,9", 17, 4),
}


@pytest.mark.parametrize(("table", "total", "count"), NOT_DATA.values(), ids=NOT_DATA)
def test_rows_that_are_not_data_are_left_out_and_named(ask, table, total, count):
    result = ask(table)
    assert figures(result) == (total, count), result
    assert re.search(r"Skipped \d+ rows? .*: row \d", result)


DATA = {
    "small numbers": ("k,n / a,1 / b,2 / c,3 / d,9", 15, ""),
    "row numbers": ("id,n / 1,40 / 2,7 / 3,12 / 4,5", 64, ""),
    "equal neighbours": ("k,n / a,50 / b,50 / c,50", 150, ""),
    "a last row that equals the sum": ("k,n / a,10 / b,20 / c,30", 60, 'Took 1 row as data: row 4 "c"'),
    "with its other cells filled": ("k,shop,n / a,x,15 / b,y,20 / c,z,35 / d,x,4", 74, ""),
    "equal neighbours with blanks": ("k,who,memo,n / a,p,x,4 / b,q,,4 / c,r,y,7 / d,s,,7 / e,t,z,2 / f,u,,2", 26, ""),
    "years": ("n,title,memo / 1991,a,x / 1991,b, / 1992,c,y / 1992,d,", 7966, ""),
    "medals": ("k,n,silver,all / a,5,1,6 / b,1,,1 / c,1,,1 / d,,1,1 / e,,1,1 / f,,1,1", 7, "no number in n"),
    "blanks that are usual": ("k,memo,n / a,x,1 / b,,2 / c,,3 / d,y,7 / e,,4 / f,z,8 / g,,9", 34, ""),
    "debits and credits": ("k,n,credit / a,10, / b,20, / c,,30 / d,5, / e,,7", 35, "no number in n"),
    "a total that is off, with no label": ("k,shop,n / a,x,10 / b,y,30 / ,,45", 85, 'as data: row 4 "45"'),
    "a total that is off": ("k,shop,n / a,x,10 / b,y,30 / Итого,,45", 85, 'as data: row 4 "Итого"'),
    "a name with no figures": ("k,c,n / a,x,1 / b,y,5 / c,,", 6, 'as data: row 4 "c"'),
    "double spacing": ("k,n /  / a,1 /  / b,5 /  / c,soon /  / d,9", 15, "no number in n"),
    "groups set apart": ("k,c,n / a,x,1 / b,y,5 /  / c,x,2 / d,y,9 / e,y,20", 37, ""),
    "a margin": ("k,,c,n / a,,x,1 / b,,y,5", 6, ""),
}


@pytest.mark.parametrize(("table", "total", "note"), DATA.values(), ids=DATA)
def test_data_that_looks_like_a_total_is_kept(ask, table, total, note):
    result = ask(table)
    assert figures(result)[0] == total, result
    assert note in result if note else len(result.splitlines()) == 3, result


def test_keep_all_brings_back_what_was_left_out(ask):
    table = "k,n / a,100 / b,200 / c,400 / d,700"
    assert 'row 5 "d".' in ask(table) and ask(table).endswith('with hint="keep all".')
    assert figures(ask(table, hint="keep all")) == (1400, 4)


def test_stacked_tables_are_queried_one_at_a_time(ask):
    sheet = "May / k,n / a,1 / b,5 /  / June / k,n / a,20 / b,7 / c,4 /  / who,team,age / Ann,x,30 / Bo,y,41"
    assert figures(ask(sheet)) == (6, 2)
    assert 'This is "May" only, rows 3-4. Other tables: June, table 3.' in ask(sheet)
    assert figures(ask(sheet, sheet="june")) == (31, 3)
    assert figures(ask(sheet, "sum(age), count")) == (71, 2)
    assert table_sections(sheet.replace(" / ", "\n").encode(), "t.csv")[-1].text.startswith("who | team | age\nAnn")


@pytest.mark.parametrize(
    "sheet",
    [
        "k,c,n,,area,m / a,x,10,,N,1 / b,y,20,,S,2 / c,z,30,,Total,3 / d,x,45",
        "k,c,n,,area,m / a,x,10,,N,1 / b,y,20,,S,1 / c,z,32,,E,1 / d,x,43,,Total,3",
        "area,m,,k,c,n / N,1,,a,x,10 / S,2,,b,y,20 / Total,3,,c,z,30 / ,,,d,x,45",
        "k,c,n / a,x,10 / b,y,20,,area,m / c,z,30,,N,1 / d,x,45,,S,2 / ,,,,Total,3",
    ],
)
def test_tables_side_by_side_keep_their_own_rows(ask, sheet):
    assert figures(ask(sheet)) == (105, 4)
    assert figures(ask(sheet, "sum(m), count"))[0] == 3


def test_empty_sheet_is_not_answered_from_another(ask):
    book = Workbook()
    sheet = book.create_sheet("Data")
    sheet.append(["k", "n"])
    sheet.append(["a", 4])
    book.save(data := io.BytesIO())
    assert figures(ask(data.getvalue(), sheet="2")) == (4, 1)
    with pytest.raises(ToolError, match="These do: Data"):
        ask(data.getvalue(), sheet="Sheet")


def test_merged_number_is_a_label_of_each_row_and_a_merged_amount_counts_once(ask):
    rows = [["order", "item", "fee", "n"], [7, "a", 5, 10], [None, "b", None, 25], [8, "c", 6, 70], [9, "d", 2, 1]]
    data = workbook(rows, ["A2:A3", "C2:C3"])
    assert figures(ask(data, where="order = 7")) == figures(ask(data, where="fee = 5")) == (35, 2)
    assert figures(ask(data, "sum(fee), count")) == (13, 4)


def test_label_written_once_for_its_group_belongs_to_each_row(ask):
    table = "year,shop,n / 2024,a,10 / ,b,25 / 2025,a,70 / ,b,1"
    assert figures(result := ask(table, where="year = 2024")) == (35, 2)
    assert "A blank year, as in row 3, was read as the one above" in result
    assert figures(ask(table, where="year = 2024", hint="keep all")) == (10, 1)


@pytest.mark.parametrize("other", ["SW1A 1AA", "01067", "12345-6789", "A17", "7 or 8"])
def test_code_is_found_among_codes_of_another_form(ask, other):
    table = f"code,n / 80331,4 / {other},7 / 1010,2 / 80331,5"
    assert figures(ask(table, where="code = 80331")) == (9, 2)
    assert figures(ask(table, where="code != 80331")) == (9, 2)
    assert figures(ask(table, where=f'code = "{other}"')) == (7, 1)


def test_codes_are_not_added_up_unless_asked_for(ask):
    table = "code,n / 007,4 / 7,9 / 010,2"
    assert "sum(code)" not in ask(table, "")
    assert figures(ask(table, where="code = 7")) == (9, 1)
    assert figures(ask(table, where="code > 8")) == (2, 1)


def test_spaces_around_chinese_do_not_matter(ask):
    table = "A区部门,2025年收入和支出 / 研发1组,10 / 研发 1 组,25 / 研发2组,4"
    assert figures(ask(table, "sum(2025 年收入和支出), count", where="A 区部门 = 研发 1 组")) == (35, 2)
    assert "研发1组 | 35" in ask(table, "sum(2025年收入和支出)", group_by="A 区部门")
    with pytest.raises(ToolError, match="no column"):
        ask(table, "sum(2026 年收入和支出)")


def messy_sheet(seed):
    """A sheet's rows, and the amounts of its data by row number."""
    rng = random.Random(seed)
    labels = rng.randint(1, 3)
    names = [*["group", "item", "shop"][:labels], *["qty"] * rng.randint(0, 1), "n"]
    draw = rng.choice(
        [lambda: rng.randint(1, 9), lambda: rng.randint(1, 30) * 10, lambda: rng.randint(-999, 99999) / 100]
    )
    word = rng.choice(["Total", "Ergebnis", "Итого", "合计", "計", "All", ""])
    rows = [*rng.choice([[], [["Sales report"]], [["Sales"], ["Printed:", "2024-03-01"], []]]), names]
    top, amounts, data = len(rows), {}, []

    def total(label, parts):
        sums = [round(sum(row[at] for row in parts), 2) for at in range(labels, len(names))]
        return [label or None, *[None] * (labels - 1), *sums]

    groups, subtotals, spaced = rng.randint(1, 4), rng.random() < 0.5, rng.random() < 0.3
    for group in "ABCD"[:groups]:
        members = []
        for item in range(rng.randint(2, 6)):
            texts = [group, f"part {group}{item}", rng.choice("xyz")] if labels > 1 else [f"part {group}{item}"]
            row = [*texts[:labels], *[rng.randint(1, 20)] * ("qty" in names), draw()]
            if len(members) > 1 and rng.random() < 0.1:
                row[-1] = round(sum(each[-1] for each in members), 2)
            members.append(row)
            rows.append(row)
            amounts[len(rows)] = Decimal(str(row[-1]))
        data += members
        if subtotals and groups > 1:
            rows += [total(word and f"{group} {word}", members), *[[]] * spaced]
    if rng.random() < 0.6:
        rows.append(whole := total(word, data))
        if rng.random() < 0.3:
            tax = round(whole[-1] * 0.19, 2)
            rows += [
                [label, *[None] * (len(names) - 2), n] for label, n in (("Tax 19%", tax), ("Due", whole[-1] + tax))
            ]
    rows += rng.choice([[], [[], ["Unaudited"]], [["Note: returns are counted"], ["in the month of the sale."]]])
    if rng.random() < 0.3:
        side = [["area", "staff"], ["North", 4], ["South", 7], [word or "Total", 11]]
        for at, cells in enumerate(side, top - 1):
            rows += [[]] * (at == len(rows))
            rows[at] = [*rows[at], *[None] * (len(names) + 1 - len(rows[at])), *cells]
    if rng.random() < 0.3:
        rows += [[], ["Last year"], names, *data[:2]]
    return rows, amounts


def test_total_is_right_or_each_wrong_row_is_named(ask, tmp_path):
    right = 0
    for seed in range(1000):
        rows, amounts = messy_sheet(seed)
        text = "\n".join(",".join("" if cell is None else str(cell) for cell in row) for row in rows)
        (tmp_path / "t.csv").write_bytes(data := workbook(rows) if seed % 100 == 0 else text.encode())
        table = load_tables(tmp_path / "t.csv", Settings(workspace=tmp_path))[0]
        kept, result = set(table.rows), "\n".join(table.notes([]))
        if kept == amounts.keys():
            assert sum(map(Decimal, table.column("n").values)) == sum(amounts.values()), text
            assert seed % 50 or figures(ask(data)) == (sum(amounts.values()), len(amounts)), text
            right += 1
        for wrong, note in ((amounts.keys() - kept, "Skipped"), (kept - amounts.keys(), "Took")):
            lines = "".join(line for line in result.splitlines() if line.startswith(note))
            assert " more" in lines or all(f"row {number} " in lines for number in wrong), text
    assert right >= 990
