"""The changes that a thread made to files, each with a copy of what it replaced. They are kept under `home`."""

import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from hashlib import file_digest, sha256
from pathlib import Path

from planact.atomic import copy_atomically, sync_folder, write_atomically
from planact.errors import PlanactError

FORMAT = 1


@dataclass(frozen=True)
class Change:
    """The field names are the stored format."""

    call: str
    path: str
    before: str
    """The digest of what the file held. Empty if the change created it."""
    after: str
    copy: str
    folders: list[str]
    """Those that were made for the file, the deepest first."""
    done: bool = False
    """It is stored before the write, so after a crash only the file can tell whether that happened."""

    @property
    def token(self) -> str:
        """It names the draft beside the file."""
        return self.copy.partition("-")[0]


def digest(content: bytes | Path) -> str:
    """Empty for a file that does not exist."""
    if isinstance(content, bytes):
        return sha256(content).hexdigest()
    if not content.is_file():
        return ""
    with content.open("rb") as file:
        return file_digest(file, sha256).hexdigest()


def name_for(text: str | Path) -> str:
    """A safe file name for a thread's id, or for a path."""
    return digest(str(text).encode(errors="surrogatepass"))[:32]


class Journal:
    def __init__(self, home: Path, thread: str) -> None:
        self.folder = home / "edits" / name_for(thread)
        self._index = self.folder / "changes.json"

    def create(self) -> None:
        for folder in (self.folder.parent, self.folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)

    def delete(self) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One lock serves all threads, since two of them may edit the same file."""
        from filelock import FileLock

        self.create()
        with FileLock(self.folder.parent / "lock"):
            yield

    def changes(self) -> list[Change]:
        """The earliest first."""
        try:
            stored = json.loads(self._index.read_bytes())
            if stored["format"] > FORMAT:
                raise PlanactError(
                    f"{self._index} was written by a newer planact (format {stored['format']}; this one reads "
                    f"{FORMAT}), and is left untouched. Upgrade planact."
                )
            return [Change(**change) for change in stored["changes"]]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (ValueError, TypeError, KeyError):
            raise PlanactError(f"{self._index} is damaged. The copies of the replaced files are beside it.") from None

    def copy_of(self, change: Change) -> Path:
        """It does not exist if the change created the file."""
        return self.folder / change.copy

    def begin(self, call: str, file: Path, data: bytes) -> Change:
        """Keep what the file holds, before `data` replaces it."""
        copy = self.folder / f"{secrets.token_hex(6)}-{file.name[-50:]}"
        if file.exists():
            copy.touch(0o600)
            copy_atomically(file, copy)
        folders = [str(folder) for folder in file.parents if not os.path.lexists(folder)]
        change = Change(call, str(file), digest(copy), digest(data), copy.name, folders)
        self._save([*self.changes(), change])
        return change

    def finish(self, change: Change) -> None:
        self._save([replace(each, done=True) if each == change else each for each in self.changes()])

    def drop(self, dropped: list[Change]) -> None:
        self._save([change for change in self.changes() if change not in dropped])
        for change in dropped:
            self.copy_of(change).unlink(missing_ok=True)

    def _save(self, changes: list[Change]) -> None:
        write_atomically(self._index, json.dumps({"format": FORMAT, "changes": list(map(asdict, changes))}).encode())
        sync_folder(self.folder)
