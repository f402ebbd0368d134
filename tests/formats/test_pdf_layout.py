import io
import random
import string

import pytest
from reportlab.pdfbase import cidfonts, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from planact.formats import read_sections
from planact.steps.layout import plain_tables
from tests.formats.samples import pdf, text_of

ROWS = [["Item", "Debit", "Credit"], ["Rent", "800.00", ""], ["Refund", "", "5.00"], ["Power", "1,095.00", ""]]
LINES = [
    "Item | Debit | Credit",
    "Item: Rent | Debit: 800.00 | ",
    "Item: Refund |  | Credit: 5.00",
    "Item: Power | Debit: 1,095.00 | ",
]
PROSE = "Roses need six hours of sun each day, and a soil"


def drawn(texts):
    return "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n" for x, y, text in texts).encode()


def cells(rows, top=700, left=60, step=120, pitch=16, right_aligned=False):
    def shift(text):
        return (
            100 - sum(5.56 if sign.isdigit() else 2.78 for sign in text) if right_aligned and text[0].isdigit() else 0
        )

    return [
        (left + step * c + shift(text), top - pitch * r, text)
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
        if text
    ]


def lines(*pages, **options):
    return text_of(pdf(*pages, **options), "a.pdf").split("\n")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("right_aligned", [False, True])
def test_figures_stay_under_their_headers_in_any_order_of_drawing(seed, right_aligned):
    texts = cells(ROWS, right_aligned=right_aligned)
    if seed:
        random.Random(seed).shuffle(texts)
    assert lines(drawn([(60, 720, "Statement"), *texts, (60, 630, "Thank you")])) == [
        "Statement",
        "",
        *LINES,
        "",
        "Thank you",
    ]


@pytest.mark.parametrize("turn", [b"0 1 -1 0 750 0", b"-1 0 0 -1 612 792", b"0 -1 1 0 -200 792"])
def test_table_on_a_turned_page_is_found(turn):
    assert lines(turn + b" cm\n" + drawn(cells(ROWS))) == LINES


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", [b"1 0 0 1 0 0", b"0 1 -1 0 750 0", b"-1 0 0 -1 612 792", b"0 -1 1 0 -200 792"])
def test_lines_and_columns_keep_their_order_however_the_page_is_turned(turn, shown):
    texts = [(x, 700 - 14 * n, f"{PROSE} {x}-{n}") for x in (50, 320) for n in range(4)]
    assert lines(turn + b" cm\n" + drawn(texts), keys=b"/Rotate %d" % shown) == [text for _, _, text in texts]


def test_page_is_read_from_the_top_and_the_left_in_whatever_order_it_was_drawn():
    left, right = ([(x, 600 - 12 * n, f"{PROSE} {x}") for n in range(8)] for x in (50, 320))
    texts = [(50, 40, "Page one"), *right, *left, (200, 700, "4711"), (50, 700, "Invoice")]
    assert lines(drawn(texts)) == ["Invoice | 4711", *(text for _, _, text in left + right), "Page one"]


def test_narrow_column_of_prose_beside_figures_is_not_a_table():
    story = [
        "We began with one",
        "boat and a shed, and",
        "we still mend every",
        "net by hand before",
        "the season opens.",
    ]
    columns = [
        story,
        ["Turnover", "4,120,000", "Profit", "310,000", "Crew"],
        ["Boats", "People", "Plans", "Sums", "Mail"],
    ]
    texts = [(50 + 180 * at, 700 - 14 * n, text) for at, column in enumerate(columns) for n, text in enumerate(column)]
    assert lines(drawn(texts)) == [text for _, _, text in texts]


@pytest.mark.parametrize(("value", "bold"), [("Red", True), ("2021", False)])
def test_first_line_of_a_form_is_no_header(value, bold):
    rows = [
        ["Name", "Nora Quill", "Car", value],
        ["Town", "Aldmoor", "Make", "Skoda"],
        ["Job", "Cook", "Model", "Fabia"],
    ]
    page = b"".join(
        drawn([cell]).replace(b"/F", b"/B") if bold and cell[0] in (60, 300) else drawn([cell]) for cell in cells(rows)
    )
    assert lines(page) == [" | ".join(row) for row in rows]


def test_cells_that_are_drawn_whole_keep_their_lines():
    rows = [["Who", "Year", "Note"], ["Ann/Lee", "2001", "Cook"], ["Bo", "2002", "Left/early"], ["Cy", "2003", "A/B"]]
    texts = [(x, y - 12 * n, part) for x, y, text in cells(rows, pitch=25) for n, part in enumerate(text.split("/"))]
    assert lines(drawn(texts))[1:] == [
        "Who: Ann Lee | Year: 2001 | Note: Cook",
        "Who: Bo | Year: 2002 | Note: Left early",
        "Who: Cy | Year: 2003 | Note: A B",
    ]


