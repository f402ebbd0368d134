import random

import pytest

from planact.formats import read_sections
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


def test_address_above_a_table_is_no_part_of_it():
    address = cells([["Rose Ltd", "Invoice 12"], ["Elm Road", "Due in May"]], top=735, step=240)
    assert lines(drawn(address + cells(ROWS))) == ["Rose Ltd Invoice 12", "Elm Road Due in May", "", *LINES]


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


def test_currency_sign_stays_with_its_figure():
    signs = [(x - 30, y, "$") for x, y, text in cells(ROWS, right_aligned=True) if text[0].isdigit()]
    assert lines(drawn(cells(ROWS, right_aligned=True) + signs))[2] == "Item: Refund |  | Credit: $ 5.00"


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
