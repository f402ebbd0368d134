"""Writing a file so that a reader, or a crash, finds either the old content or the new."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def write_atomically(path: Path, data: bytes, token: str = "") -> None:
    """A kill leaves the draft behind. Whoever has noted its `token` can remove it."""
    with _replacing(path, token) as file:
        file.write(data)


def copy_atomically(source: Path, path: Path, token: str = "") -> None:
    """Only the content is copied: `path` keeps its own permissions."""
    with source.open("rb") as original, _replacing(path, token) as file:
        shutil.copyfileobj(original, file)


def remove_draft(path: Path, token: str) -> None:
    with suppress(OSError):
        _draft(path, token).unlink()


def sync_folder(folder: Path) -> None:
    """Make the folder's new names outlast a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _draft(path: Path, token: str) -> Path:
    return path.with_name(f".planact-{token}.tmp")


@contextmanager
def _replacing(path: Path, token: str) -> Iterator[BinaryIO]:
    draft = _draft(path, token or secrets.token_hex(6))
    try:
        with draft.open("xb") as file:
            if path.exists():
                _copy_permissions(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(path: Path, draft: Path) -> None:
    if sys.platform != "win32":
        # One at a time, since a user who may not give a file away may still set its group.
        facts = path.stat()
        for owner, group in ((-1, facts.st_gid), (facts.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    if sys.platform == "linux":
        # Access control lists are extended attributes.
        with suppress(OSError):
            for name in os.listxattr(path):
                with suppress(OSError):
                    os.setxattr(draft, name, os.getxattr(path, name))
    shutil.copymode(path, draft)
