"""One of a few records that all fit so far. The model picks it, and code checks that the message tells it apart."""

from collections.abc import Sequence

from planact.changes.records import Row
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import ask, message
from planact.steps.select.matching import holds, words

_NONE = "not said"
_MOST_RECORDS, _PARTICLE = 8, 2
_SURE = 0.6


def picked(run: Run, rows: Sequence[Row]) -> Row | None:
    """None if the user is to be asked. Given whole records or letters for them, a small model picks by chance."""
    if not 1 < len(rows) <= _MOST_RECORDS:
        return None
    said = message(run)
    if not (columns := [name for name in rows[0] if any(_tells_apart(row.get(name), rows, said) for row in rows)]):
        return None
    labels = [", ".join(str(row.get(name) or "-") for name in columns) for row in rows]
    options = [*dict.fromkeys(labels), _NONE]
    reply = ask(run, __file__, [f"Options: {'; '.join(options)}\n{said}"], fields(named=one_of(options)))
    if labels.count(reply["named"]) != 1 or reply.probability("named") < _SURE:
        return None
    row = rows[labels.index(reply["named"])]
    return row if any(_tells_apart(row.get(name), rows, said) for name in columns) else None


def _tells_apart(cell: object, rows: Sequence[Row], said: str) -> bool:
    """The message has this text or a word of it, and some record has not."""
    own = [cell, *(word for word in words(cell) if not word.isdigit())] if isinstance(cell, str) else []
    typed = [each for each in own if len(each.encode()) > _PARTICLE and holds(said, each)]
    return any(not holds(list(row.values()), each) for each in typed for row in rows)