def test_dots_that_lead_to_a_row_are_left_out():
    rows = [["Item", "May", "June"], *([f"{item} {'. ' * 16}", "5", "6"] for item in ("Rent", "Fees"))]
    assert lines(drawn([(60, 750, PROSE * 2), *cells(rows)]))[3:] == [
        f"Item: {item} | May: 5 | June: 6" for item in ("Rent", "Fees")
    ]


def right_to_left(rows, marked=False):
    """Each cell's words are given as they stand, from left to right. Latin shapes stand in for the letters."""
    letters = sorted({letter for row in rows for cell in row for letter in cell if not letter.isascii()})
    codes = dict(zip(letters, string.ascii_lowercase, strict=False))
    pairs = "".join(f"<{ord(code):02x}> <{ord(letter):04x}>\n" for letter, code in codes.items())
    chart = f"1 begincodespacerange <00> <ff> endcodespacerange {len(codes)} beginbfchar {pairs} endbfchar"

    def shapes(word):
        return word if word.isascii() else "".join(codes[letter] for letter in word[::-1])

    texts = [
        (540 - 170 * at - 5 * len(cell), 700 - 18 * n, " ".join(map(shapes, cell.split())))
        for n, row in enumerate(rows)
        for at, cell in enumerate(row)
    ]
    font = b"/ToUnicode 4 0 R/FirstChar 32/LastChar 122/Widths[300%s]" % (b" 500" * 90)
    page = drawn(texts)
    if marked:
        # Browsers draw each letter by itself, with the text that it stands for.
        [(x, y, text)], meant = texts, {code: letter for letter, code in codes.items()}
        page = b"".join(
            b"/Span<</ActualText<FEFF%04X>>> BDC %s EMC\n" % (ord(meant.get(code, code)), drawn([(x + 5 * n, y, code)]))
            for n, code in enumerate(text)
        )
    return lines(page, font=font, objects=[f"<</Length {len(chart)}>>\nstream\n{chart}\nendstream".encode()])


def test_right_to_left_table_starts_at_the_right():
    assert right_to_left(
        [["המוצר שם", "מקום", "מחיר"], ["גדול עץ שולחן", "צפון 2 מחסן", "450"], ["כיסא", "חנות", "85"]]
    ) == [
        "שם המוצר | מקום | מחיר",
        "שם המוצר: שולחן עץ גדול | מקום: מחסן 2 צפון | מחיר: 450",
        "שם המוצר: כיסא | מקום: חנות | מחיר: 85",
    ]


@pytest.mark.parametrize(
    ("standing", "read"),
    [
        ("חדש TV 15 PRO עבור המחיר", "המחיר עבור TV 15 PRO חדש"),
        ("THE SIGN SAYS עולם שלום TODAY", "THE SIGN SAYS שלום עולם TODAY"),
    ],
)
def test_words_in_the_other_direction_keep_their_order(standing, read):
    assert right_to_left([[standing]]) == [read]


def test_letters_that_are_drawn_one_by_one_are_read_from_the_right():
    assert right_to_left([["دينار 1250 الهاتف رقم"]], marked=True) == ["رقم الهاتف 1250 دينار"]


CLAUSES = [["令", "和", "12", "年", "の", "契", "約"], "家賃は月額八万円とする。", "敷金は退去時に返す。"]
FONTS = {False: "HeiseiKakuGo-W5", True: "HeiseiMin-W3"}
READ = ["".join(clause) for clause in CLAUSES]


def japanese(texts, is_vertical=False):
    """In a font that the file does not hold."""
    pdfmetrics.registerFont(font := cidfonts.UnicodeCIDFont(FONTS[is_vertical], isVertical=is_vertical))
    page = Canvas(data := io.BytesIO(), initialFontName=font.fontName, initialFontSize=12)
    for x, y, text in texts:
        page.drawString(x, y, text)
    page.save()
    return text_of(data.getvalue(), "a.pdf").strip().split("\n")


def downward(columns, right=500, top=700, step=20):
    return [(right - step * c, top - 12 * r, sign) for c, column in enumerate(columns) for r, sign in enumerate(column)]


def test_vertical_font_is_read_from_the_right():
    assert japanese([(500 - 20 * at, 700, text) for at, text in enumerate(READ[1:])], is_vertical=True) == READ[1:]


