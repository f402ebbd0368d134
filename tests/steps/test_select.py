"""The model names a function and its records. Code fetches them all, and stages one call for each."""

import json
from typing import Literal

import pytest
from jsonschema import Draft202012Validator

from planact import Agent, build_graph, tool

STAFF = [{"code": "M1", "name": "Rubén Salas"}, {"code": "M2", "name": "Iker Baztán"}]
JOBS = [
    {
        "job_id": 1000 + n,
        "work": ["Clutch", "Brake pads", "Oil change"][n % 3] + f" on van {n}",
        "opened": f"2026-{1 + n // 28:02}-{1 + n % 28:02}",
        "state": "open" if n % 2 else "done",
        "hand": "M2" if n % 4 == 1 else "M1",
        "price": 10.0 * n,
    }
    for n in range(60)
]
IKERS = [job["job_id"] for job in JOBS if job["hand"] == "M2"]


def whole() -> list:
    return JOBS


def by_page(p: int = 1) -> dict:
    return {"pages": 8, "hits": JOBS[8 * (p - 1) : 8 * p]}


def by_offset(a: int = 0, b: int = 7) -> str:
    rows = [list(job.values()) for job in JOBS[a : a + min(b, 7)]]
    return json.dumps({"cols": list(JOBS[0]), "rows": rows})


def by_cursor(c: str | None = None) -> dict:
    start = int(c[1:]) if c else 0
    return {"data": JOBS[start : start + 9], "meta": {"n": f"c{start + 9}" if start + 9 < len(JOBS) else None}}


def by_limit(k: int = 10) -> list:
    return JOBS[:k]


def by_date(t: str = "") -> list:
    """En fazla 5 kayıt."""
    return [job for job in JOBS if job["opened"] >= t][:5]


def f9() -> list:
    return STAFF


@pytest.fixture
def made():
    return []


@pytest.fixture
def garage(made):
    def f1(job_id: int, who: str) -> str:
        made.append((job_id, who))
        return "ok"

    def f2(job_id: int, amount: float) -> str:
        made.append((job_id, amount))
        return "ok"

    def f3(ref: int, field: str, value: str) -> str:
        made.append((ref, field, value))
        return "ok"

    def agent(jobs=whole, *more, **settings):
        look_ups = [tool(each, changes=False) for each in (jobs, f9)]
        return Agent(tools=[*look_ups, f1, f2, f3, *more], **{"approval": "allow"} | settings)

    return agent


def action(name):
    return {"wish": "Wish", "action": name}


def parts(take="one", names=(), days=(), exception=""):
    return {"english": "", "names": list(names), "days": list(days), "except": exception, "take": take}


def change(where, take="one", **values):
    return [parts(take), {name: str(value) for name, value in values.items()}, {"where": where}]


@pytest.mark.parametrize("jobs", [whole, by_page, by_offset, by_cursor, by_limit, by_date])
def test_change_to_all_reaches_each_record_however_the_list_is_paged(model, garage, made, jobs):
    model.fills(action("f1"), change("hand_name = 'Iker Baztán'", "all", who="M1"))
    result = garage(jobs).run("Iker'in tüm işlerini Rubén'e ver")
    assert (made, result.status) == ([(job, "M1") for job in IKERS], "done")


def test_changes_wait_as_one_set_that_names_each_record(model, garage, made):
    model.fills(
        action("f1"), change("hand_name = 'Iker Baztán' AND work NOT LIKE '%clutch%'", "all", who="Rubén Salas")
    )
    agent = garage(approval="ask")
    result = agent.run("All of Iker's to Rubén, but no clutch")
    [pending] = result.pending
    assert made == []
    assert "1001 Brake pads on van 1" in pending.preview
    assert "M2 (Iker Baztán) → M1 (Rubén Salas)" in pending.preview
    assert agent.resume(result.thread, approve=True).status == "done"
    assert made == [(job, "M1") for job in IKERS if (job - 1000) % 3]


def test_user_is_told_which_records_and_which_function_the_step_works_on(model, garage):
    model.fills(action("f1"), change("job_id = 1007", who="M2"))
    subjects = [
        each.subject for each in garage().stream("Move 1007") if each.type == "working" and each.node == "select"
    ]
    assert list(dict.fromkeys(subjects)) == ["f1, f2, f3", "whole, f9", "f1"]


