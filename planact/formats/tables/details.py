"""What calamine leaves out of a workbook, and a total depends on: currencies, percent signs, errors and formulas."""

import html
import io
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any
from zipfile import ZipFile

from planact.deadline import check_cancelled
from planact.formats.tables import xlsb
from planact.formats.tables.grid import cancellable, check_extent
from planact.formats.tables.numbers import UNIT

Range = tuple[tuple[int, int], tuple[int, int]]

_BUILT_IN = dict.fromkeys(("9", "10"), "0%") | dict.fromkeys(("5", "6", "7", "8", "42", "44"), "$0")
_LITERAL = re.compile(r'"[^"]*"|\\.')
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|([0#?])|(.)')
_FIGURE, _WORD = r"[#,]*0(?:\.[0#]+)?", rf"((?:{_LITERAL.pattern}| )++)"
_WITH_WORD = re.compile(f"{_FIGURE}{_WORD}|{_WORD}{_FIGURE}")
_PLACE = re.compile(rb'\br="([A-Z]{1,3})(\d{1,7})"')
_STYLE = re.compile(rb'\bs="(\d+)"')
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]+)")
_FORMULA = re.compile(rb"<(?:\w+:)?f\b[^>]*>([^<]*)")
_ODS_SIGNS = re.compile(rb'number-rows-spanned="(?!1")|value-type="(?:percentage|currency|error)"|:formula=')


@dataclass
class Details:
    """Cells go by row number and column index."""

    styles: list[tuple[int, int, str]] = field(default_factory=list)
    """A percent sign, a currency around a "#", or the zeros that a code is padded to."""
    unread: list[tuple[int, int, str]] = field(default_factory=list)
    """Errors and formulas as written, which must not be taken for blanks."""
    merges: list[Range] = field(default_factory=list)


def read_details(archive: ZipFile) -> dict[str, Details]:
    """By the name of the sheet."""
    parts = {part.lower(): part for part in archive.namelist()}
    if "content.xml" in parts:
        return _ods(archive) if any(map(_ODS_SIGNS.search, _chunks(archive.open("content.xml")))) else {}

    def elements(part: str, path: str) -> list[Any]:
        from lxml import etree

        if part not in parts:
            return []
        return list(etree.parse(archive.open(parts[part]), etree.XMLParser(resolve_entities=False)).iterfind(path))

    def content(part: str) -> bytes:
        return archive.read(parts[part]) if part in parts else b""

    if is_binary := "xl/workbook.bin" in parts:
        codes, used = xlsb.formats(content("xl/styles.bin"))
        sheets = dict(xlsb.sheets(content("xl/workbook.bin")))
    else:
        codes = {each.get("numFmtId"): each.get("formatCode", "") for each in elements("xl/styles.xml", "{*}numFmts/*")}
        used = [xf.get("numFmtId") for xf in elements("xl/styles.xml", "{*}cellXfs/{*}xf")]
        listed = elements("xl/workbook.xml", "{*}sheets/{*}sheet")
        sheets = {sheet.get("name"): _attributes(sheet).get("id", "") for sheet in listed}
    codes = _BUILT_IN | codes
    styles = {b"%d" % at: style for at, id_ in enumerate(used) if (style := _style(codes.get(id_, "")))}
    links = elements(f"xl/_rels/workbook.{'bin' if is_binary else 'xml'}.rels", "*")
    targets = {each.get("Id"): posixpath.join("/xl", each.get("Target", ""))[1:].lower() for each in links}
    read = _xlsb if is_binary else _xlsx
    return {
        name: read(archive.open(parts[part]), styles)
        for name, link in sheets.items()
        if (part := targets.get(link, "")) in parts
    }


def _style(code: str) -> str:
    if "%" in _LITERAL.sub("", code):
        return "%"
    if re.fullmatch("0{2,40}", code):
        return code
    shown, named = "", ""
    for quoted, escaped, currency, digit, other in _TOKEN.findall(code.partition(";")[0]):
        shown, named = shown + ("#" if digit else quoted + escaped + currency + other), named or currency
    found = re.search(rf"(?<![A-Za-z])(?:{UNIT}|￥|(?<=[#\s])[A-Z]{{3}}$|^[A-Z]{{3}}(?=[#\s]))(?![A-Za-z])", shown)
    if not (unit := named.strip() or (found[0] if found else _own_unit(code))) or "#" not in shown:
        return ""
    if re.search(r"[%\d]", unit):
        return ""
    return f"{unit}#" if shown.index(unit) < shown.index("#") and not unit[-1].isalpha() else f"# {unit}"


def _own_unit(code: str) -> str:
    """A word on one side of a number that is shown in full. `0,"K"` shows thousands, and `"A"000` is a code."""
    found = _WITH_WORD.fullmatch(re.sub(r"\[[^\]]*\]|[_*].", "", code.partition(";")[0]))
    word = re.sub(r'["\\]', "", found[1] or found[2]).strip() if found else ""
    return word if word.removesuffix(".").isalpha() else ""


