"""What the model may write as a new value: a pattern that fits the argument, or the column that it sets."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from planact.changes.records import Table
from planact.changes.subjects import field_named
from planact.steps.expressions import DATE, PERIOD
from planact.steps.select.books import Books
from planact.steps.select.clauses import (
    NUMBER,
    PLAIN,
    TIME,
    amounts,
    dated,
    either,
    few_values,
    phrase,
    quantities,
    timed,
)
from planact.steps.select.days import NAMED_DAY
from planact.steps.select.documented import choices
from planact.steps.select.matching import less, words
from planact.steps.select.mentions import mentions
from planact.steps.select.notation import takes_date
from planact.steps.select.outline import signature
from planact.steps.select.references import FEW_RECORDS, named_in
from planact.steps.select.staging import Target
from planact.tools.schema import Schema

_DIALLED = re.compile(r"[0+]\d")
_UNSIGNED = NUMBER.removeprefix("-?")
_MINUTES = " [-+] [0-9]{1,4} (minutes|hours)"
_QUOTABLE = r"""([^'"\\\x00-\x1f]|'[A-Za-z])+"""


@dataclass(frozen=True)
class Grammar:
    books: Books
    target: Target
    said: str

    @cached_property
    def table(self) -> Table:
        return self.books.plain.get(self.target.table) or Table("", [])

    def argument(self, name: str, schema: Schema) -> Schema:
        """Servers turn only some patterns into grammars. The call is checked against the whole schema later."""
        plain = {key: value for key, value in schema.items() if key != "pattern"}
        if meanings := choices(self.target.action, name):
            return {"enum": [*meanings, *meanings.values()]}
        if "enum" in plain or plain.get("type") not in ("string", "number", "integer"):
            return plain
        if linked := self.books.taken_by(self.target.table, name):
            pattern = self._names(linked)
        elif plain.get("format") == "date" or takes_date(self.target.action, name):
            pattern = "|".join(filter(None, self._day(has_clock=plain.get("format") != "date")))
        elif plain["type"] == "string":
            pattern = "|".join(filter(None, self._like(name)))
        else:
            # The model mostly starts on a bare number. Forced into a text, it garbles that, or adds a minus sign.
            return {"anyOf": [{"type": "string", "pattern": f"^({self._sum(_UNSIGNED)})$"}, {"type": plain["type"]}]}
        return {"type": "string", "pattern": f"^({pattern})$"} if pattern else plain

    def assignment(self, column: str) -> str:
        linked = self.books.links.get((self.table.name, column))
        literal, formula = (self._names(linked), "") if linked else self._like(column)
        forms = [f"'({literal or _QUOTABLE})'", formula] if literal or not formula else [formula]
        return f"{either([column])} = ({'|'.join(filter(None, forms))})"

    def _names(self, table: Table) -> str:
        """Another table's record is given by its name, or in the user's words."""
        labels = table.columns[table.label] if table.label else []
        documented = re.findall(r"\b(?:\d+|[A-Z][A-Z\d]*)\b", signature(self.target.action))
        is_listed = bool(table.within) and len(table.columns) == 2 and table.by_key.keys() <= set(documented)
        if not table.name or is_listed:
            return either(
                dict.fromkeys(each for each in [*table.by_key, *documented, *labels] if re.fullmatch(PLAIN, each))
            )
        found = [each for each in mentions(table, self.said) if each.column == table.label]
        if not (cells := named_in(table, self.said)):
            return self._or_typed(map(str, labels if len(labels) <= FEW_RECORDS else []))
        # Allowed any of the user's words, the model takes one that looks like a code.
        naming = {word for each in found for word in each.typed} | {words(cell)[0] for cell in cells}
        typed = [word for word in re.findall(r"\w+", self.said) if word in table.by_key or naming & {*words(word)}]
        # A login may start like its name, and the model would be forced from it into another's.
        logins = [key for key, row in table.by_key.items() if row.get(table.label or "") in cells and key.islower()]
        names = [name for name in [*cells, *logins, *typed] if re.fullmatch(PLAIN, name)]
        return either(dict.fromkeys(names)) if names else phrase(self.said)

    def _or_typed(self, values: Iterable[str], foreign: Collection[str] = ()) -> str:
        """Those of the values that a grammar can hold, or a few of the user's words that are not another column's."""
        plain = [value for value in values if re.fullmatch(PLAIN, value)]
        said = less(self.said, foreign)
        # Else a value that no record has yet is forced into one that starts alike, as "In Progress" into "In Review".
        typed = f"{phrase(said)}|{phrase(said.title())}" if plain else phrase(said)
        return f"{either(plain)}|{typed}" if plain else typed

    def _day(self, *, has_clock: bool) -> tuple[str, str]:
        shifted = f"{either(dated(self.table))}({PERIOD}|{_MINUTES})" * bool(dated(self.table))
        return f"({DATE}|{NAMED_DAY})({PERIOD})?" + f"([ T]{TIME})?" * has_clock, shifted

    def _sum(self, number: str = NUMBER) -> str:
        columns = quantities(self.table)
        term = f"({number}|{either(columns)})" if columns else f"({number})"
        return f"{term}( [-+*/] {term}){{0,3}}"

    def _like(self, name: str) -> tuple[str, str]:
        """Patterns for a literal and for a formula that suit the column of this name. Free text has neither."""
        for table in (self.table, *self.books.plain.values()):
            column = field_named(name, table.columns)
            if column in dated(table):
                return self._day(has_clock=len(str(table.columns[column][0])) > len("2000-01-01"))
            if column in timed(table):
                return TIME, f"{either([column])}{_MINUTES}"
            if column in amounts(table) and not any(_DIALLED.match(str(cell)) for cell in table.columns[column]):
                return "", self._sum()
            if column and (values := few_values(table, column)):
                documented = set(re.findall(r"\w+", signature(self.target.action))) - {*table.columns, *values}
                others = {each for name in table.columns for each in few_values(table, name)} - {*values}
                return self._or_typed([*values, *sorted(documented - others)], others), ""
            if column:
                break
        return "", ""
