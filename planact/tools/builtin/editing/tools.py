"""`write_file` and `edit_file`, each with a preview that refuses what the tool refuses."""

import re
from pathlib import Path

from planact.errors import ToolError
from planact.formats import decode
from planact.formats.limits import check_size
from planact.tools.adapt import tool
from planact.tools.base import ToolContext
from planact.tools.builtin.editing.diff import hunks
from planact.tools.builtin.editing.passage import find_edit
from planact.tools.builtin.editing.textfile import Edit, TextFile
from planact.tools.builtin.editing.word import as_word
from planact.tools.builtin.editing.write import Write, writing
from planact.tools.workspace import read_bytes, readable, writable

_NOT_TEXT = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|epub|msg|zip|png|jpe?g|gif)", re.IGNORECASE)
_SHOWN_SEPARATOR = " | "


@tool(changes=True)
def write_file(path: str, content: str, context: ToolContext) -> str:
    """Write text to a file, replacing what it held."""
    with writing(_target(path, context, may_be_word=True), (content,), context) as write:
        data = _prepare_write(write, content)
        write.seen.add_whole(write.file, data)
        write.commit(data)
    return f'Wrote {len(content)} characters to "{write.name}".'


@tool(changes=True)
def edit_file(path: str, old_text: str, new_text: str, context: ToolContext) -> str:
    """Change one passage of a text file, or append to it. The rest is kept.

    Args:
        old_text: The passage, copied from the file. Empty to append.
    """
    with writing(_existing_target(path, context), (old_text, new_text), context) as write:
        text, edit, data = _prepare_edit(write, old_text, new_text, context.settings.encoding)
        if not write.is_done and write.seen.is_whole(write.file):
            write.seen.add_whole(write.file, data)
        write.commit(data)
    if not old_text.strip():
        return f'Added the text to the end of "{write.name}".'
    line = text.count("\n", 0, edit.start) + 1
    return f'Changed the passage at line {line} of "{write.name}".'


def preview_write(path: str, content: str, context: ToolContext) -> str:
    with writing(_target(path, context, may_be_word=True), (content,), context) as write:
        data, old, note = _prepare_write(write, content), "", ""
        if exists := write.original.exists():
            try:
                before = read_bytes(write.original)
                if before == data:
                    return f'"{write.name}" already holds exactly this.\n'
                old = decode(before, context.settings.encoding)
                if old.encode() != before:
                    note = "The encoding changes to UTF-8 without a byte-order mark.\n"
            except ToolError:
                note = f"All {write.original.stat().st_size} bytes are replaced. They cannot be shown as text.\n"
    return f"{note}--- {write.name if exists else '/dev/null'}\n+++ {write.name}\n{hunks(old, content)}"


def preview_edit(path: str, old_text: str, new_text: str, context: ToolContext) -> str:
    with writing(_existing_target(path, context), (old_text, new_text), context) as write:
        text, edit, _ = _prepare_edit(write, old_text, new_text, context.settings.encoding)
    return f"--- {write.name}\n+++ {write.name}\n{hunks(text, edit.apply(text))}".encode(errors="replace").decode()


def _target(path: str, context: ToolContext, *, may_be_word: bool = False) -> Path:
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", path):
        raise ToolError(f"{path!r} is not a valid path.")
    file = writable(path, context.settings)
    if _NOT_TEXT.fullmatch(file.suffix) and not (may_be_word and _is_word(file)):
        raise ToolError(f"Only text can be written, and a {file.suffix} file is not text. Use .md, .txt or .csv.")
    return file


def _is_word(file: Path) -> bool:
    return file.suffix.lower() == ".docx"


def _existing_target(path: str, context: ToolContext) -> Path:
    """The file that `read_file` opens by this name, which may be in a `docs` folder inside the workspace."""
    file = _target(path, context)
    return file if file.exists() else _target(str(readable(path, context.settings)), context)


def _prepare_write(write: Write, content: str) -> bytes:
    if _is_word(write.file) and write.original.exists():
        raise ToolError(f'"{write.name}" is a Word file, whose layout would be lost. Write a new file.')
    if not write.is_done and write.seen.is_partial(write.file):
        raise ToolError(
            f'You have not seen all of "{write.name}", so the rest would be lost. Use edit_file, or write a new file.'
        )
    try:
        data = content.encode()
    except UnicodeEncodeError as error:
        raise ToolError(f"The content has a broken character at position {error.start}. Leave it out.") from None
    check_size(len(data), write.name)
    return as_word(content) if _is_word(write.file) else data


def _prepare_edit(write: Write, old: str, new: str, encoding: str) -> tuple[str, Edit, bytes]:
    # A model whose edit fails is apt to try write_file next, with the passage alone.
    write.seen.add(write.file)
    file = TextFile(read_bytes(write.original), write.name, encoding)
    edit = find_edit(file.text, old, new)
    if file.text[edit.start : edit.end] == edit.text:
        raise ToolError("This changes nothing. Put the changed or added text in new_text.")
    # read_file shows a table's cells between bars, whatever separates them in the file.
    is_table = write.file.suffix.lower() in (".csv", ".tsv")
    if is_table and _SHOWN_SEPARATOR in new and file.text.strip() and "|" not in file.text:
        row = file.text.strip().rpartition("\n")[2][:200].encode(errors="replace").decode()
        raise ToolError(f'Separate the cells as the file does, not with "|". Its last row is:\n{row}')
    data = file.edited(edit)
    check_size(len(data), write.name)
    return file.text, edit, data
