"""What a report reads: its own files in parts, and what searches find in the others."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from planact.reports.asking import batches, room_of
from planact.reports.folder import Folder, words_of
from planact.reports.items import Item, is_named
from planact.reports.statements import amounts
from planact.result import Reading
from planact.state import Source
from planact.text.keywords import keywords
from planact.text.ranking import scores

_MOST_SKIMMED = 24
_HITS = 8
_MOST_MENTIONS = 3
_MOST_FOUND = 6


def parts(folder: Folder, base: Reading, may_skim: bool) -> list[Reading]:
    """A file in parts that each fit one question. With `may_skim`, only the likely passages of a long one."""
    passages, room = folder.readable_passages(base.path), room_of(folder.run)
    count = folder.run.model.builder.estimator.count
    if sum(count(passage.text) for passage in passages) <= room:
        return [base]
    if may_skim:
        merits = scores([keywords(passage.text) for passage in passages], keywords(" ".join(base.topics)))
        merits = [merit + 2 * bool(amounts(each.text)) for merit, each in zip(merits, passages, strict=True)]
        best = sorted(range(len(passages)), key=lambda at: -merits[at])[:_MOST_SKIMMED]
        if likely := [passages[at] for at in sorted(best) if merits[at]]:
            # Skimming drops about half of each passage.
            passages, room, base = likely, 2 * room, base.model_copy(update={"mode": "skim"})
    return [
        base.model_copy(update={"passages": tuple(passage.location for passage in passages[batch])})
        for batch in batches([count(passage.text) for passage in passages], room)
    ]


def mentions(folder: Folder, item: Item, topics: Sequence[str], own: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The passages outside the `own` files of all items that name this one."""
    hits = [hit for query in (item.name, " ".join([item.name, *topics])) for hit in folder.search(query, _HITS)]
    named = {(hit.title, hit.location): hit for hit in hits if hit.title not in own and is_named(item.name, hit.quote)}
    return _by_file(sorted(named.values(), key=lambda hit: not amounts(hit.quote))[:_MOST_MENTIONS])


def elsewhere(folder: Folder, title: str, topics: Sequence[str], own: Collection[str]) -> Iterator[Reading]:
    """What the other files say of the report's subject."""
    hits = (hit for topic in topics for hit in folder.search(f"{title} {topic}", _HITS) if hit.title not in own)
    # Beside a report's own files, a passage must have something of its title to be worth a step.
    likely = _distinct(hit for hit in hits if not own or words_of(title) & words_of(hit.quote))
    for path, locations in _by_file(likely[:_MOST_FOUND]).items():
        yield Reading(path=path, passages=locations, topics=tuple(topics), mode="found")


def unread(folder: Folder, query: str, read: Sequence[Reading], item: str = "") -> dict[str, tuple[str, ...]]:
    """The best passages for a query that no step has read. Those for an item are from its files, or name it."""
    mine = [each for each in read if each.item == item]
    whole = {each.path for each in read if not each.passages}
    seen = {(each.path, location) for each in mine for location in each.passages}
    seen |= {(path, location) for each in mine for path, places in each.mentions.items() for location in places}
    own = {each.path for each in mine if each.mode != "found"}
    hits = [
        hit
        for hit in folder.search(query, _HITS)
        if hit.title not in whole and (hit.title, hit.location) not in seen
        if not item or hit.title in own or is_named(item, hit.quote)
    ]
    return _by_file(hits[:2])


def _distinct(hits: Iterable[Source]) -> list[Source]:
    return list({(hit.title, hit.location): hit for hit in hits}.values())


def _by_file(hits: Iterable[Source]) -> dict[str, tuple[str, ...]]:
    found = defaultdict(list)
    for hit in hits:
        found[hit.title].append(hit.location)
    return {path: tuple(locations) for path, locations in found.items()}
