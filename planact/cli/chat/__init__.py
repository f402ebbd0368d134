"""`planact chat`."""

import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

import click

from planact.cli.options import GroupedHelp, with_settings
from planact.cli.setup import prepare
from planact.cli.terminal import can_ask, clean, err, prints_aside
from planact.cli.undo import take_back
from planact.errors import PlanactError
from planact.settings import Settings

if TYPE_CHECKING:
    from planact.deps import AgentDeps

_COMMANDS = ("/exit", "/quit", "/new", "/resume", "/undo", "/help")


@click.command(cls=GroupedHelp)
@click.option("--thread", metavar="ID", help="Continue this conversation.")
@with_settings
def chat(settings: Settings, thread: str | None) -> int:
    """Hold a conversation. Each message is a turn that sees the earlier ones."""
    from planact.changes.undo import has_changes
    from planact.cli.approval import attended
    from planact.cli.chat.views import LiveView, PlainView
    from planact.cli.declaring import declare_effects
    from planact.deps import AgentDeps
    from planact.runs.runner import Runner

    if settings.offer_facts is None:
        settings = settings.model_copy(update={"offer_facts": True})
    runner = Runner(AgentDeps(lambda: attended(settings)))
    prepare(settings)
    declare_effects(settings)
    can_redraw = can_ask() and sys.stdout.isatty() and err.is_interactive
    view = LiveView(unfolded=settings.show_prompt) if can_redraw else PlainView()
    # A turn that failed in this chat may be talked over. One from elsewhere is not dropped unasked.
    thread, ours, status = thread or secrets.token_hex(6), thread is None, 0
    err.print(clean(f"Thread {thread}. {view.greeting}"), style="dim")
    show_notes = click.get_current_context().with_resource(_warming_up(runner.deps))
    for message in _messages(settings.home / "chat-history", show_notes):
        if message in ("/exit", "/quit"):
            break
        if message == "/new":
            thread, ours = secrets.token_hex(6), True
            view.clear()
            err.print(f"Thread {thread}.", style="dim")
        elif command := view.commands.get(message):
            command()
        elif message not in ("/resume", "/undo") and (
            (message.startswith("/") and message[1:].isalpha()) or message.split()[0] in (*_COMMANDS, *view.commands)
        ):
            err.print(view.help)
        else:
            try:
                if message == "/undo":
                    if has_changes(settings.home, thread):
                        status = take_back(runner, thread)
                    else:
                        err.print("This thread has no changes to undo.")
                    continue
                if message == "/resume":
                    job = runner.resume(thread)
                else:
                    view.clear()
                    job = runner.start(message, thread, abandon=ours)
                status = view.show_turn(runner, job)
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


@contextmanager
def _warming_up(deps: "AgentDeps") -> Iterator[Callable[[], None]]:
    """Gives a function that prints what it has to say, since that must wait while the user types."""
    from planact.runs.warming import warming_up

    notes = SimpleQueue[str]()

    def show_notes() -> None:
        while not notes.empty():
            err.print(clean(f"Note: {notes.get()}"), style="dim")

    with prints_aside():  # The user's files of tools are loaded here.
        _ = deps.tools
    with warming_up(deps, deps.settings, notes.put) if sys.stdin.isatty() else nullcontext():
        yield show_notes
    show_notes()


def _messages(history: Path, between: Callable[[], None]) -> Iterator[str]:
    from planact.cli.chat.editor import editor

    is_typed = sys.stdin.isatty()
    read = editor(history) if is_typed and sys.stdout.isatty() else partial(input, "> " if is_typed else "")
    while True:
        try:
            message = read().strip()
        except EOFError:
            return
        except KeyboardInterrupt:
            if not is_typed:
                raise
            err.print()
        else:
            if message:
                between()
                yield message
                between()