def test_each_choice_is_kept_with_the_options_that_were_not_taken(model):
    def f1(job_id: int, who: str) -> str:
        return "ok"

    model.fills(action("f1"), change("job_id = 1007", who="M2"))
    graph = build_graph(tools=[tool(whole, changes=False), tool(f9, changes=False), f1], approval="allow")
    moves = graph.invoke({"messages": "Move 1007"})["moves"]
    choices = {each.field: (each.value, set(each.others)) for move in moves for each in move.choices}
    assert (choices["changes"], "reply" in choices) == (("1", {"2", "3"}), False)


def test_long_list_is_counted_and_added_up_by_code(model, garage):
    for show, value in [("count(*)", "30"), ("sum(price)", "9000")]:
        model.fills(action("question"), {"sql": f"SELECT {show} FROM by_page WHERE state = 'open'"})
        result = garage(by_page).run("And the open ones?")
        assert (result.status, result.answer.splitlines()[0]) == ("done", f"Wish: {value}")


def test_formula_is_worked_out_on_the_record_at_the_end_of_an_order(model, garage, made):
    model.fills(action("f2"), change("state = 'open' AND price > 35", "earliest", amount="price * 1.04"))
    garage().run("Oldest open one over 35, up 4%")
    assert made == [(1005, 52)]


@pytest.mark.parametrize(
    ("field", "value", "meant"), [("price", "price + 6", "76"), ("opened", "opened + 2 weeks", "2026-01-22")]
)
def test_model_says_which_table_an_oddly_named_argument_is_for(model, garage, made, field, value, meant):
    model.fills(action("f3"), {"table": "whole"}, change("job_id = 1007", field=field, value=value))
    garage().run("Move 1007")
    assert made == [(1007, field, meant)]


@pytest.mark.parametrize(
    ("assignment", "meant"),
    [("price = price - 12.5", "57.5"), ("hand = 'Iker'", "M2"), ("opened = 'date(Friday)'", "2026-03-06")],
)
def test_function_that_lists_its_fields_is_given_one_as_in_sql(model, garage, made, assignment, meant):
    def f4(k: int, f: str, v: str) -> str:
        """f: price, hand, opened"""
        return made.append((k, f, v))

    model.fills(action("f4"), {"date": "2026-03-01", "of": "today"}, {"set": assignment}, {"where": "job_id = 1007"})
    garage(whole, f4, instructions="1 Mart 2026").run("1007: Iker, cuma")
    assert made == [(1007, assignment.split()[0], meant)]


def test_two_changes_in_one_message_make_one_set(model, garage, made):
    split = {"changes": 2, "first": "1001 to Rubén", "second": "1003 costs 5"}
    changes = change("job_id = 1001", who="M1"), change("job_id = 1003", amount=5)
    model.fills(action("f1"), split, action("f1"), action("f2"), *changes)
    garage().run("1001 to Rubén, and 1003 costs 5")
    assert made == [(1001, "M1"), (1003, 5)]


def test_exception_is_applied_by_code(model, garage, made):
    model.fills(
        action("f1"), parts("all", exception="clutch"), {"who": "Rubén"}, {"where": "hand_name = 'Iker Baztán'"}
    )
    garage().run("All of Iker's to Rubén, but no clutch")
    assert made == [(job, "M1") for job in IKERS if (job - 1000) % 3]


def test_exception_that_names_no_record_changes_nothing(model, garage, made):
    wheres = {"where": "hand_name = 'Iker Baztán'"}, {"where": "work LIKE '%gearbox%'"}
    model.fills(action("f1"), parts("all", exception="gearbox"), {"who": "Rubén"}, *wheres)
    assert (garage().run("All of Iker's to Rubén, but no gearbox").stop_reason, made) == ("unsure", [])


def test_name_that_the_conditions_leave_out_stops_the_change(model, garage, made):
    named = {"english": "", "names": ["Iker"], "days": [], "except": "", "take": "all"}
    model.fills(action("f2"), named, {"amount": "1"}, {"where": "state = 'open'"})
    assert (garage().run("Iker is ill. His open ones cost 1").stop_reason, made) == ("unsure", [])


