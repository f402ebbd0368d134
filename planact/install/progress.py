"""How set-up tells of its work, without knowing of terminals."""

from typing import Protocol


class Progress(Protocol):
    def say(self, text: str) -> None:
        """A step has begun."""

    def warn(self, text: str) -> None:
        """The user is getting less than they expect."""

    def advance(self, label: str, done: int, total: int) -> None:
        """So many bytes of a transfer are done."""
