"""Listings with headings and footers, and tables whose names do not show how they are linked."""

import pytest

from planact import Agent, tool
from tests.steps.systems import args

ORDERS = [f"{3101 + n};{work};open" for n, work in enumerate(["Chain", "Light", "Fork", "Bell", "Tyre", "Seat", "Hub"])]
HEADER = "order_no;work;state"
PEOPLE = [{"person_no": 401 + n, "name": name} for n, name in enumerate(["Jo Berg", "Al Kern", "Ida Roth", "Bo Lind"])]


def people() -> list:
    return PEOPLE


def close(order_no: int) -> None: ...


def ask(model, look_ups, sql, said="What is there?"):
    model.fills({"wish": "Found", "action": "question"}, {"sql": sql})
    return Agent(tools=[tool(each, changes=False) for each in look_ups]).run(said)


@pytest.mark.parametrize(
    "layout",
    [
        lambda rows, left: [HEADER, *rows, f"... {left} more, use start" * (left > 0)],
        lambda rows, left: ["Orders", f"{len(ORDERS)} in all", HEADER, *rows],
    ],
)
def test_table_with_a_heading_or_a_footer_is_read_to_its_last_page(run, layout):
    def orders(start: int = 0) -> str:
        return "\n".join(layout(ORDERS[start : start + 3], len(ORDERS) - start - 3))

    result = run("Close all orders", [orders], close, take="all")
    assert (len(args(result)), result.status) == (7, "done")


def test_last_page_with_one_bare_row_is_read(run):
    def orders(start: int = 0) -> str:
        return "\n".join(ORDERS[start : start + 3])

    assert len(args(run("Close all orders", [orders], close, {"table": "orders"}, take="all"))) == 7


@pytest.mark.parametrize(
    ("footer", "status"),
    [
        ("4 more", "partial"),
        ("and others", "partial"),
        ("Page 1/2", "partial"),
        ("7 rows", "done"),
        ("Page 1/1", "done"),
    ],
)
def test_footer_shows_whether_a_list_without_pages_is_cut(run, footer, status):
    def orders(customer: int = 0) -> str:
        return "none" if customer else "\n".join([HEADER, *ORDERS, footer])

    result = run("Close all orders", [orders], close, take="all")
    assert (len(args(result)), result.status) == (7, status)


@pytest.mark.parametrize(
    "listing",
    [
        "3 orders:\n#3101 Chain\n#3102 Light\n#3103 Fork",
        "#3101 Chain\n#3102 Light\n#3103 Fork\n3 orders",
        ["no=1, work=Chain, state=open", "no=2, work=Light, state=open", "no=3, work=Fork, state=done"],
        "no,work\n1,Chain\n2,Light\n3,Fork\nRows: 3, all shown",
        "Chain: 21.00 EUR\nFront light: 9.50 EUR\nFork: 80.00 EUR",
    ],
)
def test_each_line_of_a_listing_is_one_record(model, listing):
    def orders() -> object:
        return listing

    result = ask(model, [orders], "SELECT COUNT(*) FROM orders")
    assert result.answer.startswith("Found: 3") and result.status == "done"


@pytest.mark.parametrize("lines", [[HEADER, *ORDERS, "3108;Saddle"], ["The chain is for Jo.", "The fork is for Al."]])
def test_answer_is_not_complete_beside_a_listing_that_could_not_be_read(model, lines):
    def orders() -> str:
        return "\n".join(lines)

    assert ask(model, [people, orders], "SELECT COUNT(*) FROM people").status == "partial"


def plots_of(*holders):
    def plots() -> list:
        return [{"plot": f"GL{n}", "holder": holder} for n, holder in enumerate(holders)]

    return plots


def test_numbers_that_are_all_keys_far_from_one_are_a_link(run):
    def let(plot: str) -> None: ...

    result = run("Let Al Kern's", [people, plots_of(401, 402, 404, 401)], let, {"where": "holder_name = 'Al Kern'"})
    assert args(result) == [{"plot": "GL1"}]


@pytest.mark.parametrize(
    ("holders", "starts"), [((2, 3, 2), [1]), ((100, 105, 100), [100]), ((401, 402, 401), [401, 400])]
)
def test_numbers_that_may_be_keys_by_chance_are_no_link(model, holders, starts):
    def numbered(name, start):
        def listing() -> list:
            return [{"no": start + n, "title": f"{name} {letter}"} for n, letter in enumerate("ABCDEF")]

        listing.__name__ = name
        return listing

    others = map(numbered, ["vans", "sheds"], starts)
    ask(model, [plots_of(*holders), *others], "SELECT COUNT(*) FROM plots")
    assert "holder" in model.shown("sql")[0] and "holder_title" not in model.shown("sql")[0]


def test_key_that_a_waiting_list_has_too_is_the_main_table_s(run, model):
    def waiting() -> list:
        return [{"person_no": 403, "since": "2025-02-17"}, {"person_no": 404, "since": "2024-06-30"}]

    def bill(person_no: int) -> None: ...

    assert args(run("Bill Al Kern", [waiting, people], bill, {"where": "name = 'Al Kern'"})) == [{"person_no": 402}]
    assert not model.shown("table")


def test_argument_that_is_named_for_a_linked_look_up_takes_its_key(run):
    def move(plot: str, people: int) -> None: ...

    look_ups = [people, plots_of(401, 402, 401)]
    result = run("Give GL1 to Ida Roth", look_ups, move, {"people": "Ida Roth"}, {"where": "plot = 'GL1'"})
    assert args(result) == [{"plot": "GL1", "people": 403}]


def test_look_up_that_has_nothing_for_other_values_is_given_a_table_s_keys(model):
    def forms() -> list:
        return [{"code": "5A", "room": 1}, {"code": "5B", "room": 2}]

    def pupils(of: str) -> list:
        return {"5A": PEOPLE[:2], "5B": PEOPLE[2:]}.get(of, [])

    assert ask(model, [forms, pupils], "SELECT COUNT(*) FROM pupils").answer.startswith("Found: 4")


def test_offset_is_tried_before_a_day_and_a_mapping_is_linked_by_its_name(run):
    def lst_tutors() -> dict:
        return {1: "Jo Berg", 2: "Al Kern"}

    def lessons(day: str = "", offset: int = 0) -> list:
        """3 at a time."""
        rows = [{"order_no": 901 + n, "tutor": 1 + n % 2, "day": f"2026-06-1{n // 2}"} for n in range(8)]
        return [row for row in rows if day in row["day"]][offset : offset + 3]

    result = run("Close all of Kern's", [lst_tutors, lessons], close, {"where": "tutor_name = 'Al Kern'"}, take="all")
    assert [each["order_no"] for each in args(result)] == [902, 904, 906, 908]


def test_question_can_use_a_figure_of_a_linked_record(model):
    def rooms() -> list:
        return [{"no": 401 + n, "beds": 1 + n % 3} for n in range(4)]

    result = ask(
        model, [rooms, plots_of(401, 403, 403)], "SELECT COUNT(*) FROM plots WHERE beds = 3", "How many have 3 beds?"
    )
    assert result.answer.startswith("Found: 2")
