"""Which entries of one list belong to which of another: by a key or a name, even inside a longer text."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from planact.deadline import check_cancelled
from planact.text.language import HAN

Words = tuple[str, ...]

_WORD = re.compile(rf"\d+|[{HAN}]|[^\W\d_{HAN}]+")
_RUN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_LEAST_LIKENESS = 80
_SHORTEST_SURE_NUMBER = 4


class Pair(NamedTuple):
    left: int
    right: int
    is_sure: bool


def pairs(left: Sequence[str], right: Sequence[str]) -> list[Pair]:
    """An entry on the left may have several on the right. One on the right that fits several is doubtful."""
    keys, texts = list(map(_words, left)), list(map(_words, right))
    found = list(_within(keys, texts, right))
    taken = {pair.right for pair in found}
    codes = [text if at not in taken and _is_code(text) else () for at, text in enumerate(texts)]
    found += [Pair(pair.right, pair.left, pair.is_sure) for pair in _within(codes, keys, left)]
    for further in (_by_initial, _alike):
        taken = {pair.right for pair in found}
        found += further(keys, {at: text for at, text in enumerate(texts) if at not in taken})
    return found


def _plain(text: str) -> str:
    """Without case and accents."""
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())))


def _words(text: str) -> Words:
    """Without punctuation, so that "M-0412" is "m 0412"."""
    return tuple(_WORD.findall(_plain(text)))


def _is_code(words: Words) -> bool:
    return any(word.isdigit() for word in words)


def _within(keys: Sequence[Words], texts: Sequence[Words], written: Sequence[str]) -> Iterator[Pair]:
    """Each text with the longest keys that it holds. `written` has the texts as they stand."""
    counts, by_rarest_word = Counter(word for key in keys for word in key), defaultdict(list)
    for at, key in enumerate(keys):
        if key:
            by_rarest_word[min(key, key=counts.__getitem__)].append(at)
    for place, text in enumerate(texts):
        check_cancelled()
        held = [at for word in dict.fromkeys(text) for at in by_rarest_word.get(word, ()) if _holds(text, keys[at])]
        best = [at for at in held if not any(set(keys[at]) < set(keys[other]) for other in held)]
        for at in best:
            is_sure = len(best) == 1 and _is_telling(keys[at], text) and _stands_apart(keys[at], written[place])
            yield Pair(at, place, is_sure)


def _holds(text: Words, key: Words) -> bool:
    """A name's words may be in any order. Those of a code may not, and neither may Chinese characters."""
    runs = (text[at : at + len(key)] for at in range(len(text)))
    if _is_code(key) or all(len(word) == 1 for word in key):
        return key in runs
    return sorted(key) in map(sorted, runs)


def _is_telling(key: Words, text: Words) -> bool:
    """A short number or one word may stand in a longer text by chance."""
    return len(key) == len(text) or len(key) > 1 or (key[0].isdigit() and len(key[0]) >= _SHORTEST_SURE_NUMBER)


def _stands_apart(key: Words, text: str) -> bool:
    """AB123X may be another code than AB123. Letters before a number are mostly a label, as in INV1001."""
    if not _is_code(key):
        return True
    runs = _RUN.findall(_plain(text))
    ends = any(run.endswith(key[-1]) for run in runs)
    return ends and (key[0].isdigit() or any(run.startswith(key[0]) for run in runs))


def _by_initial(keys: Sequence[Words], texts: dict[int, Words]) -> Iterator[Pair]:
    """A bank writes "A LUND" or "LUND A" for Ada Lund. That is sure only if it fits no other name."""
    names = defaultdict(list)
    for at, key in enumerate(keys):
        if len(key) > 1 and not _is_code(key) and len(key[0]) > 1 and len(key[-1]) > 1:
            for first, last in ((key[0], key[-1]), (key[-1], key[0])):
                names[frozenset((first[0], last))].append((at, last == key[-1]))
    for place, text in texts.items():
        fitting = dict(each for two in pairwise(text) for each in names.get(frozenset(two), ()))
        yield from (Pair(at, place, len(fitting) == 1 and is_usual) for at, is_usual in fitting.items())


def _alike(keys: Sequence[Words], texts: dict[int, Words]) -> Iterator[Pair]:
    """Names in another spelling, or cut short. A code that differs at all is another code."""
    from rapidfuzz import fuzz, process

    names = {at: " ".join(key) for at, key in enumerate(keys) if key and not _is_code(key)}
    lengths = sorted({len(keys[at]) for at in names})
    for place, text in texts.items() if names else ():
        check_cancelled()
        runs = dict.fromkeys(" ".join(text[at : at + n]) for n in lengths for at in range(len(text) - n + 1))
        tries = [(" ".join(text), fuzz.token_set_ratio), *((run, fuzz.token_sort_ratio) for run in runs)]
        hits = (process.extractOne(each, names, scorer=scorer, score_cutoff=_LEAST_LIKENESS) for each, scorer in tries)
        if best := max(filter(None, hits), key=lambda hit: hit[1], default=None):
            yield Pair(best[2], place, False)
