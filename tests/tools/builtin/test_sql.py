import re
import tracemalloc
from datetime import date, timedelta

import pytest
from openpyxl import Workbook

from planact.errors import ToolError
from planact.settings import Settings
from planact.tools.base import ToolContext
from planact.tools.builtin.sql import Join, describe_tables, sql, tables_in

JOBS = """job,day,client,hours,Parts Cost,urgent
J1,2026-01-05,City Museum,0.1,10.10,yes
J2,2026-05-02,Alder School,0.2,20.25,no
J3,2026-05-31,City Museum,8,5,no
J4,2026-09-27,City Museum,1.5,7,yes
Total,,,9.8,42.35,
"""


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "work"
    (root / "data").mkdir(parents=True)
    (root / "data/jobs.csv").write_text(JOBS)
    (root / "客户.csv").write_text("名称,城市\ncity museum,苏州\nAlder School,北京\n", encoding="utf-8")
    return root


def ask(folder, query, **settings):
    return sql(query, context=ToolContext(Settings(workspace=folder, **settings)))


def first_line(folder, query):
    return ask(folder, query).sources[0].quote.splitlines()[0]


@pytest.mark.parametrize(
    ("query", "result"),
    [
        ("SELECT sum('Parts Cost') AS n FROM jobs WHERE job = 'J3'", "n = 5"),
        ("SELECT [Parts Cost] FROM jobs WHERE job = 'J3'", "Parts Cost = 5"),
        ("SELECT job FROM jobs WHERE 'parts cost' > 20", "job = J2"),
        ("SELECT job FROM jobs ORDER BY 'Parts Cost' DESC LIMIT 1", "job = J2"),
        ("SELECT job FROM jobs ORDER BY Parts Cost LIMIT 1", "job = J3"),
        ("SELECT max(Parts Cost) AS most FROM jobs WHERE client != 'Parts Cost'", "most = 20.25"),
        ("SELECT 'client' AS kind, count(*) AS n FROM jobs", "kind = client; n = 4"),
    ],
)
def test_column_in_the_wrong_quotes_or_in_none_is_that_column(folder, query, result):
    assert first_line(folder, query) == result


def test_years_are_not_added_up(folder):
    assert "sum(" not in ask(folder, "SELECT year(day) FROM jobs").sources[0].quote


def test_total_is_exact_leaves_out_the_total_row_and_cites_its_file(folder):
    [source] = ask(folder, "SELECT SUM(hours) FROM jobs").sources
    assert source.quote.startswith("sum(hours) = 9.8\nSkipped 1 row")
    assert (source.url, source.location) == (str(folder / "data/jobs.csv"), "rows 2-5")


@pytest.mark.parametrize(
    "condition",
    [
        "strftime('%m', day) = '05'",
        'strftime("%m", day) = "05"',
        "day LIKE '2026-05%'",
        "MONTH(day) = 5",
        "strftime('%Y-%m', day, '+1 month') = '2026-06'",
        "date(day, 'start of month') = '2026-05-01'",
        "DATE_FORMAT(day, '%M') || '!' = 'May!'",
        "EXTRACT(month FROM day) = 5",
        "day = '2026-05'",
        "substr(day, 1, 7) = '2026-05'",
        "DATE_FORMAT(day, '%Y-%m') = '2026-05'",
        "day BETWEEN '2026-02-30' AND '2026-05-31'",
        "DATEDIFF(day, '2026-05-02') > 0",
        "julianday(day) - julianday('2026-05-02') > 0",
        "urgent = TRUE",
        "urgent = 1",
        "urgent = 'YES'",
        "urgent",
        "`Parts Cost` > 10",
        "parts_cost > 10",
        'job IN ("j1", "J2")',
        "client LIKE '%museum' AND jobs.hours > 1;",
    ],
)
def test_habits_of_other_dialects_work(folder, condition):
    assert first_line(folder, f"```sql\nSELECT COUNT(*) FROM jobs WHERE {condition}\n```") == "count(*) = 2"


@pytest.mark.parametrize(
    "table", ["Jobs", "'data/jobs.csv'", "data/jobs.csv", "jobs.csv", "`jobs.csv`", "read_csv('data/jobs.csv')"]
)
def test_table_is_found_by_name_or_path(folder, table):
    assert first_line(folder, f"SELECT count(*) FROM {table}") == "count(*) = 4"


