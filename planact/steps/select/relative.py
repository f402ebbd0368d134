"""A figure that is to replace a record's own may be a step from it: "18 more", "7 days longer", "12% off".

Without the record in view, the model gives the bare figure. So it is shown what the field is now, and what each reading
would make of it.
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from planact.changes.records import Row, Table
from planact.changes.subjects import field_named, identifier
from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import Reply, ask, from_files, notes, today
from planact.steps.expressions import DATE, PERIOD, evaluate
from planact.steps.grounds import days_between
from planact.steps.select.clauses import NUMBER, amounts, dated
from planact.steps.select.days import with_days
from planact.steps.select.doubts import unusable
from planact.steps.select.outline import signature
from planact.steps.select.parts import Parts
from planact.steps.select.staging import field_given_by_name
from planact.text.figures import figures
from planact.text.periods import weeks_in
from planact.tools.base import Tool

_POSSIBLE, _SURE, _CLEAR = 0.4, 0.5, 0.8
_PERCENT = 100
_NONE = "none"


def as_meant(run: Run, action: Tool, request: Parts, values: Mapping[str, Any], rows: Sequence[Row]) -> dict[str, Any]:
    """With a formula in place of each figure that the model, on seeing a record, takes for a step."""
    meant, sets = dict(values), field_given_by_name(values, rows[0])
    for name, value in values.items():
        # A day by its name is no step, and one that is counted from today may be.
        written = with_days(value, today(run)) if str(value).startswith("date(today") else str(value)
        if re.fullmatch(f"{today(run)}{PERIOD}", written):
            written = evaluate(written, run)
        in_formula = next((term for term in written.split() if term in rows[0]), None)
        column = field_named(sets.get(name, name), rows[0]) or in_formula
        column = column or _column_for(run, action, request, name, written, rows)
        if not (column and (shown := _example(run, request, written, column, rows))):
            continue
        now, results = shown
        options = sorted(results, key=lambda each: (len(each), each))
        said = f"{from_files(run)}{request.said}\n{column} is {now} now.\nOptions: {', '.join(options)}"
        reply = ask(run, __file__, [f"Action: {signature(action)[2:]}\n{said}"], fields(value=one_of(options)), "value")
        if (chosen := results[reply["value"]]) == written:
            continue
        if not (name in sets or _is_setter(run, action)):
            # It is given the step itself.
            share = re.fullmatch(NUMBER, written) and _share(run, request, Decimal(written))
            meant[name] = f"{column} * {share}" if share else value
            continue
        directed = _in_direction(run, request, chosen, results)
        # It may be sure of a step, and torn only between up and down.
        steps = [result for result, each in results.items() if each != written]
        if max(reply.probability("value"), reply.chance("value", steps) if directed else 0) < _SURE:
            raise unusable(run, f"{column}: {', '.join(options)}")
        meant[name] = directed or chosen
    return meant


def _in_direction(run: Run, request: Parts, chosen: str, results: Mapping[str, str]) -> str:
    """Shown two results, the model may take either. So it is also asked only whether the figure goes up.

    Empty if that settles nothing.
    """
    steps = {result: each for result, each in results.items() if re.fullmatch(rf"[^\d\s]\S* [-+*] {NUMBER}", each)}
    if len(steps) != 2 or chosen not in steps.values() or notes(run) or any(each[0] == "-" for each in steps):
        return ""
    reply = ask(run, __file__, [request.said], fields(goes=one_of(["up", "down"])), "direction")
    meant = steps[(max if reply["goes"] == "up" else min)(steps, key=float)]
    return meant if reply.probability("goes") >= _CLEAR else ""


def _column_for(run: Run, action: Tool, request: Parts, name: str, written: str, rows: Sequence[Row]) -> str | None:
    """The field whose name has the argument's. Else the model says, for a percentage or a day some weeks on."""
    alike = [each for each in amounts(Table("", list(rows))) if name[3:] and identifier(name) in identifier(each)]
    if len(alike) == 1:
        return alike[0]
    is_share = re.fullmatch(NUMBER, written) and _share(run, request, Decimal(written))
    is_counted = re.fullmatch(DATE, written) and written not in request.days and (weeks_in(request.said) or notes(run))
    is_amount = is_share or (re.fullmatch(NUMBER, written) and _is_lone_amount(run, action, name))
    if not (columns := (amounts if is_amount else dated)(Table("", list(rows)))) or not (is_amount or is_counted):
        return None
    asked = f"Action: {signature(action)[2:]}\nFields: {', '.join(columns)}\nArgument: {name}"
    reply = ask(run, __file__, [asked], fields(sets=one_of([*columns, _NONE])), "field")
    if reply["sets"] != _NONE and reply.probability("sets") < _POSSIBLE:
        raise unusable(run, f"{action.name}: {name}")
    return None if reply["sets"] == _NONE else str(reply["sets"])


