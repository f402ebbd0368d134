"""Holding the model's sentences to the notes. Code gives each its sources, so no marker can be wrong or invented."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from planact.citations.markers import normalize, urls_in
from planact.reports.folder import words_of
from planact.reports.items import is_named
from planact.reports.statements import amounts
from planact.state import Note
from planact.text.evidence import Evidence
from planact.text.figures import figures
from planact.text.keywords import keywords
from planact.text.language import HAN, language_of
from planact.text.sentences import MARKER, sentences

_SAME = 0.7
_NOT_PROSE = re.compile(r"\s*(?:#|\||```|.*[:：]\W*$)")
_MOST_NOTES = 2


class Verdict(NamedTuple):
    notes: Sequence[Note]
    """Those that the sentence rests on."""
    lacking: Sequence[str]
    """Its figures, dates and addresses that the notes do not have."""
    is_supported: bool


def prose(reply: str) -> list[str]:
    """The reply's whole sentences, without headings, emphasis and markers."""
    lines = MARKER.sub("", normalize(reply, ())).replace("**", "").splitlines()
    found = [sentence for line in lines if not _NOT_PROSE.match(line) for sentence in sentences(line)]
    return [sentence if re.search(r"[.!?。！？؟।]\W?$", sentence) else _closed(sentence) for sentence in found]


def _closed(sentence: str) -> str:
    return sentence + ("。" if language_of(sentence) == "zh" else ".")


def judge(sentence: str, notes: Sequence[Note], given: str) -> Verdict:
    """`given` is what the model was told beside the notes. It vouches for words, and not for figures."""
    items = {note.item for note in notes if note.item}
    notes = _on_its_subject(sentence, notes, items)
    evidence = [Evidence(f"{note.topic * bool(note.value)} {note.text}") for note in notes]
    passages = [Evidence("\n".join(f"{each.title}\n{each.quote}" for each in note.sources)) for note in notes]
    said = words_of(sentence)
    ranked = sorted(range(len(notes)), key=lambda at: -len(said & evidence[at].terms))
    used: list[int] = []
    lacking = []
    for figure in figures(sentence):
        holders = [at for held in (evidence, passages) for at in [*used, *ranked] if held[at].holds(figure)]
        used += holders[:1]
        lacking += [] if holders else [figure.text]
    lacking += urls_in(sentence) - urls_in("\n".join(note.text for note in notes))

    new = said - set(keywords(given)) or said
    left = new.difference(*(evidence[at].terms for at in used))
    for _ in range(_MOST_NOTES):
        best = max(ranked, key=lambda at: len(left & evidence[at].terms), default=None)
        if best is not None and len(left & evidence[best].terms) > bool(used):
            used.append(best)
            left -= evidence[best].terms
    language = language_of(sentence)
    if notes and all(language_of(note.text) != language for note in notes):
        # A translation shares no words with its notes.
        return Verdict([notes[at] for at in dict.fromkeys(used)] or notes, lacking, True)
    rests_on = Evidence("\n".join(evidence[at].text for at in used))
    is_supported = bool(used) and (bool(figures(sentence)) or rests_on.bears_out(sentence, keywords(given)))
    return Verdict([notes[at] for at in dict.fromkeys(used)], lacking, is_supported)


def _on_its_subject(sentence: str, notes: Sequence[Note], items: set[str]) -> Sequence[Note]:
    """So that one item's figure cannot pass for another's, or one meeting's for that of another date."""
    if named := {item for item in items if is_named(item, sentence)}:
        others = items - named
        shared = [note for note in notes if not (note.item or any(is_named(other, note.text) for other in others))]
        return [note for note in notes if note.item in named or note in shared]
    said = Evidence(sentence)
    return [note for note in notes if (dates := figures(note.topic)) and all(map(said.holds, dates))] or notes


def is_told(note: Note, told: Evidence) -> bool:
    """Whether a text gives the note's first figure or, if it has none, much of its wording."""
    if stated := amounts(note.text):
        return all(map(told.holds, [figure for figure in stated if figure.unit] or stated[:1]))
    return told.bears_out(note.text)


def repeats(sentence: str, earlier: str) -> bool:
    """Whether it has no figure and few words that the earlier one lacks."""
    said, evidence = words_of(sentence), Evidence(earlier)
    stated = figures(sentence)
    least = _SAME / 2 if any(figure.unit for figure in stated) else _SAME
    return not evidence.lacks(sentence) and len(said & evidence.terms) >= least * len(said)


def length(text: str) -> int:
    """In words, or in Chinese characters."""
    return len(re.findall(rf"[{HAN}]|[^\s{HAN}]*\w[^\s{HAN}]*", text))
