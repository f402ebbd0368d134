"""Cutting long text to the passages that bear on a query."""

from itertools import groupby

from planact.text.keywords import keywords
from planact.text.passages import split
from planact.text.ranking import scores
from planact.text.sections import Section
from planact.text.tokens import TokenEstimator

GAP = "\n[…]\n"


def excerpt(text: str, query: str, room: int, estimator: TokenEstimator) -> str:
    return "".join(part.text for part in select([Section(text)], query, room, estimator)[0])


def shorten(text: str, query: str, room: int, estimator: TokenEstimator, note: str) -> str:
    """An excerpt, with a `note` that says so."""
    if len(text) <= room * 4 and estimator.count(text) <= room:
        return text
    return f"{excerpt(text, query, room - estimator.count(note) - 1, estimator)}\n{note}"


def fair_shares(wants: list[int], room: int) -> list[int]:
    """Equal shares of the room, where what a short text leaves goes to the longer ones."""
    shares = [0] * len(wants)
    for served, index in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        shares[index] = min(wants[index], max(room, 0) // (len(wants) - served))
        room -= shares[index]
    return shares


def select(
    sections: list[Section], query: str, room: int, estimator: TokenEstimator, heading: int = 0
) -> tuple[list[Section], bool]:
    """What fits the room, in its own order, and whether anything was left out. Each section costs a `heading` too."""
    sections = [section for section in sections if section.text.strip()]
    if (
        sum(len(text) for text, _ in sections) <= room * 4
        and sum(estimator.count(text) + heading for text, _ in sections) <= room
    ):
        return sections, False
    size = max(30, min(600, room))
    pieces = [(number, piece) for number, section in enumerate(sections) for piece in split(section.text, size)]
    merit = scores([keywords(piece) for _, piece in pieces], keywords(query), b=0)
    # The opening says what the text is. After the matches, the remaining room goes to what follows it.
    ranked = sorted(range(len(pieces)), key=lambda index: -merit[index])
    chosen: set[int] = set()
    opened: set[int] = set()
    for index in dict.fromkeys([*ranked[:1], *range(len(pieces))[:1], *ranked]):
        number, piece = pieces[index]
        cost = estimator.count(piece + GAP) + (0 if number in opened else heading)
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