def _is_lone_amount(run: Run, action: Tool, name: str) -> bool:
    """The function takes only a record and this number, and surely puts it in the place of another."""
    own = action.parameters["properties"]
    is_lone = len(own) == 2 and own[name].get("type") in ("number", "integer")
    return is_lone and _kind_of(run, action).chance("function", ["setter"]) >= _CLEAR


def _share(run: Run, request: Parts, number: Decimal) -> Decimal | None:
    """The share that a number stands for, if the message or the files have it as a percentage."""
    stated = {value for each in figures(f"{request.said} {notes(run)}") if each.unit == "%" for value in each.values}
    return next((each / _PERCENT for each in (number, number * _PERCENT) if each in stated), None)


def _example(
    run: Run, request: Parts, written: str, column: str, rows: Sequence[Row]
) -> tuple[str, dict[str, str]] | None:
    """A record's figure, and each reading under its result. From 40, "20" and "20 fewer" are one, so another serves."""
    fallback = None
    for now in dict.fromkeys(str(row.get(column)) for row in rows):
        readings = _readings(run, request, written, column, now)
        try:
            # Where two agree, the model's own stands.
            results = {evaluate(_filled(each, column, now), run): each for each in reversed(readings)}
        except ToolError:
            continue
        # A stock does not fall below nothing, but a balance that is there may fall further.
        possible = {result: each for result, each in results.items() if result[0] != "-" or now[0] == "-"}
        if possible and len(results) == len(readings):
            return now, possible
        fallback = fallback or ((now, possible) if possible else None)
    return fallback


def _filled(formula: str, column: str, now: str) -> str:
    """A formula has its field once. A field called `days` is not the unit at the end."""
    terms = formula.split()
    if column in terms:
        terms[terms.index(column)] = now
    return " ".join(terms)


def _readings(run: Run, request: Parts, written: str, column: str, now: str) -> list[str]:
    """The model's own first. None, if it can hardly be a step."""
    if re.fullmatch(DATE, written) and re.fullmatch(DATE, now):
        gap = days_between(str(today(run)), written)
        return [written, f"{column} + {gap} days"] if gap and gap > 0 and written not in request.days else []
    terms = [each for each in written.split(" * ") if each != column]
    # A rise by a percentage may be reckoned on another figure of the message.
    rises = [each for each in terms if re.fullmatch(NUMBER, each) and _share(run, request, abs(Decimal(each) - 1))]
    if rises and terms[1:] and column not in written.split() and re.fullmatch(NUMBER, now):
        return [written, f"{column} * {rises[-1]}"]
    if not (re.fullmatch(NUMBER, now) and float(now) and len(terms) == 1 and re.fullmatch(NUMBER, terms[0])):
        return []
    number = Decimal(terms[0])
    if share := _share(run, request, number):
        return [written, f"{column} * {1 + share}", f"{column} * {1 - share}"]
    return [written, f"{column} + {number}", f"{column} - {number}"] if written == terms[0] and number > 0 else []


def _is_setter(run: Run, action: Tool) -> bool:
    """A function that adds by itself is to be given the bare figure."""
    reply = _kind_of(run, action)
    if reply.probability("function") < _SURE:
        raise unusable(run, action.name)
    return bool(reply["function"] == "setter")


def _kind_of(run: Run, action: Tool) -> Reply:
    return ask(run, __file__, [signature(action)[2:]], fields(function=one_of(["setter", "increment"])), "function")