def test_join_ignores_case_and_cites_both_files(folder):
    query = (
        "WITH jobs AS (FROM jobs) SELECT 城市, sum(hours) h FROM jobs "
        "JOIN 客户 c ON client = c.名称 GROUP BY 1 ORDER BY h"
    )
    sources = ask(folder, query).sources
    assert sources[0].quote.startswith("城市 | h\n北京 | 0.2\n苏州 | 9.6")
    assert [source.title for source in sources] == ["data/jobs.csv", "客户.csv"]


def test_lines_under_an_invoice_are_quoted_with_no_hint_to_add_them_in(folder):
    lines = "item,amount\nDesign,360\nPrint,205\nPost,100\n,\nSubtotal,665\nVAT 20%,133\nAmount due,798\n"
    (folder / "invoice.csv").write_text(lines)
    [source] = ask(folder, "SELECT sum(amount) FROM invoice").sources
    assert source.quote.startswith("sum(amount) = 665")
    assert ("Amount due 798" in source.quote, "hint" in source.quote) == (True, False)


def test_bare_column_of_numbers_comes_with_its_sum(folder):
    assert "sum(hours) = 9.8" in ask(folder, "SELECT hours FROM jobs").sources[0].quote


def test_encoding_that_the_user_names_is_used(folder):
    (folder / "t.csv").write_bytes("town,n\nMünchen,1\n".encode("cp850"))
    assert ask(folder, "SELECT town FROM t").sources[0].quote != "town = München"
    assert ask(folder, "SELECT town FROM t", encoding="cp850").sources[0].quote == "town = München"


@pytest.mark.parametrize("spelling", ["Zürich.", "Ｚürich", "Zu\u0308rich"])
def test_value_that_is_typed_another_way_stays_in_its_group(folder, spelling):
    (folder / "t.csv").write_text(f"town,n\nZürich,1\nSt. G.,20\n{spelling},4\n", encoding="utf-8")
    assert "Zürich | 5\nSt. G. | 20" in ask(folder, "SELECT town, sum(n) FROM t GROUP BY 1 ORDER BY 2").sources[0].quote


def test_groups_ignore_case(folder):
    (folder / "r.csv").write_text("region,n\nNorth,1\nnorth,2\nSouth,4\n")
    assert first_line(folder, "SELECT count(DISTINCT region) n FROM r") == "n = 2"
    assert first_line(folder, "SELECT count(*) n FROM (SELECT region FROM r GROUP BY region)") == "n = 2"


def test_sheets_and_tables_in_documents_are_reached(folder):
    book = Workbook()
    for name, amount in (("May", 3), ("June", 4)):
        sheet = book.create_sheet(name)
        sheet.append(["item", "amount"])
        sheet.append(["pen", amount])
    book.save(folder / "book.xlsx")
    (folder / "note.md").write_text("| item | amount |\n|---|---|\n| pen | 4 |\n")
    for table in ("book_June", "june", "'book.xlsx.June'", "note.md"):
        assert first_line(folder, f"SELECT amount FROM {table}") == "amount = 4"
    with pytest.raises(ToolError, match="book_May, book_June"):
        ask(folder, "SELECT * FROM book")


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("count(*) FROM jobs WHERE client = 'Museum'", "Did you mean 'City Museum'?"),
        ("sum(CASE WHEN client = 'Museum' THEN 1 ELSE 0 END) FROM jobs", "Did you mean 'City Museum'?"),
        ("sum(hours) FROM jobs WHERE day LIKE '2023-05%'", "day (date 2026-01-05 to 2026-09-27)"),
        ("count(*) FROM jobs WHERE client = 'Alder School' AND urgent = 'yes'", "No row has"),
        ("job FROM jobs j WHERE j.hours > 99", "hours (number 0.1 to 8)"),
    ],
)
def test_filter_that_matches_nothing_says_why(folder, query, said):
    result = ask(folder, f"SELECT {query}")
    assert result.outcome == "empty"
    assert said in result.text


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("SELECT * FROM job", "Choose from: jobs"),
        ('SELECT "hrs" FROM jobs', 'no column "hrs". Choose from: job, day'),
        ("SELECT FROM WHERE (", "Not valid SQL"),
        ("DELETE FROM jobs", "only be read"),
        ("SELECT 1; SELECT 2", "one SELECT"),
        ("COPY jobs TO 'out.csv'", "only be read"),
        ("INSTALL httpfs", "only be read"),
        ("SELECT * FROM glob('*')", "not available"),
        ("SELECT * FROM '../outside.csv'", "outside the workspace"),
        ("SELECT * FROM read_text('./secrets.json')", "private"),
        ("SELECT * FROM secrets", "no table"),
    ],
)
def test_bad_query_is_refused_with_its_cause(folder, query, said):
    (folder.parent / "outside.csv").write_text(JOBS)
    (folder / "secrets.json").write_text('[{"a": 1}, {"a": 2}]')
    with pytest.raises(ToolError, match=said):
        ask(folder, query)


