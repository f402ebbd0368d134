import json
import math
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planact.errors import ToolError
from planact.tools.builtin.calculator.arithmetic import FUNCTIONS
from planact.tools.builtin.calculator.grammar import calculator

pytestmark = pytest.mark.filterwarnings("error")
seeded = settings(derandomize=True, database=None, max_examples=200, deadline=2000)

CASES_FILE = Path(__file__).parents[2] / "cases" / "calculator.jsonl"
CASES = [json.loads(line) for line in CASES_FILE.read_text(encoding="utf-8").splitlines()]

ANSWERS = {
    "powers": {"2**10": "1024", "2^3^2": "512", "-2^2": "-4", "2^-2": "0.25", "27^(1/3)": "3", "(-8)^(1/3)": "-2"},
    "symbols": {"84 ÷ 7": "12", "3·4": "12", "3 x 4": "12", "3X4": "12", "√16 + √(4+5)": "7", "10⁻²": "0.01"},
    "fractions": {"1½ * 2": "3", "1/3 of 90": "30", "1/3": "0.333333333333333", "7 // 2": "3"},
    "brackets": {"[2 + 3] * {4}": "20", "（１＋２）×３": "9", "2(3 + 4)": "14", "(1+1)(2+2)": "8", "2pi/pi": "2"},
    "thousands": {"1,234.5 * 2": "2469", "1，000＋1": "1001", "(1,200 + 300) / 2": "750", "1_000 + 007": "1007"},
    "thousands in calls": {"sqrt(1,024)": "32", "max(1,200, 900)": "1200", "round(1,234.567,2)": "1234.57"},
    "arguments": {"max(100,200,300)": "300", "pow(1,100)": "1", "max(1, min(100,200))": "100", "sum([1, 2])": "3"},
    "percent": {"15% of 80": "12", "240*15%": "36", "50% - 20%": "0.3", "200 + 10% of 50": "205", "5‰": "0.005"},
    "chinese percent": {"80 * 百分之二十": "16"},
    "remainder": {"10%3": "1", "10 mod 3": "1", "mod(10, 3)": "1", "10 % -3": "-2", "10 % (1 + 2)": "1"},
    "equals signs": {"1+1=？": "2", "=1+1": "2"},
    "wrapped": {"'1+1'": "2", "“1+1”": "2", "```python\n1+1\n```": "2", " 1+1\n": "2", '"1+1 ="': "2"},
    "latex": {r"$\frac{1}{2} \times \sqrt{16}$": "2", r"\(2^{10}\)": "1024", r"\sin(30^\circ)": "0.5"},
    "currency": {"€1,200 / 4": "300", "£5 + £6": "11", "￥88 * 3": "264", "88元 * 3": "264", "-$5 + 7 USD": "2"},
    "magnitudes": {"2 * 14.1 亿": "2820000000", "3千万": "30000000", "$2.5k": "2500", "1.2B / 3M": "400"},
    "chinese": {
        "1亿2000万": "120000000",
        "3万5": "35000",
        "三万五+十": "35010",
        "负二^3": "-8",
        "十万": "100000",
    },
    "functions": {"ABS(-3)": "3", "np.floor(2.7)": "2", "gcd(12, 18)": "6", "comb(52, 5)": "2598960", "0!": "1"},
    "statistics": {"average(1, 2, 6)": "3", "median(1, 2, 6, 9)": "4", "lcm(4, 6)": "12", "hypot(3, 4)": "5"},
    "rounding": {"round(2.5)": "3", "round(-2.5)": "-3", "round(2.675, 2)": "2.68", "round(1250, -2)": "1300"},
    "angles": {"sin(30 degrees)": "0.5", "sin(radians(30))": "0.5", "degrees(arctan(1))": "45", "cos(0 rad)": "1"},
    "zeros": {"sin(pi)": "0", "cos(90°)": "0", "tan(100pi)": "0", "sqrt(2)*sqrt(3) - sqrt(6)": "0", "-0.0": "0"},
    "logs": {"log10(1000)": "3", "log₂(8)": "3", "lg(100)": "2", "math.log(e)": "1", "math.log(8, 2)": "3"},
    "noise": {"0.1 + 0.2": "0.3", "1/3 * 3": "1", "sqrt(2)^2": "2", "floor(log(1000, 10))": "3", "4.35*100": "435"},
    "tiny": {"1.6E-19 * 2": "3.2e-19", "sin(1e-20)": "1e-20", "1e-7": "0.0000001"},
    "big": {"25!": str(math.factorial(25)), "2^200 + 1": str(2**200 + 1), "sqrt(3^100)": str(3**50)},
}

