"""Reference numbers, telephone numbers and other codes in a text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from planact.text.figures import figures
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


def code_in(line: str, likely: str) -> str:
    """`likely` if the line has it as a whole, and else its longest word with a digit. A date is no code."""
    every, days = codes(line), {each.text for each in figures(line) if each.days}
    numbered = [each for each in every if " " not in each and each not in days and any(map(str.isdigit, each))]
    if likely in every and not any(likely in each and _LABEL.sub("", each) != likely for each in numbered):
        return likely
    return line if line in every and numbered[1:] else max(numbered, key=len, default=line)


def by_digits(found: Sequence[str]) -> dict[str, str]:
    """The codes under the digits that only they end with, by which people and models also call them."""
    tails = {code: tail[0] for code in found if " " not in code and (tail := _TAIL.search(code))}
    uses = Counter(tails.values())
    return {tail: code for code, tail in tails.items() if uses[tail] == 1 and tail not in found}


def shape(code: str) -> str:
    """KT10458 and KC00317 have the same."""
    return re.sub(r"\d", "0", re.sub(r"[^\W\d]", "A", code))


def _is_code(word: str) -> bool:
    return any(map(str.isdigit, word)) or word.isupper() or "-" in word[1:]
