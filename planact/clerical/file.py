"""A file to fill in a row from. It is parsed only if its text is needed."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from planact.clerical import texts
from planact.clerical.files import root_of
from planact.errors import ToolError, one_line
from planact.formats import read_sections
from planact.formats.limits import NOT_READ, SCANNED_PAGE
from planact.loop.hooks import Run
from planact.reports.asking import batches
from planact.text.passages import split
from planact.text.sections import Section
from planact.tools.builtin.editing.journal import digest
from planact.tools.workspace import read_bytes, readable

_PART_TOKENS = 1500


class File:
    def __init__(self, path: str, run: Run) -> None:
        self._run, self.path, self.name = run, path, Path(path).name
        self._data = read_bytes(readable(str(root_of(run.settings) / path), run.settings))
        self.digest = digest(self._data)

    @cached_property
    def parts(self) -> list[Sequence[Section]]:
        builder = self._run.model.builder
        room = min(_PART_TOKENS, builder.profile.prompt_room // 3)
        cut = (Section(text, each.location) for each in self._sections for text in split(each.text, room))
        if not (pieces := [piece for piece in cut if piece.text.strip()]):
            raise ToolError(texts.NO_TEXT(self._run.language))
        return [pieces[batch] for batch in batches([builder.estimator.count(each.text) for each in pieces], room)]

    @property
    def opening(self) -> str:
        return text_of(self.parts[0])

    @property
    def unread(self) -> str:
        """Names the attachments that gave no text, and the scanned pages that need OCR."""
        from planact.formats.pages import ocr

        reasons = {}
        for text, location in self._sections:
            if text.startswith(NOT_READ):
                reasons[location] = text.removeprefix(NOT_READ).removesuffix(")")
            elif SCANNED_PAGE in text and (advice := ocr.missing()):
                reasons[location or self.name] = advice
        where, why = one_line("; ".join(reasons), 200), one_line(" ".join(dict.fromkeys(reasons.values())), 400)
        return texts.PARTLY_READ(self._run.language, where=where, why=why) if reasons else ""

    @cached_property
    def _sections(self) -> list[Section]:
        return read_sections(self._data, self.name, charset=self._run.settings.encoding)[1]


def text_of(part: Sequence[Section]) -> str:
    return "\n".join(section.text for section in part)
