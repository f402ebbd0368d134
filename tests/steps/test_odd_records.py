"""On records as people have them, code selects what the model said and stores what the model gave."""

from datetime import date, timedelta

import pytest

from planact import Agent, tool

STAFF = [{"code": "M1", "name": "Rubén Salas"}, {"code": "M2", "name": "王小明"}]


@pytest.fixture
def changed(model):
    """The calls that come of a change to jobs 1001, 1002 and so on, whose column `cell` has these values."""

    def run(cells, where, value="new", task="Set it", field="note", more=(), extra=(), **parts):
        made = []

        def jobs() -> list:
            rows = [{"job_id": n, "cell": cell, "hand": f"M{1 + n % 2}"} for n, cell in enumerate(cells, 1001)]
            return [row | {"cost": 40} for row in rows]

        def staff() -> list:
            return STAFF

        def add_note(job_id: int, note: str) -> None:
            made.append((job_id, note))

        def set_cell(job_id: int, cell: str) -> None:
            made.append((job_id, cell))

        action = {"wish": task[:200], "action": "add_note" if field == "note" else "set_cell"}
        request = {"english": "", "names": [], "days": [], "except": "", "take": "all"} | parts
        model.fills(action, request, {field: value}, {"where": where}, *more)
        look_ups = [tool(each, changes=False) for each in (jobs, staff, *extra)]
        result = Agent(tools=[*look_ups, add_note, set_cell], approval="allow").run(task)
        assert result.stop_reason in ("answered", "unsure", "nothing_found")
        return made

    return run


@pytest.mark.parametrize(
    ("cells", "where", "task"),
    [
        (["09:00:00", "09:30:00"], "cell = '09:00'", "At 9"),
        (["09:00:00", "09:30:00"], "cell <= '09:00'", "By 9"),
        (["2026-03-05 09:00:00", "2026-03-05 09:03:00"], "cell = '2026-03-05 09:00'", "On 5 March 2026 at 9"),
        (["2026-03-05T09:00", "2026-03-05T10:00"], "cell = '2026-03-05 09:00'", "On 5 March 2026 at 9"),
        (["Grade A+", "Grade A-"] + ["Other"] * 4, "cell = 'Grade A+'", "The best"),
        (["X-1-2", "X-2-1"], "cell = '1-2'", "Bay 1-2"),
        (["9007199254740993", "9007199254740992"], "cell = '9007199254740993'", "9007199254740993"),
        (["北京路", "上海路"], "cell = '北京\n路'", "修改"),
    ],
)
def test_condition_selects_only_its_record(changed, cells, where, task):
    days = ["2026-03-05"] if "March" in task else []
    assert changed(cells, where, task=task, days=days) == [(1001, "new")]


def test_nan_is_an_empty_cell(changed):
    made = changed([float("nan"), 7.5, 3.5], "TRUE", take="largest", more=[{"by": "largest cell"}])
    assert made == [(1002, "new")]


@pytest.mark.parametrize("note", ["Rubén Salas will call back", "请王小明回电", "cell / hand"])
def test_note_that_has_a_name_or_a_column_in_it_is_stored_as_given(changed, note):
    assert changed([1, 1, 1], "job_id = 1001", note, task="1001") == [(1001, note)]


@pytest.mark.parametrize(
    ("cell", "value", "stored"),
    [
        ("2026-03-05T10:00:00+01:00", "cell + 1 hours", "2026-03-05T11:00:00+01:00"),
        ("2026-03-05T10:00:00Z", "cell + 2 days", "2026-03-07T10:00:00Z"),
        ("2026-03-05", "cell + 30 minutes", None),
        ("2026-03-05", "2026-02-31", None),
        ("2026-02-31", "cell + 2 days", None),
        (70, "100 + 5", "105"),
        (70, "cost", "40"),
    ],
)
def test_formula_is_worked_out_or_nothing_is_changed(changed, cell, value, stored):
    made = changed([cell, cell], "job_id = 1001", value, task="1001", field="cell")
    assert made == ([(1001, stored)] if stored else [])


def test_value_with_a_backslash_does_not_spoil_the_pattern(changed):
    assert changed(["C:\\Users", "open"] * 2, "job_id = 1001", "open", task="1001", field="cell") == [(1001, "open")]


def test_chinese_name_of_the_new_value_does_not_narrow_the_records(changed):
    assert changed([1, 1], "TRUE", "王小明", task="全部交给王小明") == [(1001, "M2"), (1002, "M2")]


def test_exception_is_not_changed_with_the_rest_where_one_record_was_expected(changed):
    parts = {"take": "one", "except": "clutch"}
    assert changed(["Clutch", "Brakes"], "TRUE", task="Not the clutch", **parts) == []


def test_record_may_lack_its_name(changed):
    def vans() -> list:
        return [{"n": 1, "make": "Ford"}, {"n": 2, "make": "Fiat"}]

    def bays() -> list:
        return [{"n": 1}, {"n": 2, "place": "North"}]

    assert changed([5, 5], "job_id = 1001", task="1001", extra=[vans, bays]) == [(1001, "new")]


def test_long_table_and_long_message_give_one_change(changed):
    cells = [f"Customer{n} Limited" for n in range(5000)]
    task = "1001 " + " ".join(f"word{n}" for n in range(300))
    assert changed(cells, "job_id = 1001", task=task, take="one") == [(1001, "new")]


def test_records_without_the_name_that_was_given_are_not_changed(changed):
    cells = ["Pharmacy Delorme", "Town hall", "School"]
    assert changed(cells, "cell = 'School'", task="Delorme, not at the school", names=["Delorme"], take="one") == []


def test_order_is_not_applied_to_the_only_record_that_fits(changed):
    cells = ["2020-01-01", "2020-02-01"]
    assert changed(cells, "job_id = 1001", task="Job 1001", take="next") == [(1001, "new")]


def test_column_of_single_letters_can_be_tested(changed):
    assert changed(["C", "D", "D", "D"], "cell = 'C'", task="Those on C") == [(1001, "new")]


def test_optional_day_that_the_model_names_is_kept(model):
    made = []

    def jobs() -> list:
        return [{"job_id": 1001, "work": "Clutch", "due": "2020-01-01"}]

    def reopen(job_id: int, due: str = "") -> None:
        made.append(due)

    request = {"english": "", "names": [], "days": ["date(tomorrow)"], "except": "", "take": "one"}
    model.fills({"wish": "Reopen", "action": "reopen"}, request, {"due": "date(tomorrow)"}, {"where": "TRUE"})
    Agent(tools=[tool(jobs, changes=False), reopen], approval="allow").run("Reopen the clutch for tomorrow")
    assert made == [str(date.today() + timedelta(1))]


def test_only_record_that_fits_is_not_the_next_if_it_is_past(changed):
    cells = ["2020-01-01", "2999-02-01"]
    assert changed(cells, "hand_name = '王小明'", task="Next one of 王小明", take="next") == []