def test_slow_query_stops_at_the_deadline(folder):
    with pytest.raises(ToolError, match="too long"):
        ask(folder, "SELECT sum(hash(range)) FROM range(100000000000000)", tool_timeout=0.5)


def test_long_result_is_capped_with_a_count(folder):
    assert "\n29\n(first 30 of 500 rows)\n" in ask(folder, "FROM range(500)").text


def test_briefing_gives_types_ranges_and_values(folder):
    (folder / "node_modules").mkdir()
    (folder / "node_modules/other.csv").write_text(JOBS)
    (folder / "broken.json").write_text("[{")
    jobs, clients = describe_tables(ToolContext(Settings(workspace=folder)))
    assert jobs.startswith("jobs (data/jobs.csv, 4 rows): job (text")
    assert (
        "day (date 2026-01-05 to 2026-09-27); client (text: 'City Museum', 'Alder School'); hours (number 0.1 to 8)"
        in jobs
    )
    assert clients.startswith("客户 (客户.csv, 2 rows)")


def test_briefing_keeps_to_its_budget_and_prefers_what_the_task_names(folder):
    for number in range(100):
        (folder / f"a{number}.csv").write_text(JOBS)
    (folder / "vans.csv").write_text(",".join(f"part{n}" for n in range(200)) + "\n" + ",".join(["1"] * 200))
    context = ToolContext(Settings(workspace=folder), task="How many vans?", room=300)
    entries = describe_tables(context)
    assert context.estimator.count("\n".join(entries)) <= 300
    assert any(entry.startswith("vans (") for entry in entries)


ROOMS = "guest,room,nights\nAda,Room 9,2\nBo,Room 10,7\nCy,,7\nDi,Room 2,4\n"


@pytest.mark.parametrize(
    ("query", "guests"),
    [
        ("SELECT max(nights) FROM rooms", ["Bo", "Cy"]),
        ("SELECT min(r.nights) AS least FROM rooms r WHERE guest != 'ada'", ["Di"]),
        ("SELECT nights FROM rooms WHERE guest IN ('Ada', 'Di')", ["Ada", "Di"]),
        ("SELECT count(*) FROM rooms WHERE nights < 3", ["Ada"]),
        ("SELECT count(*) FROM rooms", []),
        ("SELECT max(guest) FROM rooms", []),
        ("SELECT sum(nights) FROM rooms", []),
        ("SELECT max(nights) FROM rooms GROUP BY guest HAVING guest = 'Ada'", []),
        ("SELECT max(nights) FROM (SELECT nights FROM rooms LIMIT 1)", []),
        ("SELECT nights AS n FROM rooms WHERE n < 5", []),
    ],
)
def test_bare_figure_comes_with_the_rows_that_it_is_from(folder, query, guests):
    (folder / "rooms.csv").write_text(ROOMS)
    assert re.findall(r"From the row: guest = (\w+)", ask(folder, query).sources[0].quote) == guests


@pytest.mark.parametrize(
    ("query", "is_noted"),
    [
        ("SELECT sum(n) FROM sums", True),
        ("SELECT k FROM sums WHERE n > 15", True),
        ("SELECT k FROM sums WHERE n < 15", False),
        ("SELECT k FROM sums WHERE n < (SELECT avg(n) FROM sums)", True),
    ],
)
def test_row_that_may_be_a_total_is_noted_where_the_query_takes_it_in(folder, query, is_noted):
    (folder / "sums.csv").write_text("k,n\na,10\nb,20\nc,30\n")
    assert ('as data: row 4 "c"' in ask(folder, query).sources[0].quote) == is_noted


def test_no_condition_is_left_out_whatever_the_task_says(folder):
    (folder / "berths.csv").write_text("berth,owner\nB06,Ada Lund\nA06,Bo Tran\n")
    query = "SELECT count(*) FROM berths WHERE owner = 'Ada Lund' AND berth = 'A06'"
    found = sql(query, context=ToolContext(Settings(workspace=folder), task="Has Ada Lund a berth?"))
    assert found.text.startswith("count(*) = 0\nNo row has owner = 'Ada Lund' AND berth = 'A06'.")


