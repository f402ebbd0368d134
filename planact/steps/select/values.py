"""The new values of a change, under a grammar that fits each argument or the column that it sets."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from planact.changes.records import Table, is_words
from planact.changes.subjects import field_named
from planact.loop.hooks import Run
from planact.models.form import fields, or_null
from planact.steps.asking import MARKER, Reply, ask, background, from_files, instructions, message, notes, today
from planact.steps.calculate import DATE, PERIOD
from planact.steps.grounds import Grounds
from planact.steps.select.books import Books
from planact.steps.select.clauses import NUMBER, PLAIN, TIME, amounts, dated, either, few_values, phrase, timed
from planact.steps.select.days import NAMED_DAY, coming_weekdays, with_days
from planact.steps.select.matching import holds, less, words
from planact.steps.select.mentions import mentions
from planact.steps.select.outline import days_hint, described, listed_columns, signature
from planact.steps.select.parts import Parts
from planact.steps.select.staging import Target
from planact.tools.schema import Schema

_DIALLED = re.compile(r"[0+]\d")
_MINUTES = " [-+] [0-9]{1,4} (minutes|hours)"
_QUOTABLE = r"""([^'"\\\x00-\x1f]|'[A-Za-z])+"""
_FEW_RECORDS = 20
_SURE, _EVEN = 0.9, 0.5


@dataclass(frozen=True)
class Values:
    given: dict[str, Any]
    guessed: list[str]
    """The arguments with a figure or a date that nothing gave, and that the model was unsure of."""


def new_values(run: Run, books: Books, target: Target, request: Parts, wish: str) -> Values:
    """For the arguments but the record's id, which code fills in."""
    action, table = target.action, books.tables.get(target.table)
    own = {name: schema for name, schema in action.parameters["properties"].items() if name != target.argument}
    if not own:
        return Values({}, [])
    facts = from_files(run)
    grammar = _Grammar(books, target, f"{request.said} {facts}")
    days = request.days or coming_weekdays(less(request.said, request.names), today(run))
    # Given another day to count from, the model would still take today.
    context = [
        instructions(run) if days else background(run),
        f"Action:\n{signature(action)}",
        f"Table:\n{described(run, table)}" if table else "",
    ]
    asked = days_hint(days) + facts + request.said
    grounds = Grounds(MARKER.sub("", f"{instructions(run)} {message(run)} {facts}"), days, today(run))

    if table and (columns := listed_columns(action, target.argument, books.plain[table.name])):
        sets = {"type": "string", "pattern": f"^({'|'.join(map(grammar.assignment, columns))})$"}
        statement = f"{asked}\nWanted: {wish}\nUPDATE {table.name} SET"
        reply = ask(run, __file__, [*context, statement], fields(set=sets), "set")
        column, _, value = reply["set"].partition(" = ")
        values = dict(zip(own, (column, value[1:-1] if value.startswith("'") else value), strict=True))
    else:
        reply, values = _arguments(run, grammar, grounds, own, context, asked)
    lacking = {name: grounds.lacks(value) for name, value in values.items()}
    return Values(values, [name for name in values if any(reply.weakest(each) < _SURE for each in lacking[name])])


def _arguments(
    run: Run, grammar: "_Grammar", grounds: Grounds, own: dict[str, Schema], context: list[str], asked: str
) -> tuple[Reply, dict[str, Any]]:
    action, schemas = grammar.target.action, {name: grammar.argument(name, each) for name, each in own.items()}
    needed, days = action.parameters.get("required", ()), re.findall(DATE, asked)

    def filled() -> Reply:
        # Allowed to skip an argument, a small model still writes its name, and then has to give it a value.
        schema = fields(**{name: each if name in needed else or_null(each) for name, each in schemas.items()})
        # Not told the fields, it starts on the record's id, and the grammar throws it off.
        return ask(run, __file__, [*context, f"{asked}\nGive: {', '.join(schemas)}"], schema, "arguments")

    def is_meant(name: str, value: Any) -> bool:
        """A value from the function's own list may be the user's word in another language."""
        if action.parameters["properties"][name].get("type") in ("number", "integer"):
            return value is not None
        is_listed = _is_given(value, signature(action)) and reply.weakest(f'"{value}"') >= _SURE
        return is_listed or _is_given(value, asked) or with_days(str(value), today(run))[:10] in days

    reply, known = filled(), " ".join([*context, asked])
    unsure = [name for name in schemas if name in needed and reply.weakest(f'"{reply[name]}"') < _EVEN]
    made_up = [name for name in unsure if _is_made_up(reply[name], schemas[name], known)]
    patterns = dict.fromkeys(made_up, phrase(asked))
    patterns |= _dates_again(run, grammar.table, grounds, reply)
    if patterns:
        schemas |= {name: {"type": "string", "pattern": f"^{pattern}$"} for name, pattern in patterns.items()}
        reply = filled()
    return reply, {name: value for name, value in reply.items() if name in needed or is_meant(name, value)}


def _dates_again(run: Run, table: Table, grounds: Grounds, values: Mapping[str, Any]) -> dict[str, str]:
    """Patterns for a second try at each date that is miscopied, or that leaves out the period which the files gave."""
    unread = replace(grounds, text=message(run))
    is_used = any(unread.lacks(value) and not grounds.lacks(value) for value in values.values())
    dates = [name for name, value in values.items() if re.fullmatch(DATE, str(value))]
    if notes(run) and grounds.numbers - unread.numbers and not is_used:
        starts = either([*grounds.days, *dated(table)] or [str(grounds.today)])
        return dict.fromkeys(dates, f"({starts}{PERIOD})")
    return {name: either(grounds.days) for name in dates if grounds.days and grounds.lacks(values[name])}


def _is_made_up(value: Any, schema: Schema, known: str) -> bool:
    """One word that nothing gave, where any text will do. An address is checked against the records later."""
    is_free = isinstance(value, str) and schema.keys().isdisjoint({"enum", "pattern"})
    return is_free and is_words(value) and len(value.split()) == 1 and "@" not in value and not _is_given(value, known)


def _is_given(value: Any, known: str) -> bool:
    """Asked for an optional text, a small model makes one up."""
    if not isinstance(value, str):
        return value is not None
    if re.match(f"{DATE}|{NAMED_DAY}", value):
        return value[:10] in known or " + " in value or " - " in value
    found = [word for word in words(value) if holds(known, word)]
    least_share = 1 if len(value.split()) == 1 else 0.5
    return bool(found) and len(found) >= least_share * len(words(value))


@dataclass(frozen=True)
class _Grammar:
    books: Books
    target: Target
    said: str

    @cached_property
    def table(self) -> Table:
        return self.books.plain.get(self.target.table) or Table("", [])

    def argument(self, name: str, schema: Schema) -> Schema:
        """Servers turn only some patterns into grammars. The call is checked against the whole schema later."""
        plain = {key: value for key, value in schema.items() if key != "pattern"}
        if "enum" in plain or plain.get("type") not in ("string", "number", "integer"):
            return plain
        if linked := self.books.table_of(name):
            pattern = self._names(linked)
        else:
            pattern = "|".join(filter(None, self._like(name))) if plain["type"] == "string" else self._sum()
        return {"type": "string", "pattern": f"^({pattern})$"} if pattern else plain

    def assignment(self, column: str) -> str:
        linked = self.books.links.get((self.table.name, column))
        literal, formula = (self._names(linked), "") if linked else self._like(column)
        forms = [f"'({literal or _QUOTABLE})'", formula] if literal or not formula else [formula]
        return f"{either([column])} = ({'|'.join(filter(None, forms))})"

    def _names(self, table: Table) -> str:
        """Another table's record is given by its name, or in the user's words."""
        labels = table.columns[table.label] if table.label else []
        found = [each for each in mentions(table, self.said) if each.column == table.label]
        if not found:
            return self._or_typed(map(str, labels if len(labels) <= _FEW_RECORDS else []))
        # Allowed any of the user's words, the model takes one that looks like a code.
        naming = {word for each in found for word in each.typed}
        typed = [word for word in re.findall(r"\w+", self.said) if word in table.by_key or naming & {*words(word)}]
        names = [*(cell for each in found for cell in each.cells if re.fullmatch(PLAIN, cell)), *typed]
        return either(dict.fromkeys(names)) if names else phrase(self.said)

    def _or_typed(self, values: Iterable[str], foreign: Collection[str] = ()) -> str:
        """Those of the values that a grammar can hold, or a few of the user's words that are not another column's."""
        plain = [value for value in values if re.fullmatch(PLAIN, value)]
        said = less(self.said, foreign)
        # Else a value that no record has yet is forced into one that starts alike, as "In Progress" into "In Review".
        typed = f"{phrase(said)}|{phrase(said.title())}" if plain else phrase(said)
        return f"{either(plain)}|{typed}" if plain else typed

    def _sum(self) -> str:
        columns = [name for name in amounts(self.table) if name != self.table.key]
        term = f"({NUMBER}|{either(columns)})" if columns else f"({NUMBER})"
        return f"{term}( [-+*/] {term}){{0,3}}"

    def _like(self, name: str) -> tuple[str, str]:
        """Patterns for a literal and for a formula that suit the column of this name. Free text has neither."""
        for table in (self.table, *self.books.plain.values()):
            column = field_named(name, table.columns)
            if column in dated(table):
                shifted = f"{either(dated(self.table))}({PERIOD}|{_MINUTES})" * bool(dated(self.table))
                clock = f"([ T]{TIME})?" * (len(str(table.columns[column][0])) > len("2000-01-01"))
                return f"({DATE}|{NAMED_DAY})({PERIOD})?{clock}", shifted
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
