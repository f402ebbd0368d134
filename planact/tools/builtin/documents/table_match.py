"""Telling a question about a table from one about the prose beside it, by who has which of its words."""

import calendar
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from planact.text.terms import terms
from planact.text.wording import counts as asks_how_many
from planact.text.wording import names_in
from planact.tools.builtin.documents.index import PROSE, Entry
from planact.tools.builtin.documents.words import LABEL

_MONTHS = frozenset(terms(" ".join(calendar.month_name)))


@dataclass(frozen=True)
class TableMatch:
    """A query's words, sorted by what a table has of them."""

    columns: set[str]
    """In its name or its header."""
    values: set[str]
    rest: set[str]
    telling: set[str]
    """Those of the rest that pick a passage out by themselves: names, and words of one passage alone."""

    @classmethod
    def of(cls, query: str, main: set[str], rows: Entry, counts: Counter[str]) -> Self | None:
        """None if the table has nothing that prose might not have as well. `counts` are the index's frequencies."""
        columns = main & {*_labels(rows), *terms(rows.text.partition("\n")[0])}
        values = {word for word in main - columns if counts[word] > counts[PROSE + word] and not word[0].isdigit()}
        if len(columns | values) < 2 and all(counts[PROSE + word] for word in columns | values):
            return None
        rest, names = main - columns - values - _MONTHS - set(terms(rows.path)), set(terms(" ".join(names_in(query))))
        if rows.path.rpartition("/")[2] in query:
            rest &= names
        return cls(columns, values, rest, {word for word in rest if word in names or counts[PROSE + word] == 1})

    def beside(self, passages: list[Entry]) -> list[Entry]:
        """Of passages in their order, those that are worth showing with the table."""
        kept = [passage for passage in passages if self._leaves_room_for(passage)]
        # The words that neither has may ask for a rule in other words, as "limit" does for "up to".
        on_a_value = [
            passage for passage in passages if self.rest and not self.values.isdisjoint(passage.words.split())
        ]
        return kept or on_a_value[:1]

    def is_counted(self, query: str, passages: list[Entry]) -> bool:
        """Whether the query counts a column for one of the table's values, and no passage has a count of that."""
        numbered = (pairwise(terms(passage.text)) for passage in passages)
        given = {word for pairs in numbered for number, word in pairs if number[0].isdigit()}
        return asks_how_many(query) and bool(self.values and self.columns - given)

    def _leaves_room_for(self, passage: Entry) -> bool:
        """Whether it may add to the table, or answer in its place. A value's own file does, if more is asked."""
        words = {word.removeprefix(LABEL) for word in passage.words.split()}
        adds = words & self.telling or (words & self.rest and len(words & (self.rest | self.values)) > 1)
        is_own_file = self.rest and self.values & _labels(passage)
        return bool(adds or is_own_file) or words >= self.columns | self.values


def _labels(entry: Entry) -> set[str]:
    return {word.removeprefix(LABEL) for word in entry.words.split() if word.startswith(LABEL)}
