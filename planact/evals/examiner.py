"""Putting a question to planact itself."""

import time
from pathlib import Path

from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from planact import prompts
from planact.deps import AgentDeps
from planact.errors import PlanactError
from planact.evals.dataset import Function, Question
from planact.evals.sheet import ERROR, Attempt
from planact.models.providers.retry import ModelFailure
from planact.planning.turn_view import TurnView
from planact.runs.relay import result_of
from planact.runs.runner import Runner
from planact.settings import Settings
from planact.text.language import language_of
from planact.tools.adapt import ToolLike, tool

_OF_ONE_REQUEST = ("other", "refused", "overflow", "no_schema")


def attempt(question: Question, settings: Settings, pool: Path | None) -> Attempt:
    """Raises for a fault of the set-up or the server. An error that may be this question's own is its result."""
    deps = _deps(question, settings, pool)
    _ = deps.tools
    runner, started = Runner(deps, InMemorySaver(), InMemoryStore()), time.monotonic()
    try:
        result = result_of(runner.start(question.question))
    except PlanactError as error:
        # The cause has no advice to resume a run, which here is not stored.
        cause = error.__cause__ if isinstance(error.__cause__, PlanactError) else error
        if isinstance(cause, ModelFailure) and cause.kind not in _OF_ONE_REQUEST:
            raise cause from None
        return Attempt(answer=str(cause), answered=False, stop_reason=ERROR, seconds=time.monotonic() - started)
    view = TurnView(runner.read(result.thread).state)
    first = next((move for move in view.moves if move.calls), None)
    # What code adds to an answer, or writes in its place, is not the model's.
    answer = (
        next((move.answer for move in reversed(view.moves) if move.answer), "")
        if result.status == "partial"
        else result.answer
    )
    language = language_of(question.question)
    by_code = answer.startswith((prompts.FOUND(language, findings=""), prompts.NOT_FOUND(language)))
    return Attempt(
        answer=answer,
        answered=not (by_code and result.status == "partial"),
        stop_reason=result.stop_reason,
        # The same call twice in one reply is run once.
        first_calls=list({call.key: call for call in first.calls}.values()) if first else [],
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


def _declared(function: Function) -> StructuredTool:
    declared = StructuredTool(
        name=function.tool_name, description=function.description, args_schema=function.json_schema
    )
    return tool(declared, changes=True)
