"""One call's write to one file, which happens once however often the call runs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from planact.atomic import remove_draft, sync_folder, write_atomically
from planact.deadline import check_cancelled
from planact.errors import PlanactError, ToolError
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.journal import Change, Journal, digest, name_for
from planact.tools.builtin.editing.seen import Seen
from planact.tools.builtin.editing.thread import call_id, journal_for
from planact.tools.workspace import label


class Write:
    def __init__(self, file: Path, name: str, journal: Journal, call: str) -> None:
        self.file, self.name, self.seen = file, name, Seen(journal)
        self._journal, self._call = journal, call
        earlier = self._before_crash()
        self.is_done = earlier is not None
        self.original = journal.copy_of(earlier) if earlier else file
        """What the file held before this call. From it a second run works out the same diff, and the same result."""

    def commit(self, data: bytes) -> None:
        if self.is_done or digest(self.file) == digest(data):
            return
        try:
            change = self._journal.begin(self._call, self.file, data)
        except OSError as error:
            raise _no_copy(self.name, error) from None
        # A call that was reported as timed out must not take effect later.
        check_cancelled()
        self.file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.file, data, change.token)
        sync_folder(self.file.parent)
        with suppress(OSError):  # The write has happened, and undo can tell that from the file.
            self._journal.finish(change)

    def _before_crash(self) -> Change | None:
        """The change that an earlier run of this call made."""
        change = next((change for change in self._journal.changes() if change.call == self._call), None)
        if change is None or change.done:
            return change
        remove_draft(self.file, change.token)
        if (now := digest(self.file)) == change.after:
            self._journal.finish(change)
            return change
        if now == change.before:
            self._journal.drop([change])
            return None
        raise ToolError(f'This call was interrupted, and "{self.name}" has changed since. Read it to see what is left.')


@contextmanager
def writing(file: Path, args: tuple[str, ...], context: ToolContext) -> Iterator[Write]:
    """No other call writes until the block ends."""
    name, journal = label(file, context.settings), journal_for(context)
    try:
        journal.create()
    except OSError as error:
        raise _no_copy(name, error) from None
    try:
        with journal.locked():
            yield Write(file, name, journal, name_for(repr((call_id(), str(file), args))))
    except OSError as error:
        raise ToolError(f'Cannot write "{name}": {error.strerror}.') from None
    except PlanactError as error:
        raise ToolError(str(error)) from None


def _no_copy(name: str, error: OSError) -> ToolError:
    return ToolError(f'Cannot keep an undo copy of "{name}" under `home`, so it was not written: {error.strerror}.')
