"""What the cells of a column hold.

Cells that differ only in their digits are written alike. So one of each form is read, and the rest follow in bulk.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import call
from typing import Literal

from planact.deadline import check_cancelled
from planact.formats.tables import dates, durations, numbers
from planact.formats.tables.grid import Repeated, Stored, cancellable

Kind = Literal["text", "number", "date", "duration"]

MISSING = {"", "-", "--", "—", "–", "/", "?", "n/a", "na", "#n/a", "nan", "null", "none", "无"}
_DATE_NAME = re.compile(r"(?i)(?<![a-z])date(?![a-z])|日期")
# Such as a postcode, a card number, a telephone number, or the part 12E3.
_DIGIT_CODE = re.compile(r"0\d+|\d{15,}|\+\d{9,}|\d{2,}E\d+")
_MIXED_CODE = re.compile(r"(?=.*\d)[A-Z]+[-/ ]?\d[A-Z\d /-]*|\d+[A-Z]+\d[A-Z\d]*|\d{3,}-\d{3,}")
# A zero stays, since 0,123 cannot be a thousand.
_FORM = bytes.maketrans(b"23456789", b"11111111")
_SAMPLE = 2000
_BATCH = 1000


@dataclass(eq=False)
class Cells:
    name: str
    index: int
    texts: list[str]
    is_delimited: bool = False
    """Then no cell is `Stored` or `Repeated`, and none need be looked for."""
    _values: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.texts)

    def forms(self) -> Iterator[bytes]:
        """How each cell is written. They are made anew a few at a time, which is quicker than keeping them all."""
        forms = chain.from_iterable(_forms(self.texts[at : at + _BATCH]) for at in range(0, len(self.texts), _BATCH))
        if not (self.are_numeric and Stored in self._types):
            return forms
        return (form + b"\0" if type(text) is Stored else form for form, text in zip(forms, self.texts, strict=True))

    @cached_property
    def examples(self) -> dict[bytes, str]:
        """A cell that is written in each form."""
        texts = {form: form.decode(errors="surrogatepass") for form in set(self.forms())}
        return {form: Stored(text[:-1]) if text.endswith("\0") else text for form, text in texts.items()}

    def places(self, test: Callable[[str], object]) -> list[int]:
        """The positions of the cells that pass a test, which must not tell one digit from another."""
        passed = {form for form, example in cancellable(self.examples.items()) if test(example)}
        return [at for at, form in enumerate(self.forms()) if form in passed] if passed else []

    @cached_property
    def sample(self) -> list[str]:
        return _present(self.texts[:: len(self.texts) // _SAMPLE + 1]) or _present(self.counts)[:_SAMPLE]

    @cached_property
    def are_day_numbers(self) -> bool:
        return bool(_DATE_NAME.search(self.name) and self.sample and all(map(dates.from_serial, self.sample)))

    @cached_property
    def are_numeric(self) -> bool:
        return self._are_mostly(lambda cell: numbers.readings(cell) or cell.startswith("="))

    @cached_property
    def kind(self) -> Kind:
        """What most cells are. Codes are text, even where most are all digits."""
        if self.are_day_numbers:
            return "date"
        if self.are_numeric:
            return "text" if self._are_codes() else "number"
        if self._are_mostly(dates.readings):
            return "date"
        return "duration" if self._are_mostly(durations.read) else "text"

    @cached_property
    def readings(self) -> dict[bytes, dict[str, numbers.Number]]:
        """For each form that is a number, what its example is worth under each decimal mark that fits."""
        return {
            form: options for form, text in cancellable(self.examples.items()) if (options := numbers.readings(text))
        }

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves."""
        return {mark for options in self.readings.values() if len(options) == 1 for mark in options} - {""}

    @cached_property
    def merged(self) -> list[int]:
        """The positions of the amounts that are merged down from the row above."""
        return [at for at, text in enumerate(self.texts) if type(text) is Repeated] if Repeated in self._types else []

    def values(self, mark: str) -> list[str]:
        """Each row's number in plain digits, or nothing. `mark` is the decimal mark where either would fit."""
        if mark not in self._values:
            read: dict[bytes, Callable[[str], str]] = dict.fromkeys(self.examples, lambda cell: "") | {b"": str}
            for form, options in cancellable(self.readings.items()):
                read[form] = numbers.reader(self.examples[form], mark if mark in options else next(iter(options)))
            values = map(call, map(read.__getitem__, self.forms()), self.texts)
            self._values[mark] = self.texts if set(read.values()) == {str} else list(values)
        return self._values[mark]

    @cached_property
    def _types(self) -> set[type]:
        return {str} if self.is_delimited else set(map(type, self.texts))

    def _are_mostly(self, test: Callable[[str], object]) -> bool:
        votes = sum(count for cell, count in Counter(self.sample).items() if test(cell))
        return votes * 2 >= len(self.sample) > 0

    def _are_codes(self) -> bool:
        figures = [cell for cell in self.sample if numbers.readings(cell)]
        if not all(cell.isdecimal() or _DIGIT_CODE.fullmatch(cell) for cell in figures):
            return False
        mixed = sum(bool(_MIXED_CODE.fullmatch(cell)) and not numbers.readings(cell) for cell in self.sample)
        return mixed * 20 > len(self.sample) or any(map(_DIGIT_CODE.fullmatch, figures))


def _forms(texts: list[str]) -> list[bytes]:
    check_cancelled()
    whole = "\0".join(texts)
    if whole.count("\0") >= len(texts):
        whole = "\0".join(text.replace("\0", "\1") for text in texts)
    return whole.encode(errors="surrogatepass").translate(_FORM).split(b"\0")


def _present(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell.casefold() not in MISSING]
