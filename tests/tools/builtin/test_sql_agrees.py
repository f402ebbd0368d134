"""A valid query gives the same rows through `sql` as on DuckDB itself."""

import random
import re
from datetime import date, timedelta
from decimal import Decimal

import duckdb
import pytest

from planact.settings import Settings
from planact.tools.base import ToolContext
from planact.tools.builtin.sql import sql

# Names and values that are also functions, units or each other.
TEXTS = [
    *("job", "client", "'hours'", "'day'", "job || ' ' || 'hours'", "upper(client)", "left(client, 4)", "month"),
    *("CASE WHEN hours > 4 THEN 'client' ELSE 'job' END", "coalesce(nullif(client, 'alder'), 'month')"),
    *("strftime(day, '%Y-%m')", "dayname(day)", "CAST(day AS VARCHAR)", "concat_ws('-', job, year)"),
]
NUMBERS = [
    *("hours", "year", '"parts cost"', 'hours * "parts cost"', "hours // 3", "hours / 3", "extract(day FROM day)"),
    *("date_part('month', day)", "date_diff('day', DATE '2026-01-01', day)", "dayofweek(day)", "weekday(day)"),
    *("length(job)", 'round("parts cost", 1)', "CAST(hours AS REAL)", "[hours, 2][1]", "day - DATE '2026-01-01'"),
]
DATES = ["day", "date_trunc('day', day)", "date_trunc('month', day)", "last_day(day)", "day + INTERVAL 2 day"]
TESTS = [
    *("true", "job < 'J2'", "client LIKE '%ir%'", "client IN ('alder', 'client')", "client = 'nobody'"),
    *("day BETWEEN '2026-02-01' AND '2026-09-30'", "month(day) = 2026", "day + INTERVAL 9 hour <= '2026-06-01'"),
    *("hours IS NULL", "NOT hours > 3", "hours > (SELECT avg(hours) FROM jobs)", "client = 'alder' AND job = 'J3'"),
]
AGGREGATES = ["sum({})", "avg({})", "median({})", "quantile_cont({}, 0.3)", "min({})", "max({})", "count(DISTINCT {})"]
SHAPES = [
    "SELECT {text}, {number}, {date} FROM jobs WHERE {test} ORDER BY job",
    "SELECT {text} AS day2, {aggregate} AS month2 FROM jobs j WHERE {test} GROUP BY ALL ORDER BY ALL",
    "SELECT {aggregate}, max(job), min({date}) FROM jobs WHERE {test}",
    "WITH day AS (SELECT job, {number} AS parts_cost FROM jobs WHERE {test}) FROM day ORDER BY 2 DESC, 1 LIMIT 5",
    "FROM jobs SELECT job, {aggregate} OVER (PARTITION BY client) WHERE {test} ORDER BY job DESC",
    "SELECT a, b FROM (SELECT {text}, {number} FROM jobs WHERE {test}) t(a, b) ORDER BY a, b NULLS FIRST",
    "SELECT town, {aggregate} FROM jobs LEFT JOIN clients USING (client) WHERE {test} GROUP BY 1 ORDER BY 1",
    "SELECT job, {date} FROM jobs WHERE {test} QUALIFY rank() OVER (ORDER BY hours DESC) < 3 ORDER BY job",
    "PIVOT (SELECT year, client, {number} AS n FROM jobs WHERE {test}) ON client USING sum(n) ORDER BY year",
    "SELECT {text} FROM jobs WHERE {test} UNION SELECT town FROM clients ORDER BY 1",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    rng, root = random.Random(0), tmp_path_factory.mktemp("agrees")
    rows = [
        f"J{n},{date(2026, 1, 1) + timedelta(rng.randrange(365))},{rng.choice(['alder', 'birch', 'fir'])},"
        f"{rng.choice(['', *range(1, 10)])},{rng.randrange(2000) / 4},{rng.choice([2025, 2026])},{rng.choice('xy')}\n"
        for n in range(1, 21)
    ]
    (root / "jobs.csv").write_text("job,day,client,hours,parts cost,year,month\n" + "".join(rows))
    (root / "clients.csv").write_text("client,town\nalder,oslo\nbirch,rome\n")
    return root


def shown_rows(seen):
    first, *rest = (seen.text or seen.sources[0].quote).splitlines()
    if re.search("No row has|The query gave no", first):
        return []
    if " = " in first and " | " not in first:
        return [[pair.rpartition(" = ")[2] for pair in first.split("; ")]]
    return [line.split(" | ") for line in rest if not line.startswith(("Skipped", "No row", "dayofweek", "These are"))]


def is_same(shown, value):
    if isinstance(value, int | float | Decimal):
        return float(shown) == pytest.approx(float(value), abs=1e-4)
    return shown == ("NULL" if value is None else str(value))


@pytest.mark.parametrize("seed", range(60))
def test_valid_query_gives_duckdbs_own_rows(folder, seed):
    rng = random.Random(seed)
    query = SHAPES[seed % len(SHAPES)].format(
        text=rng.choice(TEXTS),
        number=rng.choice(NUMBERS),
        date=rng.choice(DATES),
        test=rng.choice(TESTS),
        aggregate=rng.choice(AGGREGATES).format(rng.choice(NUMBERS)),
    )
    with duckdb.connect() as own:
        for name in ("jobs", "clients"):
            own.read_csv(folder / f"{name}.csv").create(name)
        expected = own.sql(query).fetchall()
    rows = shown_rows(sql(query, context=ToolContext(Settings(workspace=folder))))
    assert [len(row) for row in rows] == [len(row) for row in expected], query
    assert all(all(map(is_same, row, values)) for row, values in zip(rows, expected, strict=True)), (query, rows)
