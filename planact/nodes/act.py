"""The tool node: one call, from the check for a repeat to the clipped observation."""

import math
import time
from typing import Any

from langgraph.errors import GraphBubbleUp
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from planact import prompts
from planact.deadline import Cancelled, Overdue, pause, within
from planact.errors import ToolError, explain_imports, one_line
from planact.events import Action, Notice, Observed, Progress, Report
from planact.kit import Kit
from planact.language import Language, language_of
from planact.models.retry import ModelFailure
from planact.nodes.approval import seek_approval
from planact.nodes.clip import clip
from planact.nodes.report import reporter
from planact.nodes.sources import shown
from planact.state import CallRecord, Handback, Observation, Order, Update
from planact.tools.base import Scene, Tool
from planact.tools.escapes import unescape_json
from planact.tools.runtime import traced


def act(payload: dict[str, Any], kit: Kit) -> Update:
    order = Order.model_validate(payload)
    tool, language = kit.tools_for(order.turn)[order.call.name], language_of(order.turn.task)
    report = reporter(order.step)
    report(Action(name=tool.name, args=order.call.args))
    scene, started, work = _scene(order, kit, report), time.time(), None

    if order.earlier and not tool.repeatable:
        fate, observation = "repeat", order.earlier
    elif order.reusable and not tool.repeatable:
        fate, observation = "reused", order.reusable
    elif tool.changes and tool.asks and (refusal := _refusal(tool, order, scene, language)):
        fate, observation = "refused", _error(refusal, language)
    else:
        fate, observation = "ran", _run(tool, order, scene, language)
        work = observation if isinstance(observation, Handback) else None
        observation = clip(observation, order.call, scene, language, can_look_up="lookup" in order.turn.tools)

    record = CallRecord(
        turn=order.turn.n,
        step=order.step,
        move=order.move,
        index=order.index,
        call=order.call,
        observation=observation,
        fate=fate,
        changed=any(inner.changed for inner in work.calls) if work else tool.changes and fate == "ran",
        inner_moves=work.moves if work else (),
        inner_calls=work.calls if work else (),
        started=started,
        seconds=time.time() - started,
    )
    report(Observed(name=tool.name, output=shown(record, language), error=observation.outcome == "error"))
    return {"records": [record.stored()]}


def _scene(order: Order, kit: Kit, report: Report) -> Scene:
    profile = kit.provider(order.turn).profile
    return Scene(
        settings=kit.tool_settings(),
        task=order.task,
        run=f"{order.turn.id}:{order.step}:{order.changes}",
        room=profile.observation_room,
        hits=3 if profile.small else Scene.hits,
        ruler=profile.ruler,
        unreachable=frozenset(order.unreachable),
        page=order.page,
        times=order.times,
        order=order,
        notify=lambda text: report(Notice(text=text)),
        progress=lambda label, done, total: report(Progress(label=label, done=done, total=total)),
    )


def _refusal(tool: Tool, order: Order, scene: Scene, language: Language) -> str | None:
    try:
        verdict = seek_approval(tool, order, scene)
    except (ToolError, OSError) as error:
        # The call would fail anyway, so nobody need be asked.
        return str(error)
    return None if verdict == "allowed" else prompts.REFUSALS[verdict](language, tool=tool.name)


def _run(tool: Tool, order: Order, scene: Scene, language: Language) -> Observation:
    """A tool's failure is an observation, never the end of the run."""
    seconds = math.inf if tool.is_specialist else tool.timeout or scene.settings.tool_timeout
    # A change is never abandoned halfway for the sake of the time budget, and a specialist keeps that budget itself.
    if order.seconds_left is not None and not tool.changes and not tool.is_specialist:
        seconds = min(seconds, max(order.seconds_left, 0.01))
    retrying = Retrying(
        retry=retry_if_exception_type((ConnectionError, TimeoutError)),
        stop=stop_after_attempt(1 if tool.changes else 3),
        wait=wait_exponential(0.3),
        sleep=pause,
        reraise=True,
    )
    args = order.call.args
    try:
        return traced(tool, args, lambda: within(seconds, lambda: retrying(tool.run, args, scene)))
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
            with explain_imports():
                raise
        return _error(f"{type(error).__name__}: {one_line(unescape_json(str(error)) or error)}", language)


def _error(text: str, language: Language) -> Observation:
    return Observation(text=prompts.FAILED(language, error=text), outcome="error")
