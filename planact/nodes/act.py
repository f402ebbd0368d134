"""The tool node: one call, from the check for a repeat to the clipped observation."""

import math
import time
from functools import partial
from typing import Any

from langgraph.errors import GraphBubbleUp
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from planact import prompts
from planact.changes.commit import Committed, commit, failed, result_of
from planact.changes.display import summarize
from planact.changes.ledger import Ledger
from planact.changes.verdict import not_made, verdict_on, with_edit_noted
from planact.citations.numbering import shown
from planact.deadline import Cancelled, Overdue, pause, run_with_timeout
from planact.deps import AgentDeps
from planact.errors import ToolError
from planact.events import Action, Notice, Observed, Progress
from planact.loop.clipping import clip
from planact.loop.privacy import exposure_from, joined, users_words
from planact.loop.questions import ANSWERED, users_answer
from planact.models.embeddings import embed
from planact.models.providers.retry import ModelFailure
from planact.reporting import reporter
from planact.state import (
    Budget,
    CallRecord,
    Effect,
    Exposure,
    LoopInput,
    ModelStep,
    Observation,
    SpecialistResult,
    StagedChange,
    ToolRequest,
    Update,
)
from planact.steps.orient import is_on, takes_steps
from planact.steps.returned import outcome_of, says_something
from planact.text.language import language_of
from planact.tools.base import Tool, ToolContext
from planact.tools.builtin.editing.seen import note_seen
from planact.tools.builtin.results.records import keep_records
from planact.tools.runtime import error_text, traced


def act(payload: dict[str, Any], deps: AgentDeps) -> Update:
    request = ToolRequest.model_validate(payload)
    tool, language = deps.tools_for(request.turn)[request.call.name], language_of(request.turn.task)
    report, started = reporter(request.step), time.time()
    report(Action(name=tool.name, args=request.call.args))
    if tool.is_specialist:
        handed_down = request.exposure.model_copy(update={"said": users_words(request)})
        request = request.model_copy(update={"exposure": handed_down})
    context = tool_context(request, deps)

    if not (record := _known(tool, request)):
        record = _answered(tool, request, context) or _attempted(tool, request, context)
        record = _with_result_read(record, request, context, deps)
        observation = clip(record.observation, record.call, context, language, "lookup" in request.turn.tools)
        note_seen(record.call, observation, context)
        record = record.model_copy(update={"observation": with_edit_noted(observation, record.call, request, context)})

    record = record.model_copy(update={"started": started, "seconds": time.time() - started})
    report(Observed(name=tool.name, output=shown(record, language), error=record.observation.outcome == "error"))
    return {"records": [record.stored()]}


def tool_context(request: ToolRequest, deps: AgentDeps) -> ToolContext:
    profile, report = deps.provider(request.turn).profile, reporter(request.step)
    return ToolContext(
        settings=deps.tool_settings(),
        task=request.task,
        run=f"{request.turn.id}:{request.step}:{request.changes}",
        room=profile.observation_room,
        embed=partial(embed, deps.settings),
        estimator=profile.estimator,
        unreachable=frozenset(request.unreachable),
        page=request.page,
        times=request.times,
        request=request,
        notify=lambda text: report(Notice(text=text)),
        progress=lambda label, done, total: report(Progress(label=label, done=done, total=total)),
    )


def _known(tool: Tool, request: ToolRequest) -> CallRecord | None:
    """The result that the same call gave before, unless the user has decided on this one."""
    if tool.repeatable or request.staged or not (result := request.earlier or request.reusable):
        return None
    return _record(request, result, fate="repeat" if request.earlier else "reused")


def _answered(tool: Tool, request: ToolRequest, context: ToolContext) -> CallRecord | None:
    if not (tool.built_in and tool.name == "ask_user" and (answer := users_answer(tool, request, context))):
        return None
    text = ANSWERED(language_of(request.turn.task), answer=answer)
    return _record(request, Observation(text=text), exposure=Exposure(said=(answer,)))


def _attempted(tool: Tool, request: ToolRequest, context: ToolContext) -> CallRecord:
    change = verdict_on(tool, request, context)
    proposed = None if change.call == request.call else request.call
    request = request.model_copy(update={"call": change.call})
    if change.verdict != "approved":
        record = _not_run(tool, request, change)
    elif tool.is_specialist:
        record = _delegated(tool, request, context)
    elif tool.changes or request.staged:
        record = _changed(tool, request, change, context)
    else:
        observation = _run(tool, request, context)
        if not tool.built_in and not {"sql", "save_table", "match_lists"}.isdisjoint(request.turn.tools):
            keep_records(tool, observation, context)
        record = _record(request, observation, exposure=exposure_from(tool, request.call, observation))
    # The account shows its summary under the answer, and the next turn reads that.
    exposure = joined([record.exposure, Exposure(private=change.is_private)])
    return record.model_copy(update={"proposed": proposed, "exposure": exposure})


