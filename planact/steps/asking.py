"""What all steps share in asking the model: their prompt files, the date, and the user's message."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from typing import Any
from weakref import WeakKeyDictionary

from planact.loop.examples import load
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import Filled, Form, fields, one_of, text
from planact.models.providers.base import Provider
from planact.state import ModelStep
from planact.tools.schema import Schema

CHANGE = "change"
MARKER = re.compile(r"\[\d+\]")
_EARLIER_TURNS, _EARLIER_TOKENS = 2, 100
_STATED_DATE = Form(
    "Give the date in the text, and say what it is the date of.",
    [
        ("Today is Monday, 4 March 2024. Be polite.", {"date": "2024-03-04", "of": "today"}),
        ("Be brief. Prices are valid until 30.09.2024.", {"date": "2024-09-30", "of": "something else"}),
        ("Oggi è il 9 maggio 2025.", {"date": "2025-05-09", "of": "today"}),
        ("Answer in at most 50 words.", {"date": "", "of": "something else"}),
    ],
    "",
    fields(date=text(10), of=one_of(["today", "something else"])),
)
_stated_dates: WeakKeyDictionary[Provider, dict[str, str | None]] = WeakKeyDictionary()


class Strayed(Exception):
    """Ends a step early with this move, as when the reply is a free call, which is valid at every step."""

    def __init__(self, step: ModelStep) -> None:
        self.step = step


class Reply(dict[str, Any]):
    """A form's values."""

    def __init__(self, filled: Filled) -> None:
        super().__init__(filled.values or {})
        self.probability, self.chance, self.weakest = filled.probability, filled.chance, filled.weakest


def ask(
    run: Run, module_file: str, parts: Sequence[str], schema: Schema, prompt: str = "", absent: Collection[str] = ()
) -> Reply:
    """Fill in the form whose instructions and examples are in the YAML file beside a step.

    `absent` names the options in that file which are not on offer now.
    """
    return fill(run, form_of(module_file, parts, schema, prompt).without(absent))


def form_of(module_file: str, parts: Sequence[str], schema: Schema, prompt: str = "") -> Form:
    written = load(module_file)[prompt] if prompt else load(module_file)
    examples = [(each["ask"].strip(), each["reply"]) for each in written["examples"]]
    return Form(written["system"].strip(), examples, "\n\n".join(filter(None, parts)), schema)


def fill(run: Run, form: Form) -> Reply:
    filled = run.fill(form)
    if filled.values is None:
        # A form may show private values that no call has yet been recorded as reading.
        local = {name: tool for name, tool in run.tools.items() if not tool.service}
        raise Strayed(run.model.free_step(filled.reply, local) or ModelStep(then=FREE))
    return Reply(filled)


def instructions(run: Run) -> str:
    return "\n".join(filter(None, [run.settings.instructions, run.brief.system]))


def today(run: Run) -> date:
    """A date in the user's instructions outranks the clock. Given both, a small model takes either."""
    said, known = instructions(run), _stated_dates.setdefault(run.model.client.provider, {})
    if said not in known and any(map(str.isdigit, said)):
        reply = fill(run, replace(_STATED_DATE, question=said))
        known[said] = reply["date"] if reply["of"] == "today" else None
    try:
        return date.fromisoformat(known.get(said) or run.brief.turn.date)
    except ValueError:
        return date.fromisoformat(run.brief.turn.date)


def background(run: Run) -> str:
    return f"{instructions(run)}\nToday is {today(run)}.".strip()


def message(run: Run, label: str = "Message") -> str:
    """The task, after what it may lean on: remembered facts, earlier turns, and the results of a plan's steps."""
    brief, builder = run.brief, run.model.builder
    lines = [f"Known: {fact}" for fact in brief.turn.facts]
    for exchange in brief.history[-_EARLIER_TURNS:]:
        asked, answered = (builder.cut(text, _EARLIER_TOKENS) for text in (exchange.task, exchange.answer))
        lines += [f"Earlier message: {asked}", f"Earlier answer: {answered}"]
    if brief.inputs:
        lines.append(f"Found so far:\n{builder.share(brief.inputs, builder.profile.observation_room)}")
    said = [text for record in run.trajectory.records for text in record.exposure.said]
    return "\n".join([*lines, " ".join([f"{label}: {brief.task}", *said])])


def steps_taken(run: Run, kind: str) -> list[ModelStep]:
    return [move for move in run.trajectory.loop.trail if move.purpose == kind]


def question(run: Run) -> str:
    """With a follow-up in full, as `choose` had it rewritten, or with the name that a hop has found."""
    in_full = [f"In full: {move.thought}\n" for move in steps_taken(run, "choose") if move.thought]
    for move in named_by_hop(run):
        in_full += [f"Known: {MARKER.sub('', move.note).strip()}\nIn full: {move.thought}\n"]
    return message(run, "".join(in_full) + "Question")


def standing_alone(run: Run) -> str:
    """The task or, for a follow-up, what `choose` made of it."""
    return next((move.thought for move in steps_taken(run, "choose") if move.thought), run.brief.task)


def named_by_hop(run: Run) -> list[ModelStep]:
    return [move for move in steps_taken(run, "hop") if move.then == "read" and move.note]


def is_for_change(run: Run) -> bool:
    return any(move.note == CHANGE for move in steps_taken(run, "choose")) or any(
        move.then == "read" for move in steps_taken(run, "select")
    )


def has_queried(run: Run, times: int = 1) -> bool:
    return sum(move.then == "report" for move in steps_taken(run, "query")) >= times


def weak_ground(run: Run) -> str:
    """A stop reason for an answer from passages, if the model had wanted a query and that failed."""
    return "unverified" if has_queried(run) else ""


def notes(run: Run) -> str:
    """The quotations that reading has given."""
    return "\n".join(dict.fromkeys(move.note for move in steps_taken(run, "read") if move.note))


def from_files(run: Run) -> str:
    return notes(run) and f"From the files: {notes(run)}\n"
