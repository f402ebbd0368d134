"""`planact chat`."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from planact.cli.options import with_settings
from planact.cli.outcome import hand_over
from planact.cli.setup import prepare
from planact.cli.terminal import clean, err
from planact.errors import PlanactError
from planact.settings import Settings

_HELP = "/new starts a new thread, /resume continues an unfinished turn, and /exit or Ctrl-D leaves."
_HISTORY_LINES = 1000


@click.command()
@click.option("--thread", metavar="ID", help="Continue this conversation.")
@with_settings
def chat(settings: Settings, thread: str | None) -> int:
    """Hold a conversation. Each message is a turn that sees the earlier ones."""
    from planact.cli.approval import attended, see_through
    from planact.deps import AgentDeps
    from planact.runs.runner import Runner

    if settings.offer_facts is None:
        settings = settings.model_copy(update={"offer_facts": True})
    runner = Runner(AgentDeps(lambda: attended(settings)))
    prepare(settings)
    # A turn that failed in this chat may be talked over. One from elsewhere is not dropped unasked.
    thread, ours, status = thread or secrets.token_hex(6), thread is None, 0
    err.print(clean(f"Thread {thread}. {_HELP}"), style="dim")
    with _line_editing(settings.home / "chat-history"):
        for line in _lines():
            if line in ("/exit", "/quit"):
                break
            if line == "/new":
                thread, ours = secrets.token_hex(6), True
                err.print(f"Thread {thread}.", style="dim")
            elif line != "/resume" and line.startswith("/") and line[1:].isalpha():
                err.print(_HELP)
            else:
                try:
                    job = runner.resume(thread) if line == "/resume" else runner.start(line, thread, abandon=ours)
                    status = hand_over(see_through(runner, job, in_chat=True), as_json=False, output=None)
                    ours = True
                except PlanactError as error:
                    err.print(clean(f"Error: {error}"), style="red")
                    status = 1
                except KeyboardInterrupt:
                    if not sys.stdin.isatty():
                        raise
                    ours = True
                if status == 4:
                    break
    return status if not sys.stdin.isatty() else 0


def _lines() -> Iterator[str]:
    while True:
        try:
            line = input("> " if sys.stdin.isatty() else "").strip()
        except EOFError:
            return
        except KeyboardInterrupt:
            if not sys.stdin.isatty():
                raise
            err.print()
        else:
            if line:
                yield line


@contextmanager
def _line_editing(history: Path) -> Iterator[None]:
    """Importing readline gives `input` a shell's editing keys. Windows has none, and its console edits by itself."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
        return
    import readline

    readline.set_history_length(_HISTORY_LINES)
    with suppress(OSError):
        readline.read_history_file(history)
    try:
        yield
    finally:
        with suppress(OSError):
            history.touch(0o600)
            readline.write_history_file(history)
