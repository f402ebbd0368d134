"""Putting a question or a task to planact itself."""

import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from planact import prompts
from planact.changes.account import LINES_UNDER_ANSWER, account
from planact.deps import AgentDeps
from planact.errors import PlanactError
from planact.evals.dataset import Function, Question, Row
from planact.evals.sandbox import Sandbox, open_sandbox
from planact.evals.sheet import ERROR, Attempt, Grade
from planact.evals.tasks import Task
from planact.install import find_server, model_name
from planact.install.tags import OPENAI_PREFIX
from planact.models.providers.retry import ModelFailure
from planact.planning.turn_view import TurnView
from planact.runs.relay import result_of
from planact.runs.runner import Runner
from planact.settings import Settings, is_code
from planact.text.language import language_of
from planact.tools.adapt import ToolLike, tool
from planact.tools.catalog import choose_tools, other_names

_OF_ONE_REQUEST = ("other", "refused", "overflow", "no_schema")
_COSTS = ("tool_calls", "model_calls", "tokens", "seconds")
_STORED_OUTPUT = 500
_NO_ANSWERS = ("route", "coverage")
"""These moves store a choice where others store an answer."""


def examine(row: Row, settings: Settings, pool: Path | None) -> Grade:
    """Raises for a fault of the set-up or the server. An error that may be this row's own is its result."""
    if isinstance(row, Question):
        return Grade.of(row, attempt(row, settings, pool))
    with open_sandbox(row, settings) as sandbox:
        return Grade.of_task(row, _converse(row.turns, _task_deps(row, settings, sandbox)), sandbox.effects())


def attempt(question: Question, settings: Settings, pool: Path | None) -> Attempt:
    return _converse([question.question], _deps(question, settings, pool))


def _converse(turns: Sequence[str], deps: AgentDeps) -> Attempt:
    """The last turn's answer, with the calls and costs of all."""
    _ = deps.tools
    runner, thread = Runner(deps, InMemorySaver(), InMemoryStore()), secrets.token_hex(6)
    attempts: list[Attempt] = []
    for text in turns:
        attempts.append(_ask(runner, text, thread))
        if attempts[-1].broke:
            break
    totals = {name: sum(getattr(each, name) for each in attempts) for name in _COSTS}
    return attempts[-1].model_copy(update=totals | {"calls": [call for each in attempts for call in each.calls]})


def _ask(runner: Runner, text: str, thread: str) -> Attempt:
    started = time.monotonic()
    try:
        result = result_of(runner.start(text, thread))
    except PlanactError as error:
        # The cause has no advice to resume a run, which here is not stored.
        cause = error.__cause__ if isinstance(error.__cause__, PlanactError) else error
        if isinstance(cause, ModelFailure) and cause.kind not in _OF_ONE_REQUEST:
            raise cause from None
        return Attempt(answer=str(cause), answered=False, stop_reason=ERROR, seconds=time.monotonic() - started)
    view = TurnView(runner.read(result.thread).state)
    first = next((move for move in view.moves if move.calls), None)
    language = language_of(text)
    # What code adds to an answer, or writes in its place, is not the model's.
    answer = (
        next((move.answer for move in reversed(view.moves) if move.answer and move.purpose not in _NO_ANSWERS), "")
        if result.status == "partial"
        else result.answer.removesuffix(account(result.changes, language, LINES_UNDER_ANSWER)).rstrip()
    )
    by_code = answer.startswith((prompts.FOUND(language, findings=""), prompts.NOT_FOUND(language)))
    return Attempt(
        answer=answer,
        answered=not (by_code and result.status == "partial"),
        stop_reason=result.stop_reason,
        # The same call twice in one reply is run once.
        first_calls=list({call.key: call for call in first.calls}.values()) if first else [],
        calls=[call.model_copy(update={"output": call.output[:_STORED_OUTPUT]}) for call in result.calls],
        tool_calls=len(first.calls) if first and result.pending else len(result.calls),
        model_calls=result.usage.model_calls,
        tokens=result.usage.input_tokens + result.usage.output_tokens,
        seconds=time.monotonic() - started,
    )


def _deps(question: Question, settings: Settings, pool: Path | None) -> AgentDeps:
    tools: list[ToolLike] | None = None
    changes: dict[str, object] = {"approval": "deny"} if settings.approval == "ask" else {}
    if question.functions:
        # They have no bodies. Marked as changing things, they stop the run at its first calls, which are what counts.
        tools, changes = [_declared(function) for function in question.functions], {"approval": "ask"}
    elif question.paragraphs:
        tools, changes["docs"] = [*(settings.tools or ()), "search_documents"], pool
    return AgentDeps(lambda: settings.model_copy(update=changes), None, tools)


def _task_deps(task: Task, settings: Settings, sandbox: Sandbox) -> AgentDeps:
    # Every change is allowed here, so the settings' own tools and MCP servers, which reach real things, are left out.
    others = other_names(settings.tools or ())
    built_in = tuple(name for name in settings.tools or () if not is_code(name) and name not in others)
    # The real home says which model and server to use, so they are looked up before it is replaced.
    model = model_name(settings)
    confined = settings.model_copy(
        update={
            "home": sandbox.home,
            "model": model,
            "ollama_host": None if model.startswith(OPENAI_PREFIX) else find_server(settings),
            "workspace": sandbox.folder,
            "docs": sandbox.folder if task.folder else None,
            "tools": built_in or None,
            "mcp": {},
            "approval": "deny" if settings.approval == "deny" else "allow",
        }
    )
    if not task.functions:
        return AgentDeps(lambda: confined)
    names = choose_tools(confined, confined.tools) if task.folder else ()
    return AgentDeps(lambda: confined, None, [*names, *sandbox.functions])


def _declared(function: Function) -> StructuredTool:
    declared = StructuredTool(
        name=function.tool_name, description=function.description, args_schema=function.json_schema
    )
    return tool(declared, changes=True)
