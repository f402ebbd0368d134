"""A question on the records: the model writes a small SELECT, and code counts, adds up or lists."""

import re
from collections.abc import Sequence
from dataclasses import replace

from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.models.form import FORCED, fields
from planact.state import ModelStep
from planact.steps.asking import Reply, ask, background, message, today
from planact.steps.select.books import Books
from planact.steps.select.clauses import Selection, amounts, either, pattern, until_forced
from planact.steps.select.doubts import nothing
from planact.steps.select.ledger import Ledger
from planact.steps.select.mentions import mentions
from planact.steps.select.outline import days_hint, described, hints
from planact.steps.select.parts import Parts
from planact.steps.select.showing import shown
from planact.steps.select.signs import signed
from planact.steps.wants import TOTAL, wanted

_UNMEANT, _SLIGHT = 0.2, 0.005
_SELECT = re.compile(
    r"SELECT (?P<show>.+?) FROM (?P<table>\S+)(?: WHERE (?P<where>.+?))?"
    r"(?: GROUP BY [\w/]+)?(?: ORDER BY (?P<order>[\w/]+) (?P<direction>ASC|DESC) LIMIT 1)?",
    re.DOTALL,
)


def answer(run: Run, ledger: Ledger, wish: str, request: Parts) -> ModelStep:
    said = message(run, "")
    books = ledger.books
    own = [*_in_view(books, said).values()]
    tables = {table.name: books.with_linked(table) for table in own}
    listing = "\n".join(["Tables:", *(described(run, table) for table in own)])
    found = hints(each for table in own for each in mentions(table, said)) + days_hint(request.days, request.span)
    asked = [background(run), listing, found + message(run)]
    reply, query = _asked(run, books, asked, [*tables], request)
    # The columns come first, and may have forced a table on the model that it did not mean.
    is_forced = bool(query["where"]) and reply.weakest(f" WHERE {query['where'].split()[0]}") < FORCED
    if len(tables) > 1 and (is_forced or reply.weakest(f"FROM {query['table']}") < _UNMEANT):
        reply, query = _asked(run, books, asked, [name for name in tables if name != query["table"]], request)
    # The model may have started on a count of some column's units, such as pieces.
    if query["show"].endswith("(*)") and reply.weakest("*") < FORCED and amounts(books.tables[query["table"]]):
        reply, query = _asked(run, books, asked, [query["table"]], request, may_count=False)
    where = until_forced(query["where"] or "", reply.weakest)
    selection = ledger.completed(signed(run, Selection.parse(where, tables[query["table"]], today(run)), request.said))
    if query["order"] and reply.weakest(" ORDER BY") >= FORCED:
        selection = replace(selection, order=(query["order"],), is_descending=query["direction"] == "DESC")
    show = query["show"]
    # Asked for a total, the model may list its parts.
    is_figure = all(each in amounts(books.tables[query["table"]]) for each in show.split(" - "))
    if is_figure and selection.rows[1:] and wanted(run).kind == TOTAL:
        show = f"sum({show})"
    ledger.record(selection, show)
    if not (result := shown(show, selection.rows, ledger.books.plain[query["table"]])):
        return ModelStep(answer=nothing(run, ledger.books, selection).text, stop_reason="nothing_found")
    is_short = ledger.fetcher.caller.has_failed or not ledger.is_covered
    gap = "\n" if result.startswith("- ") else " "
    is_forced = (
        bool(selection.conditions) and not selection.order and reply.weakest(selection.conditions[0].written) < _SLIGHT
    )
    why = "incomplete" if is_short else "unverified" * is_forced
    return ModelStep(answer=f"{wish.rstrip('.')}:{gap}{result}", stop_reason=why)


def _in_view(books: Books, said: str) -> dict[str, Table]:
    """A list of codes and names is joined to its records already. Beside them, it draws the model to a subquery."""
    named = [name for name, table in books.tables.items() if mentions(table, said)]
    codes = [other.name for name in named for other in books.links_of(name).values() if len(other.columns) == 2]
    return {name: table for name, table in books.tables.items() if name not in codes}


def _asked(
    run: Run, books: Books, parts: list[str], tables: Sequence[str], request: Parts, *, may_count: bool = True
) -> tuple[Reply, re.Match[str]]:
    queries = "|".join(_query(books, name, message(run, ""), request, may_count=may_count) for name in tables)
    sql = {"type": "string", "pattern": f"^SELECT ({queries})$"}
    reply = ask(run, __file__, parts, fields(sql=sql))
    query = _SELECT.fullmatch(reply["sql"])
    assert query
    return reply, query


def _query(books: Books, name: str, said: str, request: Parts, *, may_count: bool) -> str:
    """A linked record's figure repeats in each row, so it can be shown but not added up."""
    table = books.with_linked(books.tables[name])
    column, numbers = either(table.columns), amounts(books.tables[name])
    totals = [
        *["(count|COUNT)[(][*][)]"] * may_count,
        *[f"(sum|avg|min|max|SUM|AVG|MIN|MAX)[(]{either(numbers)}( - {either(numbers)})?[)]"] * bool(numbers),
    ]
    total = f"({'|'.join(totals)})"
    rows = f" FROM {either([table.name])}( WHERE {pattern(table, said, request.days, span=request.span)})?"
    difference = f"|{either(numbers)} - {either(numbers)}" * bool(numbers[1:])
    show = f"(({column}, )?{total}|{column}(, {column}){{0,3}}{difference})"
    return f"{show}{rows}( GROUP BY {column}| ORDER BY {column} (ASC|DESC) LIMIT 1)?"
