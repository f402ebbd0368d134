"""Functions as they are wrapped around an office's own software: local dates, codes, nested lists, errors as values."""

from typing import Literal

import pytest

from planact import Agent, tool
from tests.steps.systems import args, listing, unsure


@pytest.mark.parametrize(
    ("cells", "about", "stored"),
    [
        (["03.07.2026", "01.08.2026"], "", "10.07.2026"),
        (["03/07/2026", "21/08/2026"], "", "10/07/2026"),
        (["07/03/2026", "08/21/2026"], "", "07/10/2026"),
        (["03/07/2026", "01/08/2026"], "due: gg/mm/aaaa", "10/07/2026"),
        (["07/03/2026", "08/01/2026"], "due is MM/DD/YYYY", "07/10/2026"),
        (["03.07.26", "01.08.26"], "", "10.07.26"),
        (["03-07-2026 09:30", "21-08-2026 10:00"], "", "10-07-2026 09:30"),
        (["03.07.2026", "01.08.2026"], "due: YYYY-MM-DD", "2026-07-10"),
        (["03.07.2026", "01.08.2026"], "due is an ISO date", "2026-07-10"),
        (["03.07.2026", "-", "01.08.2026"], "", "10.07.2026"),
        (["03.07.55", "01.08.26"], "due: YYYY-MM-DD", "1955-07-10"),
        (["2026-07-03", "2026-08-01"], "due: M/D/YYYY", "07/10/2026"),
        (["2026-07-03", "2026-08-01"], "due: TT.MM.JJJJ", "10.07.2026"),
    ],
)
def test_date_is_compared_as_a_date_and_stored_as_the_function_takes_it(run, cells, about, stored):
    def move(job_id: int, due: str) -> None: ...

    move.__doc__ = about
    jobs = listing("jobs", [{"job_id": n, "due": cell} for n, cell in enumerate(cells, 1001)])
    replies = {"due": "due + 7 days"}, {"where": "due < '2026-07-20'"}
    result = run("Those before 20 July 2026, 7 days later", [jobs], move, *replies, take="all", days=["2026-07-20"])
    assert args(result) == [{"job_id": 1001, "due": stored}]


def test_dates_that_can_be_read_both_ways_are_not_counted_from(run):
    def move(job_id: int, due: str) -> None: ...

    jobs = listing("jobs", [{"job_id": 1001, "due": "03/07/2026"}, {"job_id": 1002, "due": "01/08/2026"}])
    assert args(run("1001 7 days later", [jobs], move, {"due": "due + 7 days"}, {"where": "job_id = 1001"})) == []


def test_weeks_count_from_the_records_date_where_the_model_counted_from_today(run):
    def move(job_id: int, when: str) -> None:
        """when: DD.MM.YYYY"""

    jobs = listing("jobs", [{"job_id": 1001, "due": "18.06.2026"}, {"job_id": 1002, "due": "01.08.2026"}])
    replies = unsure({"when": "2026-06-09 + 14 days"}, "14"), {"where": "job_id = 1001"}, {"sets": "due"}
    result = run("1001 um 2 Wochen nach hinten", [jobs], move, *replies, {"value": "2026-07-02"})
    assert args(result) == [{"job_id": 1001, "when": "02.07.2026"}]


ORDERS = [{"nr": 7001 + n, "work": f"Bell {'ABCD'[n]}", "status": [10, 10, 20, 30][n]} for n in range(4)]


def orders(status: int) -> object:
    """All orders with a status. status: 10 = open, 20 = planned, 30 = finished."""
    return [row for row in ORDERS if row["status"] == status] if status in (10, 20, 30) else {"error": "No such status"}


@pytest.mark.parametrize("kind", [int, Literal[10, 20, 30]])
@pytest.mark.parametrize("given", ["finished", 30])
def test_codes_of_a_docstring_are_listed_and_go_by_their_meanings(run, kind, given):
    def set_status(nr: int, status: kind) -> None:
        """10 open, 20 planned, 30 finished."""

    value = str(given) if kind is int else given
    replies = {"status": value}, {"where": "status = 'open'"}
    result = run("The open ones are finished", [orders], set_status, *replies, take="all")
    assert args(result) == [{"nr": 7001, "status": 30}, {"nr": 7002, "status": 30}]
    assert result.status == "done" and "30 (finished), was 10 (open)" in result.answer


