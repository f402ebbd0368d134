"""The new values of a change. One that nothing gave is asked for again, left out, or marked as a guess."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from planact.changes.records import Table, is_words
from planact.changes.subjects import field_named
from planact.loop.hooks import Run
from planact.models.form import fields, or_null
from planact.steps.asking import MARKER, Reply, ask, background, from_files, instructions, message, notes, today
from planact.steps.expressions import DATE, FORMULA, PERIOD
from planact.steps.grounds import Grounds
from planact.steps.select.books import Books
from planact.steps.select.clauses import NUMBER, TIME, dated, either, phrase, quantities
from planact.steps.select.days import NAMED_DAY, coming_weekdays, with_days
from planact.steps.select.documented import choices, documentation
from planact.steps.select.grammar import Grammar
from planact.steps.select.matching import holds, less, without_clause, words
from planact.steps.select.outline import days_hint, described, listed_columns, signature
from planact.steps.select.parts import Parts
from planact.steps.select.rates import for_each_unit
from planact.steps.select.references import named_in, receivers
from planact.steps.select.staging import Target
from planact.text.evidence import Evidence
from planact.text.figures import figures
from planact.text.periods import weeks_in
from planact.tools.base import Tool
from planact.tools.schema import Schema

_ELSEWHERE = "not in the record"
_SURE, _EVEN, _POSSIBLE, _LED, _SLIGHT = 0.9, 0.5, 0.4, 0.35, 0.1
_HALF_A_DAY = 12
_MIDNIGHT = re.compile(f"{DATE}([ T]00:00.*)?")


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
    grammar = Grammar(books, target, f"{request.said} {facts}")
    days = request.days or coming_weekdays(less(request.said, request.names), today(run))
    # Given another day to count from, the model would still take today.
    context = [
        instructions(run) if days else background(run),
        f"Action:\n{signature(action)}",
        f"Table:\n{described(run, table)}" if table else "",
    ]
    asked = days_hint(days) + facts + (without_clause(request.said, request.exception) or request.said)
    grounds = Grounds(MARKER.sub("", f"{instructions(run)} {message(run)} {facts}"), days, today(run))

    if table and (columns := listed_columns(action, target.argument, books.plain[table.name])):
        sets = {"type": "string", "pattern": f"^({'|'.join(map(grammar.assignment, columns))})$"}
        statement = f"{asked}\nWanted: {wish}\nUPDATE {table.name} SET"
        reply = ask(run, __file__, [*context, statement], fields(set=sets), "set")
        column, _, value = reply["set"].partition(" = ")
        given = {column: value[1:-1] if value.startswith("'") else value}
        given |= receivers(run, books, target.table, reply, given, request.said)
        values = dict(zip(own, (column, given[column]), strict=True))
    else:
        reply, values = _arguments(run, grammar, grounds, own, context, asked)
        if not values and all(field_named(name, grammar.table.columns) for name in own):
            return Values({}, list(own))
        values |= receivers(run, books, target.table, reply, values, request.said)
        values = {
            name: choices(action, name).get(each, each) if type(each) in (str, int) else each
            for name, each in values.items()
        }
        values |= for_each_unit(run, action, grammar.table, values)
    # A text may be copied from the facts, with the number of their source.
    values |= {name: MARKER.sub("", each).rstrip() for name, each in values.items() if facts and isinstance(each, str)}
    # A time that nothing gave stays as the record has it.
    times = [name for name, each in values.items() if _is_guessed_time(str(each), reply, grounds)]
    times += [name for name, each in values.items() if _loses_time(str(each), grammar.table, name)]
    bare = [name for name in times if re.fullmatch(TIME, values[name])]
    kept = [name for name in bare if len(values) > 1 and field_named(name, grammar.table.columns)]
    values = {name: each for name, each in values.items() if name not in kept}
    codes = re.findall(r"\d+", documentation(action))
    lacking = {
        name: grounds.lacks(value)
        for name, value in values.items()
        if not (value in codes and books.taken_by(target.table, name))
    }
    guessed = [name for name, own in lacking.items() if any(reply.weakest(each) < _SURE for each in own)]
    # Asked for a formula, the model may have been forced to start on some column.
    starts = {name: str(each).split()[0] for name, each in values.items() if FORMULA.fullmatch(str(each))}
    used = {name: start for name, start in starts.items() if start in quantities(grammar.table)}
    guessed += [name for name, start in used.items() if "%" not in grounds.text and reply.weakest(start) < _SLIGHT]
    # The grammar may have led it from the day that it meant to another one of the message.
    led = [name for name, each in values.items() if each in days and reply.weakest(each, skip=len("2000-")) < _LED]
    return Values(values, list(dict.fromkeys([*guessed, *led, *(name for name in times if name not in kept)])))


def from_record(run: Run, table: Table, action: Tool, new: Values) -> Values:
    """A guessed amount may be the record's own, or a share of it, as in "she has paid what she owes"."""
    names = [name for name in new.guessed if action.parameters["properties"][name].get("type") in ("number", "integer")]
    if len(names) != 1 or not (columns := quantities(table)) or notes(run):
        return new
    amount = {"type": "string", "pattern": f"^({_ELSEWHERE}|{either(columns)}( [*/] {NUMBER})?)$"}
    asked = f"Action: {signature(action)[2:]}\nColumns: {', '.join(columns)}\n{message(run)}"
    reply = ask(run, __file__, [asked], fields(share=amount), "own")
    if reply["share"] == _ELSEWHERE or reply.probability("share") < _POSSIBLE:
        return new
    return Values(new.given | {names[0]: reply["share"]}, [name for name in new.guessed if name not in names])


