"""The conditions that the model wrote, less those that its token probabilities show to be forced or guessed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from planact.changes.records import Table, is_words
from planact.models.form import FORCED
from planact.steps.expressions import DATE
from planact.steps.select import parts
from planact.steps.select.clauses import ORDER, Condition, Selection, unforced
from planact.steps.select.matching import holds
from planact.steps.select.mentions import mentions

_SURE, _EVEN = 0.7, 0.5


@dataclass(frozen=True)
class Pruner:
    table: Table
    said: str
    days: Sequence[str]
    weakest: Callable[[str], float]

    def selection(self, written: str, take: str, today: date) -> Selection:
        meant = unforced(written, self.weakest)
        selection = self._less_forced_start(Selection.parse(" AND ".join(meant), self.table, today))
        guesses = [each for each in selection.conditions[1:] if self._is_guess(each, selection, _SURE)]
        guesses += filter(self._is_guessed_limit, selection.conditions[1:])
        if guesses and not selection.rows:
            return replace(selection.without(guesses[0]), is_widened=True)
        # An order picks one record without asking, so it cannot rest on a guess.
        guesses = [each for each in selection.conditions if each.values and self._is_guess(each, selection, _EVEN)]
        if guesses and take not in (parts.ONE, parts.ALL):
            return replace(selection.without(guesses[0]), is_widened=True)
        # With "the one with most", it starts on the order, and the grammar forces some limit on that column.
        forced = [each for each in Selection.parse(written, self.table, today).conditions if each.written not in meant]
        is_order = take in (parts.LEAST, parts.MOST) and all(each.test in ORDER for each in forced)
        return replace(selection, is_widened=selection.is_widened or (" AND ".join(meant) != written and not is_order))

    def has_guessed_day(self, selection: Selection) -> bool:
        unsure = (each.values[0] for each in selection.conditions if each.values and self.weakest(each.written) < _EVEN)
        return any(re.match(DATE, value) and value[:10] not in self.days for value in unsure)

    def _less_forced_start(self, selection: Selection) -> Selection:
        if not selection.conditions[1:] or selection.rows:
            return selection
        first = selection.conditions[0]
        is_forced = self.weakest(first.written) < FORCED and not self._is_named(first.column)
        return replace(selection.without(first), is_widened=True) if is_forced else selection

    def _is_guess(self, condition: Condition, selection: Selection, sure: float) -> bool:
        """It tests for a text that the user did not type, or for a name that another condition has found."""
        if min(map(self.weakest, (condition.written, f"AND {condition.written}"))) >= sure:
            return False
        if condition.test == "IS NULL":
            return bool(selection.conditions[1:]) and len(selection.without(condition).rows) == 1
        if condition.test not in ("=", "LIKE", "IN") or not all(map(is_words, condition.values)):
            return False
        tested = {each.column for each in selection.conditions if each is not condition}
        is_twice = any(each.is_name and each.column in tested for each in mentions(self.table, str(condition.values)))
        is_typed = any(holds(self.said, value) for value in condition.values)
        return not self._is_named(condition.column) and (is_twice or not is_typed)

    def _is_guessed_limit(self, condition: Condition) -> bool:
        """Nothing gave its figure or day, and the model was unsure to test that column at all."""
        is_given = any(value[:10] in self.days or holds(self.said, value) for value in condition.values)
        is_unsure = self.weakest(f"AND {condition.column} {condition.test}") < _EVEN
        return condition.test in ORDER and bool(condition.values) and is_unsure and not is_given

    def _is_named(self, column: str) -> bool:
        return any(each.column == column for each in mentions(self.table, self.said))