JOBS = [{"job_id": 1001, "work": "Clutch", "hand": "TW"}, {"job_id": 1002, "work": "Brakes", "hand": "EL"}]
HANDS = {"TW": "Tobias Weidle", "EL": "Ewa Lutz"}


@pytest.mark.parametrize("staff", [HANDS, {"hands": HANDS, "bays": {"TW": "Tower", "N": "North"}}])
def test_map_of_codes_gives_their_names(run, staff):
    def assign(job_id: int, hand: str) -> None: ...

    look_ups = [listing("jobs", JOBS), listing("codes", staff)]
    result = run("Tobias is ill, Ewa does his", look_ups, assign, {"hand": "Ewa"}, {"where": "hand_name = 'Tobias'"})
    assert args(result) == [{"job_id": 1001, "hand": "EL"}]


def test_code_that_the_model_guessed_gives_way_to_the_receivers_name(run):
    def assign(job_id: int, initials: str) -> None: ...

    replies = unsure({"initials": "TW"}, "TW", chance=0.8), {"to": "Ewa Lutz"}, {"where": "hand_name = 'Tobias Weidle'"}
    result = run("Tobias is ill, Ewa does his", [listing("jobs", JOBS), listing("staff", HANDS)], assign, *replies)
    assert args(result) == [{"job_id": 1001, "initials": "EL"}]


@pytest.mark.parametrize("error", [{"error": "No such page"}, [{"ok": False, "code": 404, "text": "No such page"}]])
def test_error_that_comes_as_a_value_is_no_page_of_records(run, error):
    def jobs(page: int = 1) -> object:
        rows = [{"job_id": 1001 + n, "work": "Clutch"} for n in range(5)]
        return rows[3 * page - 3 : 3 * page] or error

    def close(job_id: int) -> None: ...

    assert len(args(run("Close all", [jobs], close, take="all"))) == 5


def test_lists_within_a_record_are_reached_through_the_records_that_refer_to_it(run):
    clocks = {
        5001: [{"clock": "A-1", "kind": "Tower", "fee": 100}, {"clock": "A-2", "kind": "Porch", "fee": 50}],
        5002: [{"clock": "A-3", "kind": "Tower", "fee": 80}],
    }

    def customer(number: int) -> dict:
        name = {5001: "Saint Anna", 5002: "Town Hall"}.get(number)
        return {"number": number, "name": name, "clocks": clocks[number]} if name else {"error": "Not found"}

    def set_fee(clock: str, fee: float) -> None: ...

    visits = listing("visits", [{"visit": f"V{n}", "number": 5001 + n % 2} for n in range(3)])
    where = {"where": "number_name = 'Saint Anna' AND kind = 'Tower'"}
    result = run("Saint Anna's tower: fee 120", [visits, customer], set_fee, {"fee": "120"}, where, {"value": "120"})
    assert args(result) == [{"clock": "A-1", "fee": 120}]


def test_record_is_found_by_a_name_two_tables_away(run):
    def cancel(visit: str) -> None: ...

    owners = listing("owners", [{"owner": "O1", "name": "Bo Berg"}, {"owner": "O2", "name": "Ann Ford"}])
    pets = listing(
        "pets",
        [{"pet": f"P{n}", "name": name, "owner": f"O{1 + n % 2}"} for n, name in enumerate(["Rex", "Tom", "Kim"])],
    )
    visits = listing(
        "visits", [{"visit": f"V{n}", "pet": f"P{pet}", "why": "Teeth"} for n, pet in enumerate([0, 1, 0])]
    )
    result = run("Ford cancels", [owners, pets, visits], cancel, {"where": "owner_name = 'Ann Ford'"})
    assert args(result) == [{"visit": "V1"}]


