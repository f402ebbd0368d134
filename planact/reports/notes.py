"""Taking notes. The model only points at statements, so a note is always the file's own words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planact.models.form import text
from planact.reports.asking import batches, fill, room_of
from planact.reports.folder import Folder, words_of
from planact.reports.items import is_named
from planact.reports.statements import Statement, amounts, statements, title_of, with_unit
from planact.result import Reading
from planact.state import Note, Source
from planact.text.evidence import Evidence
from planact.text.figures import figures
from planact.text.keywords import keywords

_MOST_PICKS = 3
_MOST_UNPICKED = 8
_LONGEST_VALUE = 80
_ROOT = 5


class _Line(NamedTuple):
    statement: Statement
    source: Source

    @property
    def text(self) -> str:
        return self.statement.text


def take_notes(folder: Folder, reading: Reading, title: str, items: Sequence[str]) -> list[Note]:
    """`items` are all that are compared. Raises `ToolError` if the file cannot be read."""
    run = folder.run
    lines = list(_lines(folder, reading.path, reading.passages))
    if reading.mode != "whole":
        lines = _likely(lines, reading)
    others = [name for name in items if name != reading.item]
    if reading.item and reading.mode == "found":
        lines = _about(lines, reading.item, others) or [each for each in lines if not _names_any(others, each.text)]
    for path, locations in reading.mentions.items():
        lines += _about(list(_lines(folder, path, locations)), reading.item, others)
    lines = list({line.text: line for line in lines}.values())
    notes = []
    for batch in batches([run.model.builder.estimator.count(line.text) + 5 for line in lines], room_of(run)):
        picked = (
            _values(folder, lines[batch], reading) if reading.item else _picks(folder, lines[batch], reading, title)
        )
        # A small model overlooks much, and what a file states in figures is seldom beside the point.
        taken = {note.text for note in picked}
        rest = [line for line in lines[batch] if line.text not in taken and amounts(line.text)]
        rest.sort(key=lambda line: not any(figure.unit for figure in figures(line.text)))
        kept = [] if reading.mode == "found" else rest[:_MOST_UNPICKED]
        order = {line.text: at for at, line in enumerate(lines[batch])}
        notes += sorted([*picked, *(_note(line, reading) for line in kept)], key=lambda note: order[note.text])
    return notes


def _lines(folder: Folder, path: str, locations: Sequence[str]) -> Iterator[_Line]:
    passages, wanted = folder.passages(path), set(locations)
    title = title_of(passages[0]) if passages else ""
    for passage in passages:
        if not wanted or passage.location in wanted:
            # The title often has the date or the name that the passage takes for granted.
            quote = passage.text if title in passage.text else f"{title}\n\n{passage.text}"
            source = Source(title=path, url=str(folder.root / path), location=passage.location, quote=quote)
            yield from (_Line(statement, source) for statement in statements(passage))


def _likely(lines: Sequence[_Line], reading: Reading) -> list[_Line]:
    """The paragraphs that have a figure, and the statements that have a word of some topic."""
    asked = words_of(" ".join(reading.topics))
    return [
        line
        for line in lines
        if amounts(line.statement.paragraph) or asked & words_of(f"{line.statement.heading} {line.text}")
    ] or list(lines)


def _about(lines: Sequence[_Line], item: str, others: Sequence[str]) -> list[_Line]:
    """The statements that name the item, or that stand in a paragraph or under a heading that names only it."""

    def is_about(statement: Statement) -> bool:
        around = f"{statement.heading} {statement.paragraph}"
        return is_named(item, statement.text) or (is_named(item, around) and not _names_any(others, around))

    return [line for line in lines if is_about(line.statement)]


def _names_any(items: Sequence[str], text: str) -> bool:
    return any(is_named(item, text) for item in items)


def _picks(folder: Folder, lines: Sequence[_Line], reading: Reading, title: str) -> list[Note]:
    numbers = {"type": "array", "items": {"type": "integer"}, "maxItems": _MOST_PICKS}
    shown = "\n".join(f"{n}. {line.text}" for n, line in enumerate(lines, 1))
    fields = dict.fromkeys(reading.topics, numbers)
    reply = fill("pick", folder.run, shown, fields, title=title, topics="; ".join(reading.topics)) or {}
    return [
        _note(lines[int(n) - 1], reading, topic)
        for topic, picked in reply.items()
        for n in dict.fromkeys(picked)
        if 1 <= n <= len(lines)
    ]


def _values(folder: Folder, lines: Sequence[_Line], reading: Reading) -> list[Note]:
    """One note for each column. What the model overlooks among many statements, it may see among the few likely."""
    notes = _filled(folder, lines, reading, reading.topics)
    for topic in reading.topics:
        used = {note.text for note in notes.values()}
        free = [line for line in lines if line.text not in used and amounts(line.text) and _likeness(topic, line)]
        if free and topic not in notes:
            notes |= _filled(folder, free[:_MOST_PICKS], reading, [topic])
    return list(notes.values())


def _filled(folder: Folder, lines: Sequence[_Line], reading: Reading, topics: Sequence[str]) -> dict[str, Note]:
    """A value counts only if a statement bears it out."""
    fields = {topic: text(_LONGEST_VALUE) for topic in topics}
    shown = "\n".join(line.text for line in lines)
    reply = fill("row", folder.run, shown, fields, item=reading.item, topics="; ".join(topics)) or {}
    notes: dict[str, Note] = {}
    for topic in topics:
        value = " ".join(str(reply.get(topic) or "").split()).rstrip(".。")
        if value and (holding := [line for line in lines if Evidence(line.text).bears_out(value)]):
            line = max(
                holding, key=lambda line: (len(set(keywords(value)) & set(keywords(line.text))), _likeness(topic, line))
            )
            bare = [each for each in figures(line.text) if each.text.strip("£$€¥% ") == value]
            notes[topic] = _note(line, reading, topic, with_unit(bare[0], line.text) if bare else value)
    return notes


def _likeness(topic: str, line: _Line) -> float:
    """The share of the topic's words that the statement has. Stems alone would part "delivery" from "delivered"."""
    asked, said = ({word[:_ROOT] for word in words_of(text)} for text in (topic, line.text))
    return len(asked & said) / len(asked) if asked else 0


def _note(line: _Line, reading: Reading, topic: str = "", value: str = "") -> Note:
    return Note(text=line.text, sources=(line.source,), topic=topic, item=reading.item, value=value)
