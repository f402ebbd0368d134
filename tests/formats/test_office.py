from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planact.errors import ToolError
from planact.formats import limits, read_sections
from planact.text.sections import Section
from tests.formats.samples import (
    compound,
    docx,
    epub,
    odt,
    paragraph,
    pptx,
    rtf,
    run,
    shape,
    strict,
    table,
    text_of,
    unzipped,
    zipped,
)

RAISED = '<w:vertAlign w:val="superscript"/>'
ROWS = [["Item", "Debit", "Credit"], ["Rent", "800", ""], ["A | B", "", "150"]]
MATHML = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mfrac><mn>3</mn><mn>8</mn></mfrac></math>'
PACKAGES = {
    "a.docx": docx(paragraph("One") + table(*ROWS)),
    "a.pptx": pptx(shape("One"), shape("Two"), notes={1: "Three"}),
    "a.odt": odt("<text:p>One</text:p>"),
    "a.epub": epub("<p>One</p>", "<p>Two</p>"),
}
FILES = PACKAGES | {"a.rtf": rtf(r"One {\b two} three")}


def numbering(*levels, more=""):
    inner = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{label}"/></w:lvl>'
        for n, (form, label) in enumerate(levels)
    )
    first = '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    return f'<w:abstractNum w:abstractNumId="0">{inner}</w:abstractNum>{first}{more}'


def in_list(level, number=1):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'


def grid(outer, row, cell):
    return outer.format("".join(row.format("".join(map(cell.format, cells))) for cells in ROWS))


@pytest.mark.parametrize(
    ("levels", "labels"),
    [
        ([("decimal", "%1."), ("decimal", "%1.%2")], ["1.", "1.1", "2.", "2.1", "2.2"]),
        ([("upperRoman", "%1."), ("lowerLetter", "%2.")], ["I.", "a.", "II.", "a.", "b."]),
        ([("decimal", "%1)"), ("lowerRoman", "(%2)")], ["1)", "(i)", "2)", "(i)", "(ii)"]),
        ([("chineseCounting", "第%1条"), ("decimalEnclosedCircle", "%2")], ["第一条", "①", "第二条", "①", "②"]),
        ([("ordinal", "%1"), ("decimalZero", "§ %2")], ["1st", "§ 01", "2nd", "§ 01", "§ 02"]),
        ([("bullet", "o"), ("bullet", "o")], ["-"] * 5),
    ],
)
def test_clauses_have_the_numbers_that_word_shows(levels, labels):
    body = paragraph("Aside").join(paragraph("x", in_list(level)) for level in (0, 1, 0, 1, 1))
    assert text_of(docx(body, numbering=numbering(*levels)), "a.docx").split("\nAside\n") == [f"{n} x" for n in labels]


@pytest.mark.parametrize("outline", ["", '<w:outlineLvl w:val="0"/>'], ids=["clause", "heading"])
@pytest.mark.parametrize("own", ["", '<w:numPr><w:numId w:val="1"/></w:numPr>'], ids=["by style", "by paragraph"])
def test_style_gives_the_level_of_a_number(outline, own):
    def style(name, settings, parent=""):
        inner = f'<w:basedOn w:val="{parent}"/><w:pPr>{settings}</w:pPr>'
        return f'<w:style w:type="paragraph" w:styleId="{name}">{inner}</w:style>'

    second = '<w:numPr><w:ilvl w:val="1"/></w:numPr>'
    styles = style("One", in_list(0) + outline) + style("Two", second, "One") + style("Like", "", "Two")
    body = "".join(paragraph(name, f'<w:pStyle w:val="{name}"/>{own}') for name in ("One", "Two", "Like", "One"))
    body += paragraph("Plain", '<w:pStyle w:val="Two"/><w:numPr><w:numId w:val="0"/></w:numPr>')
    data = docx(body, numbering=numbering(("decimal", "%1."), ("decimal", "%1.%2")), styles=styles)
    assert text_of(data, "a.docx") == "1. One\n1.1 Two\n1.2 Like\n2. One\nPlain"


