"""A turn's model and tool calls in the order that they started, each with what went in and what came out."""

import json
from dataclasses import dataclass
from textwrap import indent
from typing import NamedTuple

from planact.citations.numbering import shown
from planact.models.prompt.modes import written
from planact.planning.turn_view import TurnView, finding
from planact.state import CallRecord, ModelStep, with_inner
from planact.text.language import language_of

_SHORTEST_PAUSE_SECONDS = 2
_FATES = {"stale": "nothing new", "repeat": "repeat", "reused": "reused", "refused": "refused"}
_OUTCOMES = {"ok": "", "empty": "empty", "error": "error"}

Texts = dict[str, str]
"""By their captions."""


class Account(NamedTuple):
    actor: str
    name: str
    gist: str
    note: str
    given: Texts
    gave: Texts


@dataclass(frozen=True)
class Row:
    work: ModelStep | CallRecord
    account: Account
    offset: float
    """Seconds from the start of the turn, without its pauses."""
    pause: float
    """How long nothing ran just before it."""


def timeline(view: TurnView) -> list[Row]:
    works: list[ModelStep | CallRecord] = [*view.moves, *view.calls]
    works.sort(key=lambda work: work.started)
    rows = []
    origin = end = works[0].started if works else 0
    for work in works:
        pause = idle if (idle := work.started - end) >= _SHORTEST_PAUSE_SECONDS else 0
        origin += pause
        end = max(end, work.started + work.seconds)
        account = _of_move(work, view) if isinstance(work, ModelStep) else _of_call(work, view)
        rows.append(Row(work, account, work.started - origin, pause))
    return rows


def _of_call(record: CallRecord, view: TurnView) -> Account:
    args = record.call.args
    inner = [f"{written(call.call)}\n{indent(_output(call, view), '  ')}" for call in with_inner(record.inner_calls)]
    return Account(
        actor="tool",
        name=record.call.name,
        gist=", ".join(map(str, args.values())),
        note=_FATES.get(record.fate) or _OUTCOMES[record.observation.outcome],
        given={"Arguments": json.dumps(args, ensure_ascii=False, indent=2)},
        gave=_filled({"Its own calls": "\n".join(inner), "Observation": _output(record, view)}),
    )


def _of_move(move: ModelStep, view: TurnView) -> Account:
    gave = {
        "Thought": move.thought,
        "Calls": "\n".join(map(written, move.calls)),
        {"route": "Choice", "plan": "Plan", "replan": "New steps"}.get(move.purpose, "Answer"): move.answer,
        "Unusable reply": move.unusable,
        "Correction": move.correction,
    }
    return Account(
        actor="model" if move.model_calls else "code",
        name=move.purpose if move.model_calls or move.purpose != "reason" else "run step" if move.calls else "end step",
        gist="→ " + ", ".join(call.name for call in move.calls) if move.calls else move.answer or move.unusable,
        note="unusable" if move.correction else "",
        given=_filled(_news(move, view)),
        gave=_filled(gave),
    )


def _news(move: ModelStep, view: TurnView) -> Texts:
    """Prompts are not stored, so a move's input is told as what was new to it."""
    task, steps = view.state.turn.task, view.plan.values()
    if move.purpose in ("route", "plan"):
        return {"Task": task}
    if move.purpose == "typed answer":
        return {"Task": task, "OutputSchema": json.dumps(view.state.turn.form, ensure_ascii=False)}
    if move.purpose == "answer":
        return {"Task": task, "Results of the steps": "\n\n".join(finding(step) for step in steps if step.result)}
    if move.purpose == "replan":
        since = max((m.started for m in view.moves if m.purpose == "replan" and m.started < move.started), default=0)
        worked = {other.step for other in view.moves if since <= other.started <= move.started}
        failed = [finding(step) for step in steps if step.status == "failed" and step.id in worked]
        return {"Task": task, "Failed steps": "\n\n".join(failed)}

    earlier = [
        other
        for other in view.moves
        if other.step == move.step and other.n < move.n and (other.calls or other.correction)
    ]
    news = {}
    if not any(other.model_calls for other in earlier):
        step = view.plan.get(move.step)
        news["Step" if step else "Task"] = step.task if step else task
        news["Earlier results"] = "\n\n".join(finding(view.plan[name]) for name in (step.after if step else ()))
    if earlier:
        records = [record for record in view.calls_by_step.get(move.step, ()) if record.move == earlier[-1].n]
        news["Observations"] = "\n\n".join(_output(record, view) for record in records)
        news["Correction"] = earlier[-1].correction
    return news


def _output(record: CallRecord, view: TurnView) -> str:
    return shown(record, language_of(view.state.turn.task))


def _filled(texts: Texts) -> Texts:
    return {caption: text for caption, text in texts.items() if text}
