"""Finding each value that the model gave in the file's own text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Literal

from planact.clerical.dates import Dates
from planact.clerical.file import text_of
from planact.result import Column
from planact.state import Cell
from planact.steps.extract import Given
from planact.steps.select.matching import words
from planact.text.codes import by_digits, code_in, codes, shape
from planact.text.figures import Figure, figures
from planact.text.language import HAN
from planact.text.sections import Section
from planact.text.spelled import spelled_numbers

_EDGE = rf"[^\W_{HAN}\u0e00-\u0eff\u3040-\u30ff\uac00-\ud7a3]"
"""A letter or digit of a script that sets its words apart."""
_MINUS = re.compile(r"(?<![\w.-])(?:[-−–](?:[^\w\s] ?)?|− )$")
_MINUS_AFTER = re.compile(r"(?<=[.,]\d\d)-(?![^\s|])")
_DASH = re.compile(r"[-–] $")
"""Before a space, it is as often a bullet or a separator as a minus sign."""
_DIGITS = re.compile(r"\d(?:[\d.,]*\d)?")
_PAGE = re.compile(r"\bpage \d+$")
_MOST_DIGITS = 24
_SURE = 0.6


class Page:
    """The part of a file that the model was shown."""

    def __init__(self, sections: Sequence[Section], today: date) -> None:
        self.sections, self._dates = sections, Dates(sections, today)

    def cells(self, columns: Sequence[Column], values: Mapping[str, Given]) -> dict[str, Cell]:
        """A model that misses a figure tends to give its neighbour's again."""
        cells = {column.name: self._cell(column, values[column.name].value) for column in columns}
        # A date can be written in two ways, so its tokens say little, unless it was a guess.
        for name in (each.name for each in columns if each.type != "date" or not values[each.name].probability):
            if not cells[name].flag and values[name].probability < _SURE:
                cells[name] = cells[name].model_copy(update={"flag": "unsure"})
        numbers = [each.name for each in columns if each.is_number and cells[each.name].value]
        uses = Counter(cells[name].value for name in numbers)
        for name in numbers:
            if uses[value := cells[name].value] > max(len(self._holders(Decimal(value))), 1):
                cells[name] = cells[name].model_copy(
                    update={"flag": "twice", "other": self._rest(name, numbers, cells)}
                )
        return cells

    def with_several(self, columns: Sequence[Column], cells: dict[str, Cell]) -> dict[str, Cell]:
        """One cell is flagged if the pages seem to be those of several documents."""
        sure = [name for name, cell in cells.items() if cell.value and not cell.flag]
        if sure and not any(cell.flag == "conflict" for cell in cells.values()):
            texts = (cells[each.name].value for each in columns if each.type in ("text", "code"))
            if page := self._other_document([text for text in texts if _DIGITS.search(text)]):
                return cells | {sure[0]: cells[sure[0]].model_copy(update={"flag": "several", "other": page})}
        return cells

    def with_second(self, column: Column, first: Cell, given: Given | None) -> Cell:
        """Where they differ, the second reading is mostly right about a date, and the first about a name or a code."""
        said = given and given.value
        second = self._cell(column, code_in(said, first.value) if said and column.type == "code" else said)
        if not second.value:
            return first
        # A name that runs on into a code has taken in the rest of its line.
        rest = first.value.removeprefix(second.value) if first.value.startswith(second.value) else ""
        has_run_on = column.type == "text" and any(not word.isdigit() and _DIGITS.search(word) for word in words(rest))
        if _is_same(column, first.value, second.value) and not has_run_on:
            return first
        is_whole_code = column.type == "code" and first.value in second.value
        is_better = first.flag or column.type == "date" or is_whole_code or has_run_on
        taken, other = (second, first) if is_better else (first, second)
        return taken if taken.flag else taken.model_copy(update={"flag": "reread", "other": other.value})

    def without(self, values: Sequence[str]) -> str:
        text = text_of(self.sections)
        for pattern in (each for value in values for each in _patterns(value)):
            text = pattern.sub("", text)
        return text

    def _other_document(self, own_codes: Sequence[str]) -> str:
        """A further page with a date, if it lacks the row's codes, or else has no date of the first such page."""
        days: dict[str, set[str]] = defaultdict(set)
        for section, figure in self._figures:
            if figure.days and _PAGE.search(section.location):
                days[section.location].update(figure.days)
        holders = {cell.location for code in own_codes for cell in self._texts(code)}
        own = next((page for page in days if page in holders or not own_codes), "")
        apart = (page for page in days if days[page].isdisjoint(days[own]))
        others = (page for page in days if page not in holders) if own_codes else apart
        return next(others, "") if own else ""

    def _rest(self, name: str, numbers: Sequence[str], cells: Mapping[str, Cell]) -> str:
        """A figure on the same page that this one and another of the row would give, added or subtracted."""
        own, place = Decimal(cells[name].value), cells[name].location
        others = {Decimal(cells[each].value) for each in numbers} - {own}
        rests = (own + sign * other for sign in (-1, 1) for other in sorted(others))
        found = (rest for rest in rests if any(section.location == place for section, _ in self._holders(rest)))
        return next((f"{rest.normalize():f}" for rest in found), "")

    def _cell(self, column: Column, value: object) -> Cell:
        if value is None or not (given := " ".join(str(value).split())):
            return Cell(flag="absent")
        if column.type == "boolean" or column.choices:
            # It is the model's judgement of the text, and need not stand in it.
            return Cell(value=given, location=self.sections[0].location)
        finders = {"number": self._numbers, "count": self._numbers, "date": self._dates.cells, "code": self._codes}
        find = finders.get(column.type or "", self._texts)
        return min(find(given), key=lambda cell: bool(cell.flag), default=Cell(flag="not_found", other=given))

    def _texts(self, value: str) -> Iterator[Cell]:
        """As the file spells it."""
        for whole in _patterns(value):
            for section in self.sections:
                if found := whole.search(section.text):
                    yield Cell(value=" ".join(found[0].split()), location=section.location)

    def _codes(self, value: str) -> Iterator[Cell]:
        """With the first code of its shape. A credit note has its own number, and then that of the bill."""
        every = codes(text_of(self.sections))
        value = value if value in every else by_digits(every).get(value, value)
        first = next((each for each in every if shape(each) == shape(value)), value)
        for cell in self._texts(value):
            yield cell.model_copy(update={"other": first}) if first != value else cell

    def _numbers(self, value: str) -> Iterator[Cell]:
        """A minus sign that the model overlooked is kept, and one that it added is flagged."""
        if not (number := Decimal(value)).is_finite() or abs(number.adjusted()) > _MOST_DIGITS:
            return
        if not (holders := self._holders(number)):
            spelled = (each for each in self.sections if abs(number) in spelled_numbers(each.text))
            flag: Literal["", "sign"] = "sign" if number < 0 else ""
            yield from (Cell(value=f"{number.normalize():f}", location=each.location, flag=flag) for each in spelled)
        signed = [(section, figure) for section, figure in holders if _is_negative(figure, section.text, number)]
        is_negative = bool(signed) and (number < 0 or len(signed) == len(holders))
        value = "-" * (is_negative or number < 0) + f"{abs(number).normalize():f}"
        for section, figure in (signed if is_negative else [each for each in holders if each not in signed])[:1]:
            if rival := self._rival(section, figure):
                yield Cell(value=value, location=section.location, flag="conflict", other=rival)
            else:
                yield Cell(value=value, location=section.location, flag="sign" if number < 0 and not signed else "")

    def _rival(self, section: Section, figure: Figure) -> str:
        """The same line with other figures on another page, as when one file holds several bills."""
        line = section.text.split("\n")[section.text.count("\n", 0, figure.at)]
        shape = _DIGITS.sub("#", line)
        others = (
            each for other in self.sections if other.location != section.location for each in other.text.split("\n")
        )
        rivals = (each for each in others if each != line and _DIGITS.sub("#", each) == shape)
        return next(rivals, "").strip(" |") if any(map(str.isalpha, shape)) else ""

    def _holders(self, number: Decimal) -> list[tuple[Section, Figure]]:
        return [
            (section, whole)
            for section, whole in self._figures
            if any(abs(number) in figure.values for figure in (whole, *whole.parts))
        ]

    @cached_property
    def _figures(self) -> list[tuple[Section, Figure]]:
        return [(section, figure) for section in self.sections for figure in figures(section.text)]


def _patterns(value: str) -> Iterator[re.Pattern[str]]:
    """The exact words first. In the second, spacing and punctuation between them may differ."""
    body = r"[\W_]{0,6}".join(map(re.escape, re.findall(rf"[{HAN}]|[^\W_{HAN}]+", value)))
    for pattern in filter(None, (re.escape(value), body)):
        yield re.compile(rf"(?:(?<!{_EDGE})|(?!{_EDGE})){pattern}(?:(?!{_EDGE})|(?<!{_EDGE}))", re.IGNORECASE)


def _is_same(column: Column, first: str, second: str) -> bool:
    """A name may be given in full, or with its title."""
    one, other = words(first), words(second)
    return one == other or (column.type == "text" and ({*one} <= {*other} or {*other} <= {*one}))


def _is_negative(figure: Figure, text: str, given: Decimal) -> bool:
    before = (text, max(figure.at - 3, 0), figure.at)
    is_marked = _MINUS.search(*before) or _MINUS_AFTER.match(text, figure.at + len(figure.text))
    return bool(is_marked or (given < 0 and _DASH.search(*before)))
