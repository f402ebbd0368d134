"""From what the model chose to the calls of a change set, each with the record that it is about."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache, partial
from typing import Any

from planact.changes.display import fields_set
from planact.changes.records import Row, is_words
from planact.changes.subjects import field_named
from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.models.parsing.arguments import check_call
from planact.models.parsing.replies import ParseError
from planact.state import Call, Subject
from planact.steps.asking import message, notes, today
from planact.steps.expressions import DATE, FORMULA, PERIOD, evaluate
from planact.steps.select.books import Books
from planact.steps.select.days import with_days
from planact.steps.select.documented import choices
from planact.steps.select.doubts import unusable
from planact.steps.select.matching import holds, words
from planact.steps.select.references import keys_by_label, keys_for
from planact.text.figures import possible_days
from planact.tools.base import Tool

_ZONE = r"(?:[.]\d+)?(?:Z|[-+]\d\d:?\d\d)?"
_MOVED_DATE = re.compile(f"({DATE})([ T][0-9:]+{_ZONE})?({PERIOD})([ T][0-9:]+)?")
_MOVED_TIME = re.compile(rf"((?:{DATE}[ T])?)(\d\d:\d\d)((?::\d\d)?{_ZONE}) ([-+] \d+) (minutes|hours)")
_ADDRESS = re.compile(r"[\w.+-]+@[\w.-]+")
_SUM = re.compile(r"-?[\d.]+( [-+*/] -?[\d.]+)+")
_AMOUNT = re.compile(r"-?(0|[1-9]\d*)([.]\d+)?")
_PARTICLE = 2
"""The most bytes in a word that may come with a name, such as "Dr" or a case ending."""

Staged = tuple[Call, Subject]


@dataclass(frozen=True)
class Target:
    """A changing function, and where its records come from. A function that needs no record has no table."""

    action: Tool
    table: str = ""
    argument: str = ""


def stage(run: Run, books: Books, target: Target, values: Mapping[str, Any], rows: Sequence[Row]) -> list[Staged]:
    """One call for each selected record. A name is looked up once for all of them."""
    as_stored = cache(partial(_as_stored, run, books, target.table))
    return [_call_for(run, books, target, values, row, as_stored) for row in rows]


def _call_for(
    run: Run, books: Books, target: Target, values: Mapping[str, Any], row: Row, as_stored: Callable[[str, str], Any]
) -> Staged:
    action, table, argument, own = target.action, target.table, target.argument, books.plain.get(target.table)
    key = row.get(own.key or "") if own else None
    sets = field_given_by_name(values, row)
    given = {}
    for name, value in values.items():
        if codes := [code for code, meaning in choices(action, name).items() if meaning == value]:
            given[name] = codes[0]
            continue
        field = sets.get(name, name)
        is_number = action.parameters["properties"][name].get("type") in ("number", "integer")
        is_number &= not (is_words(value) and books.taken_by(table, name))
        try:
            worked_out = _worked_out(run, value, row, field, is_number=is_number) if isinstance(value, str) else value
        except (ToolError, ValueError):
            raise unusable(run, f"{name}: {value}") from None
        is_name = is_words(worked_out) or (isinstance(worked_out, str) and worked_out.isalpha())
        stored = as_stored(field, worked_out) if is_name else worked_out
        given[name] = books.notations.written(stored, action, name, table, field)
    record = books.stored[table].by_key.get(str(key), {}) if own else {}
    unset = [name for name in action.parameters.get("required", ()) if name not in given]
    given |= {name: record[kept] for name in unset if (kept := field_named(name, record))}
    if own:
        given[argument] = [key] if action.parameters["properties"][argument].get("type") == "array" else key
    call = check_call(action.name, {n: given[n] for n in action.parameters["properties"] if n in given}, run.tools)
    if isinstance(call, ParseError):
        raise unusable(run, f"{call.argument}: {call.detail or call.kind}")
    names = books.names(table, record) | books.names(table, call.args)
    names |= {f"{argument}={key}": str(record.get(own.label) or "")} if own and own.label else {}
    return call, Subject(table=table, record=record, key=argument, names=names, fields=sets)


def is_so_already(call: Call, subject: Subject) -> bool:
    """Whether each field that the call sets has that text or id now. An amount may be meant to be added."""
    sets = fields_set(call, subject)
    same = [subject.record[field] == call.args[name] for name, field in sets.items()]
    values = {name: value for name, value in call.args.items() if name != subject.key}
    is_text_or_id = (isinstance(value, str) or f"{name}={value}" in subject.names for name, value in values.items())
    # A day may be new, though no field is named like its argument.
    has_day = any(possible_days(str(value)) for name, value in values.items() if name not in sets)
    return bool(same) and all(same) and all(is_text_or_id) and not has_day


def field_given_by_name(values: Mapping[str, Any], row: Mapping[str, Any]) -> dict[str, str]:
    """A function like `update(id, field, value)` sets the field that its first other argument names."""
    names = list(values)
    return {names[1]: values[names[0]]} if len(names) == 2 and str(values[names[0]]) in row else {}


def _worked_out(run: Run, value: str, row: Row, field: str, *, is_number: bool) -> Any:
    """With the record's fields filled in, and any sum or date worked out. ValueError if that cannot be done."""
    written = with_days(value, today(run))
    terms = written.split(" ")
    is_amount = is_number or bool(_AMOUNT.fullmatch(str(row.get(field_named(field, row) or ""))))
    used = {term: row[term] for term in terms if term in row} if is_amount or FORMULA.fullmatch(value) else {}
    filled = " ".join(str(used.get(term, term)) for term in terms)
    # To the cent, unless the figures themselves are finer.
    places = max([2, *(len(str(cell).partition(".")[2]) for cell in used.values() or terms)])
    if is_amount and any(cell in (None, "") for cell in used.values()):
        raise ValueError(value)
    if is_number and not is_words(filled):
        return round(float(evaluate(filled, run)), places)
    if moved := _MOVED_DATE.fullmatch(filled):
        return evaluate(moved[1] + moved[3], run) + (moved[5] or moved[2] or "")
    if moved := _MOVED_TIME.fullmatch(filled):
        return moved[1] + _later(moved[2], timedelta(**{moved[5]: int(moved[4].replace(" ", ""))})) + moved[3]
    if (used or is_amount) and _SUM.fullmatch(filled):
        return evaluate(f"round({filled}, {places})", run)
    if used and _AMOUNT.fullmatch(filled):
        return filled
    # A formula that failed is not stored as a text, but "name / address" is a text.
    if used and (is_amount or any(map(_AMOUNT.fullmatch, terms))):
        raise ValueError(value)
    if re.fullmatch(f"{DATE}([ T][0-9:]+)?", written):
        date.fromisoformat(written[:10])
    return written


