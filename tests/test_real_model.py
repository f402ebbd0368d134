import pytest

from planact import Agent

pytestmark = pytest.mark.real


@pytest.mark.parametrize(
    ("task", "tool", "answer"),
    [
        ("What is 1234 * 5678?", "calculator", "7006652"),
        ("9*8-2", "calculator", "70"),
        ("1982年12月20日是星期几？", "weekday", "星期一"),
    ],
)
def test_default_agent_answers_through_the_right_tool(task, tool, answer):
    result = Agent().run(task)
    assert result.status == "done"
    assert result.calls[0].name == tool
    assert answer in result.answer.replace(",", "")
