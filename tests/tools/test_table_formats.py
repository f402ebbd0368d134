"""The kinds of file that hold tables, and how often and how long they are parsed."""

import datetime
import io
import json
import re
import struct
import threading
import zipfile
from pathlib import Path

import psutil
import pytest
from openpyxl import Workbook

from planact.deadline import Cancelled, spawn
from planact.errors import ToolError
from planact.formats.tables.sections import table_sections
from planact.settings import Settings
from planact.text.sections import Section
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.loading import load_tables
from planact.tools.builtin.tables import query_table
from planact.tools.workspace import readable, writable

# Written with xlwt: item, day and n over three rows and their total, with the first item merged down over two.
XLS = Path(__file__).parents[1].joinpath("fixtures/stock.xls").read_bytes()
RECORDS = [{"k": "a", "n": 1.234}, {"k": "b", "n": 2}, {"k": "c", "n": 10}]


@pytest.fixture
def ask(tmp_path):
    def run(name, content, calculate="sum(n), count", **args):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        seen = query_table(name, calculate=calculate, **args, context=ToolContext(Settings(workspace=tmp_path)))
        return f"{seen.sources[0].location}\n{seen.sources[0].quote}" if seen.sources else seen.text

    return run


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(cells, styles=None, changes=()):
    book = Workbook()
    for place, value in cells.items():
        book.active[place] = value
    for place, style in (styles or {}).items():
        book.active[place].number_format = style
    book.save(data := io.BytesIO())
    with zipfile.ZipFile(data) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in changes:
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    return zipped(parts)


def ods(*rows, manifest="", repeat=1):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "calcext"))
    body = "".join(f'<table:table-row table:number-rows-repeated="{repeat}">{row}</table:table-row>' for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:file-entry>{manifest}</manifest:file-entry>",
            "content.xml": f'<document {spaces}><table:table table:name="S">{body}</table:table></document>',
        }
    )


def cell(value, kind="float", more=""):
    typed = (
        'office:value-type="string"' if isinstance(value, str) else f'office:value-type="{kind}" office:value="{value}"'
    )
    return f"<table:table-cell {typed} {more}><text:p>{value}</text:p></table:table-cell>"


def test_xls_has_its_dates_merged_labels_and_total(ask):
    assert "sum(n) = 14.5\ncount = 2" in ask("a.xls", XLS, where="item = Nails and day = 2024-03")
    assert table_sections(XLS, "a.xls")[0].text.startswith("item | day | n\nNails | 2024-03-01 | 12\n")


def test_ods_has_its_percentages_merged_labels_and_errors(ask):
    rows = [
        cell("k") + cell("p") + cell("n"),
        cell("a", more='table:number-rows-spanned="2"') + cell(0.1, "percentage") + cell(1.234),
        "<table:covered-table-cell/>" + cell(0.25, "percentage") + cell(2),
        cell("b") + cell(0.5, "percentage") + cell("#DIV/0!", more='office:string-value="" calcext:value-type="error"'),
    ]
    assert "sum(n) = 3.234\nmean(p) = 17.5%" in ask("a.ods", ods(*rows), "sum(n), mean(p)", where="k = a")
    with pytest.raises(ToolError, match='Row 4: "#DIV/0!" in n'):
        ask("a.ods", ods(*rows))


def test_ods_has_its_currencies(ask):
    rows = [cell(k) + cell(n, "currency", f'office:currency="{k}"') for k, n in (("USD", 100), ("EUR", 200))]
    with pytest.raises(ToolError, match="n mixes EUR, USD"):
        ask("a.ods", ods(cell("k") + cell("n"), *rows))


def xlsb(*rows):
    """Under the header n. A row is a number with its format, or the code of an error."""

    def record(kind, body=b""):
        return bytes([kind & 0x7F | 0x80, kind >> 7] if kind > 0x7F else [kind]) + bytes([len(body)]) + body

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    def style(id_):
        return record(47, struct.pack("<HH12x", 0, id_))

    count, codes, cells = struct.pack("<I", len(rows)), b"", [record(6, bytes(8) + text("n"))]
    for at, row in enumerate(rows):
        is_error = isinstance(row, int)
        codes += record(44, struct.pack("<H", 164 + at) + text("0" if is_error else row[1]))
        cells.append(record(3, bytes([0] * 8 + [row])) if is_error else record(5, struct.pack("<IId", 0, at, row[0])))
    styles = record(615, count) + codes + record(616) + record(626, bytes(4)) + style(9) + record(627)
    styles += record(617, count) + b"".join(style(164 + at) for at in range(len(rows))) + record(618)
    data = b"".join(record(0, struct.pack("<I21x", at)) + cell for at, cell in enumerate(cells))
    extent = record(148, struct.pack("<4I", 0, len(rows), 0, 0))
    sheet = record(156, struct.pack("<II", 0, 1) + text("r1") + text("Costs"))
    link = '<Relationships><Relationship Id="r1" Target="worksheets/sheet1.bin"/></Relationships>'
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    return zipped(
        {
            "_rels/.rels": f'<Relationships><Relationship Type="{office}" Target="xl/workbook.bin"/></Relationships>',
            "xl/workbook.bin": record(131) + record(143) + sheet + record(144) + record(132),
            "xl/_rels/workbook.bin.rels": link,
            "xl/styles.bin": styles,
            "xl/worksheets/sheet1.bin": record(129) + extent + record(145) + data + record(146) + record(130),
        }
    )


