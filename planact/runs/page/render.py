"""A stored thread as one offline HTML page."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from planact.planning.turn_view import TurnView
from planact.runs.page.diagram import draw
from planact.runs.page.timeline import timeline
from planact.runs.snapshot import Snapshot
from planact.runs.summary import summarize
from planact.text.controls import visible
from planact.text.language import language_of

_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]+", re.IGNORECASE | re.ASCII)


def render_page(snapshot: Snapshot) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["duration"] = _duration
    environment.tests["web_address"] = _WEB_ADDRESS.fullmatch
    template, style = (
        files("planact.runs.page").joinpath(name).read_text("utf-8") for name in ("page.html", "page.css")
    )
    page = environment.from_string(template).render(
        snapshot=snapshot,
        turns=[_view(turn) for turn in snapshot.turns()],
        style=style,
        style_hash=b64encode(sha256(style.encode()).digest()).decode(),
    )
    return visible(page.replace("\r\n", "\n"))


def _view(snapshot: Snapshot) -> dict[str, Any]:
    view, turn = TurnView(snapshot.state), snapshot.state.turn
    rows = timeline(view)
    # A step is stored as pending until its wave ends, however far it has come.
    under_way = {move.step: "started" for move in view.moves} | {call.step: "waiting" for call in snapshot.pending}
    return {
        "asked": turn,
        "language": language_of(turn.task),
        "status": snapshot.status,
        "finished": snapshot.finished,
        "result": summarize(snapshot),
        "plan": view.plan,
        "statuses": {
            name: under_way.get(name, step.status) if step.status == "pending" else step.status
            for name, step in view.plan.items()
        },
        "diagram": draw(view.plan) if view.plan else None,
        "rows": rows,
        "span": max((row.offset + row.work.seconds for row in rows), default=0),
    }


def _duration(seconds: float) -> str:
    for unit, size, least in (("days", 86400, 2), ("h", 3600, 2), ("min", 60, 2), ("s", 1, 1)):
        if seconds >= size * least:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds * 1000:.0f} ms" if seconds >= 0.001 else "<1 ms"
