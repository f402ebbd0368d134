"""The two kinds of step in a report: taking notes from a file, and writing a section."""

import time
from collections.abc import Sequence
from typing import Any

from planact.citations.numbering import identity
from planact.deps import AgentDeps
from planact.errors import ToolError, one_line
from planact.loop.hooks import Run
from planact.reports import texts
from planact.reports.folder import Folder
from planact.reports.inputs import ReportInput
from planact.reports.markup import Markup
from planact.reports.notes import take_notes
from planact.reports.sections import Section
from planact.state import Call, CallRecord, ModelStep, Note, Observation, Outcome, Source, Update


def reader(payload: dict[str, Any], deps: AgentDeps) -> Update:
    given = ReportInput.model_validate(payload)
    run, reading, markup = deps.run(given.brief), given.step.read, Markup()
    assert reading
    started, problem = time.time(), ""
    try:
        notes = _within(take_notes(Folder(run), reading, given.title, given.items), given.most_sources)
    except ToolError as error:
        notes, problem = [], texts.UNREADABLE(run.language, path=reading.path, why=one_line(error, 200))
    text = problem or "\n".join(f"- {f'{note.topic}: ' * bool(note.topic)}{markup.note(note)}" for note in notes)
    sources = tuple(Source.model_validate(source.stored()) for source in markup.sources)
    record = CallRecord(
        turn=given.step.turn,
        step=given.step.id,
        move=0,
        index=0,
        call=Call(name="read_file", args={"path": reading.path}),
        observation=Observation(text=problem, outcome="error" if problem else "ok", sources=sources),
        numbers=tuple(source.n for source in markup.sources),
        started=started,
    )
    return _ended(run, "notes", text, markup, notes, "step_failed" * bool(problem)) | {"calls": [record.stored()]}


def writer(payload: dict[str, Any], deps: AgentDeps) -> Update:
    given = ReportInput.model_validate(payload)
    run, writing, task = deps.run(given.brief), given.step.write, given.step.task
    assert writing
    wish = "" if task == texts.WRITE_STEP(run.language, heading=writing.heading) else task
    section = Section(writing, given.title, run.language, run, wish)
    text = section.write(given.notes, given.earlier, given.items)
    return _ended(run, "section", text, section.markup, section.said)


def _ended(run: Run, purpose: str, text: str, markup: Markup, notes: Sequence[Note], failure: str = "") -> Update:
    move = run.model.record(ModelStep(purpose=purpose, answer=text))
    outcome = Outcome(
        turn=move.turn,
        step=move.step,
        status="partial" if failure else "done",
        stop_reason=failure or "answered",
        answer=text,
        sources=markup.sources,
        notes=tuple(notes),
    )
    return {"moves": [move.stored()], "outcomes": [outcome.stored()]}


def _within(notes: list[Note], most: int) -> list[Note]:
    """Where there would be too many sources to number, the passages of one file become one source."""
    sources = list({identity(source): source for note in notes for source in note.sources}.values())
    if len(sources) <= most:
        return notes
    merged = {}
    for url in {source.url for source in sources}:
        own = [source for source in sources if source.url == url]
        fields = {
            "location": "; ".join(each.location for each in own),
            "quote": "\n\n".join(each.quote for each in own),
        }
        merged[url] = own[0].model_copy(update=fields)
    return [note.model_copy(update={"sources": (merged[note.sources[0].url],)}) for note in notes]