def test_xlsb_has_its_currencies_percentages_and_errors(ask):
    with pytest.raises(ToolError, match=r"n mixes \$, ¥, €"):
        ask("a.xlsb", xlsb((100, '"$"0'), (200, "0 €"), (5000, "[$¥-411]0")))
    assert "sum(n) = 75%" in ask("b.xlsb", xlsb((0.5, "0.0%"), (0.25, "0%")))
    with pytest.raises(ToolError, match="#DIV/0!"):
        ask("c.xlsb", xlsb((1, "0"), 7, (2, "0"), (4, "0")))


def test_strict_xlsx_keeps_its_formats(ask):
    usual, strict = "http://schemas.openxmlformats.org", "http://purl.oclc.org/ooxml"
    changes = [
        (f"{usual}/{part.replace('/', '/2006/')}", f"{strict}/{part}")
        for part in ("spreadsheetml/main", "officeDocument/relationships")
    ]
    data = xlsx({"C3": "code", "D3": "n", "C4": 42, "D4": 0.5}, {"C4": "00000", "D4": "0.0%"}, changes)
    assert "row 4\n1 of 1 rows match code = 00042\nsum(n) = 50%" in ask("a.xlsx", data, where="code = 00042")


def test_xlsx_cells_read_as_they_are_shown(ask):
    cells = {"A1": "one@\ntwo", "B1": datetime.timedelta(hours=30), "C1": True, "D1": 1e20, "E1": "#REF!"}
    [section] = table_sections(xlsx(cells, changes=[("one@", "one_x000D_")]), "a.xlsx")
    assert section.text == "one two | 30:00:00 | TRUE | 100000000000000000000 | #REF!"


def renamed(stream):
    at = XLS.index("Workbook".encode("utf-16-le"))
    return XLS[:at] + stream.encode("utf-16-le").ljust(64, b"\0") + bytes([len(stream) * 2 + 2]) + XLS[at + 65 :]


