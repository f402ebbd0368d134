"""The tool node: one call, from the check for a repeat to the clipped observation."""

import math
import time
from typing import Any

from langgraph.errors import GraphBubbleUp
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from planact import prompts
from planact.citations.numbering import shown
from planact.deadline import Cancelled, Overdue, pause, run_with_timeout
from planact.deps import AgentDeps
from planact.errors import ToolError, one_line
from planact.events import Action, Notice, Observed, Progress, Report
from planact.loop.approval import Verdict, seek_approval, with_edit_noted
from planact.loop.clipping import clip
from planact.loop.privacy import exposure_from, joined, users_words
from planact.models.providers.retry import ModelFailure
from planact.reporting import reporter
from planact.state import CallRecord, Exposure, Observation, SpecialistResult, ToolRequest, Update
from planact.text.language import Language, language_of
from planact.tools.base import Tool, ToolContext
from planact.tools.builtin.editing.seen import note_seen
from planact.tools.escapes import unescape_json
from planact.tools.runtime import traced


def act(payload: dict[str, Any], deps: AgentDeps) -> Update:
    request = ToolRequest.model_validate(payload)
    tool, language = deps.tools_for(request.turn)[request.call.name], language_of(request.turn.task)
    report = reporter(request.step)
    report(Action(name=tool.name, args=request.call.args))
    if tool.is_specialist:
        handed_down = request.exposure.model_copy(update={"said": users_words(request)})
        request = request.model_copy(update={"exposure": handed_down})
    context, started, work = _context(request, deps, report), time.time(), None
    call, exposure = request.call, Exposure()

    if request.earlier and not tool.repeatable:
        fate, observation = "repeat", request.earlier
    elif request.reusable and not tool.repeatable:
        fate, observation = "reused", request.reusable
    else:
        verdict = seek_approval(tool, request, context)
        call, fate = verdict.call, "ran" if verdict.kind in ("run", "answered") else "refused"
        if verdict.kind == "run":
            observation = _run(tool, request.model_copy(update={"call": call}), context, language)
        elif verdict.kind in ("answered", "replaced"):
            observation = Observation(text=verdict.text)
        else:
            observation = _error(verdict.text, language)
        work = observation if isinstance(observation, SpecialistResult) else None
        exposure = _exposure(tool, verdict, observation)
        observation = clip(observation, call, context, language, can_look_up="lookup" in request.turn.tools)
        note_seen(call, observation, context)
        observation = with_edit_noted(observation, call, request, context)

    record = CallRecord(
        turn=request.turn.n,
        step=request.step,
        move=request.move,
        index=request.index,
        call=call,
        proposed=None if call == request.call else request.call,
        observation=observation,
        exposure=exposure,
        fate=fate,
        changed=any(inner.changed for inner in work.calls) if work else tool.changes and fate == "ran",
        inner_moves=work.moves if work else (),
        inner_calls=work.calls if work else (),
        started=started,
        seconds=time.time() - started,
    )
    report(Observed(name=tool.name, output=shown(record, language), error=observation.outcome == "error"))
    return {"records": [record.stored()]}


def _context(request: ToolRequest, deps: AgentDeps, report: Report) -> ToolContext:
    profile = deps.provider(request.turn).profile
    context = ToolContext(
        settings=deps.tool_settings(),
        task=request.task,
        run=f"{request.turn.id}:{request.step}:{request.changes}",
        room=profile.observation_room,
        estimator=profile.estimator,
        unreachable=frozenset(request.unreachable),
        page=request.page,
        times=request.times,
        request=request,
        notify=lambda text: report(Notice(text=text)),
        progress=lambda label, done, total: report(Progress(label=label, done=done, total=total)),
    )
    for technique in deps.techniques(request.turn).values():
        context = technique.prepare_tool(context)
    return context


def _exposure(tool: Tool, verdict: Verdict, observation: Observation) -> Exposure:
    if isinstance(observation, SpecialistResult):
        return joined([inner.exposure for inner in observation.calls])
    if verdict.kind in ("run", "failed"):
        return exposure_from(tool, verdict.call, observation)
    return Exposure(said=(verdict.said,) if verdict.said else ())


def _run(tool: Tool, request: ToolRequest, context: ToolContext, language: Language) -> Observation:
    """A tool's failure is an observation, never the end of the run."""
    seconds = math.inf if tool.is_specialist else tool.timeout or context.settings.tool_timeout
    # A change is never abandoned halfway for the sake of the time budget, and a specialist keeps that budget itself.
    if request.seconds_left is not None and not tool.changes and not tool.is_specialist:
        seconds = min(seconds, max(request.seconds_left, 0.01))
    retrying = Retrying(
        retry=retry_if_exception_type((ConnectionError, TimeoutError)),
        stop=stop_after_attempt(1 if tool.changes else 3),
        wait=wait_exponential(0.3),
        sleep=pause,
        reraise=True,
    )
    args = request.call.args
    try:
        return traced(tool, args, lambda: run_with_timeout(seconds, lambda: retrying(tool.run, args, context)))
    except (GraphBubbleUp, Cancelled):
        raise
    except Overdue:
        return _error(prompts.OVERDUE(language, tool=tool.name, seconds=round(seconds, 2)), language)
    except ToolError as error:
        return _error(str(error), language)
    except (Exception, SystemExit) as error:
        # A specialist may have changed things by now, so it must be resumed and not asked again.
        if isinstance(error, ModelFailure) and tool.is_specialist:
            raise
        # A package that one of our own tools lacks is for the user to install, and no use to the model.
        if isinstance(error, ImportError) and tool.built_in:
            raise
        return _error(f"{type(error).__name__}: {one_line(unescape_json(str(error)) or error)}", language)


def _error(text: str, language: Language) -> Observation:
    return Observation(text=prompts.FAILED(language, error=text), outcome="error")
