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
from planact.steps.select.clauses import Selection, amounts, either, pattern, unforced
from planact.steps.select.doubts import nothing
from planact.steps.select.ledger import Ledger
from planact.steps.select.mentions import mentions
from planact.steps.select.outline import days_hint, described, hints
from planact.steps.select.parts import Parts
from planact.steps.select.showing import shown
from planact.steps.select.signs import signed
from planact.steps.wants import TOTAL, wanted

_UNMEANT = 0.2
_SELECT = re.compile(
    r"SELECT (?P<show>.+?) FROM (?P<table>\S+)(?: WHERE (?P<where>.+?))?"
    r"(?: GROUP BY [\w/]+)?(?: ORDER BY (?P<order>[\w/]+) (?P<direction>ASC|DESC) LIMIT 1)?",
    re.DOTALL,
)


def answer(run: Run, ledger: Ledger, wish: str, request: Parts) -> ModelStep:
    said = message(run, "")
    tables = _in_view(ledger.books, said)
    listing = "\n".join(["Tables:", *(described(run, table) for table in tables.values())])
    found = hints(each for table in tables.values() for each in mentions(table, said)) + days_hint(
        request.days, request.span
    )
    asked = [background(run), listing, found + message(run)]
    reply, query = _asked(run, asked, [*tables.values()], said, request)
    # The columns come first, and may have forced a table on the model that it did not mean.
    is_forced = bool(query["where"]) and reply.weakest(f" WHERE {query['where'].split()[0]}") < FORCED
    if len(tables) > 1 and (is_forced or reply.weakest(f"FROM {query['table']}") < _UNMEANT):
        reply, query = _asked(
            run, asked, [each for name, each in tables.items() if name != query["table"]], said, request
        )
    where = " AND ".join(unforced(query["where"] or "", reply.weakest))
    selection = ledger.completed(signed(run, Selection.parse(where, tables[query["table"]], today(run)), request.said))
    if query["order"] and reply.weakest(" ORDER BY") >= FORCED:
        selection = replace(selection, order=(query["order"],), is_descending=query["direction"] == "DESC")
    show = query["show"]
    # Asked for a total, the model may list its parts.
    if show in amounts(selection.table) and selection.rows[1:] and wanted(run).kind == TOTAL:
        show = f"sum({show})"
    ledger.record(selection, show)
    if not (result := shown(show, selection.rows, ledger.books.plain[query["table"]])):
        return ModelStep(answer=nothing(run, ledger.books, selection).text, stop_reason="nothing_found")
    is_short = ledger.fetcher.caller.has_failed or not ledger.is_covered
    gap = "\n" if result.startswith("- ") else " "
    return ModelStep(answer=f"{wish.rstrip('.')}:{gap}{result}", stop_reason="incomplete" if is_short else "")


def _in_view(books: Books, said: str) -> dict[str, Table]:
    """A list of codes and names is joined to its records already. Beside them, it draws the model to a subquery."""
    named = [name for name, table in books.tables.items() if mentions(table, said)]
    codes = [other.name for name in named for other in books.links_of(name).values() if len(other.columns) == 2]
    return {name: table for name, table in books.tables.items() if name not in codes}


def _asked(
    run: Run, parts: list[str], tables: Sequence[Table], said: str, request: Parts
) -> tuple[Reply, re.Match[str]]:
    sql = {"type": "string", "pattern": f"^SELECT ({'|'.join(_query(table, said, request) for table in tables)})$"}
    reply = ask(run, __file__, parts, fields(sql=sql))
    query = _SELECT.fullmatch(reply["sql"])
    assert query
    return reply, query


def _query(table: Table, said: str, request: Parts) -> str:
    column, numbers = either(table.columns), amounts(table)
    total = "(count|COUNT)[(][*][)]"
    if numbers:
        total = f"({total}|(sum|avg|min|max|SUM|AVG|MIN|MAX)[(]{either(numbers)}[)])"
    rows = f" FROM {either([table.name])}( WHERE {pattern(table, said, request.days, span=request.span)})?"
    show = f"(({column}, )?{total}|{column}(, {column}){{0,3}})"
    return f"{show}{rows}( GROUP BY {column}| ORDER BY {column} (ASC|DESC) LIMIT 1)?"
