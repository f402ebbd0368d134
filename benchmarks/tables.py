"""Is a large table parsed once, at a cost that grows with its rows? Run: python benchmarks/tables.py

Each figure is the best of three fresh processes. Time is CPU time, child processes included and imports not.
Memory is the growth of the peak, with the peak of the process that reads a workbook. DuckDB is needed for comparison.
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
FIRST = {"calculate": "sum(amount)"}
LATER = {
    "the same query": FIRST,
    "another column, filtered": {"where": "region = North", "calculate": "mean(qty)"},
    "grouped": {"calculate": "sum(amount)", "group_by": "product"},
}


def write(path, count):
    rng = random.Random(0)
    rows = [["id", "date", "region", "product", "qty", "amount"]]
    for number in range(count):
        day = datetime.date(2024, 1, 1) + datetime.timedelta(rng.randrange(700))
        region, product = rng.choice(["North", "South", "East", "West"]), f"Product {rng.randrange(40)}"
        rows.append([number, day, region, product, rng.randint(1, 20), rng.randrange(1_000_000) / 100])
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


def probe_planact(path):
    from planact.settings import Settings
    from planact.tools.base import ToolContext
    from planact.tools.builtin.tables import query_table

    context = ToolContext(Settings(workspace=path.parent))
    query_table(f"few{path.suffix}", context=context)
    seconds, memory = cost(lambda: query_table(path.name, **FIRST, context=context))
    later = {name: cost(lambda: query_table(path.name, **args, context=context))[0] for name, args in LATER.items()}  # noqa: B023
    return {"first": seconds, "memory": memory, **later}


def probe_refusal(path):
    from planact.errors import ToolError
    from planact.tools.builtin.tables import tables_in

    def refuse():
        try:
            tables_in(path)
        except ToolError as error:
            if "too large" in str(error):
                return
        raise SystemExit(f"{path.name} was not refused as too large")

    return dict(zip(("first", "memory"), cost(refuse), strict=True))


def probe_library(path):
    import duckdb
    from python_calamine import load_workbook

    if path.suffix == ".csv":
        return {"first": cost(lambda: duckdb.read_csv(path).sum("amount").fetchall())[0]}
    return {"first": cost(lambda: sum(row[5] for row in load_workbook(path).get_sheet_by_index(0).to_python()[1:]))[0]}


def best(probe, path):
    runs = [json.loads(subprocess.check_output([sys.executable, __file__, probe, path])) for _ in range(3)]
    return {name: min(run[name] for run in runs) for name in runs[0]}


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for kind, library in (("csv", "DuckDB"), ("xlsx", "python-calamine")):
            paths = [Path(folder, f"{name}.{kind}") for name in ("few", "tenth", "all")]
            for path, count in zip(paths, (5, ROWS // 10, ROWS), strict=True):
                # Linux passes a process's peak on to its children, so this one must stay small.
                subprocess.check_call([sys.executable, __file__, "write", path, str(count)])
            small, large, alone = best("planact", paths[1]), best("planact", paths[2]), best("library", paths[2])
            times = large["first"] / alone["first"]
            print(f"{kind}: the first query takes {large['first']:.2f} s, {times:.1f} times as long as {library} alone")
            rows += [(f"{kind}: second query / first, {name}", large[name] / large["first"], 0.05) for name in LATER]
            rows.append((f"{kind}: ten times the rows, time", large["first"] / small["first"], 12))
            rows.append((f"{kind}: ten times the rows, memory", large["memory"] / small["memory"], 12))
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
        case [probe, path]:
            probes = {"planact": probe_planact, "library": probe_library, "refusal": probe_refusal}
            print(json.dumps(probes[probe](Path(path))))
        case _:
            sys.exit(main())
