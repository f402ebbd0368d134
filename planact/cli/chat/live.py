"""The lines that are redrawn while a turn runs: the plan, the answer so far, and the status line."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Group
from rich.live import Live
from rich.text import Text

from planact.cli.chat.activity import Activity, draft_in
from planact.cli.chat.markdown import draft_lines
from planact.cli.checklist import Checklist
from planact.cli.status import one_row
from planact.cli.terminal import err

_FRAMES_PER_SECOND = 8
_RENDERING_SHARE = 0.1


@contextmanager
def showing(activity: Activity) -> Iterator[None]:
    """All of it is erased at the end, so a draft that a check replaces leaves nothing behind."""
    drafts = _Drafts()

    def frame() -> Group:
        width, height = err.size
        draft = drafts.lines(activity.reply, width)
        # A line that has scrolled off the screen can no longer be erased.
        room = max(height - 2, 0)
        plan = _plan(activity.checklist, room)
        lines = [*plan, *[Text()] * bool(plan and draft), *draft]
        return Group(
            *(one_row(line, width) for line in lines[max(len(lines) - room, 0) :]), activity.status.line(width)
        )

    with _keys_held(), Live(console=err, get_renderable=frame, transient=True, refresh_per_second=_FRAMES_PER_SECOND):
        yield


class _Drafts:
    """The longer a reply, the less often it is rendered, since the model may need the same processor."""

    def __init__(self) -> None:
        self._reply, self._width, self._due = "", 0, 0.0
        self._lines: list[Text] = []

    def lines(self, reply: str, width: int) -> list[Text]:
        can_wait = reply == self._reply or (reply.startswith(self._reply) and time.monotonic() < self._due)
        if width != self._width or not can_wait:
            began = time.thread_time()
            self._reply, self._width, self._lines = reply, width, draft_lines(draft_in(reply), width)
            self._due = time.monotonic() + (time.thread_time() - began) / _RENDERING_SHARE
        return self._lines


def _plan(checklist: Checklist, room: int) -> list[Text]:
    """Of a plan that is taller than the screen, the steps that have ended give way first."""
    names = list(checklist.steps)
    current = next((n for n, name in enumerate(names) if checklist.states[name] in ("running", "pending")), len(names))
    start = max(min(current, len(names) - room), 0)
    return [checklist.line(name) for name in names[start : start + room]]


@contextmanager
def _keys_held() -> Iterator[None]:
    """Keys wait for the next prompt. Their echo would move the cursor, and the wrong lines would be erased."""
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    modes = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
