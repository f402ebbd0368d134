"""The nodes of a step that fills in a row for each file."""

from math import ceil
from typing import Any

from planact.clerical import texts
from planact.clerical.files import files_of
from planact.clerical.pile import in_context
from planact.clerical.rows import row_of
from planact.clerical.table import account, sifted, stop_reason, table_of
from planact.deadline import OutOfTime
from planact.deps import AgentDeps
from planact.errors import ToolError
from planact.events import Progress
from planact.loop.trajectory import elapsed, tokens_used
from planact.reporting import reporter
from planact.reports.folder import Folder
from planact.state import (
    Budget,
    Call,
    CallRecord,
    Extracting,
    FileRequest,
    ModelStep,
    Observation,
    Outcome,
    Row,
    Update,
)
from planact.steps.extract import with_types
from planact.text.language import language_of
from planact.tools.builtin.editing.thread import journal_of
from planact.tools.builtin.sql.kept import Shelf

_COSTS = ("model_calls", "input_tokens", "output_tokens")


def list_files(state: Extracting, deps: AgentDeps) -> Update:
    run, job = deps.run(state.brief), state.job
    try:
        if not Folder(run).is_open:
            raise ToolError("Reading needs the tool read_file or search_documents.")
        rows = [Row(path=path) for path in files_of(job, run.settings)]
        if rows:
            job = job.model_copy(update={"columns": with_types(run, job.columns)})
    except (ToolError, OutOfTime) as error:
        return {"rows": [Row(path=", ".join(job.files), problem=str(error) or texts.NO_TIME(run.language)).stored()]}
    move = run.model.record(ModelStep(purpose="list files"))
    return {"job": job.model_dump(mode="json"), "files": [row.stored() for row in rows], "trail": [move.stored()]}


def next_files(state: Extracting, deps: AgentDeps) -> list[FileRequest]:
    """As many as may be read at once. None when all are read, or the budget is spent."""
    budget = _budget_left(state)
    is_late = budget.seconds is not None and budget.seconds <= 0
    if is_late or (budget.tokens and tokens_used(state.trail, []) >= budget.tokens):
        return []
    brief = state.brief.model_copy(update={"budget": budget})
    wave = state.files[len(state.rows) : len(state.rows) + deps.parallel_steps(brief.turn)]
    return [FileRequest(brief=brief, job=state.job, path=file.path) for file in wave]


def _budget_left(state: Extracting) -> Budget:
    budget = state.brief.budget
    return budget.model_copy(update={"seconds": budget.seconds and budget.seconds - elapsed(state.trail)})


def fill_row(payload: dict[str, Any], deps: AgentDeps) -> Update:
    request = FileRequest.model_validate(payload)
    run = deps.run(request.brief)
    run.model.client.subject = request.path
    try:
        row = row_of(request.path, request.job, run)
    except OutOfTime:
        row = Row(path=request.path, problem=texts.NO_TIME(run.language))
    return {"rows": [row.stored()], "trail": [run.model.record(ModelStep(purpose="extract")).stored()]}


def progress(state: Extracting, deps: AgentDeps) -> Update:
    """The time left goes by the latest files."""
    done, total, language = len(state.rows), len(state.files), language_of(state.brief.turn.task)
    if 0 < done <= total:
        latest = state.trail[-min(done, 20) :]
        minutes = ceil(elapsed(latest) / len(latest) * (total - done) / 60)
        label = texts.TIME_LEFT(language, minutes=minutes) if minutes > 1 else texts.READING(language)
        reporter(state.brief.step)(Progress(label=label, done=done, total=total))
    return {}


def tabulate(state: Extracting, deps: AgentDeps) -> Update:
    brief, language = state.brief, language_of(state.brief.turn.task)
    unread = [Row(path=file.path, problem=texts.NO_TIME(language)) for file in state.files[len(state.rows) :]]
    run = deps.run(brief.model_copy(update={"budget": _budget_left(state)}))
    rows = sifted([*in_context(state.rows, state.job, run), *unread], state.job, language)
    trail = [*state.trail, run.model.record(ModelStep(purpose="extract"))]
    table, text = table_of(rows, state.job, language), account(rows, state.job, language)
    Shelf(journal_of(deps.tool_settings(), brief.turn.id)).put(table)

    place = {"turn": brief.turn.n, "step": brief.step}
    costs = {name: sum(getattr(move, name) for move in trail) for name in _COSTS}
    started = min((move.started for move in state.trail), default=0)
    move = ModelStep(purpose="extract", answer=text, started=started, seconds=elapsed(trail), **costs, **place)
    call = Call(name="extract", args={"files": list(state.job.files), "columns": list(table.columns)})
    observation = Observation(text=text, outcome="ok" if table.rows else "empty")
    record = CallRecord(move=0, index=0, call=call, observation=observation, started=started, **place)
    outcome = Outcome(status="done", stop_reason=stop_reason(rows), answer=text, **place)
    return {"moves": [move.stored()], "calls": [record.stored()], "outcomes": [outcome.stored()]}