def test_characters_set_down_the_page_are_read_in_columns():
    assert japanese([*downward(CLAUSES), (300, 40, "Page 1")]) == [*READ, "Page 1"]


def test_vertical_paragraph_stays_whole_on_a_page_that_is_written_across():
    across = "以下に縦書きの条文を引用しますので、注意して読んでください。ご不明な点はお尋ねください。"
    assert japanese([(30, 760, across), *downward(CLAUSES)]) == [across, *READ]


def test_cells_of_one_character_are_not_taken_for_vertical_writing():
    rows = [["名", "級", "分"], ["林", "甲", "9"], ["李", "乙", "7"], ["王", "丙", "8"]]
    by_column = sorted(cells(rows), key=lambda cell: cell[0])
    assert japanese(by_column)[2] == "名: 李 | 級: 乙 | 分: 7"


def test_address_above_a_table_is_no_part_of_it():
    address = cells([["Rose Ltd", "Invoice 12"], ["Elm Road", "Due in May"]], top=735, step=240)
    assert lines(drawn(address + cells(ROWS))) == ["Rose Ltd | Invoice 12", "Elm Road | Due in May", "", *LINES]


def test_table_that_runs_on_keeps_its_header():
    [_, second] = read_sections(
        pdf(drawn(cells(ROWS)), drawn(cells([["Fee", "7.00", "1.00"], ["Gift", "", "9.00"]]))), "a.pdf"
    )[1]
    assert second.text.split("\n") == [
        LINES[0],
        "Item: Fee | Debit: 7.00 | Credit: 1.00",
        "Item: Gift |  | Credit: 9.00",
    ]


def test_cells_and_headers_of_two_lines_are_joined():
    rows = [
        ["Item", "Unit", "Sum"],
        ["", "price", ""],
        ["Desk of oak with two", "3", "6"],
        ["drawers", "", ""],
        ["Lamp", "4", "4"],
    ]
    assert lines(drawn(cells(rows, pitch=12))) == [
        "Item | Unit price | Sum",
        "Item: Desk of oak with two drawers | Unit price: 3 | Sum: 6",
        "Item: Lamp | Unit price: 4 | Sum: 4",
    ]


def test_rules_tell_which_row_a_line_belongs_to():
    rows = [["Item", "Qty", "Sum"], ["Oak", "", ""], ["desk", "3", "6"], ["Lamp", "4", "4"]]
    rules = b"".join(b"50 %d m 400 %d l S\n" % (y, y) for y in (712, 696, 664, 648))
    assert lines(rules + drawn(cells(rows)))[1] == "Item: Oak desk | Qty: 3 | Sum: 6"


def test_upright_rules_part_cells_that_almost_touch():
    rules = b"".join(b"%d 650 m %d 712 l S\n" % (x, x) for x in (58, 91, 124))
    rows = [["Item", "Count", "Sum"], ["Cream", "2", "6"], ["Lamp", "4", "4"]]
    assert lines(rules + drawn(cells(rows, step=33)))[1] == "Item: Cream | Count: 2 | Sum: 6"


def test_currency_sign_stays_with_its_figure():
    signs = [(x - 30, y, "$") for x, y, text in cells(ROWS, right_aligned=True) if text[0].isdigit()]
    assert lines(drawn(cells(ROWS, right_aligned=True) + signs))[2] == "Item: Refund |  | Credit: $ 5.00"


@pytest.mark.parametrize("form", ["{} $", "$ {}", "{} EUR", "CHF {}", "R$ {}", "{} kg", "{} Std."])
@pytest.mark.parametrize("count", [1, 3])
def test_amounts_with_a_sign_or_a_unit_keep_to_their_columns(form, count):
    net, tax, total = (form.format(each) for each in ("55,00", "17,65", "72,65"))
    found = lines(drawn(cells([["Net", "Tax", "Total"], *[[net, tax, total]] * count])))
    assert found[1:] == [f"Net: {net} | Tax: {tax} | Total: {total}"] * count


@pytest.mark.parametrize("count", [2, 3])
def test_values_below_their_labels_are_a_table_apart_from_the_items(count):
    head = [["Invoice no", "Date", "Customer"][:count], ["A-123", "3 May 2025", "Teal Ltd"][:count]]
    found = lines(drawn(cells(head) + cells([["Item", "Qty", "Each"], ["Oak", "14", "58.75"]], top=656)))
    assert found[1].startswith("Invoice no: A-123 | Date: 3 May 2025")
    assert found[-1] == "Item: Oak | Qty: 14 | Each: 58.75"


def test_two_lines_of_a_form_are_not_labels_and_values():
    form = [["Customer", "Teal Ltd"], ["Total due", "55.00"]]
    assert lines(drawn(cells(form))) == ["Customer | Teal Ltd", "Total due | 55.00"]


