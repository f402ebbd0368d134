"""The file tools."""

import difflib
import io
import os
import re
from itertools import islice
from pathlib import Path

from planact.atomic import write_atomically
from planact.errors import ToolError
from planact.formats import decode, read_sections
from planact.formats.limits import check_size
from planact.state import Observation
from planact.text.sections import Document
from planact.tools.adapt import tool
from planact.tools.base import ToolContext
from planact.tools.page_cache import present
from planact.tools.workspace import entries, label, read_bytes, readable, writable

MAX_LISTED = 200
_MAX_COUNTED = 20_000
_MAX_COMPARED_LINES = 5000
_NOT_TEXT = (".pdf", ".docx", ".doc", ".xlsx", ".xls", ".pptx", ".ppt", ".zip", ".png", ".jpg", ".jpeg", ".gif")


def read_file(path: str, context: ToolContext) -> Observation:
    """Read a text, PDF, Word or HTML file."""
    file = readable(path, context.settings)
    title = _printable(label(file, context.settings))
    _, sections = read_sections(read_bytes(file), title)
    if not any(section.text.strip() for section in sections):
        return Observation(text=f'"{title}" is empty.', outcome="empty")
    return present(Document(title, _printable(str(file)), sections), context)


@tool(changes=True)
def write_file(path: str, content: str, context: ToolContext) -> str:
    """Write text to a file, replacing what it held."""
    file, data = _prepare(path, content, context)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data)
    except OSError as error:
        raise ToolError(f'Cannot write "{path}": {error.strerror}.') from None
    return f'Wrote {len(content)} characters to "{label(file, context.settings)}".'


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


def preview_write(path: str, content: str, context: ToolContext) -> str:
    """What `write_file` would do, as a unified diff. It refuses what `write_file` refuses."""
    file, data = _prepare(path, content, context)
    name = label(file, context.settings)
    old, note = "", ""
    if exists := file.exists():
        try:
            before = read_bytes(file)
            if before == data:
                return f'"{name}" already holds exactly this.\n'
            old = decode(before)
            if old.encode() != before:
                note = "The encoding changes to UTF-8 without a byte-order mark.\n"
        except ToolError:
            note = f"All {file.stat().st_size} bytes are replaced. They cannot be shown as text.\n"
    return f"{note}--- {name if exists else '/dev/null'}\n+++ {name}\n{_hunks(old, content)}"


def _prepare(path: str, content: str, context: ToolContext) -> tuple[Path, bytes]:
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", path):
        raise ToolError(f"{path!r} is not a valid path.")
    file = writable(path, context.settings)
    if file.suffix.lower() in _NOT_TEXT:
        raise ToolError(f"Only text can be written, and a {file.suffix} file is not text. Use .md, .txt or .csv.")
    try:
        data = content.encode()
    except UnicodeEncodeError as error:
        raise ToolError(f"The content has a broken character at position {error.start}. Leave it out.") from None
    check_size(len(data), path)
    return file, data


def _hunks(old: str, new: str) -> str:
    before, after = (io.StringIO(text, newline="\n").readlines() for text in (old, new))
    # Matching lines takes quadratic time at worst, so a long file is shown as replaced whole.
    if min(len(before), len(after)) > _MAX_COMPARED_LINES:
        lines = [f"@@ -1,{len(before)} +1,{len(after)} @@\n", *(f"-{x}" for x in before), *(f"+{x}" for x in after)]
    else:
        lines = list(difflib.unified_diff(before, after))[2:]
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _printable(name: str) -> str:
    """A name may hold line breaks, or bytes in another encoding, which JSON cannot store."""
    return re.sub(r"[\x00-\x1f\ud800-\udfff]", "\ufffd", name)