def _not_run(tool: Tool, request: ToolRequest, change: StagedChange) -> CallRecord:
    result = not_made(change, language_of(request.turn.task))
    if change.verdict == "failed":
        exposure = exposure_from(tool, request.call, result.observation)
    else:
        said = (change.said,) if change.said and change.verdict != "refused" else ()
        # Its line of the account may name records, and the next turn reads that.
        exposure = Exposure(private=tool.changes and not tool.built_in, said=said)
    effect = _effect(result, change.summary) if tool.changes else None
    return _record(request, result.observation, fate="refused", exposure=exposure, effect=effect)


def _changed(tool: Tool, request: ToolRequest, change: StagedChange, context: ToolContext) -> CallRecord:
    language = language_of(request.turn.task)
    # Another step of the plan, or a specialist, may have made it.
    if not change.is_again and (twin := Ledger.of(context).repeated_by(request, tool.repeatable or request.is_planned)):
        observation = result_of(twin.outcome, twin.observation, language).observation
        return _record(request, observation, fate="repeat", exposure=exposure_from(tool, request.call, observation))
    result = commit(tool, request, change.summary, context)
    exposure, effect = exposure_from(tool, request.call, result.observation), _effect(result, change.summary)
    return _record(request, result.observation, exposure=exposure, changed=True, effect=effect)


def _with_result_read(record: CallRecord, request: ToolRequest, context: ToolContext, deps: AgentDeps) -> CallRecord:
    """After `select`, no later step shows the model the result. After a free call, it may overlook an error."""
    effect, returned, is_own = record.effect, record.observation.text, record.call.name in request.turn.own_tools
    if not ((request.subject or is_own) and effect and effect.outcome == "made" and says_something(returned)):
        return record
    run = deps.run(LoopInput(turn=request.turn, task=request.task, step=request.step, budget=Budget(steps=1)))
    if not (request.subject or (takes_steps(run) and is_on(run, "select"))):
        return record
    try:
        outcome = outcome_of(run, record.call, returned)
    except ModelFailure:
        return record
    update: dict[str, Any] = {"inner_moves": (run.model.record(ModelStep(purpose="result")),)}
    if outcome != "made":
        Ledger.of(context).doubt(request.model_copy(update={"call": record.call}))
        result = result_of(outcome, record.observation, run.language)
        update |= {"observation": result.observation, "effect": _effect(result, effect.summary)}
    return record.model_copy(update=update)


def _delegated(tool: Tool, request: ToolRequest, context: ToolContext) -> CallRecord:
    work, language = _run(tool, request, context), language_of(request.turn.task)
    if not isinstance(work, SpecialistResult):
        # It broke off, and took the record of its calls with it.
        effect = Effect(outcome="unknown", summary=summarize(request.call, None, language), why=work.text)
        exposure = Exposure(private=True, untrusted=True)
        return _record(request, work, exposure=exposure, changed=tool.changes, effect=effect if tool.changes else None)
    return _record(
        request,
        work,
        exposure=joined([inner.exposure for inner in work.calls]),
        changed=any(inner.changed for inner in work.calls),
        inner_moves=work.moves,
        inner_calls=work.calls,
    )


def _run(tool: Tool, request: ToolRequest, context: ToolContext) -> Observation:
    """A look-up, or a specialist. A tool's failure is an observation, never the end of the run."""
    args, language = request.call.args, language_of(request.turn.task)
    seconds = math.inf if tool.is_specialist else tool.timeout or context.settings.tool_timeout
    # A specialist keeps the time budget itself.
    if request.seconds_left is not None and not tool.is_specialist:
        seconds = min(seconds, max(request.seconds_left, 0.01))
    retrying = Retrying(
        retry=retry_if_exception_type((ConnectionError, TimeoutError)),
        stop=stop_after_attempt(1 if tool.changes else 3),
        wait=wait_exponential(0.3),
        sleep=pause,
        reraise=True,
    )
    try:
        return traced(tool, args, lambda: run_with_timeout(seconds, lambda: retrying(tool.run, args, context)))
    except (GraphBubbleUp, Cancelled):
        raise
    except Overdue:
        return failed(prompts.OVERDUE(language, tool=tool.name, seconds=round(seconds, 2)), language).observation
    except (Exception, SystemExit) as error:
        # A specialist may have changed things by now, so it must be resumed and not asked again.
        if isinstance(error, ModelFailure) and tool.is_specialist:
            raise
        # A package that one of our own tools lacks is for the user to install, and no use to the model.
        if isinstance(error, ImportError) and tool.built_in:
            raise
        observation = failed(error_text(error), language).observation
        if tool.is_specialist and isinstance(error, ToolError):  # It turned the task down before any work.
            return SpecialistResult(**dict(observation), moves=(), calls=())
        return observation


def _effect(result: Committed, summary: str) -> Effect:
    return Effect(outcome=result.outcome, summary=summary, why=result.why)


def _record(request: ToolRequest, observation: Observation, **more: Any) -> CallRecord:
    place = {"turn": request.turn.n, "step": request.step, "move": request.move, "index": request.index}
    return CallRecord(**place | {"call": request.call, "observation": observation, "exposure": Exposure()} | more)
