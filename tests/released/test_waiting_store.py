"""The runs that 0da2f39 left waiting finish. `make_waiting_store.py` says how each came about."""

import os
from pathlib import Path

import pytest

from tests.released.make_waiting_store import agent, sent
from tests.released.test_stores import unpacked


@pytest.fixture(autouse=True)
def store(isolated):
    Path(os.environ["PLANACT_HOME"], "runs.sqlite").write_bytes(unpacked("waiting"))
    sent.clear()


def resume(thread, approve=None):
    return agent("Done.", workspace=".").resume(thread, approve=approve)


def test_call_that_waited_runs_and_the_rest_of_its_step_is_asked_about():
    assert (resume("letters").pending[0].args, resume("letters", True).pending[0].args) == ({"to": "Bo"}, {"to": "Cy"})
    result = resume("letters", False)
    assert (result.status, sent) == ("done", ["Bo"])
    assert [(change.args["to"], change.outcome) for change in result.changes] == [
        ("Ada", "made"),
        ("Bo", "made"),
        ("Cy", "declined"),
    ]


def test_steps_a_file_and_a_question_finish_with_one_decision():
    results = [resume("steps", True), resume("file", True), resume("question", {"type": "respond", "message": "Ada"})]
    assert [result.status for result in results] == ["done"] * 3
    assert (sorted(sent), Path("note.txt").read_text()) == (["Di", "Ed"], "Hello\n")


def test_undeclared_function_that_was_under_way_is_asked_about():
    assert resume("killed").pending[0].undeclared == ["address"]
    assert resume("killed", True).calls[0].output == "9 Elm Road"


def test_finished_run_keeps_its_answer_and_gets_an_account():
    result = resume("finished")
    assert (result.answer, result.account) == ("Sent.", 'Changes: 1 made.\n- made: send(to="Flo")')