@pytest.mark.parametrize(
    ("given", "sent"), [("iker", "iker.b@van.test"), ("iker@example.com", "iker.b@van.test"), ("ana@example.com", None)]
)
def test_address_is_taken_from_the_records_and_never_made_up(model, garage, made, given, sent):
    def addresses() -> list:
        return ["iker.b@van.test", "ruben.s@van.test"]

    def mail(job_id: int, to: str) -> None:
        made.append(to)

    model.fills(action("mail"), change("job_id = 1007", to=given))
    garage(whole, tool(addresses, changes=False), mail).run("Mail 1007 to him")
    assert made == [sent] * bool(sent)


def test_optional_text_that_the_message_does_not_give_is_left_unset(model, garage, made):
    def add(work: str, phone: str = "", note: str = "") -> None:
        made.append((work, phone, note))

    model.fills(action("add"), {"work": "Tyres", "phone": "555-1234", "note": "rear left"})
    garage(whole, add).run("New job: tyres, rear left")
    assert made == [("Tyres", "", "rear left")]


@pytest.mark.parametrize(
    ("task", "right", "wrong"),
    [
        ("el lunes que viene", "date(Monday)", "date(Thursday)"),
        ("周五的", "date(Friday)", "date(Monday)"),
        ("on 19 December 2026", "2026-12-19", "date(tomorrow)"),
    ],
)
def test_schema_admits_only_the_days_that_the_message_can_mean(model, garage, task, right, wrong):
    model.fills(action("question"), parts(days=[right]), {"sql": "SELECT count(*) FROM whole"})
    garage().run(task)
    [schema] = [each["format"] for each in model.requests if "'take'" in str(each.get("format"))]
    admits = Draft202012Validator(schema).is_valid
    assert (admits(parts(days=[right])), admits(parts(days=[wrong]))) == (True, False)


def test_several_matches_for_one_record_change_nothing_and_are_listed(model, garage, made):
    model.fills(action("f1"), change("work LIKE '%clutch%'", who="M1"))
    result = garage().run("Give the clutch to Rubén")
    assert (made, result.status, result.stop_reason) == ([], "partial", "unsure")
    assert "20 records fit" in result.answer
    assert "Clutch on van 3" in result.answer


def test_user_who_can_be_asked_settles_the_doubt(model, garage, made):
    model.fills(
        action("f1"),
        change("work LIKE '%clutch%'", who="M1"),
        action("f1"),
        change("job_id = 1003", who="M1"),
    )
    agent = garage(ask_user=True)
    result = agent.run("Give the clutch to Rubén")
    assert result.pending[0].kind == "question"
    assert agent.resume(result.thread, approve={"type": "respond", "message": "I mean 1003"}).status == "done"
    assert made == [(1003, "M1")]
    assert "I mean 1003" in model.asked(-2)


def test_name_that_the_user_typed_is_never_waived(model, garage, made):
    model.fills(action("f2"), change("job_id = 1007 AND hand_name = 'Ernesto'", amount=1))
    assert (garage().run("Ernesto's 1007 is 1").stop_reason, made) == ("nothing_found", [])


def test_no_match_changes_nothing_and_shows_the_nearest_record(model, garage, made):
    model.fills(action("f2"), change("job_id = 1007 AND price > 500", amount=1))
    result = garage().run("If 1007 costs over 500, make it 1")
    assert (made, result.stop_reason) == ([], "nothing_found")
    assert "price: 70" in result.answer


def test_list_that_stops_at_its_limit_leaves_the_run_partial(model, garage, made):
    def capped() -> list:
        """Gives 5."""
        return JOBS[:5]

    model.fills(action("f1"), change("price > 0", "all", who="M1"))
    assert garage(capped).run("All to Rubén").stop_reason == "incomplete"


def second_page_fails(p: int = 1) -> list:
    return JOBS[:10] if p == 1 else 1 / 0


def with_total() -> dict:
    return {"total": 60, "hits": JOBS[:10]}


def capped_limit(k: int = 10) -> list:
    return JOBS[: min(k, 20)]


def unset_page(p: int | None = None) -> list:
    return JOBS[10 * ((p or 1) - 1) :][:10]


def with_switch(old: int = 0) -> list:
    return JOBS[7:10] if old else JOBS[:7]


def by_state(state: Literal["open", "done"] = "open") -> list:
    return [job for job in JOBS if job["state"] == state]


def twins() -> list:
    return [{"price": 3}, {"price": 3}]


