import json
from datetime import date

import pytest
from pydantic import BaseModel, Field, create_model

from planact import extract
from tests.clerical.office import make, replying

TEXT = "Teal Coaches, for Lark School. Printed 14 April 2025. Travelling 20/05/2025. To pay: 465"
QUESTIONS = json.dumps({"firm": "Which firm is it?", "day": "When is the trip?"})
ROW = {"firm": "Teal Coaches", "day": "14 April 2025", "cost": 465}
AS_FIRST = {"firm": "Teal Coaches", "day": "2025-04-14", "cost": "465"}


class Trip(BaseModel):
    firm: str
    day: date
    cost: float


@pytest.fixture(autouse=True)
def small_model(ollama):
    ollama.facts["general.parameter_count"] = 3 * 10**9
    make({"x.txt": TEXT})


@pytest.mark.parametrize(
    ("firm", "day", "changed"),
    [
        ('{"firm": "teal"}', '{"answer": "2025-04-14"}', {}),
        ('{"firm": "Teal Coaches"}', '{"answer": "20/05/2025"}', {"day": "2025-05-20"}),
        ('{"firm": "It is not stated."}', "Hm.", {}),
        (replying('{"firm": "', ("Lark", 0.01), ' School"}'), '{"answer": "14 April 2025"}', {}),
    ],
)
def test_answer_that_the_file_has_is_taken_and_the_first_reading_is_named(ollama, firm, day, changed):
    ollama.replies = [QUESTIONS, json.dumps(ROW), firm, day]
    [row] = extract("docs", Trip).rows
    assert row.values == AS_FIRST | changed
    assert row.flags == {name: f'Another reading gave "{AS_FIRST[name]}".' for name in changed}
    assert "When is the trip?" in ollama.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("chance", "taken", "other"), [(1, "Teal Coaches", "Lark School"), (0.3, "Lark School", "Teal Coaches")]
)
def test_second_name_is_taken_only_over_an_unsure_first(ollama, chance, taken, other):
    first = replying('{"firm": "', ("Teal", chance), ' Coaches", "day": "14 April 2025", "cost": 465}')
    ollama.replies = [QUESTIONS, first, '{"firm": "Lark School"}', "Hm."]
    [row] = extract("docs", Trip).rows
    assert (row.values["firm"], row.flags) == (taken, {"firm": f'Another reading gave "{other}".'})


def test_name_that_ran_on_into_a_code_is_cut(ollama):
    make({"x.txt": "TEAL COACHES P.O. T7731"})
    ollama.replies = ['{"firm": "Who?"}', '{"firm": "Teal Coaches P.O. T7731"}', '{"firm": "Teal Coaches"}']
    assert extract("docs", create_model("Order", firm=str)).rows[0].values == {"firm": "TEAL COACHES"}


def firms_in(ollama, texts, given, *more):
    make({f"{n}.txt": text for n, text in enumerate(texts)}, "pile")
    ollama.replies = ['{"firm": "Who?"}', *(json.dumps({"firm": each}) for each in given for _ in range(2)), *more]
    return extract("pile", create_model("Order", firm=str), parallel_steps=1).rows


def test_name_that_all_the_files_have_is_hidden_and_the_file_is_read_again(ollama):
    texts = [f"To LARK SCHOOL\nLARK LANE\nFrom {firm}" for firm in ("Osk", "Varn", "Teal")]
    rows = firms_in(ollama, texts, ["Osk", "Lark School", "Teal"], '{"firm": "Varn"}')
    assert [row.values["firm"] for row in rows] == ["Osk", "Varn", "Teal"]
    assert rows[1].flags == {"firm": 'Another reading gave "LARK SCHOOL".'}
    assert "LARK" not in ollama.requests[-1]["messages"][-1]["content"]
    asked = len(ollama.requests)
    again = extract("pile", create_model("Order", firm=str)).rows
    assert (again[1].values, len(ollama.requests)) == ({"firm": "Varn"}, asked)


