"""A rate is multiplied by the task's amount of its unit, and a fixed fee is not."""

import re
from pathlib import Path

import pytest

from planact import Agent
from tests.techniques.office import last_said

STORAGE = "Storage is £47 a week. A lift costs £185."
LABOUR = "Labour is 86 dollars an hour, and 129 at weekends. Every visit adds a fee of 55 dollars."


def worked_out(server, text, task, *expressions):
    Path("prices.md").write_text(text, encoding="utf-8")
    server.replies = [*(f'Action: calculator(expression="{each}")' for each in expressions), "So it is."]
    return [call.args["expression"] for call in Agent(docs=".", graph="react").run(task).calls[1:]]


@pytest.mark.parametrize(
    ("text", "task"),
    [
        (STORAGE, "What do a lift and six weeks of storage cost?"),
        (STORAGE, "What is a lift with a 6-week storage?"),
        ("| Service | Price |\n|---|---|\n| Lift | 185 |\n| Storage, per week | 47 |", "A lift and 6 weeks' storage?"),
        ("存放每周47元，吊船185元。", "吊船并存放六周要多少钱？"),
    ],
)
def test_rate_that_is_only_added_is_sent_back(medium, text, task):
    assert worked_out(medium, text, task, "185 + 47", "185 + 47 * 6") == ["185 + 47 * 6"]
    assert "47 * 6" in last_said(medium, 1)


@pytest.mark.parametrize(
    ("text", "task", "wrong"),
    [
        (LABOUR, "What is a weekend visit of 3.5 hours?", "(129 + 55) * 3.5"),
        (LABOUR, "What is a weekend visit of three hours?", "3*(55+129)"),
        ("周末每小时129元。另收上门费55元。", "周末上门3小时多少钱？", "(129 + 55) * 3"),
    ],
)
def test_fixed_fee_that_is_multiplied_is_sent_back(medium, text, task, wrong):
    assert worked_out(medium, text, task, wrong, "129 * 3 + 55") == ["129 * 3 + 55"]
    assert re.search(r"\(129\) \* 3(\.5)? \+ 55", last_said(medium, 1))


@pytest.mark.parametrize(
    ("text", "task", "expression"),
    [
        (STORAGE, "What do a lift and one week of storage cost?", "185 + 47"),
        (STORAGE, "What do a lift and six weeks of storage cost, if two are free?", "185 + 47 * 4"),
        (STORAGE, "What do two boats pay for a lift and a week of storage?", "(185 + 47) * 2"),
        ("A berth is 30 a night. Power is 5 a night.", "What are 3 nights in a berth with power?", "(30 + 5) * 3"),
        ("A berth is 30 a night. Each night, power adds 5.", "What are 3 nights in a berth?", "(30 + 5) * 3"),
        ("A berth is 30 a night. Power is 5 a night.", "What are 3 nights in a berth with power?", "30 + 5"),
        (STORAGE, "What do three weeks of storage cost?", "47 + 47 + 47"),
        ("A van is 200 a day. Insurance is 12 daily.", "What is a van with insurance for 3 days?", "(200 + 12) * 3"),
        ("租车每天200元。保险一天30元。", "租车3天带保险多少钱？", "(200 + 30) * 3"),
    ],
)
def test_sum_that_may_be_right_is_run(medium, text, task, expression):
    assert worked_out(medium, text, task, expression) == [expression]


def test_model_that_insists_has_its_sum_run(medium):
    task = "In six weeks I need a lift and a week of storage. What does that cost?"
    assert worked_out(medium, STORAGE, task, "185 + 47", "185 + 47") == ["185 + 47"]
