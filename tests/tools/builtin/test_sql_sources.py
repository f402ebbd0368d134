"""Databases, and what a workbook's formats say about its cells."""

import sqlite3
from contextlib import closing
from datetime import time, timedelta
from pathlib import Path

import pytest
from openpyxl import Workbook

from planact.errors import ToolError
from planact.formats.tables.sections import table_sections
from planact.settings import Settings
from planact.tools.base import ToolContext
from planact.tools.builtin.sql import Join, describe_tables, loading, sql, tables_in
from planact.tools.builtin.tables import query_table

SHOP = """
CREATE TABLE people (no INTEGER PRIMARY KEY, name TEXT, house TEXT, photo BLOB);
CREATE TABLE "order" (buyer REFERENCES people, day TEXT, amount REAL);
CREATE TABLE returns (reason);
CREATE VIEW broken AS SELECT * FROM gone;
CREATE VIEW large AS SELECT * FROM "order" WHERE amount > 20;
INSERT INTO people VALUES (1, 'Ada', '12', x'0001'), (2, 'Bo', '7', NULL), (3, 'Total', '12a', NULL);
INSERT INTO "order" VALUES (1, '2026-01-05', 10.5), (2, '2026-02-01', 20), (1, '2026-02-09', 30.5);
"""


@pytest.fixture
def context(tmp_path, tmp_path_factory):
    return ToolContext(Settings(workspace=tmp_path, home=tmp_path_factory.mktemp("home")))


@pytest.fixture
def ask(context):
    def run(query):
        seen = sql(query, context=context)
        return seen.text or seen.sources[0].quote

    return run


def database(path, script=SHOP):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


def book(path, values, formats):
    made = Workbook()
    made.active.append(["item", "n"])
    for row, (value, form) in enumerate(zip(values, formats, strict=True), 2):
        made.active.append([f"item {row}", value])
        made.active.cell(row, 2).number_format = form
    made.save(path)
    return path


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_database_is_queried_like_any_table_and_left_as_it_was(ask, tmp_path, journal):
    before = database(tmp_path / "shop #1.db", f"PRAGMA journal_mode = {journal};{SHOP}").read_bytes()
    (tmp_path / "towns.csv").write_text("name,town\nAda,Oslo\nBo,Rome\n")
    joined = 'FROM "order" JOIN people ON buyer = no JOIN towns USING (name)'
    assert ask(f"SELECT sum(amount) {joined} WHERE town = 'Oslo' AND month(day) < 3") == "sum(amount) = 41"
    assert ask("SELECT count(house) AS n, max(photo) AS p FROM people") == "n = 3; p = (2 bytes)"
    assert ask("SELECT amount FROM large") == "amount = 30.5"
    assert ask("SELECT count(*) FROM returns") == "count(*) = 0"
    with pytest.raises(ToolError, match="only be read"):
        ask("DELETE FROM people")
    assert (tmp_path / "shop #1.db").read_bytes() == before
    assert sorted(each.name for each in tmp_path.iterdir()) == ["shop #1.db", "towns.csv"]


def test_databases_tables_go_by_its_name_too(ask, context, tmp_path):
    database(tmp_path / "shop.sqlite")
    (tmp_path / "Thumbs.db").write_bytes(b"no database")
    for table in ("shop.people", "shop_people", "'shop.sqlite.people'"):
        assert ask(f"SELECT count(*) FROM {table}") == "count(*) = 3"
    with pytest.raises(ToolError, match="people, order, returns, broken, large"):
        ask("FROM shop")
    for sheet in ("order", ""):
        assert "= 61" in query_table("shop.sqlite", "", "sum(amount)", sheet=sheet, context=context).sources[0].quote


def test_long_integers_of_a_database_are_numbers(ask, tmp_path):
    database(tmp_path / "log.db", "CREATE TABLE log (micros); INSERT INTO log VALUES (1700000000000123), (9)")
    assert ask("SELECT max(micros) - min(micros) AS n FROM main.log") == "n = 1700000000000114"


