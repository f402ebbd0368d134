"""The things that a report goes through one by one, each with its name and files."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from planact.reports.folder import Folder, stem, words_of
from planact.reports.statements import title_of
from planact.text.keywords import keywords

_OPENING_PASSAGES = 3
_CAPITALIZED = re.compile(r"(?<![\w'’])[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+)*", re.ASCII)


class Item(NamedTuple):
    name: str
    paths: Sequence[str]


def documents(folder: Folder, paths: Sequence[str]) -> list[Item]:
    """Each file under its title, or under its name where that would not tell it from another."""
    titles = [title_of(passages[0]) if (passages := folder.readable_passages(path)) else "" for path in paths]
    counts, stems = Counter(titles), Counter(map(stem, paths))
    return [
        Item(title if title and counts[title] == 1 else stem(path) if stems[stem(path)] == 1 else path, [path])
        for title, path in zip(titles, paths, strict=True)
    ]


def rivals(folder: Folder, paths: Sequence[str]) -> list[Item]:
    """Each file is one of the things compared, and so is each folder among them."""
    shared = paths[0][: _shared_length(paths)].rfind("/") + 1
    entries = defaultdict(list)
    for path in paths:
        entries[path[: path.find("/", shared) + 1 or None]].append(path)
    openings = {
        entry: "\n".join(passage.text for passage in folder.readable_passages(own[0])[:_OPENING_PASSAGES])
        for entry, own in entries.items()
    }
    in_names = Counter(word for entry in entries for word in set(keywords(stem(entry))))
    in_texts = Counter(word for text in openings.values() for word in set(keywords(text)))
    common = {word for counts in (in_names, in_texts) for word, n in counts.items() if n > max(1, len(entries) / 2)}
    names = _without_affixes([_name(entry, openings[entry], common) for entry in entries])
    counts = Counter(names)
    return [
        Item(name if counts[name] == 1 else entry, entries[entry]) for name, entry in zip(names, entries, strict=True)
    ]


def _name(entry: str, opening: str, common: Collection[str]) -> str:
    """The file's name as the text spells it. Failing that, the first name that sets the text apart."""
    own = words_of(stem(entry)).difference(common)
    runs: list[str] = [run for run in _CAPITALIZED.findall(opening) if words_of(run).difference(common)]
    spelled = [run for run in runs if words_of(run) & own]
    if spelled:
        return max(spelled, key=lambda run: (len(words_of(run) & words_of(stem(entry))), " " in run))
    others = [] if own and not own.isdisjoint(keywords(opening)) else [run for run in runs if " " in run]
    return next(iter(others), stem(entry)[:1].upper() + stem(entry)[1:])


def _without_affixes(names: list[str]) -> list[str]:
    """Chinese file names have no spaces, and often share an end such as 报价单."""
    if len(names) < 2 or any(name.isascii() for name in names):
        return names
    start, end = (_shared_length([name[::way] for name in names]) for way in (1, -1))
    short = [name[start * (start > 1) : len(name) - end * (end > 1)].strip() for name in names]
    return short if all(len(name) > 1 and not name.isdigit() for name in short) else names


def _shared_length(texts: Sequence[str]) -> int:
    return len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))))


def is_named(name: str, text: str) -> bool:
    """By its first word, as "Osk" stands for "Osk Roofing", or by its first two Chinese characters."""
    words = keywords(name)
    return bool(words) and set(words[:1] + [word for word in words if word[0].isdigit()]) <= set(keywords(text))
