"""Checking a small model's arithmetic. It reasons better in prose than in calls, but slips in the sums."""

import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation

from planact.state import Call, CallRecord, Claim, Move

_NUMBER = r"[$€£¥]?\d+(?:,\d{3})*(?:\.\d+)?%?"
_GAP = " {0,2}"
_TERM = rf"\(*{_NUMBER}\)*"
# Both sides must stand whole: "2x + 3 = 7" and "8 + 4 = 2 * 6" claim nothing that can be checked.
_EQUATION = re.compile(
    r"(?<![A-Za-z\d.,:)+*/×÷^(-])(?<![\d)+*/×÷^-] )(?<![\d)+*/×÷^-]  )"
    rf"(?P<sum>{_TERM}(?:{_GAP}[-+*/×÷^x]{_GAP}{_TERM})+){_GAP}={_GAP}"
    r"[$€£¥]?(?P<value>-?\d+(?:,\d{3})*(?:\.\d+)?)"
    rf"(?![.,]?\d|[A-Za-z%万亿]|{_GAP}(?:[-+*/×÷^]{_GAP}[\d($]|\d|[Rr] ?\d|remainder|[mb]illion))"
)
_MOST_CHECKS = 12


def claims_in(text: str, known: Sequence[Call]) -> dict[str, Claim]:
    """Each `a op b = c` in the text that has not been calculated before, by its left side."""
    found: dict[str, Claim] = {}
    for match in _EQUATION.finditer(text):
        expression = match["sum"]
        if expression.count("(") == expression.count(")") and check(expression) not in known:
            found.setdefault(expression, Claim(value=match["value"], at=match.start()))
    return dict(list(found.items())[:_MOST_CHECKS])


def check(expression: str) -> Call:
    return Call(name="calculator", args={"expression": expression})


def first_slip(move: Move, records: Sequence[CallRecord]) -> CallRecord | None:
    return next((record for record in records if not _holds(move.claims[record.index], record)), None)


def _holds(claim: Claim, record: CallRecord) -> bool:
    """True unless the calculator shows otherwise. A figure may be rounded, or cut short after its decimal point."""
    try:
        said, actual = Decimal(claim.value.replace(",", "")), Decimal(record.observation.text)
    except InvalidOperation:
        return True
    places = len(claim.value.partition(".")[2])
    return abs(said - actual) < (Decimal(10) ** -places if places else Decimal("0.5"))
