"""Changes in the user's terms: the record that each id stands for, and its values before and after."""

import json
from collections.abc import Sequence
from typing import Any

from planact.changes.records import Table
from planact.changes.subjects import field_named, is_small_number
from planact.models.prompt.modes import written
from planact.prompts import Text
from planact.state import Call, StagedChange, Subject
from planact.text.language import Language
from planact.tools.schema import Schema

_CHANGES = Text("{count} changes", "{count} 项改动")
_WAS = Text("{new}, was {old}", "{new}，原为 {old}")
_DEFAULTS = Text("by default: {values}", "默认值：{values}")
_LONGEST_VALUE = 80


def describe(call: Call, subject: Subject | None) -> str:
    """The arguments are given whole. A second line has the rest of the record, by which a wrong one shows."""
    if subject is None:
        return written(call)
    fields, record = fields_set(call, subject), subject.record
    values = [
        f"{fields[name]}: {_field(fields[name], subject, is_set=True)} → {_argument(name, value, subject)}"
        if name in fields
        else f"{name}: {_argument(name, value, subject)}"
        for name, value in call.args.items()
        if name != subject.key or not record
    ]
    told = str(call.args.get(subject.key)), _label(call, subject)
    rest = [
        f"{field}: {_field(field, subject)}"
        for field, value in record.items()
        if field not in fields.values() and str(value) not in told
    ]
    headline = "  ".join(filter(None, [call.name, _target(call, subject), " · ".join(values)]))
    return f"{headline}\nin {subject.table}: {' · '.join(rest)}".removesuffix(": ") if record else headline


def summarize(call: Call, subject: Subject | None, language: Language) -> str:
    """One short line, for the account. It has no arrow, since a function may add a value as well as set it."""
    if subject is None:
        return written(Call(name=call.name, args={name: _shortened(value) for name, value in call.args.items()}))
    fields, values = fields_set(call, subject), []
    for name, value in call.args.items():
        if name != subject.key or not subject.record:
            new = _argument(name, _shortened(value), subject)
            told = _WAS(language, new=new, old=_field(fields[name], subject, is_set=True)) if name in fields else new
            values.append(f"{name}: {told}")
    return " · ".join([f"{call.name} {_target(call, subject)}".rstrip(), *values])


def values_before(call: Call, subject: Subject | None) -> dict[str, Any]:
    """With the record's label, since its id may come to stand for another."""
    if subject is None:
        return {}
    replaced = {field: subject.record[field] for field in fields_set(call, subject).values()}
    return replaced | {subject.key: _label(call, subject)}


def defaults_of(call: Call, parameters: Schema, language: Language) -> str:
    """What the function will be given besides the call's arguments, empty values aside."""
    left_out = {name: own for name, own in parameters.get("properties", {}).items() if name not in call.args}
    defaults = {name: own.get("default") for name, own in left_out.items() if isinstance(own, dict)}
    values = [f"{name}: {_plain(value)}" for name, value in defaults.items() if value not in (None, "", [], {})]
    return _DEFAULTS(language, values=" · ".join(values)) if values else ""


def question(changes: Sequence[StagedChange], language: Language) -> str:
    texts = ["\n".join([change.preview, *change.warnings]) for change in changes]
    about = dict.fromkeys(change.about for change in changes if change.about)
    if len(texts) == 1:
        return "\n".join([*about, *texts])
    lines = [_CHANGES(language, count=len(texts)), *about]
    for number, text in enumerate(texts, 1):
        first, *rest = filter(None, text.split("\n"))
        mark = f"{number}. "
        # A diff's signs must stay at the start of its lines.
        lines += (
            [mark.rstrip(), first, *rest] if is_diff(text) else [mark + first, *(" " * len(mark) + x for x in rest)]
        )
    return "\n".join(lines)


def is_diff(text: str) -> bool:
    return "\n+++ " in text


def fields_set(call: Call, subject: Subject) -> dict[str, str]:
    """For each argument that sets a field of the record, that field."""
    named = {name: subject.fields.get(name) or field_named(name, subject.record) for name in call.args}
    return {name: field for name, field in named.items() if name != subject.key and field and field in subject.record}


def _target(call: Call, subject: Subject) -> str:
    if not subject.record:
        return ""
    parts = dict.fromkeys([str(call.args.get(subject.key, "")), _shortened(_label(call, subject))])
    return " ".join(_plain(part) for part in parts if part)


def _label(call: Call, subject: Subject) -> str:
    own = subject.record.get(Table(subject.table, [subject.record]).label or "")
    return subject.names.get(f"{subject.key}={call.args.get(subject.key)}") or str(own or "")


def _argument(name: str, value: object, subject: Subject) -> str:
    if isinstance(value, list) and value:
        return ", ".join(_argument(name, each, subject) for each in value)
    return _with_name(value, subject.names.get(f"{name}={value}") or subject.names.get(str(value)))


def _field(field: str, subject: Subject, is_set: bool = False) -> str:
    value = subject.record[field]
    bare = subject.names.get(str(value)) if is_set or not is_small_number(value) else None
    return _with_name(_shortened(value), subject.names.get(f"{field}={value}") or bare)


def _with_name(value: object, name: str | None) -> str:
    return f"{_plain(value)} ({_plain(name)})" if name and name != value else _plain(value)


def _plain(value: object) -> str:
    """On one line, so that no value can pass for another change."""
    if value is None:
        return "-"
    is_plain = isinstance(value, str) and value and value == value.strip() and value.isprintable()
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)


def _shortened(value: Any) -> Any:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return value if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"