def test_change_by_a_program_that_has_the_database_open_is_seen(ask, tmp_path):
    with closing(sqlite3.connect(database(tmp_path / "shop.db"), isolation_level=None)) as other:
        other.execute("PRAGMA journal_mode = wal")
        for name in ("Cy", "Di"):
            other.execute("UPDATE people SET name = ? WHERE no = 1", [name])
            assert ask("SELECT name FROM people WHERE no = 1") == f"name = {name}"


def test_damaged_database_is_named_as_one(ask, tmp_path):
    file = database(tmp_path / "shop.db")
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(ToolError, match=r'Cannot read "shop\.db" as a SQLite database'):
        ask("FROM 'shop.db'")


def test_declared_keys_say_how_to_join(context, tmp_path):
    database(tmp_path / "shop.db")
    joins = {table.name: table.joins for table in tables_in(context)}
    assert joins['"order"'] == (Join("buyer", "people", "no", declared=True),)
    assert any(entry.endswith("join on buyer = people.no") for entry in describe_tables(context))


def test_small_numbers_make_a_join_only_where_the_names_agree(context, tmp_path):
    (tmp_path / "shops.csv").write_text("id,town\n1,Oslo\n2,Rome\n3,Bern\n4,Riga\n")
    (tmp_path / "sales.csv").write_text("id,shop_id,qty\n1,2,1\n2,2,4\n3,4,1\n")
    assert [table.joins for table in tables_in(context)] == [(Join("shop_id", "shops", "id"),), ()]


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ('"$"#,##0.00', "-$1234.5"),
        ("[$¥-411]#,##0", "-¥1234.5"),
        (r"#,##0.00\ [$€-407];[Red]\-#,##0.00\ [$€-407]", "-1234.5 €"),
        (r'_-* #,##0.00\ "zł"_-;\-* #,##0.00\ "zł"_-', "-1234.5 zł"),
        ('_("£"* #,##0.00_);_("£"* (#,##0.00)', "-£1234.5"),
        ("[$CHF] #,##0.00", "-1234.5 CHF"),
        ('#,##0 "THB"', "-1234.5 THB"),
        (r"#,##0.00\ _€", "-1234.5"),
        ("[$-409]#,##0.00", "-1234.5"),
    ],
)
def test_currency_of_a_cells_format_is_kept(ask, tmp_path, form, shown):
    file = book(tmp_path / "costs.xlsx", [-1234.5, 1.234], [form] * 2)
    assert f"item 2 | {shown}\n" in table_sections(file.read_bytes(), file.name)[0].text
    assert ask("SELECT sum(n) FROM costs") == "sum(n) = -1233.266"


def test_several_currencies_are_not_added_up(ask, context, tmp_path):
    book(tmp_path / "costs.xlsx", [100, 200, 5000, 5], ['"$"0', "0 €", "[$¥-411]0", '"$"0'])
    # Written with xlwt, with the same cells.
    (tmp_path / "old.xls").write_bytes(Path(__file__).parents[2].joinpath("fixtures/costs.xls").read_bytes())
    for name in ("costs.xlsx", "old.xls"):
        with pytest.raises(ToolError, match=r"mixes currencies or units: \$, ¥, €"):
            ask(f"SELECT sum(n) FROM '{name}'")
        with pytest.raises(ToolError, match="mixes"):
            query_table(name, calculate="sum(n)", context=context)
        assert "= 105 $" in query_table(name, "n contains $", "sum(n)", context=context).sources[0].quote


@pytest.mark.parametrize(
    "forms",
    [('#,##0 "kr"', '#,##0\\ "Ft"'), ('0.00 "руб."', '0 "грн"'), ('_-"Rp"* #,##0_-', '"RM"0'), ('0"kg"', "0\\ \\t")],
)
def test_any_word_in_a_format_is_a_unit(ask, tmp_path, forms):
    book(tmp_path / "mixed.xlsx", [100, 200], forms)
    book(tmp_path / "alike.xlsx", [100, 200], [forms[1]] * 2)
    with pytest.raises(ToolError, match="mixes currencies or units"):
        ask("SELECT sum(n) FROM mixed")
    assert ask("SELECT sum(n) FROM alike") == "sum(n) = 300"