def test_division_by_zero_is_null_and_says_so(folder):
    quote = (
        ask(folder, "SELECT max(hours / (hours - 8)) < 0 AS low, count(1 / (hours - 8)) AS n FROM jobs")
        .sources[0]
        .quote
    )
    assert quote.startswith("low = True; n = 3\nA division by zero gave NULL")


@pytest.mark.parametrize(
    "condition",
    [
        "day >= date('now', '-30 days')",
        "day >= DATE_SUB(CURDATE(), INTERVAL 30 DAY)",
        "day > datetime('now', 'localtime', '-1 year', '+1 month')",
        "julianday('now') - julianday(day) < 30",
        "strftime('%Y', day) >= strftime('%Y', 'now', '-1 year')",
        "TIMESTAMPDIFF(MONTH, day, NOW()) < 2",
    ],
)
def test_other_dialects_count_back_from_today(folder, condition):
    rows = "".join(f"{date.today() - timedelta(days)},{amount}\n" for days, amount in [(0, 500), (10, 70), (900, 9)])
    (folder / "sales.csv").write_text(f"day,amount\n{rows}")
    assert first_line(folder, f"SELECT sum(amount) FROM sales WHERE {condition}") == "sum(amount) = 570"


def test_days_and_weeks_are_numbered_as_in_the_querys_dialect_and_the_result_says_how(folder):
    (folder / "t.csv").write_text("day,n\n2027-01-03 15:04,1\n")
    mysql = ask(folder, "SELECT DAYOFWEEK(day) a, WEEKDAY(day) b, DATE_FORMAT(day, '%h:%i %u %v') c FROM t")
    assert mysql.sources[0].quote.startswith("a = 1; b = 6; c = 03:04 00 53\nAs in MySQL")
    own = ask(folder, "SELECT dayofweek(day) a, n FROM t")
    assert own.sources[0].quote.startswith("a = 0; n = 1\ndayofweek and weekday count from Sunday = 0")


def test_blank_is_not_the_least_in_another_dialect(folder):
    (folder / "t.csv").write_text("k,day,n\na,2026-01-05,\nb,2026-01-06,7\nc,2026-01-07,3\n")
    assert first_line(folder, "SELECT k FROM t WHERE DATE_FORMAT(day, '%Y') = '2026' ORDER BY n LIMIT 1") == "k = c"


def test_large_cells_are_cut_before_they_leave_the_database(folder):
    ask(folder, "SELECT 1")
    tracemalloc.start()
    try:
        found = ask(folder, "SELECT range, repeat('x', 20000), range(2000) FROM range(2000)")
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
    assert "of 2000 rows" in found.text


def test_tables_to_choose_from_are_named_whole(folder):
    book, name = Workbook(), "2026 half-year results by region and by product, final"
    for title in ("North", "South"):
        sheet = book.create_sheet(title)
        sheet.append(["item", "amount"])
        sheet.append(["pen", len(book.sheetnames)])
    book.save(folder / f"{name}.xlsx")
    for table in (f"'{name}.xlsx'", f'"{name}"'):
        with pytest.raises(ToolError) as error:
            ask(folder, f"SELECT amount FROM {table}")
        south = re.search(r"North'?, (.*)\.$", str(error.value))[1]
        assert first_line(folder, f"SELECT amount FROM {south}") == "amount = 3"


def test_tables_are_listed_with_their_values_ranges_and_joins(folder):
    (folder / "order.csv").write_text("job,from\nJ1,Rome\nJ1,Oslo\nJ3,Oslo\n")
    jobs, order, _ = tables_in(ToolContext(Settings(workspace=folder)))
    assert (jobs.name, jobs.title, jobs.rows) == ("jobs", "data/jobs.csv", 4)
    assert [(each.name, each.min, each.max) for each in jobs.columns if each.kind == "number"] == [
        *(("hours", "0.1", "8"), ('"Parts Cost"', "5", "20.25"))
    ]
    assert (order.columns[1].values, order.joins) == (("Oslo", "Rome"), (Join("job", "jobs", "job"),))
    assert first_line(folder, f"SELECT min({order.columns[1].name}) m FROM {order.name}") == "m = Oslo"
