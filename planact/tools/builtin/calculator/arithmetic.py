"""Arithmetic that stays exact while it can, and refuses work that would not end."""

import decimal
import math
import operator
import statistics
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from inspect import signature

from planact.errors import ToolError

Number = Fraction | float
"""A Fraction is exact. A float is not, and neither is anything computed from one."""

MAX_DIGITS = 4000
SHOWN_DIGITS = 15
MAX_EXACT_DECIMALS = 30
MAX_ANGLE = 10**6
NOISE = 1e-15
"""The relative error that a few floating-point operations leave behind."""

TOO_LARGE = "A number is too large or too small to compute. Use smaller powers, or work with logarithms."

_LIMIT: int = 10**MAX_DIGITS
_PRECISE = decimal.Context(prec=50, traps=[decimal.Overflow, decimal.Underflow])


def apply(name: str, *arguments: Number) -> Number:
    """The result of one of OPERATORS or FUNCTIONS."""
    function = OPERATORS.get(name) or FUNCTIONS[name]
    try:
        signature(function).bind(*arguments)
    except TypeError:
        raise ToolError(f"{name}() cannot take {len(arguments)} argument(s). Check the commas.") from None
    exact = all(isinstance(argument, Fraction) for argument in arguments)
    try:
        result = function(*(Fraction(str(x)) if isinstance(x, float) else x for x in arguments))
        # When two inexact numbers cancel, all that is left is their rounding error.
        if not exact and name in {"+", "-"} and math.fabs(result) < math.fabs(arguments[0]) * NOISE:
            return 0.0
        if exact and not isinstance(result, float) and _fits(Fraction(result)):
            return Fraction(result)
        return _approximate(result)
    except ZeroDivisionError:
        raise ToolError("Division by zero is undefined. Check the divisor.") from None
    except ArithmeticError:
        raise ToolError(TOO_LARGE) from None
    except ValueError:
        raise ToolError(f'"{name}" has no real value for these numbers. Check their sign and range.') from None


def show(number: Number) -> str:
    """Whole numbers and short decimals in full, and the rest to SHOWN_DIGITS significant digits."""
    ratio = Fraction(number)
    in_full = isinstance(number, Fraction) and 10**MAX_EXACT_DECIMALS % ratio.denominator == 0
    context = decimal.Context(prec=MAX_DIGITS + MAX_EXACT_DECIMALS if in_full else SHOWN_DIGITS)
    digits = context.divide(ratio.numerator, ratio.denominator).normalize(context)
    return format(digits, "f" if -10 < digits.adjusted() < context.prec else "e")


def _fits(number: Fraction) -> bool:
    return abs(number.numerator) < _LIMIT and number.denominator < _LIMIT


def _approximate(number: Number | Decimal) -> float:
    value = float(number)
    if math.isinf(value) or (number and not value):
        raise OverflowError
    # Left at 2.9999999999999996, log(1000, 10) would have a floor of 2.
    tidy = float(f"{value:.10g}")
    return tidy if math.isclose(value, tidy, rel_tol=NOISE) else value


def _decimal(number: Fraction) -> Decimal:
    return _PRECISE.divide(number.numerator, number.denominator)


def _whole(number: Fraction) -> int:
    if number.denominator != 1:
        raise ToolError(f"A whole number is needed in place of {show(number)}.")
    return number.numerator


def _power(base: Fraction, exponent: Fraction) -> Number:
    if base < 0 and exponent.denominator % 2 == 0:
        raise ValueError
    if base == 0:
        return base**exponent
    size = math.log10(max(abs(base.numerator), base.denominator))
    if exponent.denominator == 1 and abs(exponent) * size <= MAX_DIGITS:
        return base**exponent.numerator
    sign = -1 if base < 0 and exponent.numerator % 2 else 1
    return sign * _approximate(_PRECISE.power(_decimal(abs(base)), _decimal(exponent)))


def _sqrt(number: Fraction) -> Number:
    root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    return root if root * root == number else _power(number, Fraction(1, 2))


def _ln(number: Fraction) -> float:
    if number <= 0:
        raise ValueError
    return float(_PRECISE.ln(_decimal(number)))


