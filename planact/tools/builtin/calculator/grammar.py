"""The calculator tool, and the grammar that it reads.

Python's own parser has no place for 5%, 6!, 60°, 3万 or 2pi, and turns 1.05 into a float before anyone can stop it.
"""

from collections import deque
from datetime import date
from fractions import Fraction

from planact.errors import ToolError, one_line
from planact.tools.builtin.calculator.arithmetic import CONSTANTS, FUNCTIONS, Number, apply, show
from planact.tools.builtin.calculator.notation import MAGNITUDES, Token, tokenize
from planact.tools.builtin.calculator.periods import with_dates_as_days
from planact.tools.builtin.dates import weekday

MAX_LENGTH = 2000

_EXAMPLE = "Send only numbers and operators, such as (2 + 3) * sqrt(16)."
_SCALES = {"%": Fraction(1, 100), "‰": Fraction(1, 1000)} | {word: Fraction(n) for word, n in MAGNITUDES.items()}
_ROOTS = {"√": "sqrt", "∛": "cbrt"}
_TRIGONOMETRY = {"sin", "cos", "tan", "cot", "sec", "csc"}
_USUAL_DEGREES = range(15, 361, 15)


def calculator(expression: str) -> str:
    """Compute an arithmetic expression.

    Args:
        expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
    """
    if len(expression) > MAX_LENGTH:
        raise ToolError(f"The expression is over {MAX_LENGTH} characters long. Compute it in parts.")
    numbers = with_dates_as_days(expression)
    if isinstance(numbers, date):
        return weekday(numbers.isoformat())
    try:
        return show(_Reader(tokenize(numbers)).read())
    except RecursionError:
        raise ToolError("The expression is nested too deeply. Compute it in parts.") from None


class _Reader:
    """Computes as it reads. There is one method for each level of precedence, loosest first."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = deque(tokens)
        self._last: Token | None = None

    def read(self) -> Number:
        value = self._sum()
        if self._tokens:
            raise self._unexpected()
        return value

    def _sum(self) -> Number:
        value = self._product()
        is_rate = value == 1 or self._last == "%"
        while sign := self._take("+", "-"):
            adds_percentage = len(self._tokens) > 1 and self._tokens[1] == "%"
            term = self._product()
            # A desk calculator makes 200 + 10% into 220, and a spreadsheet makes it 200.1.
            if adds_percentage and self._last == "%" and not is_rate:
                raise ToolError(f'"a {sign} b%" is ambiguous. Write a * (1 {sign} b%), or a {sign} b/100.')
            value = apply(sign, value, term)
        return value

    def _product(self) -> Number:
        value = self._signed()
        symbol: str | None = "*"
        while True:
            if self._take_implied_product():
                if symbol != "*":
                    raise ToolError('A division such as "6/2(1+2)" is ambiguous. Write the * and add brackets.')
            elif not (symbol := self._take("*", "/", "//", "mod")):
                return value
            value = apply(symbol, value, self._signed())

    def _signed(self) -> Number:
        if sign := self._take("+", "-"):
            return apply(sign, Fraction(0), self._signed())
        value = self._suffixed()
        return apply("^", value, self._signed()) if self._take("^") else value

    def _suffixed(self) -> Number:
        value = self._operand()
        while suffix := self._take("!", "°", "rad", *_SCALES):
            if suffix == "!":
                value = apply("factorial", value)
            elif suffix == "°":
                value = apply("radians", value)
            elif suffix in _SCALES:
                value = apply("*", value, _SCALES[suffix])
        return value

    def _operand(self) -> Number:
        if isinstance(number := self._peek(), Fraction):
            self._last = self._tokens.popleft()
            return number
        if name := self._take(*CONSTANTS):
            return CONSTANTS[name]
        if name := self._take(*FUNCTIONS):
            return self._call(name)
        if root := self._take(*_ROOTS):
            return apply(_ROOTS[root], self._suffixed())
        self._expect("(")
        value = self._sum()
        self._expect(")")
        return value

    def _call(self, name: str) -> Number:
        if not self._take("("):
            raise ToolError(f"{name} needs brackets. Write {name}(...).")
        first = self._peek()
        arguments = [self._sum()]
        # A bare 30 is radians by convention, but whoever types it almost always means degrees.
        if name in _TRIGONOMETRY and first is self._last and first in _USUAL_DEGREES:
            raise ToolError(f"{name}({first}) is ambiguous. Write {name}({first}°) or {name}({first} rad).")
        while self._take(","):
            arguments.append(self._sum())
        self._expect(")")
        return apply(name, *arguments)

    def _take_implied_product(self) -> bool:
        """As in 2pi, 3(4 + 5) and 15% of 80."""
        if self._last == "%":
            return bool(self._take("of"))
        return self._peek() != "mod" and self._peek() in {"(", *CONSTANTS, *FUNCTIONS, *_ROOTS}

    def _peek(self) -> Token | None:
        return self._tokens[0] if self._tokens else None

    def _take(self, *symbols: str) -> str | None:
        token = self._peek()
        if not isinstance(token, str) or token not in symbols:
            return None
        self._last = self._tokens.popleft()
        return token

    def _expect(self, bracket: str) -> None:
        if self._take(bracket):
            return
        if bracket == ")" and not self._tokens:
            raise ToolError('A bracket is not closed. Add the missing ")".')
        raise self._unexpected()

    def _unexpected(self) -> ToolError:
        match token := self._peek():
            case None:
                return ToolError(f"The expression ends where a number should be. {_EXAMPLE}")
            case Fraction():
                return ToolError(f"An operator is missing before {one_line(show(token), 30)}. Add one, such as *.")
            case ",":
                return ToolError("A comma is out of place. Send one expression, and write decimals as 3.5.")
            case "=":
                return ToolError('Equations cannot be solved or checked. Send one side only, without "=".')
            case _:
                return ToolError(f"Cannot read {token[:30]!r} here. {_EXAMPLE}")
