"""A changing function may return its error. The account must not call that change made."""

import math

import pytest

from planact import Agent
from tests.steps.systems import listing

ORDERS = listing("orders", [{"ref": f"O{n}", "client": name} for n, name in enumerate(["Marea", "Osk", "Varn"])])
MAREA = {"where": "client = 'Marea'"}


def returning(result):
    def f1(ref: str) -> object:
        return result

    return f1


def failed_with(chance):
    tokens = [{"token": '{"call":"', "logprob": 0}, {"token": "failed", "logprob": math.log(chance)}]
    return {"call": "failed", "logprobs": [*tokens, {"token": '"}', "logprob": 0}]}


@pytest.mark.parametrize(
    ("chance", "outcome", "why"), [(0.99, "failed", "change_failed"), (0.6, "unknown", "change_unknown")]
)
@pytest.mark.parametrize("result", ["Yetkiniz yok", {"ok": False}, False])
def test_a_result_that_tells_of_a_failure_is_no_change_made(run, result, chance, outcome, why):
    ended = run("cancel Marea's", [ORDERS], returning(result), MAREA, failed_with(chance))
    assert ([change.outcome for change in ended.changes], ended.status, ended.stop_reason) == (
        [outcome],
        "partial",
        why,
    )
    assert str(result if isinstance(result, str) else "false") in ended.account


def test_the_model_sees_the_call_beside_its_result(run, model):
    ended = run("reject Marea's", [ORDERS], returning("O0 rejected"), MAREA)
    assert (ended.changes[0].outcome, ended.status) == ("made", "done")
    assert model.shown("worked") == ["Call: f1(ref='O0')\nResult: O0 rejected"]


@pytest.mark.parametrize("result", [None, 17, "INV-2031"])
def test_an_id_or_no_result_needs_no_question(run, model, result):
    assert run("cancel Marea's", [ORDERS], returning(result), MAREA).changes[0].outcome == "made"
    assert not model.shown("worked")


@pytest.mark.parametrize(("techniques", "outcome"), [("auto", "failed"), ("auto,-select", "made")])
def test_the_result_of_a_free_call_is_read_too(model, techniques, outcome):
    def reply_to(request):
        if "'worked'" in str(request.get("format")):
            return '{"call": "failed"}'
        return "Done." if "Yetkiniz yok" in str(request["messages"]) else '{"name": "f1", "arguments": {"ref": "O0"}}'

    model.replies = [reply_to] * 8
    agent = Agent(tools=[returning("Yetkiniz yok")], approval="allow", graph="react", techniques=techniques)
    assert [change.outcome for change in agent.run("cancel O0").changes] == [outcome]
