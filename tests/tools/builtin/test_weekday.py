import calendar
import datetime
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planact.errors import ToolError
from planact.tools.builtin.dates import weekday

pytestmark = pytest.mark.filterwarnings("error")
seeded = settings(derandomize=True, database=None, max_examples=200, deadline=2000)

CASES_FILE = Path(__file__).parents[2] / "cases" / "weekday.jsonl"
CASES = [json.loads(line) for line in CASES_FILE.read_text(encoding="utf-8").splitlines()]

SPELLINGS = {
    "1982-12-20": [
        *("1982-12-20T23:30:00-08:00", "1982-12-20 10:00", "20/12/1982", "12/20/1982", "20.12.1982", "'1982/12/20'"),
        *("20 Dec 1982", "20-DEC-1982", "the 20th of December, 1982", "Dec 20, 1982 at 3:15 pm", "`1982-12-20`"),
        *("１９８２年１２月２０日", "1982年12月20号", "1982年12月20日（周五）", "一九八二年十二月廿日"),
    ],
    "2008-08-08": ["二〇〇八年八月八日", "二○○八年八月八号", "两千零八年8月8日", "08/08/2008", "「2008.8.8」"],
    "2000-02-29": ["2000-2-29", "February 29th 2000", "20000229", "二零零零年二月二十九日"],
}

# From Wednesday 28 February 2024.
RELATIVE = {
    "2024-02-28": ["today", "Today.", "今天"],
    "2024-02-29": ["tomorrow", "明天", "in a day", "本周四"],
    "2024-02-27": ["yesterday", "昨天", "1 day ago"],
    "2024-03-01": ["the day after tomorrow", "后天", "两天后", "2 days from now"],
    "2024-03-02": ["大后天", "in 3 days"],
    "2024-03-06": ["下周三", "下个星期三", "一周后"],
    "2024-02-25": ["上周日", "3天前"],
    "2025-10-01": ["明年10月1日", "October 1 next year"],
}

REFUSALS = {
    "incomplete": ["December 1982", "December 20", "12月20日", "12/25", "May", "2019-07 10:30"],
    "ambiguous": ["1-2-2020", "11.12.1999", "25/12/21", "82年12月20日", "next Friday"],
    "2021-03-04 or 2021-04-03": ["04/03/2021"],
    "no month": ["2021-13-01", "2021-25-12", "13/13/2021", "2021年13月1日", "2021-00-10"],
    "no day": ["1900-02-29", "June 31, 2020", "2021-01-00", "31/04/2021"],
    "no year": ["0000-01-01"],
    "single date": ["2021-03-04 2021-03-05", "May June 2021", "2021 2022 3"],
    "Lunar": ["农历2024年1月1日"],
    "too far": ["in 99999999999 days"],
    "too long": ["1" * 10**6],
    "YYYY-MM-DD": ["my birthday", "Monday", "你好", "  ", "202107", "March 15, 44 BC", "the day after 2021-03-04"],
}


def pairs(table):
    return [pytest.param(text, key, id=text[:30]) for key, texts in table.items() for text in texts]


def day_names(answer):
    return [name for name in calendar.day_name if name in answer]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case_gets_its_expected_outcome(case):
    if "weekday" in case["expect"]:
        assert day_names(weekday(case["input"])) == [case["expect"]["weekday"]]
    else:
        with pytest.raises(ToolError):
            weekday(case["input"])


@pytest.mark.parametrize(("text", "iso"), pairs(SPELLINGS))
def test_everyday_spelling_is_read(text, iso):
    assert weekday(text).startswith(iso)


@pytest.mark.parametrize(("text", "iso"), pairs(RELATIVE))
def test_relative_date_counts_from_today(text, iso, monkeypatch):
    monkeypatch.setattr("planact.tools.builtin.dates._today", lambda: datetime.date(2024, 2, 28))
    assert weekday(text).startswith(iso)


@pytest.mark.parametrize(("text", "reason"), pairs(REFUSALS))
def test_refusal_gives_its_reason(text, reason):
    with pytest.raises(ToolError, match=reason):
        weekday(text)


def test_chinese_input_also_gets_the_chinese_day_name():
    assert weekday("2010年1月3日") == "2010-01-03 is a Sunday (星期日)"


def test_wrong_day_name_in_the_input_is_not_repeated():
    assert weekday("Friday, December 20, 1982") == "1982-12-20 is a Monday"


def test_date_before_the_gregorian_calendar_carries_a_warning():
    assert "not yet in use" in weekday("1066-10-14")


@seeded
@given(st.dates(datetime.date(1000, 1, 1)), st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%B %d, %Y", "%d %b %Y"]))
def test_every_date_gets_its_own_day_name(day, layout):
    assert day_names(weekday(day.strftime(layout))) == [day.strftime("%A")]


pieces = st.sampled_from([*"019-/. 年月日十二〇千廿天后周下", "2021", "12", "may", "in ", " days", "10:30", "明年"])


@pytest.mark.parametrize("texts", [st.text(), st.lists(pieces, max_size=8).map("".join)])
@seeded
@given(st.data())
def test_any_text_gives_a_date_or_a_short_tool_error(texts, data):
    try:
        assert re.match(r"\d{4}-\d\d-\d\d is a ", weekday(data.draw(texts)))
    except ToolError as error:
        assert len(str(error)) < 200
