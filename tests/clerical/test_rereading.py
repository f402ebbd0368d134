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
        ('{"firm": "Lark School"}', '{"answer": null}', {"firm": "Lark School"}),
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
    ollama.replies = ['{"ref": "Which?"}', '{"ref": "INV-100"}', '{"answer": "CN-INV-100"}']
    [row] = extract("docs", create_model("Note", ref=(str, Field(json_schema_extra={"format": "code"})))).rows
    assert (row.values, list(row.flags)) == ({"ref": "CN-INV-100"}, ["ref"])
