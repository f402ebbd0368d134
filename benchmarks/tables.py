"""How long do queries on a large table take, beside the libraries alone? Run: python benchmarks/tables.py

Each figure is the best of three fresh processes. Time is CPU time, child processes included and imports not.
Memory is the growth of the peak, with the peak of the process that reads a workbook.
"""

import csv
import datetime
import json
import random
import re
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from measure import verdict

ROWS = 100_000
MB = 2**20 if sys.platform == "darwin" else 2**10
FIRST = "SELECT region, sum(amount) FROM {} GROUP BY 1"
LATER = "SELECT month(date), avg(qty) FROM {} WHERE region = 'North' GROUP BY 1"
LIBRARIES = {"csv": ("DuckDB", 10, 3.75), "xlsx": ("calamine", 4, 1.4)}
"""The baseline for each kind of file, and how many times as long a first and a later query may take."""


def write(path, count):
    rng = random.Random(0)
    rows = [["order", "date", "region", "customer", "product", "qty", "price", "amount"]]
    for number in range(count):
        day = datetime.date(2024, 1, 1) + datetime.timedelta(rng.randrange(700))
        region, product = rng.choice(["North", "South", "East", "West"]), f"Product {rng.randrange(40)}"
        customer, qty, price = f"Customer {rng.randrange(5000)}", rng.randint(1, 20), rng.randrange(100_000) / 100
        rows.append([f"SO-{number:06}", day, region, customer, product, qty, price, round(qty * price, 2)])
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        from openpyxl import Workbook

        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)


def write_huge(path):
    """A few hundred bytes that describe billions of cells."""
    if path.suffix == ".xls":
        data = Path(__file__).parents[1].joinpath("tests/fixtures/stock.xls").read_bytes()
        path.write_bytes(re.sub(rb"(\x7e\x02\x0a\x00)....", b"\\1\xff\xff\xff\xff", data, count=1, flags=re.DOTALL))
    elif path.suffix == ".xlsx":
        from openpyxl import Workbook

        book = Workbook()
        book.active["A1"] = book.active["XFD1048576"] = 1
        book.save(path)
    else:
        cell = '<table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>'
        row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("META-INF/manifest.xml", "<manifest/>")
            archive.writestr("content.xml", f'<table:table table:name="S">{row}</table:table>')


def cost(work):
    """The CPU seconds that it takes, and how far it raises the peak of memory."""

    def used():
        both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
        return sum(each.ru_utime + each.ru_stime for each in both), sum(each.ru_maxrss for each in both)

    before = used()
    work()
    return [after - start for after, start in zip(used(), before, strict=True)]


def asker(path, home):
    """What runs a query on that file, once start-up is over."""
    from planact.settings import Settings
    from planact.tools.base import ToolContext
    from planact.tools.builtin.sql import sql

    context = ToolContext(Settings(workspace=path.parent, home=home, tool_timeout=600))
    sql(FIRST.format("'few.csv'"), context=context)
    return lambda query: sql(query.format(f"'{path.name}'"), context=context)


def probe_planact(path):
    with tempfile.TemporaryDirectory() as home:
        ask = asker(path, home)
        seconds, memory = cost(lambda: ask(FIRST))
        later = cost(lambda: ask(LATER))[0]
        anew = float(subprocess.check_output([sys.executable, __file__, "anew", path, home]))
    return {"first": seconds, "memory": memory, "later": later, "anew": anew}


def probe_refusal(path):
    from planact.errors import ToolError

    def refuse():
        try:
            ask(FIRST)
        except ToolError as error:
            if "too large" in str(error):
                return
        raise SystemExit(f"{path.name} was not refused as too large")

    with tempfile.TemporaryDirectory() as home:
        ask = asker(path, home)
        return dict(zip(("first", "memory"), cost(refuse), strict=True))


def probe_library(path):
    import duckdb
    from python_calamine import load_workbook

    if path.suffix == ".csv":
        duckdb.sql(FIRST.format(f"'{path.with_name('few.csv')}'")).fetchall()
        return {"first": cost(lambda: duckdb.sql(FIRST.format(f"'{path}'")).fetchall())[0]}
    return {"first": cost(lambda: load_workbook(path).get_sheet_by_index(0).to_python())[0]}


def best(probe, path):
    runs = [json.loads(subprocess.check_output([sys.executable, __file__, probe, path])) for _ in range(3)]
    return {name: min(run[name] for run in runs) for name in runs[0]}


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, "few.csv"), 5)
        for kind, (library, limit, later) in LIBRARIES.items():
            paths = [Path(folder, f"{name}.{kind}") for name in ("tenth", "all")]
            for path, count in zip(paths, (ROWS // 10, ROWS), strict=True):
                # Linux passes a process's peak on to its children, so this one must stay small.
                subprocess.check_call([sys.executable, __file__, "write", path, str(count)])
            small, large, alone = best("planact", paths[0]), best("planact", paths[1]), best("library", paths[1])
            print(
                f"{kind}: first query {large['first']:.2f} s ({library} alone {alone['first']:.2f} s), "
                f"second {large['later']:.2f} s, in a new process {large['anew']:.2f} s. "
                f"Memory: {small['memory'] / MB:.0f} MB for {ROWS // 10:,} rows, "
                f"{large['memory'] / MB:.0f} MB for {ROWS:,}."
            )
            rows += [
                (f"{kind}: first query / {library}", large["first"] / alone["first"], limit),
                (f"{kind}: second query / {library}", large["later"] / alone["first"], later),
                (f"{kind}: the same in a new process / {library}", large["anew"] / alone["first"], later),
                (f"{kind}: ten times the rows, time", large["first"] / small["first"], 12),
                (f"{kind}: ten times the rows, memory", large["memory"] / small["memory"], 12),
            ]
        for kind in ("xlsx", "xls", "ods"):
            write_huge(path := Path(folder, f"huge.{kind}"))
            refusal = best("refusal", path)
            for name, measure in (("time", "first"), ("memory", "memory")):
                rows.append(
                    (f"{kind}: refusing a huge sheet / first xlsx query, {name}", refusal[measure] / large[measure], 1)
                )
    return verdict(*rows)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["write", path, count]:
            write(Path(path), int(count))
        case ["anew", path, home]:
            ask = asker(Path(path), home)
            print(cost(lambda: ask(LATER))[0])
        case [probe, path]:
            probes = {"planact": probe_planact, "library": probe_library, "refusal": probe_refusal}
            print(json.dumps(probes[probe](Path(path))))
        case _:
            sys.exit(main())
