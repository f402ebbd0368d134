"""Which files a thread's model has been shown, and which of them in full.

Each fact is an empty file, so that parallel calls need no lock.
"""

import re
from contextlib import suppress
from pathlib import Path

from planact.errors import ToolError
from planact.state import Call, Observation
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.journal import Journal, digest, name_for
from planact.tools.builtin.editing.thread import journal_for

_WORD = re.compile(r"\w+")


class Seen:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._folder = journal, journal.folder / "seen-v1"

    def add(self, file: Path) -> None:
        self._mark(name_for(file))

    def add_whole(self, file: Path, data: bytes) -> None:
        """The model knows all of the file for as long as it holds `data`."""
        self._mark(f"{name_for(file)}-{digest(data)}")

    def is_whole(self, file: Path) -> bool:
        return (self._folder / f"{name_for(file)}-{digest(file)}").exists()

    def is_partial(self, file: Path) -> bool:
        has_content = file.exists() and file.stat().st_size > 0
        return has_content and (self._folder / name_for(file)).exists() and not self.is_whole(file)

    def _mark(self, name: str) -> None:
        self._journal.create()
        self._folder.mkdir(0o700, exist_ok=True)
        (self._folder / name).touch()


def note_seen(call: Call, observation: Observation, context: ToolContext) -> None:
    """Takes the observation as the model gets it, after any clipping."""
    paths = {source.url for source in observation.sources if Path(source.url).is_absolute()}
    if call.name == "query_table":
        # Where no row matches there is no source, yet the model has learnt the table's size or columns.
        paths.add(str(call.args.get("path")))
    for path in paths:
        # It brings in every format's reader, which a run that opens no file need not wait for.
        from planact.tools.workspace import readable

        # A home that cannot be written must not stop a read. It stops every write anyway.
        with suppress(OSError, ToolError):
            seen, file = Seen(journal_for(context)), readable(path, context.settings)
            seen.add(file)
            # Beside its quotations, read_file says only that they were cut.
            if (
                call.name == "read_file"
                and not observation.text
                and (data := _if_quoted(file, observation, context.settings.encoding))
            ):
                seen.add_whole(file, data)


def _if_quoted(file: Path, observation: Observation, encoding: str) -> bytes | None:
    """The file's bytes, unless they hold words that the reader left out, such as a page's markup."""
    from planact.formats import decode
    from planact.tools.workspace import read_bytes

    data = read_bytes(file)
    quoted = {word for source in observation.sources for word in _WORD.findall(source.quote)}
    return data if all(word[0] in quoted for word in _WORD.finditer(decode(data, encoding))) else None
