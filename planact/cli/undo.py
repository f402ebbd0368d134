"""`planact undo`."""

from typing import TYPE_CHECKING

import click

from planact.cli.options import GroupedHelp, with_settings
from planact.cli.terminal import clean, err, prints_aside
from planact.settings import Settings

if TYPE_CHECKING:
    from planact.runs.runner import Runner

_REPORTS = {
    "restored": "Restored {what}",
    "removed": "Removed {what}",
    "unchanged": "{what} is already as it was",
    "undone": "Undid {what}",
    "stands": "Cannot undo {what}: {why}",
}


@click.command(cls=GroupedHelp)
@click.argument("thread", required=False)
@with_settings
def undo(settings: Settings, thread: str | None) -> int:
    """Take back what THREAD changed, and list what cannot be taken back.

    Without THREAD, it is the latest with changes that are not undone. A file that has changed since is left as it is.
    """
    from planact.changes.undo import has_changes
    from planact.cli.latest import latest_thread
    from planact.deps import AgentDeps
    from planact.runs.runner import Runner

    runner = Runner(AgentDeps(lambda: settings))
    if thread is not None:
        return take_back(runner, thread)
    latest = latest_thread(settings, "thread with changes", lambda run: has_changes(settings.home, run.thread))
    if status := take_back(runner, latest):
        err.print("To undo an earlier thread, give its id. `planact runs` lists them.")
    return status


def take_back(runner: "Runner", thread: str) -> int:
    """Returns the exit status."""
    with prints_aside():
        results = runner.undo(thread)
    if not results:
        err.print(clean(f'The thread "{thread}" has no changes to undo.'))
    for result in results:
        style = "red" if result.outcome == "stands" else None
        err.print(clean(_REPORTS[result.outcome].format(what=result.what, why=result.why)), style=style)
    return int(any(result.outcome == "stands" for result in results))