@pytest.mark.parametrize("first", [["Invoice no", "INV-1037"], ["Invoice no:", "A1037b"], ["Invoice", "# 1037"]])
def test_first_line_of_a_bills_number_and_dates_is_no_header(first):
    block = [["Acme Ltd", *first], ["4 Mill Lane", "Date", "03/04/2026"], ["Leeds", "Due", "03/05/2026"]]
    assert lines(drawn(cells(block)))[1] == "4 Mill Lane | Date | 03/04/2026"


@pytest.mark.parametrize("last", ["Price 2026", "FY2026", "Price per 100"])
def test_header_may_end_in_a_year_or_a_count(last):
    assert lines(drawn(cells([["Item", "Unit", last], ["Oak", "m", "5.00"], ["Ash", "m", "4.00"]])))[1].endswith(
        f"{last}: 5.00"
    )


def test_title_is_no_header_of_the_block_below():
    title = b"BT /F 18 Tf 60 730 Td (Harlow) Tj ET BT /F 18 Tf 300 730 Td (INVOICE) Tj ET\n"
    block = [["J Smith", "Number", "10482"], ["14 Mill Lane", "Due", "03/05/2026"]]
    assert lines(title + drawn(cells(block)))[-1] == "14 Mill Lane | Due | 03/05/2026"


def test_two_addresses_do_not_run_together():
    block = [["Keller AG", "Urs Meier"], ["Hauptweg 3", "Seeweg 8"], ["8001 Zurich", "6003 Luzern"]]
    assert lines(drawn(cells(block, step=290))) == [" | ".join(row) for row in block]


def test_subtotal_with_a_note_beside_it_is_no_item():
    items = [["Item", "Qty", "Rate", "Amount"], ["Design", "10", "75.00", "750.00"], ["Rocks", "25", "12.00", "300.00"]]
    text = plain_tables("\n".join(lines(drawn(cells([*items, ["Thank you!", "Subtotal", "", "1,050.00"]])))))
    assert text.split("\n")[-1] == "Thank you! | Subtotal | 1,050.00"


@pytest.mark.parametrize("count", [3, 12])
def test_columns_of_prose_are_not_a_table(count):
    texts = [(x, 700 - 12 * n, f"{PROSE} {x}") for x in (50, 320) for n in range(count)]
    assert lines(drawn(texts)) == [text for _, _, text in texts]


def test_prose_beside_a_table_stays_prose():
    prose = [(30, 700 - 16 * n, PROSE) for n in range(8)]
    assert lines(drawn(prose + cells(ROWS, left=330, step=80))) == [*[PROSE] * 8, "", *LINES]


def test_numbered_list_is_not_a_table():
    assert lines(drawn(cells([[f"{n}.", "Water them"] for n in (1, 2, 3)], step=30))) == [
        f"{n}. Water them" for n in (1, 2, 3)
    ]


def test_exponent_does_not_join_its_number():
    assert lines(b"BT /F 10 Tf 60 700 Td (Up to 10) Tj /F 7 Tf 4 Ts (6) Tj ET") == ["Up to 10⁶"]


def test_form_gives_what_was_filled_in_beside_its_label():
    def widget(y, rest):
        return f"/Subtype/Widget/Rect[200 {y - 3} 400 {y + 12}]{rest}"

    states = "/AP<</N<</Yes 3 0 R>>>>"
    annotations = [
        widget(670, "/FT/Tx/T(f1_02)/V<FEFF73AB7470>"),
        widget(700, "/FT/Tx/T(Name)/V(Rose Ltd)"),
        widget(640, f"/FT/Btn/T(Paid)/V/Yes/AS/Yes{states}"),
        widget(610, f"/FT/Btn/T(Urgent)/V/Off/AS/Off{states}"),
        widget(580, "/FT/Ch/Ff 131072/T(Country)/Opt[[(1)(Chile)][(2)(Peru)]]/V(2)"),
        widget(550, "/FT/Tx/T(Empty)"),
        widget(520, "/F 2/FT/Tx/T(Hidden)/V(a)"),
        "/Subtype/FreeText/Rect[200 400 400 415]/Contents(Agreed)",
    ]
    assert lines(drawn([(60, 700, "Name:"), (60, 670, "Flower:")]), annotations=annotations)[3:] == [
        "Filled in:",
        "Name: Rose Ltd",
        "Flower (f1_02): 玫瑰",
        "Paid: checked",
        "Urgent: not checked",
        "Country: Peru",
        "Typed on the page: Agreed",
    ]
