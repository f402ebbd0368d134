"""The file tools."""

import os
import re
from itertools import islice

from planact.errors import ToolError
from planact.formats import read_sections
from planact.state import Observation
from planact.text.sections import Document
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.tools import edit_file, preview_edit, preview_write, write_file
from planact.tools.page_cache import present
from planact.tools.workspace import entries, label, read_bytes, readable

__all__ = ["edit_file", "list_directory", "preview_edit", "preview_write", "read_file", "write_file"]

MAX_LISTED = 200
_MAX_COUNTED = 20_000


def read_file(path: str, context: ToolContext) -> Observation:
    """Read a text file, document, deck or e-mail."""
    file = readable(path, context.settings)
    title = _printable(label(file, context.settings))
    _, sections = read_sections(read_bytes(file), title, charset=context.settings.encoding)
    if not any(section.text.strip() for section in sections):
        return Observation(text=f'"{title}" is empty.', outcome="empty")
    return present(Document(title, _printable(str(file)), sections), context)


def list_directory(path: str = ".", *, context: ToolContext) -> Observation:
    """List the files in a folder."""
    settings = context.settings
    folder = readable(path, settings)
    if not folder.is_dir():
        raise ToolError(f'"{path}" is a file. Use read_file.')
    try:
        found = list(islice(entries(folder, settings), _MAX_COUNTED))
    except OSError as error:
        raise ToolError(f'Cannot list "{path}": {error.strerror}.') from None
    found.sort(key=lambda entry: (entry.name.startswith("."), entry.name.casefold()))
    lines = []
    room = context.room - 80  # For the notes that follow the names.
    for entry in found[:MAX_LISTED]:
        line = _printable(entry.name) + ("/" if os.path.isdir(entry) else "")  # noqa: PTH112, which never raises
        if (room := room - context.estimator.count(line + "\n")) < 0:
            break
        lines.append(line)
    if left := len(found) - len(lines):
        lines.append(f"… and {'at least ' if len(found) == _MAX_COUNTED else ''}{left} more, not shown.")
    if not found:
        lines.append("The folder is empty.")
    if settings.docs and folder == settings.workspace.resolve() and not settings.docs.resolve().is_relative_to(folder):
        lines.append(f"The documents are in {settings.docs}")
    return Observation(text="\n".join(lines), outcome="ok" if found else "empty")


def _printable(name: str) -> str:
    """A name may hold line breaks, or bytes in another encoding, which JSON cannot store."""
    return re.sub(r"[\x00-\x1f\ud800-\udfff]", "\ufffd", name)