def test_numbers_come_from_styles_and_can_restart():
    override = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    again = f'<w:num w:numId="2"><w:abstractNumId w:val="0"/>{override}</w:num>'
    style = f'<w:style w:type="paragraph" w:styleId="Clause"><w:pPr>{in_list(0)}</w:pPr></w:style>'
    body = paragraph("a", '<w:pStyle w:val="Clause"/>') * 2 + paragraph("b", in_list(0, 2))
    data = docx(body, numbering=numbering(("decimal", "%1."), more=again), styles=style)
    assert text_of(data, "a.docx") == "1. a\n2. a\n7. b"


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (run("10") + run("-", RAISED) + run("3", RAISED) + run(" m"), "10^-3 m"),
        (run("2") + run("n+1", RAISED), "2^(n+1)"),
        (run("5") + run("2", '<w:rStyle w:val="Up"/>'), "5^2"),
        (run("1") + run("st", RAISED) + run(" Acme") + run("®", RAISED), "1st Acme®"),
        (run("log") + run("2", '<w:vertAlign w:val="subscript"/>') + run("8"), "log_(2)8"),
        (run("H") + run("2", '<w:vertAlign w:val="subscript"/>') + run("O"), "H2O"),
        (run("9", "<w:dstrike/>") + run("0 ", "<w:strike/><w:b/>") + run("75", '<w:strike w:val="0"/>'), "~~90~~ 75"),
        (
            "<m:oMath><m:f><m:num><m:r><m:t>3</m:t></m:r></m:num><m:den><m:r><m:t>8</m:t></m:r></m:den></m:f></m:oMath>",
            r"$\frac{3}{8}$",
        ),
        (f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>", "new"),
        (f"<w:sdt><w:sdtContent><w:smartTag>{run('typed')}</w:smartTag></w:sdtContent></w:sdt>", "typed"),
        (f"{run('a')}<w:r><w:pict><w:txbxContent>{paragraph('boxed')}</w:txbxContent></w:pict></w:r>", "a\nboxed"),
        (f"<w:r><w:ruby><w:rt>{run('hàn')}</w:rt><w:rubyBase>{run('汉')}</w:rubyBase></w:ruby></w:r>", "汉"),
        (f"{run('555')}<w:r><w:noBreakHyphen/></w:r>{run('12')}", "555-12"),
        (f"{run('2')}<w:r><w:tab/></w:r>{run('150,00')}", "2 | 150,00"),
        (f"{run('2')}<w:r><w:tab/></w:r>{run('Rent')}", "2 Rent"),
    ],
)
def test_word_text_keeps_its_meaning(runs, text):
    style = f'<w:style w:type="character" w:styleId="Up"><w:rPr>{RAISED}</w:rPr></w:style>'
    assert text_of(docx(f"<w:p>{runs}</w:p>", styles=style), "a.docx") == text


@pytest.mark.parametrize(
    "data",
    [
        pptx(shape(("900", 'strike="sngStrike"'), " or 10", ("6", 'baseline="30000"'), " euros")),
        odt(
            '<text:p><text:span text:style-name="S">900</text:span> or 10'
            '<text:span text:style-name="R">6</text:span> euros</text:p>',
            '<style:style style:name="S" style:family="text">'
            '<style:text-properties style:text-line-through-style="solid"/></style:style>'
            '<style:style style:name="R" style:family="text">'
            '<style:text-properties style:text-position="super 58%"/></style:style>',
        ),
        epub("<p><s>900</s> or 10<sup>6</sup> euros</p>"),
        epub(
            '<p><del>900</del> or 10<span class="a up">6</span> euros</p>',
            files={"a.css": ".up {vertical-align: super}"},
        ),
        rtf(r"{\strike 900} or 10{\super 6} euros"),
        rtf(r"{\deleted 900} or 10\super 6\nosupersub  euros"),
        b"<html><p><s>900</s> or 10<sup>6</sup> euros",
    ],
    ids=["pptx", "odt", "epub", "epub styled", "rtf", "rtf revised", "html"],
)
def test_struck_and_raised_text_is_marked_in_every_format(data):
    assert text_of(data, "unnamed") == "~~900~~ or 10^6 euros"


@pytest.mark.parametrize(
    "data",
    [
        epub(f"<p>{MATHML}</p>"),
        odt(
            '<text:p><draw:frame><draw:object xlink:href="./Object 1"/></draw:frame></text:p>',
            files={"Object 1/content.xml": MATHML},
        ),
    ],
    ids=["epub", "odt"],
)
def test_formula_is_written_in_latex(data):
    assert text_of(data, "unnamed") == r"$\frac{3}{8}$"


