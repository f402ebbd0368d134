import re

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
        ("SELECT 'Parts Cost' FROM jobs WHERE job = 'J3'", "Parts Cost = 5"),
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
        'strftime("%m", day) = "5"',
        "day LIKE '2026-05%'",
        "MONTH(day) = 5",
        "month(day) = 2026 AND month(day) = 5",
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
        ("SELECT max(room) FROM rooms", ["Bo"]),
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
    ("query", "result"),
    [
        ("SELECT max(room) FROM rooms", "max(room) = Room 10"),
        ("SELECT min(room) FROM rooms", "min(room) = Room 2"),
        ("SELECT guest FROM rooms ORDER BY room DESC LIMIT 1", "guest = Bo"),
        ("SELECT -nights AS room FROM rooms ORDER BY room LIMIT 1", "room = -7"),
        ("SELECT room AS r, sum(nights) AS n FROM rooms GROUP BY ALL ORDER BY 1 DESC LIMIT 1", "r = Room 10; n = 7"),
        ("SELECT a.room FROM rooms a JOIN rooms b ON a.room = b.room ORDER BY room LIMIT 1", "room = Room 2"),
        ("SELECT guest FROM rooms WHERE room IN ('room 9', 'Hall')", "guest = Ada"),
        ("SELECT guest FROM rooms WHERE room LIKE '%10'", "guest = Bo"),
        ("SELECT max(guest) FROM rooms", "max(guest) = Di"),
    ],
)
def test_text_that_differs_in_a_number_is_sorted_by_it(folder, query, result):
    (folder / "rooms.csv").write_text(ROOMS)
    assert first_line(folder, query) == result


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


@pytest.mark.parametrize(
    ("berths", "is_joined"),
    [("A1,Ada\nA2,Tom\n", True), ("A1,Ada\nA1,Tom\nA2,Tom\n", False), ("B1,Ada\nB2,Tom\n", False)],
)
def test_column_of_a_table_that_describes_each_row_is_joined_in(folder, berths, is_joined):
    (folder / "invoices.csv").write_text("berth,amount\nA1,10\nA1,20\nA2,5\n")
    (folder / "berths.csv").write_text(f"berth,owner\n{berths}")
    query = "SELECT sum(amount) FROM invoices WHERE berth = 'A1' AND owner = 'Ada'"
    if is_joined:
        first, second = ask(folder, query).sources
        assert (first.quote, second.title) == ("sum(amount) = 30", "berths.csv")
    else:
        with pytest.raises(ToolError, match='no column "owner"'):
            ask(folder, query)


def test_figure_of_another_table_is_not_added_up_once_for_each_row(folder):
    (folder / "invoices.csv").write_text("berth,amount\nA1,10\nA1,20\nA2,5\n")
    (folder / "berths.csv").write_text("berth,rent\nA1,100\nA2,250\n")
    with pytest.raises(ToolError, match='no column "rent"'):
        ask(folder, "SELECT sum(rent) FROM invoices")


@pytest.mark.parametrize(
    ("task", "test", "result"),
    [
        ("What does Tom owe?", "owner = 'Tom' AND berth = 'A1'", "sum(amount) = 5"),
        ("What does Tom owe?", "berth = (SELECT berth FROM berths WHERE owner = 'tom' AND pier = 'A1')", "= 5"),
        ("What does Tom owe for A1?", "owner = 'Tom' AND berth = 'A1'", "No row"),
        ("What does Tom owe?", "owner = 'Tom' AND pier = 'east'", "No row"),
        ("What does Tom owe for a-01?", "owner = 'Tom' AND berth = 'A1'", "No row"),
        ("What does Tom owe in the last quarter?", "owner = 'Tom' AND pier = 'Q4'", "No row"),
        ("What does Bo owe?", "owner = 'Bo' AND berth = 'A1'", "No row"),
    ],
)
def test_guessed_code_gives_way_to_the_name_beside_it(folder, task, test, result):
    (folder / "invoices.csv").write_text("berth,amount\nA1,10\nA1,20\nA2,5\n")
    (folder / "berths.csv").write_text("berth,owner,pier\nA1,Ada,east\nA2,Tom,west\n")
    context = ToolContext(Settings(workspace=folder), task=task)
    found = sql(f"SELECT sum(amount) FROM invoices WHERE {test}", context=context)
    text = found.text or found.sources[0].quote
    assert result in text
    assert ("was left out" in text) == (result != "No row")


def test_guessed_code_is_left_out_once_where_two_tables_have_the_name(folder):
    (folder / "berths.csv").write_text("berth,owner\nA1,Ada\nA2,Tom\n")
    (folder / "phones.csv").write_text("owner,phone\nAda,x71\nTom,x72\n")
    query = "SELECT phone FROM berths JOIN phones USING (owner) WHERE owner = 'Tom' AND berth = 'A1'"
    found = sql(query, context=ToolContext(Settings(workspace=folder), task="What is Tom's phone?"))
    assert "x72" in found.sources[0].quote


def test_tables_are_listed_with_their_values_ranges_and_joins(folder):
    (folder / "order.csv").write_text("job,from\nJ1,Rome\nJ1,Oslo\nJ3,Oslo\n")
    jobs, order, _ = tables_in(ToolContext(Settings(workspace=folder)))
    assert (jobs.name, jobs.title, jobs.rows) == ("jobs", "data/jobs.csv", 4)
    assert [(each.name, each.min, each.max) for each in jobs.columns if each.kind == "number"] == [
        *(("hours", "0.1", "8"), ('"Parts Cost"', "5", "20.25"))
    ]
    assert (order.columns[1].values, order.joins) == (("Oslo", "Rome"), (Join("job", "jobs", "job"),))
    assert first_line(folder, f"SELECT min({order.columns[1].name}) m FROM {order.name}") == "m = Oslo"