def _is_guessed_time(value: str, reply: Reply, grounds: Grounds) -> bool:
    # Midnight after a date stands for no time at all.
    if not (found := re.fullmatch(f"(?:{DATE}[ T](?!00:00))?({TIME})", value)):
        return False
    hour = int(found[1][:2])
    return {hour, hour % _HALF_A_DAY}.isdisjoint(grounds.numbers) and reply.weakest(value) < _EVEN


def _loses_time(value: str, table: Table, name: str) -> bool:
    """It is a day at midnight, for a field in which each record has a time of day."""
    cells = table.columns.get(field_named(name, table.columns) or "", [])
    return bool(cells and re.fullmatch(_MIDNIGHT, value)) and not any(re.fullmatch(_MIDNIGHT, str(c)) for c in cells)


def _arguments(
    run: Run, grammar: Grammar, grounds: Grounds, own: dict[str, Schema], context: list[str], asked: str
) -> tuple[Reply, dict[str, Any]]:
    action, schemas = grammar.target.action, {name: grammar.argument(name, each) for name, each in own.items()}
    kept, days = _kept_fields(grammar.target, grammar.table.columns), re.findall(DATE, asked)
    needed = [name for name in action.parameters.get("required", ()) if name not in kept]

    def filled() -> Reply:
        # Allowed to skip an argument, a small model still writes its name, and then has to give it a value.
        schema = fields(**{name: each if name in needed else or_null(each) for name, each in schemas.items()})
        # Not told the fields, it starts on the record's id, and the grammar throws it off.
        return ask(run, __file__, [*context, f"{asked}\nGive: {', '.join(schemas)}"], schema, "arguments")

    def is_meant(name: str, value: Any) -> bool:
        """A value from the function's own list may be the user's word in another language."""
        is_number = action.parameters["properties"][name].get("type") in ("number", "integer")
        if is_number and not grammar.books.taken_by(grammar.target.table, name):
            return value is not None
        if linked := grammar.books.taken_by(grammar.target.table, name):
            named = named_in(linked, asked)
            if linked.by_key.get(str(value), {}).get(linked.label or "") in named:
                return True
            if not named and reply.weakest(f'"{value}"') < _EVEN:
                return False
        if re.match(DATE, str(value)) and weeks_in(asked) and value != str(today(run)) and not grounds.lacks(value):
            return True
        is_listed = _is_said(value, signature(action)) and reply.weakest(f'"{value}"') >= _SURE
        is_formula = bool(FORMULA.fullmatch(str(value))) and value.split()[0] in grammar.table.columns
        return is_listed or is_formula or _is_said(value, asked) or with_days(str(value), today(run))[:10] in days

    reply, known = filled(), " ".join([*context, asked])
    # Something is to change, so a form that is all null has gone astray. The model is made to fill in one field.
    if all(value is None for value in reply.values()):
        forms = {"anyOf": [fields(**{name: each}) for name, each in schemas.items()]}
        one = ask(run, __file__, [*context, f"{asked}\nGive one of: {', '.join(schemas)}"], forms, "arguments")
        needed, schemas, reply = [], {name: schemas[name] for name in one}, one
    if formulas := _sums_again(schemas, grounds, reply):
        schemas |= formulas
        reply = filled()
    unsure = [name for name in schemas if name in needed and reply.weakest(f'"{reply[name]}"') < _EVEN]
    made_up = [name for name in unsure if _is_made_up(reply[name], schemas[name], known)]
    patterns = dict.fromkeys(made_up, phrase(asked))
    patterns |= _dates_again(run, grammar.table, grounds, reply) | _shares_again(grammar.table, grounds, reply)
    again = {name: {"type": "string", "pattern": f"^{pattern}$"} for name, pattern in patterns.items()}
    if again := again | _readings(own, reply, asked):
        schemas |= again
        reply = filled()
    return reply, {name: value for name, value in reply.items() if name in needed or is_meant(name, value)}


