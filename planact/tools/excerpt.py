"""Cutting long text to the passages that bear on a query, while keeping the rest within reach."""

from itertools import groupby

from planact import prompts
from planact.language import Language, language_of
from planact.models.tokens import Ruler
from planact.state import Observation, Source
from planact.tools.base import Document, Scene, Section
from planact.tools.passages import scores, split
from planact.tools.shelf import shelve

GAP = "\n[…]\n"


def present(document: Document, scene: Scene, query: str = "") -> Observation:
    """Open a document: all of it if it fits, else what bears on `query` and the task. `lookup` reaches the rest."""
    note = prompts.CUT_FOR_LOOKUP(language_of(scene.task))
    heading = scene.ruler.count(f"[00] {document.title} ({document.url}, page 000)\n")
    kept, cut = select(
        document.sections, f"{query} {scene.task}", scene.room - scene.ruler.count(note), scene.ruler, heading
    )
    sources = [Source(title=document.title, url=document.url, location=part.location, quote=part.text) for part in kept]
    return Observation(
        text=note if cut else "",
        sources=tuple(sources),
        page=shelve(document, scene.settings.home),
        outcome="ok" if sources else "empty",
    )


def excerpt(text: str, query: str, room: int, ruler: Ruler) -> str:
    return "".join(part.text for part in select([Section(text)], query, room, ruler)[0])


def shorten(text: str, query: str, room: int, ruler: Ruler, language: Language) -> str:
    """An excerpt that says so."""
    if len(text) <= room * 4 and ruler.count(text) <= room:
        return text
    note = prompts.CUT(language)
    return f"{excerpt(text, query, room - ruler.count(note) - 1, ruler)}\n{note}"


def fair_shares(wants: list[int], room: int) -> list[int]:
    """Equal shares of the room, where what a short text leaves goes to the longer ones."""
    shares = [0] * len(wants)
    for served, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        shares[index] = min(wants[index], max(room, 0) // (len(wants) - served))
        room -= shares[index]
    return shares


def select(
    sections: list[Section], query: str, room: int, ruler: Ruler, heading: int = 0
) -> tuple[list[Section], bool]:
    """What fits the room, in its own order, and whether anything was left out. Each section costs a `heading` too."""
    sections = [section for section in sections if section.text.strip()]
    if (
        sum(len(text) for text, _ in sections) <= room * 4
        and sum(ruler.count(text) + heading for text, _ in sections) <= room
    ):
        return sections, False
    size = max(30, min(600, room))
    pieces = [(number, piece) for number, section in enumerate(sections) for piece in split(section.text, size)]
    merit = scores([piece for _, piece in pieces], query)
    # The opening says what the text is. After the matches, the remaining room goes to what follows it.
    ranked = sorted(range(len(pieces)), key=lambda index: -merit[index])
    chosen: set[int] = set()
    opened: set[int] = set()
    for index in dict.fromkeys([*ranked[:1], *range(len(pieces))[:1], *ranked]):
        number, piece = pieces[index]
        cost = ruler.count(piece + GAP) + (0 if number in opened else heading)
        if cost > room:
            if merit[index] == 0 and index:
                break
            continue
        room -= cost
        chosen.add(index)
        opened.add(number)
    kept = []
    for number, group in groupby(sorted(chosen), key=lambda index: pieces[index][0]):
        parts = (
            (GAP if place and index - 1 not in chosen else "") + pieces[index][1] for place, index in enumerate(group)
        )
        kept.append(Section("".join(parts).strip(), sections[number].location))
    return kept, True