def read_old_details(data: bytes) -> dict[str, Details]:
    """Of an XLS workbook, by the name of the sheet."""
    import xlrd

    found: dict[str, Details] = {}
    # xlrd refuses some files that calamine has just read, in many ways. Their values stand.
    with suppress(Exception):
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
        styles = [_style(book.format_map[each.format_key].format_str or "") for each in book.xf_list]
        for sheet in book.sheets():
            details = found[sheet.name] = Details()
            for number, row in enumerate(sheet.get_rows(), 1):
                for index, cell in enumerate(row):
                    if cell.ctype == xlrd.XL_CELL_ERROR:
                        details.unread.append((number, index, xlrd.error_text_from_code[cell.value]))
                    elif cell.ctype == xlrd.XL_CELL_NUMBER and styles[cell.xf_index]:
                        details.styles.append((number, index, styles[cell.xf_index]))
    return found


def _xlsx(sheet: IO[bytes], styles: dict[bytes, str]) -> Details:
    """Searches for the few cells that matter, since an XML parser would take several times as long as calamine."""
    marks = b"|".join([b't="e"', *(b's="%s"' % style for style in styles)])
    signs = [*marks.split(b"|"), b"<f", b":f"]
    cells = re.compile(rb"<(?:\w+:)?c (?=[^>]*(?:%s|>\s*<(?:\w+:)?f\b))([^>]*)(?<!/)>(.*?)[/:]c>" % marks, re.DOTALL)
    details = Details()
    for chunk in (chunk for chunk in _chunks(sheet) if any(sign in chunk for sign in signs)):
        for attributes, content in cells.findall(chunk):
            if not (place := _PLACE.search(attributes)):
                continue
            index = sum(26**power * (letter - 64) for power, letter in enumerate(reversed(place[1]))) - 1
            value, formula = _VALUE.search(content), _FORMULA.search(content)
            if value and b't="e"' in attributes:
                details.unread.append((int(place[2]), index, value[1].decode(errors="replace")))
            elif formula and not value and b't="str"' not in attributes:
                details.unread.append((int(place[2]), index, "=" + html.unescape(formula[1].decode(errors="replace"))))
            elif (style := _STYLE.search(attributes)) and style[1] in styles:
                details.styles.append((int(place[2]), index, styles[style[1]]))
    check_extent(0, sum({number: index for number, index, _ in details.unread}.values()))
    return details


def _xlsb(sheet: IO[bytes], styles: dict[bytes, str]) -> Details:
    details = Details()
    for number, index, style, error in xlsb.cells(sheet.read()):
        if error:
            details.unread.append((number, index, error))
        elif shown := styles.get(b"%d" % style):
            details.styles.append((number, index, shown))
    check_extent(0, sum({number: index for number, index, _ in details.unread}.values()))
    return details


def _chunks(part: IO[bytes]) -> Iterator[bytes]:
    """Whole rows at a time."""
    rest = b""
    while chunk := part.read(2**20):
        check_cancelled()
        rows, end, after = chunk.rpartition(b"row>")
        if end:
            yield rest + rows
            rest = b""
        rest += after
    yield rest


def _ods(archive: ZipFile) -> dict[str, Details]:
    from lxml import etree

    found: dict[str, Details] = {}
    details, number, count = Details(), 1, 0
    tags = ("{*}table", "{*}table-row")
    for _, element in etree.iterparse(archive.open("content.xml"), tag=tags, resolve_entities=False):
        check_cancelled()
        if element.tag.endswith("}table"):
            found[_attributes(element).get("name", "")], details, number = details, Details(), 1
            continue
        numbers = range(number, number := number + int(_attributes(element).get("number-rows-repeated", 1)))
        index = 0
        for cell in element.iterchildren("{*}*"):
            about = _attributes(cell)
            indexes = range(index, index := index + int(about.get("number-columns-repeated", 1)))
            if (height := int(about.get("number-rows-spanned", 1))) > 1:
                details.merges += [((numbers.start - 1, at), (numbers.start + height - 2, at)) for at in indexes[:1000]]
            if kind := _ods_detail(cell, about):
                check_extent(numbers.stop - 1, count := count + len(numbers) * len(indexes))
                places = cancellable((row, at, kind) for row in numbers for at in indexes)
                (details.styles if kind == "%" or kind.startswith("# ") else details.unread).extend(places)
        element.clear()
    return found


def _ods_detail(cell: Any, about: dict[str, str]) -> str:
    if about.get("value-type") == "error":
        return "#" + "".join(cell.itertext()).strip().lstrip("#")
    if "formula" in about and "value-type" not in about and not len(cell):
        return "=" + about["formula"].partition("=")[2]
    if about.get("value-type") == "currency" and about.get("currency", "").isalpha():
        return f"# {about['currency']}"
    return "%" if about.get("value-type") == "percentage" else ""


def _attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