def _log(number: Fraction, base: Fraction | None = None) -> float:
    if base is None:
        raise ToolError("log(x) is ambiguous. Write ln(x), log10(x) or log(x, base).")
    return _ln(number) / _ln(base)


def _wave(function: Callable[[float], float], angle: Fraction) -> float:
    if abs(angle) > MAX_ANGLE:
        raise ToolError("The angle is too large to compute accurately. Reduce it to less than one turn.")
    value = function(float(angle))
    # pi is itself rounded, so a zero of the wave is missed by an amount that grows with the angle.
    return 0.0 if abs(value) < abs(angle) * NOISE else value


def _wave_ratio(above: Callable[[float], float], below: Callable[[float], float], angle: Fraction) -> float:
    if (divisor := _wave(below, angle)) == 0:
        raise ValueError
    return _wave(above, angle) / divisor


def _round(number: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    """Halves go away from zero, as taught in school. Python's round() sends them to the even neighbour."""
    if abs(places) > MAX_DIGITS:
        raise ToolError("That is too many places to round to. Write, for example, round(x, 2).")
    step = Fraction(10) ** -_whole(places)
    rounded = math.floor(abs(number) / step + Fraction(1, 2)) * step
    return rounded if number >= 0 else -rounded


def _permutations(total: Fraction, chosen: Fraction) -> int:
    n, k = _whole(total), _whole(chosen)
    if 0 < k <= n and k * math.log10(n) > 2 * MAX_DIGITS:
        raise OverflowError
    return math.perm(n, k)


def _combinations(total: Fraction, chosen: Fraction) -> int:
    n, k = _whole(total), _whole(chosen)
    if 0 < k < n and min(k, n - k) * math.log10(n) > 2 * MAX_DIGITS:
        raise OverflowError
    return math.comb(n, k)


def _lcm(left: int, right: int) -> int:
    if (multiple := math.lcm(left, right)) >= _LIMIT:
        raise OverflowError
    return multiple


def _sum(*numbers: Number) -> Number:
    # One step at a time, so that the common denominator is checked as it grows.
    return reduce(lambda total, number: apply("+", total, number), numbers)


CONSTANTS: dict[str, Number] = {"pi": math.pi, "e": math.e, "tau": math.tau}

OPERATORS: dict[str, Callable[..., Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "mod": operator.mod,
    "^": _power,
}

FUNCTIONS: dict[str, Callable[..., Number]] = {
    "abs": abs,
    "round": _round,
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "mod": operator.mod,
    "pow": _power,
    "sqrt": _sqrt,
    "cbrt": lambda x: _power(x, Fraction(1, 3)),
    "exp": lambda x: _approximate(_PRECISE.exp(_decimal(x))),
    "ln": _ln,
    "log": _log,
    "log2": lambda x: _log(x, Fraction(2)),
    "log10": lambda x: _log(x, Fraction(10)),
    "sin": lambda x: _wave(math.sin, x),
    "cos": lambda x: _wave(math.cos, x),
    "tan": lambda x: _wave_ratio(math.sin, math.cos, x),
    "cot": lambda x: _wave_ratio(math.cos, math.sin, x),
    "sec": lambda x: _wave_ratio(lambda _: 1, math.cos, x),
    "csc": lambda x: _wave_ratio(lambda _: 1, math.sin, x),
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
    "atan2": math.atan2,
    "sinh": math.sinh,
    "cosh": math.cosh,
    "tanh": math.tanh,
    "radians": math.radians,
    "degrees": math.degrees,
    "hypot": lambda *sides: math.hypot(*sides),
    "factorial": lambda n: _permutations(n, n),
    "perm": _permutations,
    "comb": _combinations,
    "gcd": lambda *numbers: math.gcd(*map(_whole, numbers)),
    "lcm": lambda *numbers: reduce(_lcm, map(_whole, numbers)),
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "sum": _sum,
    "mean": lambda *numbers: _sum(*numbers) / len(numbers),
    "median": lambda *numbers: statistics.median(numbers),
}


def takes_one_argument(name: str) -> bool:
    try:
        signature(FUNCTIONS[name]).bind(0, 0)
    except TypeError:
        return True
    return False
