"""Changing part of a text file, and none of its other bytes."""

import re
from typing import NamedTuple

from planact.errors import ToolError
from planact.formats import encoding_of

_LINE_END = re.compile(r"\r\n?|\n")


class Edit(NamedTuple):
    """`text` takes the place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str

    def apply(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.end :]


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class TextFile:
    def __init__(self, data: bytes, name: str, encoding: str) -> None:
        self._data, self._name = data, name
        self._codec = encoding_of(data, encoding, name=name)
        # Either handler lets a byte that means nothing in the encoding come through unchanged.
        self._errors = "surrogatepass" if self._codec.startswith(("utf-16", "utf-32")) else "surrogateescape"
        try:
            self._stored = self._decode(data)
        except UnicodeError:
            raise self._damaged() from None
        self._mark = int(self._stored.startswith("\ufeff"))
        self.text = with_lf(self._stored[self._mark :])
        """With no byte-order mark, and LF for every line end. An `Edit` counts in this."""

    def edited(self, edit: Edit) -> bytes:
        start, end = self._offset(edit.start), self._offset(edit.end)
        change = Edit(start, end, edit.text.replace("\n", self._line_end(start)))
        wanted = change.apply(self._stored)
        try:
            inserted = change.text.encode(self._codec)
        except UnicodeEncodeError as error:
            raise ToolError(
                f'"{self._name}" is saved as {self._codec}, which has no {error.object[error.start]!r}. Leave that out.'
            ) from None
        try:
            if self._encode(self._stored) == self._data:
                return self._encode(wanted)
            # Some encodings spell one character in two ways, so the rest must be copied and not encoded again.
            head, tail = len(self._encode(self._stored[:start])), len(self._encode(self._stored[end:]))
            data = self._data[:head] + inserted + self._data[len(self._data) - tail :]
            if self._decode(data) == wanted:
                return data
        except UnicodeError:
            pass
        raise self._damaged()

    def _offset(self, place: int) -> int:
        """Where a place in `text` is in the stored text."""
        place += self._mark
        for pair in re.finditer("\r\n", self._stored):
            if pair.start() >= place:
                break
            place += 1
        return place

    def _line_end(self, place: int) -> str:
        """That of this line, or else of the one before."""
        before = max(self._stored.rfind("\n", 0, place), self._stored.rfind("\r", 0, place))
        found = _LINE_END.search(self._stored, place) or _LINE_END.search(self._stored, max(before - 1, 0))
        return found[0] if found else "\n"

    def _decode(self, data: bytes) -> str:
        return data.decode(self._codec, self._errors)

    def _encode(self, text: str) -> bytes:
        return text.encode(self._codec, self._errors)

    def _damaged(self) -> ToolError:
        return ToolError(f'"{self._name}" is not valid {self._codec}, so an edit could damage it. Write a new file.')
