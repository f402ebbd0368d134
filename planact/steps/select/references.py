"""A new value that is another record, such as the colleague who is to take a job over: which record it is."""

from collections.abc import Mapping
from typing import Any

from planact.changes.records import Table, is_words
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import Reply, ask, instructions
from planact.steps.select.books import Books
from planact.steps.select.matching import holds, words
from planact.steps.select.mentions import mentions
from planact.steps.select.picking import picked

FEW_RECORDS = 20
_SURE, _EVEN = 0.95, 0.5


def receivers(run: Run, books: Books, table: str, reply: Reply, values: Mapping[str, Any], said: str) -> dict[str, str]:
    """The model chooses again, among names, where it guessed a code or was unsure which of two is meant."""
    linked = [other for other in books.links_of(table).values() if other.name]
    found, told = {}, f"{instructions(run)} {said}"
    for name, value in values.items():
        known, chance = books.taken_by(table, name), min(reply.weakest(f'"{value}"'), reply.weakest(f"'{value}'"))
        may_be_code = isinstance(value, str) and not value.isdigit() and not holds(told, value)
        coded = [
            each for each in linked if may_be_code and value in each.by_key and (known or not books.is_column(name))
        ]
        if not (other := next(iter(coded), known if known in linked else None)):
            continue
        named = named_in(other, said)
        is_unsure = bool(named[1:]) and chance < (_SURE if coded else _EVEN)
        is_unnamed = bool(coded and named) and not mentions(other.with_rows([other.by_key[value]]), told)
        if is_unsure or is_unnamed:
            # A lone name may be the giver's, so the record that the code stands for stays on offer.
            own = {} if named[1:] else {str(other.by_key[value].get(other.label or "")): value}
            options = own | {each: each for each in named}
            asked = f"Options: {'; '.join(options)}\n{said}"
            found[name] = options[ask(run, __file__, [asked], fields(to=one_of(options)))["to"]]
    return found


def named_in(table: Table, said: str) -> list[str]:
    """The labels that the text has words of. A first name may be too short to count as a mention."""
    labels, typed = table.columns.get(table.label or "", []), words(said)
    short = (
        [each for each in labels if is_words(each) and words(each)[0] in typed] if len(labels) <= FEW_RECORDS else []
    )
    found = [cell for each in mentions(table, said) if each.column == table.label for cell in each.cells]
    return list(dict.fromkeys([*found, *short]))


def keys_for(run: Run, name: str, table: Table) -> list[str]:
    """Those of the records with this name. Of several, only the one that the model picks, if it does."""
    keys = keys_by_label(name, table) or [key for key, row in table.by_key.items() if holds([*row.values()], name)]
    row = picked(run, [table.by_key[key] for key in keys])
    return [key for key in keys if not row or table.by_key[key] is row]


def keys_by_label(name: str, table: Table) -> list[str]:
    if name in table.by_key:
        return [name]
    labels = {key: row.get(table.label or "") for key, row in table.by_key.items()}
    same = [key for key, label in labels.items() if words(label) == words(name)]
    named = {
        cell for each in mentions(Table("", [{"": label} for label in labels.values()]), name) for cell in each.cells
    }
    return (
        same
        or [key for key, label in labels.items() if holds(label, name)]
        or [key for key, label in labels.items() if label in named]
    )
