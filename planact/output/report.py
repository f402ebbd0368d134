"""Saving a result as a file, in the format that the file's ending names."""

import os
import secrets
from pathlib import Path

from planact.atomic import write_atomically
from planact.errors import PlanactError, ToolError, explain_imports
from planact.output.markdown import to_markdown
from planact.output.plain import inert_json
from planact.result import Result
from planact.tools.builtin.editing.journal import Journal
from planact.tools.builtin.editing.write import Write

_BINARY = {
    *(".pdf", ".ps", ".xps", ".epub", ".mobi"),
    *(".doc", ".docm", ".dot", ".dotx", ".odt", ".rtf", ".pages", ".wps"),
    *(".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers", ".et", ".parquet", ".sqlite", ".db"),
    *(".ppt", ".pptx", ".pptm", ".odp", ".key", ".dps"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".mp3", ".wav", ".mp4"),
    *(".zip", ".gz", ".tgz", ".bz2", ".xz", ".tar", ".7z", ".rar"),
}


def save_report(result: Result, path: str | os.PathLike[str]) -> None:
    """Save the answer with its sources: as Word for `.docx`, as one page for `.html`, and otherwise as Markdown."""
    path = Path(path)
    check_destination(path)
    if result.status == "waiting":
        raise PlanactError(f'The run is waiting, and has no answer to save yet. Resume "{result.thread}" first.')
    with explain_imports():
        content = _render(result, path)
    write_file(path, content, Journal(result._home, result.thread) if result._home else None)


def check_destination(path: Path) -> None:
    if path.suffix.lower() in _BINARY:
        raise PlanactError(
            f"Cannot write {path}: planact does not make {path.suffix} files. End the name in .docx, .html or .md. "
            "Word and browsers can export those as PDF."
        )
    target = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (Path's own raises for an unknown user.)
    try:
        if target.exists() and not target.is_file():
            writable = not target.is_dir()
        else:
            writable = target.parent.is_dir() and os.access(target.parent, os.W_OK)
    except OSError as error:
        raise PlanactError(f"Cannot write {path}: {error.strerror}. Choose another name.") from error
    if not writable:
        raise PlanactError(f"Cannot write {path}. Name a file in a folder that exists and that you may write to.")


def write_file(path: Path, content: bytes, journal: Journal | None = None) -> None:
    """With a journal, `planact undo` can take it back."""
    try:
        target = path.expanduser()
        if target.exists() and not target.is_file():
            target.write_bytes(content)  # A device or a pipe must not be replaced.
        elif journal:
            with journal.locked():
                Write(target.resolve(), str(path), journal, secrets.token_hex()).commit(content)
        else:
            write_atomically(target.resolve(), content)
    except OSError as error:
        raise PlanactError(f"Cannot write {path}: {error.strerror}. Any earlier file is unchanged.") from error
    except ToolError as error:
        raise PlanactError(str(error)) from error


def _render(result: Result, path: Path) -> bytes:
    match path.suffix.lower():
        case ".docx":
            from planact.output.word import to_word

            return to_word(result, path.stem)
        case ".html" | ".htm":
            from planact.output.page import to_page

            return to_page(result, path.stem).encode()
        case ending if result.output is not None:
            return f"{inert_json(result, as_markdown=ending != '.json')}\n".encode()
        case _:
            return to_markdown(result).encode()
