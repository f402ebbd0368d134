"""Whether a passage bears out a sentence. This compares figures and words, and knows no language's meaning."""

from collections.abc import Collection
from decimal import Decimal
from functools import cached_property

from planact.text.figures import Date, Figure, figures
from planact.text.keywords import keywords

_COMPUTED_PLACES = 3
_SUPPORT = 0.5


class Evidence:
    """A passage, or the result of a calculation."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(keywords(self.text))

    def holds(self, figure: Figure) -> bool:
        return any(
            self._holds_date(value) if isinstance(value, Date) else self._holds_number(value, figure.unit)
            for value in figure.values
        ) or (bool(figure.parts) and all(map(self.holds, figure.parts)))

    def lacks(self, sentence: str) -> list[str]:
        """The figures and dates that the sentence states and this does not."""
        return [figure.text for figure in figures(sentence) if not self.holds(figure)]

    def bears_out(self, sentence: str, given: Collection[str] = ()) -> bool:
        """It has all of the sentence's figures or, if that has none, half of its words. `given` terms do not count."""
        if stated := [figure for figure in figures(sentence) if not set(keywords(figure.text)).issubset(given)]:
            return all(map(self.holds, stated))
        said = set(keywords(sentence)).difference(given) or set(keywords(sentence))
        return bool(said) and len(said & self.terms) >= _SUPPORT * len(said)

    @cached_property
    def _dates(self) -> list[Date]:
        return [value for figure in self._figures for value in figure.values if isinstance(value, Date)]

    @cached_property
    def _figures(self) -> list[Figure]:
        return [each for figure in figures(self.text) for each in (figure, *figure.parts)]

    @cached_property
    def _numbers(self) -> set[tuple[Decimal, str]]:
        numbers = {(value, each.unit) for each in self._figures for value in each.values if isinstance(value, Decimal)}
        return numbers | {(Decimal(part), "") for date in self._dates for part in (date.year, date.day) if part}

    def _holds_number(self, value: Decimal, unit: str) -> bool:
        """A figure is to be copied. Only one with many decimals, as from a division, may be rounded."""
        half_a_unit = Decimal("0.5").scaleb(-_places(value))
        for known, own in self._numbers:
            if unit and own and unit != own:
                continue
            readings = [known, known * 100] if unit == "%" and not own and known < 1 else [known]
            slack = half_a_unit if _places(known) > _COMPUTED_PLACES else 0
            if any(abs(value - reading) <= slack for reading in readings):
                return True
        return False

    def _holds_date(self, date: Date) -> bool:
        """A document often gives its year once, and then only days and months."""
        has_year = date.year is None or (Decimal(date.year), "") in self._numbers
        return any(
            known.month == date.month
            and date.day in (None, known.day)
            and (date.year in (None, known.year) if known.year else has_year)
            for known in self._dates
        )


def _places(value: Decimal) -> int:
    return max(0, -int(value.as_tuple().exponent))
