"""Reference numbers, telephone numbers and other codes in a text."""

import re
from collections.abc import Sequence
from itertools import groupby

from planact.text.language import HAN

_WORD = re.compile(r"[+#]?\(?\w(?:[\w/.‐‑–-]{0,60}\w)?\)?|\S|\n")
_LABEL = re.compile(rf"^(?:[{HAN}]+|[^\W\d]+\.)(?=\w)")
_TAIL = re.compile(r"(?<=[^\W\d])\d{3,}$|(?<=[^\W\d][-/])\d{3,}$")
_MOST_WORDS, _MANY = 8, 300


def codes(text: str) -> list[str]:
    """In their order. A code may have spaces in it, so "NO FA 26" gives each row of its words that has a digit."""
    runs = [list(run) for is_code, run in groupby(_WORD.findall(text), _is_code) if is_code]
    found = []
    for words in runs:
        for start, word in enumerate(words):
            found += [word, _LABEL.sub("", word), word.strip("()")]
            ends = range(start + 2, min(start + _MOST_WORDS, len(words)) + 1)
            found += [span for end in ends if any(map(str.isdigit, span := " ".join(words[start:end])))]
    found = list(dict.fromkeys(found))
    return found if len(found) <= _MANY else [each for each in found if " " not in each]


def code_in(line: str) -> str:
    """Its longest word with a digit, unless the whole line may be one code, as a telephone number is."""
    numbered = [each for each in codes(line) if " " not in each and any(map(str.isdigit, each))]
    is_whole = line in codes(line) and len(numbered) > 1
    return line if is_whole else max(numbered, key=len, default=line)


def by_digits(found: Sequence[str]) -> dict[str, str]:
    """The codes under the digits that they end with, by which people and models also call them."""
    tails = ((_TAIL.search(code), code) for code in reversed(found) if " " not in code)
    return {tail[0]: code for tail, code in tails if tail and tail[0] not in found}


def shape(code: str) -> str:
    """KT10458 and KC00317 have the same."""
    return re.sub(r"\d", "0", re.sub(r"[^\W\d]", "A", code))


def _is_code(word: str) -> bool:
    return any(map(str.isdigit, word)) or word.isupper() or "-" in word[1:]
