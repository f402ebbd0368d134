"""`planact undo`."""

import click

from planact.cli.options import with_settings
from planact.cli.terminal import clean, err, prints_aside
from planact.settings import Settings

_REPORTS = {
    "restored": "Restored {what}",
    "removed": "Removed {what}",
    "unchanged": "{what} is already as it was",
    "undone": "Undid {what}",
    "stands": "Cannot undo {what}: {why}",
}


@click.command()
@click.argument("thread")
@with_settings
def undo(settings: Settings, thread: str) -> int:
    """Take back what THREAD changed, and list what cannot be taken back.

    A file that has changed since is left as it is.
    """
    from planact.deps import AgentDeps
    from planact.runs.runner import Runner

    with prints_aside():
        results = Runner(AgentDeps(lambda: settings)).undo(thread)
    if not results:
        err.print(clean(f'The thread "{thread}" has no changes to undo.'))
    for result in results:
        style = "red" if result.outcome == "stands" else None
        err.print(clean(_REPORTS[result.outcome].format(what=result.what, why=result.why)), style=style)
    return int(any(result.outcome == "stands" for result in results))