@pytest.mark.parametrize(
    ("jobs", "count"),
    [
        (second_page_fails, None),
        (with_total, None),
        (capped_limit, None),
        (unset_page, 60),
        (with_switch, 7),
        (by_state, 60),
        (twins, 2),
    ],
)
def test_count_is_right_or_is_not_done(model, garage, jobs, count):
    model.fills(action("question"), {"sql": f"SELECT count(*) FROM {jobs.__name__}"})
    result = garage(jobs).run("How many?")
    assert result.stop_reason == ("answered" if count else "incomplete")
    assert not count or result.answer.startswith(f"Wish: {count}\n")


@pytest.mark.parametrize("where", ["hand_name = 'Ike'", "hand_name != 'Ikre'", "state = 'van'", "state = 'pen'"])
def test_text_that_names_no_value_changes_nothing(model, garage, made, where):
    model.fills(action("f2"), change(where, "all", amount=1))
    assert (garage().run("Ike Ikre van pen").status, made) == ("partial", [])


def test_search_is_given_the_names_in_the_message(model, garage, made):
    def find(text: str) -> list:
        return [job for job in JOBS if job["work"].endswith(text)]

    model.fills(action("f1"), parts(names=["van 7"]), change("work LIKE '%van 7%'", who="M2"))
    garage(find).run("van 7 to Iker")
    assert made == [(1007, "M2")]


def test_schema_admits_only_columns_that_exist_and_values_that_were_typed_or_shown(model, garage):
    model.fills(action("f1"), change("job_id = 1001", who="Rubén"))
    garage().run("Give the clutch, 1001, to Rubén")
    admits = Draft202012Validator(model.requests[-2]["format"]).is_valid
    assert admits({"where": "work LIKE '%clutch%' AND state = 'open'"})
    for where in ("colour = 'clutch'", "work = 'John Doe'", "price = 70", "work LIKE '%Rubén%'"):
        assert not admits({"where": where})


def test_undeclared_function_is_never_called_by_code(model, garage):
    calls = []

    def purge() -> list:
        calls.append(1)
        return []

    model.fills(action("f1"), change("job_id = 1001", who="M1"))
    garage(whole, purge).run("1001 to Rubén")
    assert calls == []


def test_free_call_is_valid_in_place_of_a_form(model, garage, made):
    model.fills('Action: f1(job_id=1001, who="M1")', {"call": "worked"}, "Final Answer: It is his.")
    assert garage().run("1001 to Rubén").answer.startswith("It is his.")
    assert made == [(1001, "M1")]


def test_date_in_the_instructions_outranks_the_clock(model, garage):
    model.fills(action("f1"), {"date": "2026-03-12", "of": "today"}, change("job_id = 1001", who="M1"))
    garage(instructions="Bugün 12 Mart 2026.").run("1001 to Rubén")
    assert "Today is 2026-03-12." in model.asked(-2)


@pytest.mark.parametrize(
    ("where", "take", "jobs"), [("TRUE", "next", [1056]), ("opened >= date(today + 2 days)", "all", [1058, 1059])]
)
def test_days_are_counted_from_today_by_code(model, garage, made, where, take, jobs):
    model.fills(action("f2"), {"date": "2026-03-01", "of": "today"}, change(where, take, amount=1))
    garage(instructions="It is 1 March 2026.").run("Those are 1")
    assert [job for job, _ in made] == jobs


def test_without_the_step_the_model_calls_freely(model, garage):
    model.fills("Final Answer: Hello.")
    garage(techniques="auto,-select").run("Hello")
    assert not model.requests[0].get("format")


def by_state(s: Literal["open", "done"]) -> list:
    return [job for job in JOBS if job["state"] == s]


@pytest.mark.parametrize("jobs", [by_page, by_offset, by_cursor, by_limit, by_date, by_state])
def test_record_on_any_page_is_read_again_at_approval(model, garage, made, monkeypatch, jobs):
    model.fills(action("f1"), change("job_id = 1038", who="M2"))
    agent = garage(jobs, approval="ask")
    assert "1038 Oil change on van 38" in agent.run("1038 to Iker", thread="t").pending[0].preview
    monkeypatch.setitem(JOBS[38], "work", "Gearbox on van 38")
    assert ("1038 Gearbox" in agent.resume("t", approve=True).pending[0].preview, made) == (True, [])
    agent.resume("t", approve=True)
    assert made == [(1038, "M2")]