@pytest.mark.parametrize(
    "data",
    [
        docx(paragraph("Before") + table(*ROWS) + paragraph("After")),
        pptx(
            shape("Before")
            + grid(
                "<p:graphicFrame><a:graphic><a:graphicData><a:tbl>{}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>",
                "<a:tr>{}</a:tr>",
                "<a:tc><a:txBody><a:p><a:r><a:t>{}</a:t></a:r></a:p></a:txBody></a:tc>",
            )
            + shape("After")
        ),
        odt(
            grid(
                "<text:p>Before</text:p><table:table>{}</table:table><text:p>After</text:p>",
                "<table:table-row>{}</table:table-row>",
                "<table:table-cell><text:p>{}</text:p></table:table-cell>",
            )
        ),
        epub(grid("<p>Before</p><table>{}</table><p>After</p>", "<tr>{}</tr>", "<td>{}</td>")),
        grid("<html>Before<table>{}</table>After", "<tr>{}", "<td>{}").encode(),
        rtf(grid(r"Before\par {}\pard After", r"\trowd\cellx900\cellx1800\cellx2700 {}\row ", r"\intbl {}\cell ")),
    ],
    ids=["docx", "pptx", "odt", "epub", "html", "rtf"],
)
def test_table_stands_apart_and_keeps_its_empty_cells(data):
    assert text_of(data, "unnamed").split("\n") == [
        "Before",
        "",
        "Item | Debit | Credit",
        "Item: Rent | Debit: 800 | ",
        r"Item: A \| B |  | Credit: 150",
        "",
        "After",
    ]


def test_merged_cell_leaves_the_cells_after_it_in_place():
    markup = "<html><table><tr><td>Rent<td>1<td>800<tr><td colspan=2>Total<td>800</table>"
    assert text_of(markup.encode(), "a.html") == "Rent | 1 | 800\nTotal |  | 800"


def test_word_row_that_is_declared_a_header_is_one():
    rows = table(["Town", "Flower"], ["Ash", "Rose"]).replace("<w:tr>", "<w:tr><w:trPr><w:tblHeader/></w:trPr>", 1)
    assert text_of(docx(rows), "a.docx").endswith("Town: Ash | Flower: Rose")


def test_word_row_that_was_deleted_is_left_out():
    rows = table(["old", "1"], ["new", "2"]).replace("<w:tr>", "<w:tr><w:trPr><w:del/></w:trPr>", 1)
    assert text_of(docx(rows), "a.docx") == "new | 2"


def test_word_rows_in_a_content_control_are_read():
    rows = table(["a", "1"], ["b", "2"]).replace("<w:tr>", "<w:sdt><w:sdtContent><w:tr>")
    assert text_of(docx(rows.replace("</w:tr>", "</w:tr></w:sdtContent></w:sdt>")), "a.docx") == "a | 1\nb | 2"


def test_word_header_is_given_once_and_the_title_apart():
    files = {"docProps/core.xml": '<core><title xmlns="http://purl.org/dc/elements/1.1/">Lease</title></core>'}
    data = docx(paragraph("Text"), files=files, header1=paragraph("Draft"), header2=paragraph("Draft"))
    assert read_sections(data, "a.docx") == ("Lease", [Section("Text"), Section("Draft", "header")])


def test_slides_are_cited_by_their_place_and_keep_their_notes():
    data = pptx(shape("Churn fell"), "", "", shape("谢谢"), notes={1: "Mention March"})
    assert read_sections(data, "a.pptx")[1] == [
        Section("Churn fell\nSpeaker notes:\nMention March", "slide 1"),
        Section("谢谢", "slide 4"),
    ]


@pytest.mark.parametrize("name", ["a.docx", "a.pptx"])
def test_strict_open_xml_reads_the_same(name):
    assert read_sections(strict(FILES[name]), name) == read_sections(FILES[name], name)


def test_book_is_read_in_its_order_and_cited_by_heading():
    data = epub("<p>For&nbsp;you</p>", "<h1>Pruning</h1><ol start='3'><li>Cut</li></ol>")
    assert read_sections(data, "a.epub") == (
        "Roses",
        [Section("For you", "section 1"), Section("Pruning\n3. Cut", "Pruning")],
    )


