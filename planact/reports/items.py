"""The things that a report goes through one by one, each with its name and files."""

from collections import defaultdict
from collections.abc import Sequence
from posixpath import commonpath, dirname
from typing import NamedTuple

from planact.models.form import text
from planact.reports.asking import fill
from planact.reports.folder import Folder, stem
from planact.reports.statements import title_of
from planact.text.keywords import keywords
from planact.text.terms import terms

_OPENING_TOKENS = 120
_LONGEST_NAME = 60


class Item(NamedTuple):
    name: str
    paths: Sequence[str]


def documents(folder: Folder, paths: Sequence[str]) -> list[Item]:
    """Each file under its title, or under its name where that would not tell it from another."""
    titles = [title_of(passages[0]) if (passages := folder.readable_passages(path)) else "" for path in paths]
    names = _distinct(_distinct(titles, list(map(stem, paths))), paths)
    return [Item(name, [path]) for name, path in zip(names, paths, strict=True)]


def rivals(folder: Folder, paths: Sequence[str], title: str) -> list[Item]:
    """Each file is one of the things compared, and so is each folder among them."""
    parent = commonpath(map(dirname, paths))
    shared = len(parent) + bool(parent)
    entries = defaultdict(list)
    for path in paths:
        entries[path[: path.find("/", shared) + 1 or None]].append(path)
    if len(entries) < 2:
        return []
    said = [_name(folder, own[0], title) for own in entries.values()]
    names = _distinct(_distinct(said, _own_words(list(entries))), list(entries))
    return [Item(name, own) for name, own in zip(names, entries.values(), strict=True)]


def _distinct(names: Sequence[str], otherwise: Sequence[str]) -> list[str]:
    return [name if name and names.count(name) == 1 else other for name, other in zip(names, otherwise, strict=True)]


def _own_words(entries: Sequence[str]) -> list[str]:
    """Each file's name, without the words that all of them have."""
    names = [stem(entry).split() for entry in entries]
    return [" ".join(word for word in name if not all(word in other for other in names)) for name in names]


def _name(folder: Folder, path: str, title: str) -> str:
    """What the model calls the file's subject. Empty unless the file's path or opening has those words."""
    whole = "\n".join(passage.text for passage in folder.readable_passages(path))
    opening = folder.run.model.builder.estimator.head(whole, _OPENING_TOKENS)
    reply = fill("name", folder.run, opening, {"name": text(_LONGEST_NAME)}, title=title, path=path)
    name = " ".join(reply["name"].split()) if reply else ""
    return name if set(terms(name)) <= set(terms(f"{path} {opening}")) else ""


def is_named(name: str, passage: str) -> bool:
    """By its first word, as "Osk" stands for "Osk Roofing", or by its first two Chinese characters."""
    words = keywords(name)
    return bool(words) and set(words[:1] + [word for word in words if word[0].isdigit()]) <= set(keywords(passage))
