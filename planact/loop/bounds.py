"""A bound that a task sets on a figure, such as "under 10 kg", and what lies within it."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from planact.loop.effects import terms_of
from planact.text.terms import terms
from planact.text.wording import denies, makes_exceptions

NUMBER = re.compile(r"(?<![A-Za-z\d.-])\d+(?:,\d{3}\b)*(?:\.\d+)?")
_TESTS = {
    operator.ge: re.compile(r"at least|or more|至少|以上"),
    operator.le: re.compile(r"at most|or (?:less|fewer)|至多|最多"),
    operator.gt: re.compile(r"\b(?:over|above|exceeds?|(?:more|greater|higher|longer) than)\b|超过|[大多高]于"),
    operator.lt: re.compile(r"\b(?:under|below|(?:less|fewer|lower|shorter) than)\b|[小少低]于"),
}
_BOUND = re.compile(
    r"(?:\b(?:over|above|exceeds?|than|under|below|least|most)|[过于少多])\W{0,2}\d|\d\S* (?:\w+ )?or |以上"
)
_MORE_TO_IT = re.compile(
    r"\bor (?!more|less|fewer)|\band\b|[或且]"
    r"|\d ?(?:[km]\b|(?:thousand|million|minute|hour|week|month|year)|[万千%周年]|个月|小时)"
)
_WIDENS = re.compile(r"\b(?:and|or|plus|also|too|as well)\b")
_WITH_ITS_UNIT = re.compile(
    r"(?<!\bto )\b(?:over|above|under|below|(?:(?<=with )|(?<=of ))at (?:least|most)|(?:more|less|fewer) than)"
    r" \d[\d,.]*(?P<unit> [a-z]+(?: of [a-z]+)?)"
)


class Bound(NamedTuple):
    test: Callable[[Decimal, Decimal], bool]
    figure: Decimal

    def admits(self, figure: Decimal) -> bool:
        return self.test(figure, self.figure)


def bound_in(condition: str) -> Bound | None:
    """Not for "below 10 or sold out", "order 17 is over budget" or "over 2 weeks", which a result may give in days."""
    tests, figures = [test for test, words in _TESTS.items() if words.search(condition)], numbers_in(condition)
    is_plain = _BOUND.search(condition) and not (_MORE_TO_IT.search(condition) or denies(condition))
    return Bound(tests[0], figures[0]) if is_plain and len(tests) == len(figures) == 1 else None


def is_within(task: str, item: dict[str, Any]) -> bool | None:
    """For "any hive with under 10 kg", by the record's `stores_kg`. None unless the unit names just one field."""
    found = list(_WITH_ITS_UNIT.finditer(task))
    if len(found) != 1 or makes_exceptions(task) or _WIDENS.search(task) or not (bound := bound_in(found[0][0])):
        return None
    unit = set(terms(found[0]["unit"]))
    figures = [value for name, value in item.items() if type(value) in (int, float) and set() < unit <= terms_of(name)]
    return bound.admits(Decimal(str(figures[0]))) if len(figures) == 1 else None


def numbers_in(text: str) -> list[Decimal]:
    return [Decimal(number.replace(",", "")) for number in NUMBER.findall(text)]
