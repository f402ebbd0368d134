"""What the model chose in a form, and what else the form's schema allowed there."""

from collections import defaultdict
from collections.abc import Iterator

from planact.models.form import Filled
from planact.state import Chosen
from planact.tools.schema import Schema

_MOST_NAMED = 12


def choices_in(filled: Filled, schema: Schema) -> Iterator[Chosen]:
    """For each field that had a list of options. If none had, a choice among forms is told by each one's last field."""
    values, forms = filled.values or {}, schema.get("anyOf", [schema])
    options: defaultdict[str, list[str]] = defaultdict(list)
    for form in forms:
        for name, field in form.get("properties", {}).items():
            options[name] += [str(option) for option in field.get("enum", ()) if option is not None]
    listed = {name: value for name, value in values.items() if str(value) in options[name]}
    for name, value in listed.items():
        if others := _without(str(value), options[name]):
            is_weighed = filled.reply.tokens and isinstance(value, str)
            yield _chosen(name, str(value), others, filled.probability(name) if is_weighed else None)
    endings = [list(form["properties"])[-1] for form in forms if form.get("properties") and not listed]
    if (ending := next((name for name in endings if name in values), "")) and (others := _without(ending, endings)):
        yield _chosen("reply", ending, others, None)


def _without(value: str, options: list[str]) -> list[str]:
    return [option for option in dict.fromkeys(options) if option != value]


def _chosen(field: str, value: str, others: list[str], probability: float | None) -> Chosen:
    named = others if len(others) <= _MOST_NAMED else [*others[:_MOST_NAMED], "…"]
    return Chosen(field=field, value=value, others=tuple(named), probability=probability)
