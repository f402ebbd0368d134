"""Look-ups that need a name, two dates or a key, and what they wrap their records in."""

from datetime import datetime

import pytest

from planact.changes.records import records_in
from tests.steps.systems import args, listing

PUPILS = {"S-014": "Hofer, Lena", "S-015": "Albers, Jonas"}


def remind(pupil_no: str) -> None: ...


@pytest.mark.parametrize("line", ["{}  {}", "{}={}", "{}|{}", "{}: {}"])
@pytest.mark.parametrize("lists_all", [True, False])
def test_search_may_give_a_single_line(run, line, lists_all):
    def find(name: str) -> str:
        hits = [line.format(*each) for each in PUPILS.items() if name in each[1] and (name or lists_all)]
        return "\n".join(hits) or "no hits"

    replies = {"table": "find"}, {"where": "name LIKE '%Albers%'"}
    assert args(run("Remind Albers", [find], remind, *replies, names=["Albers"])) == [{"pupil_no": "S-015"}]


def test_search_is_tried_with_an_empty_text(run):
    def find(name: str) -> list:
        return [{"pupil_no": key, "name": full} for key, full in PUPILS.items() if name in full]

    assert args(run("Remind Albers", [find], remind, {"where": "name LIKE '%Albers%'"})) == [{"pupil_no": "S-015"}]


def test_look_up_is_given_the_keys_that_it_accepts(run):
    def balance(x: str) -> str:
        return f"owed: {dict(zip(PUPILS, (20, 130), strict=True))[x]}.00 EUR"

    look_ups = [listing("pupils", PUPILS), listing("staff", {"BRA": "Ute Brandl", "KOE": "Jens Kern"}), balance]
    result = run(
        "Remind all who owe over 100", look_ups, remind, {"table": "pupils"}, {"where": "balance > 100"}, take="all"
    )
    assert args(result) == [{"pupil_no": "S-015"}]


@pytest.mark.parametrize(("most_days", "status"), [(10_000, "done"), (31, "partial")])
def test_diary_that_needs_two_dates_is_listed(run, most_days, status):
    def diary(a: str, b: str) -> list:
        """Both as DD.MM.YYYY."""
        first, last = (datetime.strptime(each, "%d.%m.%Y") for each in (a, b))
        if (last - first).days > most_days:
            raise ValueError("Too long")
        return [{"visit_id": 401 + n, "site": site} for n, site in enumerate(["Chapel", "Mill"])]

    def drop(visit_id: int) -> None: ...

    result = run("Drop all visits", [diary], drop, take="all")
    assert (args(result), result.status) == ([{"visit_id": 401}, {"visit_id": 402}], status)


def test_record_in_an_envelope_keeps_its_own_field_names(run, model):
    def card(pupil_no: str) -> dict:
        return {"ok": True, "data": {"pupil_no": pupil_no, "name": PUPILS[pupil_no], "fee": 30 - int(pupil_no[-2:])}}

    pupils = listing("pupils", [{"pupil_no": key, "name": name} for key, name in PUPILS.items()])
    assert args(run("Remind the one at 15", [pupils, card], remind, {"where": "fee = 15"})) == [{"pupil_no": "S-015"}]


def test_table_with_no_names_in_it_can_be_changed(run):
    def let(unit: str) -> None: ...

    units = listing("units", [{"unit": f"B0{n}", "sqm": 4 + n} for n in range(3)])
    assert args(run("Let the 5", [listing("pupils", PUPILS), units], let, {"where": "sqm = 5"})) == [{"unit": "B01"}]


def test_argument_in_camel_case_finds_its_table(run, model):
    def putSalary(workerId: str) -> None: ...

    firms = listing("getFirms", [{"id": "c_1", "name": "Mill Ltd"}, {"id": "c_2", "name": "Bay Ltd"}])
    workers = listing("getWorkers", [{"id": "t_1", "name": "Bo Berg"}, {"id": "t_2", "name": "Ann Ford"}])
    assert args(run("Ford", [workers, firms], putSalary, {"where": "name LIKE '%Ford%'"})) == [{"workerId": "t_2"}]
    assert not model.shown("table")


@pytest.mark.parametrize("about", ["st: OF open, FE ready, ST cancelled.", "st: OF open, DONE, FE ready, ST cancelled"])
def test_code_that_no_record_has_yet_can_be_given_by_its_meaning(run, about):
    def set_st(job_id: int, st: str) -> None: ...

    jobs = listing(
        "jobs", [{"job_id": 1001 + n, "work": "Clutch", "st": st} for n, st in enumerate(["OF", "FE"])], about
    )
    assert args(run("Cancel 1001", [jobs], set_st, {"st": "cancelled"}, {"where": "job_id = 1001"})) == [
        {"job_id": 1001, "st": "ST"}
    ]


@pytest.mark.parametrize("text", ["0 results for Albers", "404 Albers not found", "error=not found, name=Albers"])
def test_lone_line_that_repeats_the_name_is_no_record(text):
    assert records_in(text, {"name": "Albers"}) == []


def test_rows_of_a_csv_may_start_like_a_code():
    assert records_in("12 Mill Lane,Bo,300\n4 Bay Road,Ann,20")[0]["column_3"] == "300"


def test_figures_beside_an_enveloped_record_are_kept():
    result = '{"balance": 620, "customer": {"id": "C1", "name": "Bo Berg"}}'
    assert records_in(result, {"id": "C1"}) == [{"id": "C1", "name": "Bo Berg", "balance": 620}]


@pytest.mark.parametrize(("argument", "given"), [("article_no", "HP-20"), ("remark", "Towels")])
def test_name_becomes_a_key_of_the_listing_that_is_described_like_its_argument(run, argument, given):
    def by_article(pupil_no: str, article_no: str) -> None: ...

    def by_remark(pupil_no: str, remark: str) -> None: ...

    pupils = listing("pupils", [{"pupil_no": key, "name": name} for key, name in PUPILS.items()])
    store = listing("store", {"HP-20": "Towels", "MS-12": "Bags"}, "Articles in stock")
    action = by_article if argument == "article_no" else by_remark
    result = run("Towels for Albers", [pupils, store], action, {argument: "Towels"}, {"where": "name LIKE '%Albers%'"})
    assert args(result) == [{"pupil_no": "S-015", argument: given}]
