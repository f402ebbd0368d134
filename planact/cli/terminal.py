"""The two output streams. Model and tool text is data: it never reaches them as escapes or markup."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress

from rich.console import Console

from planact.text.controls import COLOUR, CONTROL

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

YES = ("y", "yes", "是", "好")
_TITLE_LINK_OR_CLIPBOARD = r"\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
_UNSAFE = re.compile(f"{COLOUR}|{_TITLE_LINK_OR_CLIPBOARD}|{CONTROL}")


def clean(text: str) -> str:
    return _UNSAFE.sub("", text)


@contextmanager
def prints_aside() -> Iterator[None]:
    """Stdout is for the result alone, so what a user's tool prints joins the trace."""
    with redirect_stdout(sys.stderr):
        yield


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str) -> bool:
    return (prompt(f"{question} [y/N]") or "").lower() in YES


def prompt(question: str) -> str | None:
    """The line that is typed, or None at the end of input."""
    if sys.platform != "win32":
        import termios

        # What was typed before the question was seen is no answer to it.
        with suppress(termios.error, OSError):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
    err.print(f"{clean(question)} ", end="", style="bold")
    return line.strip() if (line := sys.stdin.readline()) else None
