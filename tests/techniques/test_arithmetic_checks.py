import pytest

from planact import Agent


def checked(result):
    return [(c.args["expression"], c.output) for c in result.calls]


def test_sound_working_is_checked_without_another_model_call(small):
    small.replies = ["Thought: It is $1,200  / 7  = $171.43, and (2 + 3) x 4 = 20 more.\nFinal Answer: 20"]
    result = Agent(max_steps=1).run("How many?")
    # The router makes one of the calls.
    assert (result.status, result.answer, result.usage.model_calls) == ("done", "20", 2)
    assert checked(result) == [("$1,200  / 7", "171.428571428571"), ("(2 + 3) x 4", "20")]


def test_model_goes_on_from_the_calculator_where_its_working_slipped(small):
    small.replies = [
        "Thought: First 2 + 2 = 4. Then 47 * 19 = 883. Last 883 + 4 = 887.\nFinal Answer: 887",
        "Thought: 47 * 19 = 893, and 893 + 4 = 897.\nFinal Answer: 897",
    ]
    result = Agent().run("How many?")
    assert [m["content"] for m in small.requests[1]["messages"][-2:]] == [
        'Thought: First 2 + 2 = 4. Then 47 * 19\nAction: calculator(expression="47 * 19")',
        "Observation: 893",
    ]
    assert (result.answer, checked(result)[-1], len(result.calls)) == ("897", ("893 + 4", "897"), 4)


@pytest.mark.parametrize(
    "text",
    [
        "2x + 3 = 7",
        "x + 4 - 1 = 9",
        "8 + 4 = 2  * 6",
        "1 / 4 = 25%",
        "7 / 2 = 3 1/2",
        "7 / 2 = 3 remainder 1",
        "3 * 2 = 6万",
    ],
)
def test_what_is_not_a_plain_sum_is_not_checked(small, text):
    small.replies = [f"Final Answer: {text}"]
    assert Agent().run("Solve it.").calls == []
