"""The select step: fetch the records, have the model fill in one form, and answer or stage the changes."""

import re
from collections.abc import Mapping
from typing import Any

from planact import prompts
from planact.changes.records import Row
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, text
from planact.state import Call, CallRecord, Exposure, ModelStep, Observation, Subject
from planact.steps.asking import ask, background, message, notes
from planact.steps.select import form
from planact.steps.select.books import Books
from planact.steps.select.clauses import Selection
from planact.steps.select.fetching import Fetcher
from planact.steps.select.outline import actions, hints, outline
from planact.steps.select.showing import listed, shown
from planact.steps.select.staging import Unusable, stage

_MOST_TERMS, _MOST_CANDIDATES = 4, 5
_TYPED = re.compile(r"\w(?:[\w@.:/-]*\w)?")
_NONE = prompts.Text("Nothing was found where {where}.", "没有找到符合条件的记录：{where}。")
_NEAREST = prompts.Text("The nearest records:\n{records}", "最接近的记录：\n{records}")
_SEVERAL = prompts.Text(
    "{count} records fit. Which do you mean?\n{records}", "有 {count} 条记录符合，你指哪一条？\n{records}"
)
_UNUSABLE = prompts.Text("I could not tell what to give for {what}.", "无法确定这个值：{what}。")

Part = Mapping[str, Any]


class Doubt(Exception):
    """What keeps a change from being staged, as the user is told it."""

    def __init__(self, text: str, why: str = "unsure") -> None:
        self.text, self.why = text, why


def select(run: Run) -> ModelStep:
    fetcher = _fetched(run)
    books = Books(fetcher.tables, fetcher.keyed)
    if not books.tables:
        return ModelStep(then=FREE)
    facts, asked = notes(run) and f"From the files: {notes(run)}", message(run)
    near = hints(books, message(run, ""))
    said = "\n".join(filter(None, [near and f"In the tables: {'; '.join(near.values())}", facts, asked]))
    known = {*near, *books.ids_of(near)}
    schema = form.schema(books, actions(run), known, list(dict.fromkeys(_TYPED.findall(f"{asked} {facts}"))))
    reply = ask(run, __file__, [background(run, with_week=True), outline(run, books), said], schema, "select")
    wish, parts = "; ".join(reply["wishes"]), reply["do"]
    if any(part["action"] == form.OTHER for part in parts):
        return ModelStep(thought=wish, then=FREE)
    books = _narrowed(fetcher, books, parts)
    answers = [_answer(run, books, part) for part in parts if part["action"] == form.ANSWER]
    answer = f"{wish.rstrip('.')}: " + "\n".join(dict.fromkeys(answers)) if answers else ""
    try:
        staged = {call.key: (call, subject) for part in parts for call, subject in _changes(run, books, part)}
    except Doubt as doubt:
        return ModelStep(thought=wish, answer=f"{doubt.text}\n\n{answer}".strip(), stop_reason=doubt.why)
    if not staged:
        return ModelStep(answer=answer)
    calls, subjects = zip(*staged.values(), strict=True)
    return ModelStep(thought=wish, calls=calls, subjects=subjects, note=answer, then="report")


def _fetched(run: Run) -> Fetcher:
    """All that the look-ups list. Those that only search are given the names and dates in the message."""
    fetcher = Fetcher(run)
    fetcher.list_all()
    if fetcher.searches:
        terms = {"type": "array", "items": text(60), "maxItems": _MOST_TERMS}
        reply = ask(run, __file__, [background(run, with_week=True), message(run)], fields(terms=terms), "terms")
        fetcher.search([term for term in reply["terms"] if term.strip()])
    return fetcher


def _narrowed(fetcher: Fetcher, books: Books, parts: list[Part]) -> Books:
    for part in parts:
        if "table" in part and part["table"] not in fetcher.whole:
            conditions = Selection.parse(part["where"], part["take"], books.tables[part["table"]]).conditions
            equal = {each.column: each.values[0] for each in conditions if each.test == "=" and each.values}
            fetcher.narrow(part["table"], equal)
    narrowed = Books(fetcher.tables, fetcher.keyed)
    return narrowed if narrowed.tables.keys() == books.tables.keys() else books


def _answer(run: Run, books: Books, part: Part) -> str:
    selection = _selected(run, books, part)
    result = shown(part["show"], selection.rows, books.plain[part["table"]])
    return f"\n{result}" if result.startswith("- ") else result or _nothing(run, books, part, selection)


def _changes(run: Run, books: Books, part: Part) -> list[tuple[Call, Subject]]:
    if part["action"] == form.ANSWER:
        return []
    rows: list[Row] = [{}]
    if "table" in part:
        selection = _selected(run, books, part)
        if not (rows := selection.rows):
            raise Doubt(_nothing(run, books, part, selection), "nothing_found")
    try:
        staged = [stage(run, books, part, row) for row in rows]
    except Unusable as unusable:
        raise Doubt(_UNUSABLE(run.language, what=unusable)) from None
    if part.get("take") != "all" and len({call.key for call, _ in staged}) > 1:
        records = listed(rows, list(books.plain[part["table"]].columns), _MOST_CANDIDATES)
        raise Doubt(_SEVERAL(run.language, count=len(rows), records=records))
    return staged


def _selected(run: Run, books: Books, part: Part) -> Selection:
    """The trace shows a selection like a call."""
    selection = Selection.parse(part["where"], part["take"], books.tables[part["table"]])
    call = Call(name="select", args={name: part[name] for name in ("table", "where", "take", "show") if name in part})
    result = Observation(text=f"{len(selection.rows)} of {len(selection.table.rows)} records")
    run.made.append(CallRecord(move=0, index=0, call=call, observation=result, exposure=Exposure(private=True)))
    return selection


def _nothing(run: Run, books: Books, part: Part, selection: Selection) -> str:
    """With the few records that miss only one condition."""
    misses = [rows for each in selection.conditions if (rows := selection.without(each).rows)]
    nearest = min(misses, key=len, default=[])
    parts = [_NONE(run.language, where=part["where"])]
    if 0 < len(nearest) <= _MOST_CANDIDATES:
        parts.append(_NEAREST(run.language, records=listed(nearest, list(books.plain[part["table"]].columns))))
    return " ".join(parts)
