"""A change may depend on a figure: "if they owe over 500". The model takes the message apart, and code makes the test.

Given the whole message, the model picks a function for its words on the figure, or takes it all for a question.
"""

import re
from dataclasses import dataclass
from decimal import Decimal

from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.models.form import FORCED, fields, one_of, text
from planact.steps.asking import Reply, ask, background, message, today
from planact.steps.select import doubts
from planact.steps.select.books import Books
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
from planact.text.spelled import spelled_numbers
from planact.tools.schema import Schema

NOTHING, TELL, CHANGE = "nothing", "tell", "change"
_EVEN = 0.5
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
    return holds(said, reply["if"]) and reply.probability("if") >= _EVEN


def verdict_on(run: Run, ledger: Ledger, condition: str, request: Parts) -> Verdict:
    """It must be about one record, or about the sum or the count of several."""
    books = ledger.books
    reply, table = _asked(run, books, condition, request)
    parsed, where = _TEST.fullmatch(reply["test"]), until_forced(reply["where"], reply.weakest)
    assert parsed
    function, column, limit = parsed[1], parsed[2] or parsed[3], parsed[4]
    # A linked record's figure repeats in each row, and counts once.
    function = function if function == "count" or column in books.tables[table.name].columns else ""
    selection = ledger.completed(Selection.parse(where, table, today(run)), is_one=not function)
    ledger.record(selection, reply["test"])
    if not selection.rows and (function != "count" or not all(map(books.is_known, request.names))):
        raise doubts.nothing(run, books, selection)
    check_names(run, books, selection, request.names)
    cells = {row.get(column) for row in selection.rows} if function != "count" else set()
    if not function and len(cells) > 1:
        raise doubts.several(run, books, selection)
    is_short = bool(function) and (where != reply["where"] or not ledger.is_covered or bool(request.exception))
    is_guess = reply.weakest(reply["test"]) < FORCED or _has_second_limit(condition, f"{limit} ; {where}")
    if is_short or is_guess or not cells.isdisjoint({None, ""}):
        raise doubts.unchecked(run, condition)
    record = {function: total(function, column, selection.rows)} if function else selection.rows[0]
    is_met = Selection.parse(f"{function or column} {limit}", Table("", [record]), today(run)).rows
    return Verdict(bool(is_met), reply["test"], line(record, list(record)))


def _asked(run: Run, books: Books, condition: str, request: Parts) -> tuple[Reply, Table]:
    """The limit is kept from the words that find the record. A record's own number is not."""
    keys = {key for table in books.tables.values() for key in table.by_key}
    said = less(condition, [each.text for each in figures(condition) if not (each.is_date or each.text in keys)])
    named = [table for table in books.tables.values() if mentions(table, said)] or books.tables.values()
    tables = {table.name: books.with_linked(table) for table in named}
    listing = "\n".join(["Tables:", *(described(run, table) for table in tables.values())])
    found = hints(each for table in named for each in mentions(table, said)) + days_hint(request.days, request.span)
    forms = [_form(table, said, request, _limits(condition)) for table in tables.values()]
    reply = ask(run, __file__, [background(run), listing, f"{found}Condition: {condition}"], {"anyOf": forms}, "test")
    return reply, tables[reply["table"]]


def _has_second_limit(condition: str, used: str) -> bool:
    """The form holds one test, so "and Ford owes over 100" would be lost."""
    stated = [each for each in figures(condition) if not each.is_date]
    return bool(stated[1:]) and not all(map(Evidence(used).holds, stated))


def _form(table: Table, said: str, request: Parts, limits: list[str]) -> Schema:
    columns = quantities(table)
    figure = "|".join(["count[(][*][)]", *[either(columns), f"sum[(]{either(columns)}[)]"] * bool(columns)])
    where = pattern(table, said, request.days, ONE, request.names, request.span)
    # Asked for the records first, the model writes the test there, and then has to make up another.
    return fields(
        table=one_of([table.name]),
        test={"type": "string", "pattern": f"^({figure}) (<|<=|>|>=) {either(limits)}$"},
        where={"type": "string", "pattern": f"^{where}$"},
    )


def _limits(said: str) -> list[str]:
    """A spelled 1 is as often an article."""
    stated = [
        -value if said[: each.at].endswith(" -") else value
        for each in figures(said)
        for value in each.values
        if isinstance(value, Decimal) and not each.is_date
    ]
    spelled = [each for each in spelled_numbers(said) if each > 1]
    return [*(f"{each:f}" for each in [*stated, *spelled]), *map(str, weeks_as_days(said))]


def is_conditional(run: Run) -> bool:
    """A change whose condition has no limit, and that ends with "otherwise tell me", may be taken for a question."""
    reply = ask(run, __file__, [message(run)], fields(asks=one_of(["information", "conditional"])), "asks")
    return bool(reply["asks"] == "conditional")
