"""`match_lists`: who is in one table and not in another, and where their amounts differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from planact.errors import ToolError
from planact.formats.tables.cells import Kind
from planact.formats.tables.column import Column
from planact.tools.base import ToolContext
from planact.tools.builtin.results.pairing import Pair, pairs
from planact.tools.builtin.sql.catalog import Catalog, NamedTable, unique
from planact.tools.builtin.sql.columns import typed
from planact.tools.builtin.sql.kept import CHECK, FILE, KeptTable, Origin

MATCHED, UNMATCHED = "matched", "unmatched"
STATUS, PARTNERS, OTHER_AMOUNT, DIFFERENCE = "match", "matched_with", "matched_amount", "difference"

_TRIED_ROWS, _TRIED_KEYS = 500, 5


def match_lists(
    left: str,
    right: str,
    left_column: str = "",
    right_column: str = "",
    left_amount: str = "",
    right_amount: str = "",
    *,
    context: ToolContext,
) -> str:
    """Find the rows of one table in another, by an id or a name, and compare their amounts."""
    catalog = Catalog.of(context)
    first, second = catalog.find(left), catalog.find(right)
    lefts = [first.table.column(left_column)] if left_column else _possible_keys(first, left_amount)
    rights = [second.table.column(right_column)] if right_column else _texts_first(second.table.columns)
    key, holder = _likeliest(lefts, rights)
    keys, texts = key.texts, holder.texts
    if not (every := pairs(keys, texts)):
        raise ToolError(f"No {left_column or 'row'} of {first.title} is in {second.title}. Try another column.")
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
    compared = f" {left_amount} was compared with {right_amount}." * bool(left_amount)
    counts = ", ".join(f"{n} {status}" for status, n in Counter(row[0] for row in cells).most_common())
    return (
        f"Of the {len(keys)} rows of {first.title}: {counts}. {len(alone)} rows of {second.title} match none of them.\n"
        f"{key.name} was looked for in {holder.name}.{compared}\n"
        f"These are now the tables {MATCHED} ({', '.join(matched.columns)}) and {UNMATCHED}."
    )


def matched_amounts(left: str, right: str, context: ToolContext) -> list[str]:
    """The number columns of `right` that have an amount in a matched row: Credit, say, and not Debit."""
    second, key, holder = _keyed(left, right, context)
    rows = {pair.right for pair in pairs(key.texts, holder.texts)}
    numbers = (each for each in map(typed, second.table.columns) if each.kind == "number")
    return [each.name for each in numbers if any(Decimal(each.cells[at] or 0) for at in rows)]


def quotes_keys(left: str, right: str, context: ToolContext) -> bool:
    """Whether the keys of `right` mostly stand within longer texts of `left`, as a list's do in a log."""
    _, key, holder = _keyed(left, right, context)
    keys, texts = key.texts, holder.texts
    found = pairs(keys, texts)
    return 2 * sum(len(keys[pair.left].split()) > len(texts[pair.right].split()) for pair in found) > len(found)


def _keyed(left: str, right: str, context: ToolContext) -> tuple[NamedTable, Column, Column]:
    catalog = Catalog.of(context)
    first, second = catalog.find(left), catalog.find(right)
    return second, *_likeliest(_possible_keys(first, ""), _texts_first(second.table.columns))


def _texts_first(columns: Sequence[Column]) -> list[Column]:
    return sorted(columns, key=lambda column: column.kind != "text")


def _possible_keys(named: NamedTable, amount: str) -> list[Column]:
    """Texts and whole numbers that tell most of the rows apart. The name of a row's file is none."""
    columns = [
        column
        for column in map(typed, named.table.columns)
        if (column.kind == "text" or (column.kind == "number" and all(map(str.isdigit, filter(None, column.texts)))))
        and column.name not in (amount, FILE, CHECK)
    ] or named.table.columns
    sizes = [len(set(column.texts) - {""}) for column in columns]
    telling = [column for column, size in zip(columns, sizes, strict=True) if 2 * size >= max(sizes)]
    return _texts_first(telling)[:_TRIED_KEYS]


def _likeliest(lefts: Sequence[Column], rights: Sequence[Column]) -> tuple[Column, Column]:
    """The two columns that pair most keys in the first rows. Of equals, a code is the safer key."""

    def merit(both: tuple[Column, Column]) -> tuple[int, bool]:
        keys, texts = both[0].texts, both[1].texts[:_TRIED_ROWS]
        # Two numbers may be equal by chance, as an amount that is due and one that was paid.
        weight = 1 if both[0].kind == "number" == both[1].kind else 2
        found = {keys[pair.left]: weight + 2 * pair.is_sure for pair in pairs(keys, texts)}
        return sum(found.values()), both[0].kind == "text" and any(map(str.isdigit, "".join(found)))

    return max(product(lefts, rights), key=merit) if lefts[1:] or rights[1:] else (lefts[0], rights[0])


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
