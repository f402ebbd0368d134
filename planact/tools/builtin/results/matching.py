"""`match_lists`: who is in one table and not in another, and where their amounts differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from planact.errors import ToolError
from planact.formats.tables.cells import Kind
from planact.formats.tables.column import Column
from planact.tools.base import ToolContext
from planact.tools.builtin.results.pairing import Pair, pairs
from planact.tools.builtin.sql.catalog import Catalog, NamedTable, unique
from planact.tools.builtin.sql.columns import typed
from planact.tools.builtin.sql.kept import KeptTable, Origin

MATCHED, UNMATCHED = "matched", "unmatched"
STATUS, PARTNERS, OTHER_AMOUNT, DIFFERENCE = "match", "matched_with", "matched_amount", "difference"

_TRIED_ROWS = 500


def match_lists(
    left: str,
    left_column: str,
    right: str,
    right_column: str = "",
    left_amount: str = "",
    right_amount: str = "",
    *,
    context: ToolContext,
) -> str:
    """Find the rows of one table in another, by an id or a name, and compare their amounts."""
    catalog = Catalog.of(context)
    first, second = catalog.find(left), catalog.find(right)
    keys = first.table.column(left_column).texts
    texts = second.table.column(right_column).texts if right_column else _likeliest(keys, second)
    if not (every := pairs(keys, texts)):
        raise ToolError(f"No {left_column} of {first.title} is in {second.title}. Try another column.")
    found = defaultdict(list)
    for pair in every:
        found[pair.left].append(pair)
    added: dict[str, Kind] = {STATUS: "text", PARTNERS: "text"}
    cells = [[_status(found[at]), "; ".join(texts[pair.right] for pair in found[at])] for at in range(len(keys))]
    if left_amount or right_amount:
        added |= {OTHER_AMOUNT: "number", DIFFERENCE: "number"}
        _compare(cells, found, _amounts(first, left_amount), _amounts(second, right_amount))

    origins = [*catalog.origins(first), *catalog.origins(second)]
    alone = sorted(set(range(len(texts))) - {pair.right for pair in every})
    catalog.shelf.put(matched := _kept(MATCHED, first, dict(enumerate(cells)), added, origins))
    catalog.shelf.put(_kept(UNMATCHED, second, {at: [] for at in alone}, {}, origins))
    counts = ", ".join(f"{n} {status}" for status, n in Counter(row[0] for row in cells).most_common())
    return (
        f"Of the {len(keys)} rows of {first.title}: {counts}. {len(alone)} rows of {second.title} match none of them.\n"
        f"These are now the tables {MATCHED} ({', '.join(matched.columns)}) and {UNMATCHED}."
    )


def _likeliest(keys: Sequence[str], named: NamedTable) -> list[str]:
    """The column in whose first rows most of the keys are."""

    def merit(column: Column) -> int:
        return sum({pair.left: 1 + pair.is_sure for pair in pairs(keys, column.texts[:_TRIED_ROWS])}.values())

    return max(sorted(named.table.columns, key=lambda column: column.kind != "text"), key=merit).texts


def _status(found: Sequence[Pair]) -> str:
    return "missing" if not found else "found" if all(pair.is_sure for pair in found) else "doubtful"


def _amounts(named: NamedTable, name: str) -> list[Decimal | None]:
    if not name:
        raise ToolError("To compare amounts, give both left_amount and right_amount.")
    column = typed(named.table.column(name))
    if column.kind != "number":
        raise ToolError(f"{column.name} in {named.title} does not hold numbers. {column.guess}".strip())
    return [Decimal(cell) if cell else None for cell in column.cells]


def _compare(
    cells: list[list[str]], found: dict[int, list[Pair]], due: list[Decimal | None], paid: list[Decimal | None]
) -> None:
    """Adds to each row the sum of its partners' amounts, and how far that is from its own."""
    totals = {at: sum((paid[pair.right] or 0 for pair in own), Decimal()) for at, own in found.items() if own}
    # A bank statement shows the bills that were paid as minus amounts.
    sign = -1 if all(total * (due[at] or 0) <= 0 for at, total in totals.items()) else 1
    for at, row in enumerate(cells):
        total, own = sign * totals.get(at, Decimal()) + 0, due[at]
        row += [f"{total:f}" * (at in totals), "" if own is None else f"{total - own:f}"]
        if row[0] == "found" and total != own:
            row[0] = "differs"


def _kept(
    name: str, named: NamedTable, more: dict[int, list[str]], added: dict[str, Kind], origins: list[Origin]
) -> KeptTable:
    """The rows that `more` has, each with those further cells."""
    columns: list[Column] = list(map(typed, named.table.columns))
    own = dict(zip(unique([each.name for each in columns], added), columns, strict=True))
    rows = [[*(each.cells[at] for each in columns), *cells] for at, cells in more.items()]
    return KeptTable(
        name=name, columns={key: each.kind for key, each in own.items()} | added, rows=rows, origins=origins
    )