def test_odt_has_its_numbers_and_notes():
    style = (
        '<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-prefix="第"'
        ' style:num-suffix="条" style:num-format="一, 二, 三, ..."/></text:list-style>'
    )
    note = '<text:note text:id="n"><text:note-body><text:p>Euros</text:p></text:note-body></text:note>'
    body = f'<text:list text:style-name="L"><text:list-item><text:p>Pay 7{note}</text:p></text:list-item></text:list>'
    assert read_sections(odt(body, style), "a.odt")[1] == [
        Section("第一条 Pay 7 (note 1)"),
        Section("(note 1) Euros", "footnotes"),
    ]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"M\'fcller {\f1 \'d6\'d0\'ce\'c4} \u8364? \{a\}", "Müller 中文 € {a}"),
        (r"{\listtext\pard\plain \u19968?.\tab}\ls1 Rent", "一. Rent"),
        ("Müller {\\b 价格} 5 € 😀", "Müller 价格 5 € 😀"),
        (r"\ansicpg65001 M\'c3\'bcller \'e4\'bb\'b7 \uc2\u252\'c3\'bc C:\\'c3", "Müller 价 ü C:\\'c3"),
        (r"a{\pict\bin3 }}{}b", "ab"),
        (r"Pay 7{\super\chftn{\footnote\pard\plain{\super\chftn} Euros}} now", "Pay 7 (note 1) now\n(note 1) Euros"),
    ],
)
def test_rtf_is_read_without_its_markup(body, text):
    assert text_of(rtf(body), "letter.doc") == text


@pytest.mark.parametrize(
    "data",
    [zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), compound({"Workbook": b"rows"})],
    ids=["ods", "xls"],
)
def test_spreadsheets_go_to_the_table_reader(data, monkeypatch):
    monkeypatch.setattr(
        "planact.formats.tables.sections.table_sections", lambda given, _: [Section(f"{len(given)} bytes")]
    )
    assert text_of(data, "unnamed") == f"{len(data)} bytes"


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("share", [0.3, 0.6, 0.98])
def test_file_that_is_cut_short_is_refused(name, share):
    with pytest.raises(ToolError, match="cut short"):
        read_sections(FILES[name][: int(len(FILES[name]) * share)], name)


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("a.pptx", "ppt/slides/slide1.xml"),
        ("a.pptx", "ppt/notes/slide2.xml"),
        ("a.odt", "content.xml"),
        ("a.epub", "text/part 8.xhtml"),
    ],
)
def test_missing_or_broken_part_is_not_passed_over(name, part):
    parts = unzipped(FILES[name])
    for broken in (parts | {part: parts[part][:-30]}, {path: data for path, data in parts.items() if path != part}):
        with pytest.raises(ToolError, match="damaged"):
            read_sections(zipped(broken), name)


def locks(path):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{path}"/></encryption>'}


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (compound({"EncryptionInfo": b"a", "EncryptedPackage": b"b"}), "encrypted"),
        (odt("", files={"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"}), "encrypted"),
        (epub("<p>a</p>", files=locks("text/part%209.xhtml")), "DRM"),
        (compound({"WordDocument": b"a", "ObjectPool": {"Workbook": b"b"}}), "old binary"),
        (pptx(*[""] * (limits.MAX_PAGES + 1)), "3,000 slides"),
        (odt("<a/>" * limits.MAX_MARKUP_TAGS), "too large"),
        (epub("<a/>" * limits.MAX_MARKUP_TAGS), "too large"),
        (epub('<table><tr><td colspan="1000" rowspan="999">a</td></tr></table>'), "too large"),
        (docx('<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="9999999"/></w:tcPr></w:tc></w:tr></w:tbl>'), "too large"),
        (rtf(r"\par" * limits.MAX_MARKUP_TAGS), "too large"),
        (
            odt(
                '<table:table><table:table-row table:number-rows-repeated="999999">'
                '<table:table-cell table:number-columns-repeated="9999">'
                "<text:p>a</text:p></table:table-cell></table:table-row></table:table>"
            ),
            "too large",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusal_names_its_cause(data, why):
    with pytest.raises(ToolError, match=why):
        read_sections(data, "unnamed")


def test_book_with_only_its_fonts_locked_is_read():
    assert text_of(epub("<p>Open</p>", files=locks("font.otf")), "a.epub") == "Open"


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(list(PACKAGES)), st.data())
def test_damage_within_a_part_gives_text_or_a_tool_error(name, draws):
    parts = unzipped(FILES[name])
    path = draws.draw(st.sampled_from(list(parts)))
    at = draws.draw(st.integers(0, len(parts[path])))
    parts[path] = (
        parts[path][:at] + draws.draw(st.sampled_from([b"x", b"9", b"<", b"\xff", b""])) + parts[path][at + 1 :]
    )
    with suppress(ToolError):
        assert isinstance(text_of(zipped(parts), name), str)
