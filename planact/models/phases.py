"""How far a model call has got. A provider says so from deep inside its client library, where no argument reaches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from planact.deadline import check_cancelled
from planact.events import Phase

Listener = Callable[[Phase, int, int], None]

_listener: ContextVar[Listener | None] = ContextVar("planact_phase_listener", default=None)


@contextmanager
def heard_by(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def enter(phase: Phase, done: int = 0, total: int = 0) -> None:
    check_cancelled()
    if listen := _listener.get():
        listen(phase, done, total)