def test_field_that_a_function_needs_but_that_is_not_to_change_keeps_its_value(run):
    def plan(job_ids: list[int], work: str, hand: str) -> None: ...

    replies = {"table": "jobs"}, {"work": "Gears", "hand": None}, {"where": "job_id = 1001"}
    result = run("1001 is now Gears", [listing("jobs", JOBS)], plan, *replies)
    assert args(result) == [{"job_ids": [1001], "work": "Gears", "hand": "TW"}]


@pytest.mark.parametrize(
    ("size", "pick", "lots"),
    [
        ("18-20", {"named": "18-20"}, ["L1"]),
        ("not 14-16 but 18-20", {"named": "18-20"}, ["L1"]),
        ("18-20", {"named": "not said"}, []),
        ("18-20", unsure({"named": "18-20"}, "18-20"), []),
        ("18-20", {"named": "14-16"}, []),
        ("", {"named": "18-20"}, []),
    ],
)
def test_one_of_two_namesakes_is_taken_only_if_the_model_picks_it_and_the_message_has_it(run, size, pick, lots):
    def order(client: str, lot: str) -> None: ...

    clients = listing("clients", [{"client": "C1", "name": "Bo Berg"}, {"client": "C2", "name": "Ann Ford"}])
    stock = listing(
        "lots", [{"lot": f"L{n}", "tree": "Lime", "size": size} for n, size in enumerate(["14-16", "18-20"])]
    )
    result = run(f"Ford orders lime {size}", [clients, stock], order, {"lot": "lime"}, {"where": "name = 'Ford'"}, pick)
    assert args(result) == [{"client": "C2", "lot": lot} for lot in lots]


@pytest.mark.parametrize(("named", "jobs"), [("Gears", [1002]), ("not said", [])])
def test_model_says_which_record_a_note_is_about(run, named, jobs):
    def note(job_id: int, text: str) -> None: ...

    rows = [{"job_id": 1001 + n, "work": work, "client": "Ford"} for n, work in enumerate(["Clutch", "Gears"])]
    replies = {"text": "the gears came in today"}, {"where": "client = 'Ford'"}, {"named": named}
    result = run("Note for Ford: the gears came in today", [listing("jobs", rows)], note, *replies)
    assert [each["job_id"] for each in args(result)] == jobs


@pytest.mark.parametrize(("to", "code"), [("Mark Ellis", "M1"), ("Bo Berg", "M2")])
def test_model_chooses_between_a_code_that_it_guessed_and_the_one_name_in_the_message(run, to, code):
    def assign(job_id: int, staff_code: str) -> None: ...

    staff = listing("staff", [{"code": "M1", "name": "Mark Ellis"}, {"code": "M2", "name": "Bo Berg"}])
    jobs = listing("jobs", [row | {"hand": "M1"} for row in JOBS])
    result = run("1001: Ellis", [jobs, staff], assign, {"staff_code": "M2"}, {"to": to}, {"where": "job_id = 1001"})
    assert args(result) == [{"job_id": 1001, "staff_code": code}]


def test_unsure_choice_of_a_function_gives_way_to_a_surer_one(model):
    def close(job_id: int) -> None: ...

    def reopen(job_id: int) -> None: ...

    model.knows += [("Function: close", {"fits": "no"}), ("Function: reopen", {"fits": "yes"})]
    model.fills(unsure({"wish": "Do it again", "action": "close"}, "close"), {"where": "job_id = 1001"})
    result = Agent(tools=[tool(listing("jobs", JOBS), changes=False), close, reopen], approval="allow").run(
        "1001 again"
    )
    assert [change.name for change in result.changes] == ["reopen"]


def test_step_goes_the_way_that_the_model_says_when_asked_only_that(run):
    def set_rate(job_id: int, rate: float) -> None: ...

    jobs = listing("jobs", [{"job_id": 1001, "hourlyRate": 50}, {"job_id": 1002, "hourlyRate": 60}])
    replies = {"rate": "4"}, {"where": "job_id = 1001"}, {"value": "48"}, {"goes": "up"}
    assert args(run("1001 4% rauf", [jobs], set_rate, *replies)) == [{"job_id": 1001, "rate": 52}]