def test_codes_that_could_pass_for_numbers_stay_as_written(ask, tmp_path):
    (tmp_path / "a.csv").write_text("phone,part\n+4930123456,12E3\n0171234567,0710\n")
    assert ask("SELECT * FROM a") == "phone | part\n+4930123456 | 12E3\n0171234567 | 0710"


def test_word_for_a_scale_is_no_unit(ask, tmp_path):
    book(tmp_path / "a.xlsx", [2000, 3_000_000], ['0,"K"', '0.0,,"M"'])
    assert ask("SELECT sum(n) FROM a") == "sum(n) = 3002000"


def test_durations_are_ordered_and_added_by_their_length(ask, context, tmp_path):
    book(tmp_path / "a.xlsx", [timedelta(hours=7.5), timedelta(hours=31.25), time(8)], ["[h]:mm", "[h]:mm", "h:mm"])
    (tmp_path / "b.csv").write_text("item,n\nitem 2,7:30\nitem 3,31:15\nitem 4,8:00\nYhteensä,46:45\n")
    for name in ("a.xlsx", "b.csv"):
        assert ask(f"SELECT item FROM '{name}' ORDER BY n DESC LIMIT 1").startswith("item = item 3")
        assert ask(f"SELECT sum(n), count(*) FROM '{name}' WHERE n > '0:45'").startswith("sum(n) = 46:45; count(*) = 3")
        assert "sum(n) = 39:15" in query_table(name, "n >= 8:00", "sum(n)", context=context).sources[0].quote


def test_minutes_beside_hours_and_times_of_day_keep_their_order(ask, tmp_path):
    (tmp_path / "t.csv").write_text("k,run,start\na,59:10,1:00 PM\nb,1:02:03,9:30 AM\nc,9:59,12:10 AM\n")
    assert ask("SELECT arg_max(k, run) r, arg_max(k, start) s FROM t") == "r = b; s = a\nRead 9:59 in run as 00:09:59."
    assert ask("SELECT k FROM t WHERE start > TIME '12:00'") == "k = a"


def test_hidden_sheet_is_marked_and_is_read_only_by_its_name(ask, context, tmp_path):
    made = Workbook()
    made.remove(made.active)
    for title, state, price in (("Old", "hidden", 409), ("Prices", "visible", 557)):
        sheet = made.create_sheet(title)
        sheet.sheet_state = state
        sheet.append(["item", "price"])
        sheet.append(["lamp", price])
    made.save(file := tmp_path / "book.xlsx")
    locations = [section.location for section in table_sections(file.read_bytes(), file.name)]
    assert locations == ["sheet Prices, row 2", "hidden sheet Old, row 2"]
    assert [table.name for table in tables_in(context)] == ["book"]
    assert ask("SELECT price FROM book") == ask("SELECT price FROM 'book.xlsx'") == "price = 557"
    assert sql("FROM book_Old", context=context).sources[0].location == "hidden sheet Old, row 2"


def test_large_table_is_not_read_again_by_a_new_process_until_it_changes(ask, context, tmp_path, monkeypatch):
    def ask_anew():
        loading._kept.cache_clear()
        return ask("SELECT sum(n), max(day) FROM t")

    rows = "k,day,n\n" + "".join(f"k{n},01/13/2026,${n % 7}.10\n" for n in range(7000))
    (tmp_path / "t.csv").write_text(f"{rows}Total,,$1\n")
    first = ask_anew()
    assert first.startswith("sum(n) = 21700; max(day) = 2026-01-13\nSkipped 1 row of totals")
    with monkeypatch.context() as patch:
        patch.delattr(loading.read_tables.__module__ + ".read_blocks")
        assert ask_anew() == first
    [stored] = (context.settings.home / "cache/tables").iterdir()
    stored.write_bytes(stored.read_bytes()[:5000])
    assert ask_anew() == first
    (tmp_path / "t.csv").write_text(rows.replace("$0.10", "$1.10"))
    assert ask_anew().startswith("sum(n) = 22700")