REFUSED = {
    "cut.xls": (XLS[:2000], "damaged"),
    "cut.ods": (ods(cell("k"), cell(1))[:-40], "damaged"),
    "cut inside.ods": (ods(cell("k"), cell(1) + "<table:table-cell"), "damaged"),
    "cut inside.xlsx": (xlsx({"A1": "k", "A2": 1}, changes=[("</row></sheetData>", "")]), "damaged"),
    "cut.json": (json.dumps(RECORDS, indent=1)[:-20], r"not valid JSON at line \d+"),
    "locked.xls": (XLS.replace(b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x01\x00"), "encrypted"),
    "locked.xlsx": (renamed("EncryptedPackage"), "encrypted"),
    "locked.ods": (ods(cell(1), manifest="<manifest:encryption-data></manifest:encryption-data>"), "encrypted"),
    "huge.xlsx": (xlsx({"A1": 1, "XFD1048576": 1}), "too large"),
    "stray.xlsx": (xlsx({"A1": 1, "CA1000000": 1}), "too large.*stray cells"),
    "huge.xls": (re.sub(rb"(?s)(\x7e\x02\x0a\x00)....", b"\\1\xff\xff\xff\xff", XLS, count=1), "too large"),
    "huge.ods": (ods(cell(1, more='table:number-columns-repeated="16000"'), repeat=10**6), "too large"),
    "sparse.json": (json.dumps([{str(at): 1} for at in range(4000)]), "over the limit"),
    "deep.json": ("[" * 100_000, "nested too deeply"),
    "prose.md": ("# Roses\n\nThey need sun, and water.\n", "no table"),
    "prose.html": ("<html><p>They need sun, and water.</p></html>", "no table"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_file_that_cannot_be_read_is_refused_with_the_cause(ask, name):
    content, cause = REFUSED[name]
    with pytest.raises(ToolError, match=cause):
        ask(name, content)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS, indent=2),
        "\ufeff" + "\r\n".join(map(json.dumps, RECORDS)) + "\r\n\r\n",
        json.dumps({"ok": True, "tags": ["x"], "result": {"items": RECORDS}}),
        json.dumps({record["k"]: {"n": record["n"]} for record in RECORDS}),
        json.dumps({"k": ["a", "b", "c"], "n": [1.234, 2, 10]}),
        json.dumps({"k": {"0": "a", "1": "b", "2": "c"}, "n": {"0": 1.234, "1": 2, "2": 10}}),
        json.dumps({"columns": ["k", "n"], "data": [list(record.values()) for record in RECORDS]}),
        json.dumps([["k", "n"], *(list(record.values()) for record in RECORDS)]),
    ],
)
def test_json_is_read_as_records(ask, text):
    assert ask("a.txt", text).endswith("sum(n) = 13.234\ncount = 3")


def test_nested_and_missing_fields_are_columns(ask):
    records = [{"n": 1, "who": {"city": "Rome"}}, {"who": {"city": "Oslo"}, "n": 5, "new": None}, {"n": 7}]
    assert "sum(n) = 5\n" in ask("a.json", json.dumps(records), where="who.city = Oslo")


def test_markdown_tables_are_found_among_prose_and_named_by_their_headings(ask):
    text = (
        "Costs, in all.\n\n## May\n\n| k | n |\n|:--|--:|\n| a \\| b | 10 |\n| c | 5 |\n| **Total** | **15** |\n\n"
        "## June\nk | n\n--- | ---\nd | 7\n"
    )
    assert ask("a.md", text).startswith("rows 7-8\n2 rows\nsum(n) = 15\ncount = 2\n")
    assert "sum(n) = 10" in ask("a.md", text, where='k = "a | b"')
    assert "sum(n) = 7" in ask("a.md", text, sheet="June")


def test_table_of_a_document_is_read_whatever_the_file_is_called(ask):
    rows = "".join(f"<tr><td>{k}</td><td>x</td><td>{n}</td></tr>" for k, n in [("a: b", 10), ("c", 5)])
    page = f"<html><p>Costs</p><table><tr><th>k</th><th>shop</th><th>n</th></tr>{rows}</table><p>The end.</p></html>"
    for name in ("a.html", "export.xls"):
        assert ask(name, page, where='k = "a: b"').startswith(
            'table 1, rows 2-3\n1 of 2 rows match k = "a: b"\nsum(n) = 10'
        )


def test_table_with_tiers_and_blanks_runs_on_over_pages(ask, monkeypatch):
    head = "k | May | May\nk | in | out\n"
    pages = [
        Section(f"Report\n\n{head}k: a | May in: 1 | \nk: b |  | May out: 20\n\nPage 1", "page 1"),
        Section(f"{head}k: c | May in: 4 | May out: 7", "page 2"),
        Section("d | 9 | 3\ne | 2 | 1", "page 3"),
    ]
    monkeypatch.setattr("planact.formats.tables.reading.read_sections", lambda data, name, charset: ("", pages))
    assert "sum(May in) = 16\nsum(May out) = 31\ncount = 5" in ask("a.pdf", "%PDF-1.4", "sum, count")


def test_file_is_parsed_once_until_it_changes_and_each_query_has_its_own_notes(ask, tmp_path):
    assert "no number in n" in ask("a.csv", "k,n,m\na,1,2\nb,,4\n")
    assert "no number in n" not in ask("a.csv", "k,n,m\na,1,2\nb,,4\n", "sum(m)")
    [first], [again] = (load_tables(tmp_path / "a.csv", Settings(workspace=tmp_path)) for _ in range(2))
    assert first.rows is again.rows
    assert [(column.name, column.kind) for column in first.columns] == [("k", "text"), ("n", "number"), ("m", "number")]
    assert "sum(n) = 7" in ask("a.csv", "k,n,m\na,7,2\nb,,4\n")


@pytest.mark.parametrize("name", ["late.csv", "late.xlsx"])
def test_parse_stops_at_the_deadline_and_leaves_nothing_behind(tmp_path, name):
    (file := tmp_path / name).write_bytes(b"late\n1\n" if name.endswith("csv") else xlsx({"A1": "late", "A2": 1}))
    children = psutil.Process().children()
    (overdue := threading.Event()).set()
    assert isinstance(spawn(lambda: load_tables(file, Settings(workspace=tmp_path)), overdue).exception(), Cancelled)
    assert psutil.Process().children() == children
    assert len(load_tables(file, Settings(workspace=tmp_path))[0].rows) == 1


def test_spaces_around_chinese_do_not_matter_in_a_path(tmp_path):
    settings = Settings(workspace=tmp_path)
    (folder := tmp_path / "第1季度").mkdir()
    for name in ("3月报销.csv", "A 表.csv", "B表1.csv", "B 表1.csv", "密钥1.pem"):
        (folder / name).touch()
    for find in (readable, writable):
        assert find("第 1 季度/3 月报销.csv", settings) == folder / "3月报销.csv"
        assert find("第1季度/A表.csv", settings) == folder / "A 表.csv"
        assert find("第1季度/B 表1.csv", settings) == folder / "B 表1.csv"
        with pytest.raises(ToolError, match="private"):
            find("第1季度/密钥 1.pem", settings)
    assert writable("第 1 季度/4 月.csv", settings) == folder / "4 月.csv"
    with pytest.raises(ToolError, match="Did you mean"):
        readable("第1季度/B 表 1.csv", settings)
