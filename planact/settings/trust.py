"""Remembering which settings files the user has consented to: one empty file for each path and content."""

from hashlib import sha256
from pathlib import Path

from planact.errors import PlanactError

_FORMAT = "v1"


def is_trusted(home: Path, path: str, content: bytes) -> bool:
    return _token(home, path, content).exists()


def record_trust(home: Path, path: str, content: bytes) -> None:
    token = _token(home, path, content)
    try:
        token.parent.mkdir(parents=True, exist_ok=True)
        token.touch()
    except OSError as error:
        raise PlanactError(f"Cannot write to {home}: {error.strerror}. Choose another folder with --home.") from error


def _token(home: Path, path: str, content: bytes) -> Path:
    # The path counts too: the same text means other things beside other files.
    return home / "trust" / _FORMAT / sha256(path.encode(errors="replace") + b"\0" + content).hexdigest()
