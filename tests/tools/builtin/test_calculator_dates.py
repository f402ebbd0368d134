import pytest

from planact.errors import ToolError
from planact.tools.builtin.calculator import calculator


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("2027-03-20 - 2027-02-26", "22"),
        ("20 March 2027 - Feb 26, 2027", "22"),
        ("2027年3月20日-2027年2月26日", "22"),
        ("('2024-03-01' - '2024-02-01') * 40", "1160"),
        ("2024-03-15 + 6 weeks", "2024-04-26 is a Friday"),
        ("2024-03-15 - 15", "2024-02-29 is a Thursday"),
        ("2024-01-31 + 1 month", "2024-02-29 is a Thursday"),
        ("2024年1月31日 + 18个月 - 1天", "2025-07-30 is a Wednesday"),
        ("2024 - 10 - 11", "2003"),
        ("17 mod 2000", "17"),
    ],
)
def test_dates_are_counted_as_days(expression, result):
    assert calculator(expression) == result


@pytest.mark.parametrize(
    ("expression", "cause"),
    [("2023-02-30 + 1", "no day 30"), ("2024-03-15 * 2", "days between"), ("2024-03-15 + 9000 years", "too far")],
)
def test_what_makes_no_date_is_refused(expression, cause):
    with pytest.raises(ToolError, match=cause):
        calculator(expression)
