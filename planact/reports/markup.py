"""Writing notes as Markdown, with markers for their sources."""

import re
from collections.abc import Iterable, Sequence

from planact.citations.numbering import identity
from planact.state import Citation, Note, Source
from planact.text.sentences import marked

_ACTIVE = re.compile(r"[\\`*<|]|\](?=\()|(?<!\w)_|^[#>+-]")
_BRACKETED = re.compile(r"\[(\^?\d[\d,;– -]*)\]")


class Markup:
    """Numbers sources in the order that they are first cited."""

    def __init__(self) -> None:
        self._cited: dict[tuple[str, str], Citation] = {}

    @property
    def sources(self) -> tuple[Citation, ...]:
        return tuple(self._cited.values())

    def number(self, source: Source) -> int:
        if identity(source) not in self._cited:
            self._cited[identity(source)] = Citation(**source.stored() | {"n": len(self._cited) + 1})
        return self._cited[identity(source)].n

    def cited(self, text: str, sources: Iterable[Source]) -> str:
        return marked(inert(text), sorted({self.number(source) for source in sources}))

    def note(self, note: Note) -> str:
        return self.cited(note.text, note.sources)


def inert(text: str) -> str:
    """A file's text stays text, and its own footnote marks are not taken for markers."""
    return _ACTIVE.sub(r"\\\g<0>", _BRACKETED.sub(r"(\1)", " ".join(text.split())))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in ([*map(inert, header)], ["---"] * len(header), *rows))