@pytest.mark.parametrize("given", [["Osk"] * 4, ["Osk", "Lark", "Osk", "Lark"]])
def test_one_supplier_in_all_the_files_is_not_taken_for_the_office(ollama, given):
    rows = firms_in(ollama, [f"To Lark from Osk, number {n}" for n in range(4)], given)
    assert [row.values["firm"] for row in rows] == given


@pytest.mark.parametrize(
    ("others", "day"),
    [("04/17/2025", "2025-05-06"), ("17/04/2025", "2025-06-05"), ("04/17/2025 17/04/2025", "2025-06-05")],
)
def test_unclear_date_is_read_as_the_other_files_write_theirs(ollama, others, day):
    make({"a.txt": "Done 05/06/2025", "b.txt": f"Done {others}"}, "pile")
    ollama.replies = ['{"day": "05/06/2025"}', json.dumps({"day": others[:10]})]
    row = extract("pile", create_model("Job", day=date), techniques="auto,-reread", parallel_steps=1).rows[0]
    assert (row.values, list(row.flags)) == ({"day": day}, ["day"])


def test_questions_are_written_once_and_no_empty_cell_is_asked_about(ollama):
    make({"y.txt": "Osk Buses. To pay: 80"})
    second = '{"firm": "Osk Buses", "day": null, "cost": 80}'
    ollama.replies = [QUESTIONS, json.dumps(ROW), "Hm.", "Hm.", second, "Hm."]
    assert len(extract("docs", Trip, parallel_steps=1).rows) == 2
    assert ollama.replies == []


@pytest.mark.parametrize(("first", "techniques"), [([], "auto,-reread"), (["Hm."], "auto")])
def test_file_is_read_once_if_the_step_is_off_or_has_no_questions(ollama, first, techniques):
    ollama.replies = [*first, json.dumps(ROW)]
    assert extract("docs", Trip, techniques=techniques).rows[0].values == AS_FIRST


def test_questions_that_did_not_fit_are_asked_for_again(ollama):
    ollama.replies = ["Hm.", json.dumps(ROW)]
    extract("docs", Trip)
    make({"x.txt": f"{TEXT}."})
    ollama.replies = [QUESTIONS, json.dumps(ROW), "Hm.", '{"answer": "20/05/2025"}']
    assert extract("docs", Trip).rows[0].values["day"] == "2025-05-20"


def test_code_that_holds_the_first_is_another_code(ollama):
    make({"x.txt": "Credit CN-INV-100 on INV-100"})
    ollama.replies = ['{"ref": "Which?"}', '{"ref": "INV-100"}', '{"ref": "Credit CN-INV-100"}']
    [row] = extract("docs", create_model("Note", ref=(str, Field(json_schema_extra={"format": "code"})))).rows
    assert (row.values, list(row.flags)) == ({"ref": "CN-INV-100"}, ["ref"])


@pytest.mark.parametrize(
    ("kind", "text", "first", "second"),
    [
        ("code", "Tel: 020 7946 0958", "020 7946 0958", "Tel: 020 7946 0958"),
        ("code", "Invoice 1042 of 12/03/2025", "1042", "Invoice 1042 of 12/03/2025"),
        ("text", "12 Mill Lane", "12 Mill Lane", "Mill Lane"),
        ("text", "Studio 54", "Studio 54", "Studio"),
    ],
)
def test_second_reading_with_more_or_less_around_the_value_leaves_it_whole(ollama, kind, text, first, second):
    make({"x.txt": text})
    ollama.replies = ['{"it": "Which?"}', json.dumps({"it": first}), json.dumps({"it": second})]
    [row] = extract("docs", create_model("Note", it=(str, Field(json_schema_extra={"format": kind})))).rows
    assert (row.values, row.flags) == ({"it": first}, {})


def test_town_that_a_sender_shares_with_the_office_is_kept(ollama):
    towns = ["Leeds", "York", "Hull"]
    rows = firms_in(ollama, [f"To Lark in Leeds, from Osk in {town}" for town in towns], towns)
    assert [(row.values["firm"], row.flags) for row in rows] == [(town, {}) for town in towns]
