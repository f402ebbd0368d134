"""Writing one section from its own notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from planact.events import Notice
from planact.loop.hooks import Run
from planact.reports import texts
from planact.reports.asking import batches, room_of, short_task, write
from planact.reports.grounding import is_told, judge, length, prose, repeats
from planact.reports.items import is_named
from planact.reports.markup import Markup
from planact.reports.statements import amounts, join
from planact.reports.tables import cells_of, comparison, extremes
from planact.result import Writing
from planact.state import Note
from planact.text.evidence import Evidence
from planact.text.language import Language
from planact.text.sentences import sentences

_PARAGRAPH_TOKENS = 260
_SUMMARY_TOKENS = 380
_SUMMARY_SENTENCES = 4


@dataclass
class Section:
    """Without a `run`, the notes are quoted as they stand."""

    writing: Writing
    title: str
    language: Language
    run: Run | None = None
    wish: str = ""
    """What the user wrote into the step."""
    markup: Markup = field(default_factory=Markup)
    said: list[Note] = field(default_factory=list)
    """Its sentences, each with its sources."""

    def write(self, notes: Sequence[Note], earlier: Sequence[Note], items: Sequence[str]) -> str:
        """`earlier` are the sentences of other sections."""
        kind = self.writing.kind
        if kind == "comparison":
            return self._comparison(notes, items)
        if kind == "summary":
            return self._summary([*earlier, *notes])
        notes = list({(note.item, note.text): note for note in notes}.values())
        if kind == "rest":
            told = Evidence("\n".join(note.text for note in earlier))
            notes = [note for note in notes if amounts(note.text) and not is_told(note, told)]
        return "\n\n".join(filter(None, self._paragraphs(notes, () if kind == "rest" else earlier)))

    def _comparison(self, notes: Sequence[Note], items: Sequence[str]) -> str:
        cells, columns = cells_of(notes), self.writing.columns
        if not cells:
            return ""
        ranges = list(extremes(cells, items, columns, self.language))
        self.said = [note.model_copy(update={"text": note.value}) for note in cells.values()] + ranges
        rows = comparison(cells, items, columns, self.markup, self.language)
        return "\n\n".join(filter(None, [rows, join([self.markup.note(note) for note in ranges])]))

    def _paragraphs(self, notes: Sequence[Note], earlier: Sequence[Note]) -> Iterator[str]:
        if self.run is None:
            yield self._quotations(notes)
            return
        count, room = self.run.model.builder.estimator.count, min(_PARAGRAPH_TOKENS, room_of(self.run))
        if self.writing.words:
            notes = sorted(notes, key=lambda note: (not note.topic, not amounts(note.text)))
        for batch in batches([count(note.text) + 8 for note in notes], room):
            if self._words_left() <= 0:
                break
            lines = [f"- {self._shown(note)}" for note in notes[batch]]
            wishes = [self.wish, texts.LENGTH(self.language, words=self._words_left()) * bool(self.writing.words)]
            reply = self._ask(lines, "".join(f"\n{wish}" for wish in wishes if wish))
            written = list(self._checked(prose(reply), notes[batch]))
            new = (note for note in written if not any(repeats(note.text, each.text) for each in earlier))
            yield self._paragraph(list(new) or written[:1] * (not self.said))
            told = Evidence("\n".join(note.text for note in (*earlier, *self.said)))
            # What a section on a topic leaves out is for the section of other points. A table has the values.
            owed = [note for note in notes[batch] if amounts(note.text) and not note.value]
            owed = list(notes[batch]) if not written else owed if self.writing.kind != "topic" else []
            yield self._quotations([note for note in owed if not (written and is_told(note, told))])

    def _shown(self, note: Note) -> str:
        return f"{note.item}: {note.text}" if note.item and self.writing.kind != "item" else note.text

    def _summary(self, notes: Sequence[Note]) -> str:
        if self.run is None or not notes:
            return ""
        count, room = self.run.model.builder.estimator.count, min(_SUMMARY_TOKENS, room_of(self.run))
        lines = _rows(notes) if any(note.value for note in notes) else _leads(notes)
        lines = lines[batches([count(line) + 2 for line in lines], room)[0]]
        wish = self.wish or (texts.CONCLUDE if any(note.value for note in notes) else texts.SUM_UP)(self.language)
        task = texts.FOR_TASK(self.language, task=short_task(self.run))
        written = prose(self._ask(lines, f"\n\n{task}\n{wish}"))[:_SUMMARY_SENTENCES]
        return self._paragraph(list(self._checked(written, notes)))

    def _ask(self, lines: Sequence[str], wish: str) -> str:
        assert self.run
        return write(self.run, lines, title=self.title, heading=self.writing.heading, wish=wish)

    def _checked(self, written: Sequence[str], notes: Sequence[Note]) -> Iterator[Note]:
        """A sentence with a figure or date that the notes lack is rewritten once, and then removed."""
        assert self.run
        given = f"{self.run.brief.turn.task}\n{self.title}\n{self.writing.heading}"
        # The verdict on a comparison is the model's own, and no note has its words.
        judged = {note.item for note in notes if note.value and self.writing.kind == "summary"}
        for sentence in dict.fromkeys(written):
            text, verdict = sentence, judge(sentence, notes, given)
            if verdict.lacking and verdict.notes:
                wish = texts.CORRECT(self.language, lacking=", ".join(verdict.lacking), sentence=sentence)
                lines = [f"- {self._shown(note)}" for note in verdict.notes]
                text = next(iter(prose(self._ask(lines, f"\n\n{wish}"))), sentence)
                verdict = judge(text, notes, given)
            if verdict.lacking or not (verdict.is_supported or any(is_named(item, text) for item in judged)):
                self.run.model.client.report(Notice(text=f"Removed a sentence that the notes do not bear out: {text}"))
            else:
                sources = (source for note in verdict.notes for source in note.sources if verdict.is_supported)
                yield Note(text=text, sources=tuple(dict.fromkeys(sources)), topic=self.writing.heading)

    def _paragraph(self, checked: Sequence[Note]) -> str:
        kept = [note for note in checked if self._take(note)]
        return join([self.markup.note(note) for note in kept])

    def _quotations(self, notes: Sequence[Note]) -> str:
        """Each sentence has its own marker. Those after the last figure are left out."""
        lines = []
        for note in notes:
            parts = sentences(note.text)
            last = max((at for at, part in enumerate(parts) if amounts(part)), default=len(parts))
            if self._take(note.model_copy(update={"text": join(parts[: last + 1])})):
                lines.append(f"- {join([self.markup.cited(f'“{part}”', note.sources) for part in parts[: last + 1]])}")
        return "\n".join(lines)

    def _take(self, note: Note) -> bool:
        """Enter a sentence, unless it is a repeat or there is no room for most of it."""
        is_repeat = any(repeats(note.text, each.text) for each in self.said[-20:] if each.sources == note.sources)
        if self.said and (is_repeat or length(note.text) > 2 * self._words_left()):
            return False
        self.said.append(note.model_copy(update={"topic": self.writing.heading, "value": ""}))
        return True

    def _words_left(self) -> float:
        words = self.writing.words
        return words - sum(length(note.text) for note in self.said) if words else float("inf")


def _rows(notes: Sequence[Note]) -> list[str]:
    """A comparison's extremes, which a small model cannot work out, and then its rows."""
    rows: dict[str, list[str]] = {}
    for note in notes:
        if note.value:
            rows.setdefault(note.item, []).append(f"{note.topic}: {note.value}")
    ranges = [f"- {note.text}" for note in notes if not note.value]
    return [*ranges, *(f"- {item}. {'; '.join(cells)}" for item, cells in rows.items())]


def _leads(notes: Sequence[Note]) -> list[str]:
    """Each section's first sentence with a figure, then each one's second, and so on."""
    sections: dict[str, list[Note]] = {}
    for note in sorted(notes, key=lambda note: not amounts(note.text)):
        sections.setdefault(note.topic, []).append(note)
    return [f"- {note.text}" for rank in zip_longest(*sections.values()) for note in rank if note][: len(sections) + 3]