REFUSALS = {
    "by zero": ["1/(2-2)", "5 // 0", "0^-1", "1/sin(pi)"],
    "no real value": ["sqrt(-1)", "(-4)^0.5", "ln(0)", "asin(2)", "tan(pi/2)", "tan(90°)", "(-3)!"],
    "whole number": ["2.5!", "gcd(1.5, 3)"],
    "too large": ["9^9^9^9", "1e999999999", "1e-999999999", "99999!", "exp(1e9)", "comb(1e9, 1e8)", "sin(1e99)"],
    "too many places": ["round(1, -10**9)"],
    "in parts": ["(" * 900 + "1" + ")" * 900, "-" * 1999 + "1", "1+" * 10**5 + "1"],
    "ambiguous": ["log(100)", "200 + 10%", "6/2(1+2)", "1/2pi", "sin(30)", "max(1,000,2,000)"],
    "currencies": ["$5 + €3"],
    "comma": ["3,5 + 1", "1,2345", "sqrt(4, 9)", "pow(2)"],
    "operator is missing": ["2 3", "1.2.3", "10% 3"],
    "not closed": ["sqrt(4"],
    "ends where": ["", "2^"],
    "only numbers and operators": ["What is 6 times 7?", "3乘以4", "6 kere 7", "2的10次方", "5美元 + 3元"],
    "Equations": ["1 + 1 = 2"],
    "Cannot read": ["2x + 3", "0x10", "5m", "5!!", "3 +* 4", "1 + 2)", "1 < 2", "'a' * 3", "20% off 80", "6除2", "nan"],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case_gets_its_expected_outcome(case):
    match case["expect"]:
        case {"value": value}:
            assert float(calculator(case["input"])) == pytest.approx(float(value), rel=1e-9, abs=0)
        case {"text": text}:
            assert calculator(case["input"]) == text
        case _:
            with pytest.raises(ToolError):
                calculator(case["input"])


@pytest.mark.parametrize("kind", ANSWERS)
def test_everyday_notation_gives_the_bare_number(kind):
    assert {expression: calculator(expression) for expression in ANSWERS[kind]} == ANSWERS[kind]


@pytest.mark.parametrize(
    ("expression", "reason"),
    [pytest.param(text, reason, id=text[:20]) for reason, texts in REFUSALS.items() for text in texts],
)
def test_refusal_gives_its_reason(expression, reason):
    with pytest.raises(ToolError, match=reason):
        calculator(expression)


def test_power_too_long_to_keep_exact_is_still_accurate():
    assert float(calculator("(1 + 1e-12)^1e12")) == pytest.approx(math.e, rel=1e-11)


@seeded
@given(*[st.decimals(-(10**6), 10**6, places=4)] * 3)
def test_decimal_arithmetic_is_exact(a, b, c):
    assert Decimal(calculator(f"{a:,} * {b:,} - {c:,}")) == a * b - c


operands = st.sampled_from(["0", "1", "-1", "0.5", "7", "pi", "1e300", "1e-300", "9e3990", "1e-3990", "999999999"])
expressions = st.recursive(
    operands,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "/", "//", "%", "^"]), inner),
        st.builds("{}{}".format, inner, st.sampled_from("!%°亿²")),
        st.builds("{}({})".format, st.sampled_from(list(FUNCTIONS)), st.lists(inner, max_size=3).map(", ".join)),
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("texts", [st.text(), st.text("019.,e+-*/^%!()[] x万亿十三零点½²√$\\"), expressions])
@seeded
@given(st.data())
def test_any_text_gives_a_finite_number_or_a_short_tool_error(texts, data):
    try:
        assert Decimal(calculator(data.draw(texts))).is_finite()
    except ToolError as error:
        assert len(str(error)) < 200
