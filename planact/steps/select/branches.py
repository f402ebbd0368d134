"""A change may depend on a figure: "if they owe over 500". The model takes the message apart, and code makes the test.

Given the whole message, the model picks a function for its words on the figure, or takes it all for a question.
"""

import re
from dataclasses import dataclass
from decimal import Decimal

from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.models.form import FORCED, fields, one_of, text
from planact.steps.asking import ask, background, message, today
from planact.steps.select import doubts
from planact.steps.select.clauses import Selection, either, pattern, quantities, until_forced
from planact.steps.select.ledger import Ledger
from planact.steps.select.matching import holds, less
from planact.steps.select.mentions import mentions
from planact.steps.select.names import check_names
from planact.steps.select.outline import days_hint, described, hints
from planact.steps.select.parts import ONE, Parts
from planact.steps.select.showing import line, total
from planact.text.evidence import Evidence
from planact.text.figures import figures
from planact.text.periods import weeks_as_days
from planact.tools.schema import Schema

NOTHING, TELL, CHANGE = "nothing", "tell", "change"
_POSSIBLE = 0.35
_TEST = re.compile(r"(?:(sum|count)\((.+)\)|(.+)) ([<>]=? \S+)")


@dataclass(frozen=True)
class Branches:
    condition: str
    then: str
    otherwise: str
    """What kind of thing is to be done if the condition fails."""
    instead: str


@dataclass(frozen=True)
class Verdict:
    is_met: bool
    test: str
    record: str


def branches_of(run: Run) -> Branches | None:
    said = message(run)
    if not (_limits(run.brief.task) and _has_if(run, said)):
        return None
    split = {"condition": text(200), "then": text(220)}
    forms = [
        fields(**split, otherwise=one_of([NOTHING])),
        fields(**split, otherwise=one_of([TELL, CHANGE]), instead=text(220)),
    ]
    reply = ask(run, __file__, [said], {"anyOf": forms}, "split")
    if not _limits(reply["condition"]):
        return None
    found = Branches(reply["condition"], reply["then"], reply["otherwise"], reply.get("instead", ""))
    if made_up := Evidence(said).lacks(f"{found.condition} ; {found.then} ; {found.instead}"):
        raise doubts.unusable(run, ", ".join(made_up))
    return found


def _has_if(run: Run, said: str) -> bool:
    """The model points at the word. Asked only whether there is a condition, it misses some and makes others up."""
    reply = ask(run, __file__, [said], fields(**{"if": text(15)}), "if")
    return holds(said, reply["if"]) and reply.probability("if") >= _POSSIBLE


def verdict_on(run: Run, ledger: Ledger, condition: str, request: Parts) -> Verdict:
    """It must be about one record, or about the sum or the count of several."""
    books, limits = ledger.books, _limits(condition)
    said = less(condition, [each.text for each in figures(condition) if not each.is_date])
    named = [table for table in books.tables.values() if mentions(table, said)] or books.tables.values()
    tables = {table.name: books.with_linked(table) for table in named}
    listing = "\n".join(["Tables:", *(described(run, table) for table in tables.values())])
    found = hints(each for table in named for each in mentions(table, said)) + days_hint(request.days, request.span)
    forms = [_form(table, said, request, limits) for table in tables.values()]
    reply = ask(run, __file__, [background(run), listing, f"{found}Condition: {condition}"], {"anyOf": forms}, "test")
    table, parsed = tables[reply["table"]], _TEST.fullmatch(reply["test"])
    assert parsed
    function, column, limit = parsed[1], parsed[2] or parsed[3], parsed[4]
    if reply.weakest(reply["test"]) < FORCED:
        raise doubts.unchecked(run, condition)
    selection = Selection.parse(until_forced(reply["where"], reply.weakest), table, today(run))
    ledger.record(ledger.completed(selection, is_one=not function), reply["test"])
    if not selection.rows and function != "count":
        raise doubts.nothing(run, books, selection)
    check_names(run, books, selection, request.names)
    if selection.rows[1:] and not function:
        raise doubts.several(run, books, selection)
    record = {function: total(function, column, selection.rows)} if function else selection.rows[0]
    if record.get(function or column) in (None, ""):
        raise doubts.unchecked(run, condition)
    is_met = Selection.parse(f"{function or column} {limit}", Table("", [record]), today(run)).rows
    return Verdict(bool(is_met), reply["test"], line(record, list(record)))


def _form(table: Table, said: str, request: Parts, limits: list[str]) -> Schema:
    columns = quantities(table)
    figure = "|".join(["count[(][*][)]", *[either(columns), f"sum[(]{either(columns)}[)]"] * bool(columns)])
    where = pattern(table, said, request.days, ONE, request.names, request.span)
    return fields(
        table=one_of([table.name]),
        where={"type": "string", "pattern": f"^{where}$"},
        test={"type": "string", "pattern": f"^({figure}) (<|<=|>|>=) {either(limits)}$"},
    )


def _limits(said: str) -> list[str]:
    stated = [value for each in figures(said) if not each.is_date for value in each.values]
    return [*(f"{each:f}" for each in stated if isinstance(each, Decimal)), *map(str, weeks_as_days(said))]
