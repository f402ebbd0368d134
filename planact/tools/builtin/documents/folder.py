"""Which files of a folder may be searched, and how to tell that one has changed."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from planact.deadline import check_cancelled
from planact.settings import Settings
from planact.tools.workspace import is_private

_GENERATED = frozenset({"node_modules", "__pycache__", "site-packages", "__MACOSX", "Thumbs.db", "desktop.ini"})
_WITHOUT_TEXT = """
png jpg jpeg gif bmp tif tiff webp heic heif avif ico svg psd mp3 wav flac ogg opus m4a aac mp4 m4v mov avi mkv webm
wmv ttf otf woff woff2 zip gz tgz bz2 xz zst tar 7z rar iso dmg exe dll so dylib o a class jar whl pyc bin db sqlite
sqlite3 npy npz pkl pt gguf safetensors lnk
"""
_QUIET_ENDINGS = (*(f".{suffix}" for suffix in _WITHOUT_TEXT.split()), "~")
_SECOND = 1_000_000_000


def scan(root: Path, settings: Settings, closed: list[str]) -> Iterator[tuple[str, str]]:
    """Each file's path under `root`, with its stamp. Folders that cannot be listed are added to `closed`.

    No link is followed: it leads either out of the folder, or to something that is found under its own name.
    """
    home, pending = settings.home.resolve(), [""]
    while pending:
        check_cancelled()
        prefix = pending.pop()
        folder = root / prefix
        if folder in (home, home / "cache") or folder.resolve() != folder or is_private(Path(prefix)):
            continue
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if is_wanted(entry.name)]
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    pending.append(f"{prefix}{entry.name}/")
                elif entry.is_file(follow_symlinks=False) and not entry.name.lower().endswith(_QUIET_ENDINGS):
                    yield prefix + entry.name, stamp(entry.path)
        except OSError:
            closed.append(prefix or "./")


def is_wanted(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in _GENERATED


def is_secret(root: Path, path: str, settings: Settings) -> bool:
    return is_private(Path(path)) or bool(settings.config_file and settings.config_file.resolve() == root / path)


def stamp(path: str | Path) -> str:
    """Changes when the file does. Empty where that cannot be promised, and then only the content can tell."""
    try:
        status = os.lstat(path)
    except OSError:
        return ""
    # A second write within one tick of the file system's clock would leave the times as they are.
    tick = _SECOND // 20 if status.st_ctime_ns % _SECOND and status.st_mtime_ns % _SECOND else 2 * _SECOND
    now = time.time_ns()
    if abs(now - status.st_mtime_ns) < tick or abs(now - status.st_ctime_ns) < tick:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def printable(path: str) -> str:
    """A file's name need not be valid Unicode."""
    return os.fsencode(path).decode(errors="replace")