@pytest.mark.parametrize(("chance", "changed"), [(0.3, [{"job_id": 1001}]), (0.9, [])])
def test_limit_that_finds_nothing_is_dropped_only_if_it_was_a_guess(run, chance, changed):
    def close(job_id: int) -> None: ...

    jobs = listing("jobs", [row | {"due": "2026-07-01"} for row in JOBS])
    where = unsure({"where": "work = 'Clutch' AND due < date(today)"}, "due", chance=chance)
    assert args(run("Close the clutch", [jobs], close, where)) == changed


def test_each_table_and_column_has_its_own_codes(run):
    def close(job_id: int) -> None: ...

    rows = [{"job_id": 1001 + n, "work": "Clutch", "status": 1 + n % 2, "kind": 1 + n // 2} for n in range(4)]
    jobs = listing("jobs", rows, "With kind and status. status: 1 = open, 2 = finished. kind: 1 = old, 2 = fresh")
    bills = listing("bills", [{"bill": f"B{n}", "status": 1 + n % 2} for n in range(4)], "status: 1 = paid, 2 = open")
    result = run("Close open, fresh", [bills, jobs], close, {"where": "status = 'open' AND kind = 'fresh'"}, take="all")
    assert args(result) == [{"job_id": 1003}]


@pytest.mark.parametrize("task", ["Mark 1001 as the apprentice's", "1001, which Mark Ellis quoted, to m2"])
def test_code_stands_if_the_message_speaks_of_its_record(run, task):
    def assign(job_id: int, staff_code: str) -> None: ...

    staff = [
        {"code": "M1", "name": "Mark Ellis", "role": "foreman"},
        {"code": "M2", "name": "Bo Berg", "role": "apprentice"},
    ]
    jobs = listing("jobs", [row | {"hand": "M1"} for row in JOBS])
    result = run(task, [jobs, listing("staff", staff)], assign, {"staff_code": "M2"}, {"where": "job_id = 1001"})
    assert args(result) == [{"job_id": 1001, "staff_code": "M2"}]


def test_tables_whose_numbers_overlap_stay_apart(run):
    def close(job_id: int) -> None: ...

    clients = listing("clients", [{"client_no": n, "name": f"Firm {n}"} for n in range(1000, 1006)])
    assert len(args(run("Close all", [clients, listing("jobs", JOBS)], close, take="all"))) == len(JOBS)


@pytest.mark.parametrize(("failing", "count", "status"), [(0, 7, "done"), (2, 3, "partial")])
def test_pages_in_a_wrapper_are_all_fetched_or_the_result_is_partial(run, failing, count, status):
    def jobs(page: int = 1) -> dict:
        rows = [{"job_id": 1001 + n, "work": "Clutch"} for n in range(7)][3 * page - 3 : 3 * page]
        is_busy = failing and page >= failing
        return {"error": "Busy"} if is_busy else {"message": "Success", "page": page, "total": 7, "items": rows}

    def close(job_id: int) -> None: ...

    result = run("Close all", [jobs], close, take="all")
    assert (len(args(result)), result.status) == (count, status)


def test_records_of_two_shapes_are_all_kept(run):
    def close(job_id: int) -> None: ...

    rows = [
        {"job_id": 1001, "firm": {"name": "Berg Ltd", "vat": "X1", "phone": "1"}},
        {"job_id": 1002, "person": "Ann Ford"},
    ]
    assert len(args(run("Close all", [listing("jobs", rows)], close, take="all"))) == 2


def test_text_is_not_made_a_date_by_a_notation_further_on(run):
    def annotate(job_id: int, note: str) -> None:
        """Adds a note to the log. Dates in it are DD/MM/YYYY."""

    result = run(
        "1001: call back", [listing("jobs", JOBS)], annotate, {"note": "call back"}, {"where": "job_id = 1001"}
    )
    assert args(result) == [{"job_id": 1001, "note": "call back"}]