def _later(clock: str, shift: timedelta) -> str:
    """ValueError if it is on another day."""
    start = datetime.strptime(clock, "%H:%M")
    if (start + shift).date() != start.date():
        raise ValueError(clock)
    return f"{start + shift:%H:%M}"


def _as_stored(run: Run, books: Books, table: str, name: str, value: str) -> Any:
    """Where the model gave a name, the id or the address that the records have for it."""
    if (known := books.taken_by(table, name)) and known.label:
        # A docstring may list a code that no record has yet.
        if len(keys := keys_for(run, value, known) or [value] * (not known.name and value.isupper())) != 1:
            raise unusable(run, f"{name}: {value}")
        return keys[0]
    own = [each.columns[column] for each in books.plain.values() if (column := field_named(name, each.columns))]
    cells = [cell for column in own for cell in column]
    if same := [cell for cell in cells if str(cell).casefold() == value.casefold()]:
        return value if value in same else same[0]
    lists = [cell for each in books.plain.values() if len(each.columns) == 1 for cell in each.by_key]
    may_be_address = not own or "@" in str(cells)
    addresses = [cell for cell in dict.fromkeys([*cells, *lists]) if may_be_address and "@" in str(cell)]
    if _ADDRESS.fullmatch(value) and value.casefold() not in f"{message(run)} {notes(run)} {addresses}".casefold():
        # The model has made an address from a name.
        if len(found := [cell for cell in addresses if holds(cell, value.partition("@")[0])]) != 1:
            raise unusable(run, f"{name}: {value}")
        return found[0]
    linked = [] if own else [*books.links_of(table).values(), *books.described_as(name)]
    keys = [key for each in linked for key in keys_by_label(value, each) if _is_only_name(value, each.by_key[key])]
    found = [cell for cell in addresses if holds(cell, value)] or keys
    return found[0] if len(set(found)) == 1 else value


def _is_only_name(value: str, record: Row) -> bool:
    """A note that speaks of a record does not stand for it."""
    return all(len(word.encode()) <= _PARTICLE or holds(list(record.values()), word) for word in words(value))
