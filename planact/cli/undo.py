"""`planact undo`."""

import click

from planact.cli.options import with_settings
from planact.cli.terminal import clean, err
from planact.runs.stores.archive import unknown_thread
from planact.runs.stores.opening import open_archive
from planact.settings import Settings
from planact.tools.builtin.editing.journal import Journal
from planact.tools.builtin.editing.undo import undo_changes

_REPORTS = {
    "restored": "Restored {file}",
    "removed": "Removed {file}",
    "unchanged": "{file} is already as it was",
    "refused": "Cannot undo the changes to {file}: {why}",
}


@click.command()
@click.argument("thread")
@with_settings
def undo(settings: Settings, thread: str) -> int:
    """Restore the files that THREAD changed, and remove those that it created.

    A file that has changed since is left as it is.
    """
    journal = Journal(settings.home, thread)
    with open_archive(settings) as archive, archive.lock(thread):
        # A thread in the user's own checkpointer has a journal, but is not listed.
        if not journal.folder.exists() and all(run.thread != thread for run in archive.listing()):
            raise unknown_thread(thread)
        results = undo_changes(journal) if journal.changes() else []
    if not results:
        err.print(clean(f'The thread "{thread}" has no changes to undo.'))
    for result in results:
        style = "red" if result.outcome == "refused" else None
        err.print(clean(_REPORTS[result.outcome].format(file=result.file, why=result.why)), style=style)
    return int(any(result.outcome == "refused" for result in results))
