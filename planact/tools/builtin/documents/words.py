"""The words under which a passage is indexed, and those that a query looks for."""

import re
from pathlib import PurePosixPath

from planact.text.chinese import simplified
from planact.text.language import HAN
from planact.text.quantities import quantities_in
from planact.text.terms import terms

LABEL = "^"
"""Marks a word of a file's path or of a heading, which then has a frequency and a list of passages of its own."""

_CHARACTER = re.compile(f"[{HAN}]")
_ASIDE = re.compile(r"\s*[(（][^()（）]*[)）]$")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_EVERY = re.compile(r"\b(?:each|every)\b", re.IGNORECASE)
"""They say how many are wanted, and not what."""
_LONGEST_NAME = 14
_MINOR = 0.25


def words(text: str) -> list[str]:
    """Common words are kept for the sake of "The Who" and "IT", and single characters for words such as 猫."""
    found = terms(text, keep_common=True)
    return [word for word in found if not is_character(word)] + _CHARACTER.findall(simplified(text))


def labels(path: str, heading: str) -> list[str]:
    name = str(PurePosixPath(path).with_suffix(""))
    return [LABEL + word for word in dict.fromkeys(words(f"{name} {_CAMEL.sub(' ', name)} {heading}"))]


def weigh(query: str) -> tuple[dict[str, float], set[str]]:
    """Each word of a query with its weight, and those words of which one is enough to make a hit."""
    main = dict.fromkeys(terms(_EVERY.sub("", query)) or terms(query, keep_common=True), 1.0)
    # The "two" of "our two suppliers" is in any passage by chance.
    counts = (terms(each.text)[0] for each in quantities_in(query) if each.text.isascii() and each.text[0].isalpha())
    minor = [*(word for word in words(query) if word not in main), *counts]
    return main | dict.fromkeys(minor, _MINOR), set(main)


def is_character(word: str) -> bool:
    return len(word) == 1 and bool(_CHARACTER.match(word))


def name_of(path: str) -> str:
    """What people would call a file: "films/Blind Shaft (2003).txt" is Blind Shaft."""
    return " ".join(terms(_ASIDE.sub("", PurePosixPath(path).stem), keep_common=True))


def phrases(text: str) -> set[str]:
    """Every run of words that could be a file's name."""
    found = terms(text, keep_common=True)
    return {
        " ".join(found[start:end])
        for start in range(len(found))
        for end in range(start + 1, min(start + _LONGEST_NAME, len(found)) + 1)
    }