def test_record_that_its_look_up_no_longer_gives_is_asked_about_again(model, garage, made, monkeypatch):
    model.fills(action("f1"), change("job_id = 1038", who="M2"))
    agent = garage(by_state, approval="ask")
    agent.run("1038 to Iker", thread="t")
    monkeypatch.setitem(JOBS[38], "state", "archived")
    assert ("no such record" in agent.resume("t", approve=True).pending[0].preview, made) == (True, [])


@pytest.mark.parametrize(("where", "take", "jobs"), [("job_id = 1001", "one", [1001]), ("state = 'open'", "all", [])])
def test_condition_that_the_grammar_forced_is_dropped_but_widens_no_change(model, garage, made, where, take, jobs):
    model.fills(action("f2"), parts(take), {"amount": "1"}, doubtful(f'{{"where":"{where} AND', " price", ' > 900"}'))
    result = garage().run("1001 costs 1, and 900 more to come")
    assert ([job for job, _ in made], result.stop_reason) == (jobs, "answered" if jobs else "unsure")


def doubtful(*tokens):
    """A reply in which every second part was unlikely."""
    logprobs = [{"token": token, "logprob": -9 * (at % 2)} for at, token in enumerate(tokens)]
    return json.loads("".join(tokens)) | {"logprobs": logprobs}


@pytest.mark.parametrize(("records", "jobs"), [("particular", []), ("superlative", [1059])])
def test_order_that_the_model_was_unsure_of_is_asked_about_by_itself(model, garage, made, records, jobs):
    unlikely = doubtful('{"english":"","names":[],"days":[],"except":"","take":"', "latest", '"}')
    model.fills(action("f2"), {"records": records}, {"amount": "1"}, {"where": "state = 'open'"}, unlikely)
    garage().run("The open one costs 1")
    assert [job for job, _ in made] == jobs


def test_order_picks_no_record_once_a_condition_was_dropped(model, garage, made):
    unlikely = doubtful('{"where":"state = \'open\' AND', " price", ' > 5"}')
    model.fills(action("f2"), parts("latest"), {"amount": "1"}, unlikely)
    assert (garage().run("The latest open one costs 1").stop_reason, made) == ("unsure", [])


@pytest.mark.parametrize(
    "ending", [" ORDER BY opened DESC", " AND opened = (SELECT MAX(opened))", " AND job_id = (SELECT MAX(job_id))"]
)
def test_order_may_be_written_after_the_conditions(model, garage, made, ending):
    model.fills(action("f2"), change(f"state = 'open'{ending}", "latest", amount=1))
    garage().run("The latest open one costs 1")
    assert made == [(1059, 1)]


def test_day_that_the_grammar_forced_is_not_offered(model, garage):
    unlikely = doubtful('{"english":"","names":[],"days":["date(', "tomorrow", ')"],"except":"","take":"one"}')
    model.fills(action("f2"), {"amount": "1"}, {"where": "job_id = 1001"}, unlikely)
    assert garage().run("1001 costs 1").status == "done"
    assert "Days in the message" not in model.asked(-1)


@pytest.mark.parametrize(("only_future", "jobs"), [(True, [1002]), (False, [1001, 1002])])
def test_model_is_asked_whether_past_records_count(model, garage, made, only_future, jobs):
    def visits() -> list:
        return [{"job_id": 1001, "day": "2001-01-01", "price": 5}, {"job_id": 1002, "day": "2999-01-01", "price": 6}]

    model.fills(action("f2"), change("TRUE", "all", amount=1), {"only_future": only_future})
    garage(visits).run("All of them cost 1")
    assert [job for job, _ in made] == jobs


def test_function_is_chosen_again_where_two_linked_records_are_named(model, garage, made):
    def f4(job_id: int, state: Literal["open", "done"]) -> None:
        made.append((job_id, state))

    model.fills(action("f4"), action("f1"), change("hand_name = 'Iker Baztán'", "all", who="Rubén Salas"))
    garage(whole, f4).run("All of Iker's to Rubén")
    assert "hand = 'Iker Baztán'" in model.shown("wish")[-1]
    assert made == [(job, "M1") for job in IKERS]