def _kept_fields(target: Target, columns: Mapping[str, Any]) -> list[str]:
    """A function may need several of a record's fields at once. One that is not to change is given as it is."""
    needed = [name for name in target.action.parameters.get("required", ()) if name != target.argument]
    return needed if needed[1:] and all(field_named(name, columns) for name in needed) else []


def _dates_again(run: Run, table: Table, grounds: Grounds, values: Mapping[str, Any]) -> dict[str, str]:
    """Patterns for a second try at each date that is miscopied, or is not counted as the files say."""
    unread = replace(grounds, text=f"{instructions(run)} {message(run)}")
    is_used = any(unread.lacks(value) and not grounds.lacks(value) for value in values.values())
    dates = [name for name, value in values.items() if re.fullmatch(DATE, str(value))]
    counted = f"({either([*grounds.days, *dated(table)] or [str(grounds.today)])}{PERIOD})"
    if notes(run) and grounds.numbers - unread.numbers and not is_used:
        return dict.fromkeys(dates, counted)
    periods = {name: each[:10] for name, each in values.items() if re.fullmatch(DATE + PERIOD, str(each))}
    given = Evidence(" ".join([grounds.text, *grounds.days, str(grounds.today)]))
    if baseless := [name for name, start in periods.items() if given.lacks(start)]:
        return dict.fromkeys(baseless, counted)
    # It may also have been counted rightly, from words such as "a fortnight later".
    doubtful = [name for name in dates if grounds.days and grounds.lacks(values[name])]
    return dict.fromkeys(doubtful, f"({either(grounds.days)}({PERIOD})?)")


def _sums_again(schemas: Mapping[str, Schema], grounds: Grounds, values: Reply) -> dict[str, Schema]:
    """A bare number may be a percentage, or the model's own arithmetic. It is then asked for a formula."""
    bare = [name for name, each in values.items() if type(each) in (int, float) and "anyOf" in schemas[name]]
    has_share = any(each.unit == "%" for each in figures(grounds.text))
    return {name: schemas[name]["anyOf"][0] for name in bare if has_share or grounds.lacks(values[name])}


def _shares_again(table: Table, grounds: Grounds, values: Mapping[str, Any]) -> dict[str, str]:
    """Patterns for a second try at each percentage that is taken of a made-up figure, and not of the record's own."""
    if all(figure.unit != "%" for figure in figures(grounds.text)) or not (columns := quantities(table)):
        return {}
    bases = {name: str(value).split()[0] for name, value in values.items() if FORMULA.fullmatch(str(value))}
    baseless = [name for name, base in bases.items() if re.fullmatch(NUMBER, base) and grounds.lacks(base)]
    return dict.fromkeys(baseless, f"({either(columns)} [*] {NUMBER})")


def _readings(own: Mapping[str, Schema], values: Mapping[str, Any], said: str) -> dict[str, Schema]:
    """A number that is copied as it was typed may be misread: 21.500 is also twenty-one thousand five hundred."""
    both = {each.text: each.values for each in figures(said) if each.values[1:] and not each.is_date}
    numbers = [name for name, schema in own.items() if schema.get("type") in ("number", "integer")]
    return {
        name: {
            "enum": [float(each) if float(each) % 1 else int(each) for each in readings if isinstance(each, Decimal)]
        }
        for name in numbers
        for typed, readings in both.items()
        if _is_copy(values[name], typed.strip(" £$€¥"))
    }


def _is_copy(value: Any, typed: str) -> bool:
    return bool(value == (float(typed) if type(value) is float and re.fullmatch(NUMBER, typed) else typed))


def _is_made_up(value: Any, schema: Schema, known: str) -> bool:
    """One word that nothing gave, where any text will do. An address is checked against the records later."""
    is_free = isinstance(value, str) and schema.keys().isdisjoint({"enum", "pattern"})
    return is_free and is_words(value) and len(value.split()) == 1 and "@" not in value and not _is_said(value, known)


def _is_said(value: Any, known: str) -> bool:
    """Asked for an optional text, a small model makes one up."""
    if not isinstance(value, str):
        return value is not None
    if re.match(f"{DATE}|{NAMED_DAY}", value):
        return value[:10] in known or " + " in value or " - " in value
    found = [word for word in words(value) if holds(known, word)]
    least_share = 1 if len(value.split()) == 1 else 0.5
    return bool(found) and len(found) >= least_share * len(words(value))
