"""Text from the file that a model can copy, after it gave a passage that is missing or not unique."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from heapq import nlargest

from planact.text.keywords import keywords
from planact.text.ranking import scores
from planact.text.sentences import sentences

_MAX_CHARACTERS = 240
_MAX_SENTENCES = 5
_MAX_CANDIDATES = 40
_LEAST_LIKENESS = 0.4


def near_matches(text: str, wanted: str, limit: int) -> list[str]:
    """The best first. Each is as many lines or sentences as `wanted`, or as its start if it is long."""
    wanted = wanted.strip()[:_MAX_CHARACTERS]
    count = min(len(list(_spans(wanted))), _MAX_SENTENCES)
    spans = list(_spans(text))
    # Comparing characters is slow, so shared words choose what is compared.
    merit = scores([keywords(text[start:end]) for start, end in spans], keywords(wanted), b=0)
    best = nlargest(_MAX_CANDIDATES, range(len(spans)), key=merit.__getitem__)
    firsts = sorted({max(index - back, 0) for index in best for back in range(count)})
    passages = {
        first: text[spans[first][0] : spans[first : first + count][-1][1]][: 2 * _MAX_CHARACTERS] for first in firsts
    }
    likeness = {first: _likeness(wanted, passage) for first, passage in passages.items()}
    least = max(_LEAST_LIKENESS, 0.8 * max(likeness.values(), default=0))
    chosen: list[int] = []
    for first in sorted(firsts, key=likeness.__getitem__, reverse=True):
        if likeness[first] >= least and all(abs(first - other) >= count for other in chosen):
            chosen.append(first)
    return [passages[first] for first in chosen[:limit]]


def in_context(text: str, start: int, end: int) -> str:
    """The passage with its line, and with the lines around that if it needs them to be unique."""
    end = min(end, start + _MAX_CHARACTERS)
    before = text[max(start - _MAX_CHARACTERS // 2, 0) : start].split("\n")
    after = text[end : end + _MAX_CHARACTERS // 2].split("\n")
    for above, below in ((1, 1), (2, 1), (3, 1), (3, 3), (len(before), len(after))):
        passage = ("\n".join(before[-above:]) + text[start:end] + "\n".join(after[:below])).strip()
        if text.find(passage) == text.rfind(passage):
            break
    return passage


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence is. A long one comes in pieces."""
    end = 0
    for sentence in (each for line in text.splitlines() for each in sentences(line)):
        start = text.find(sentence, end)
        end = start + len(sentence)
        yield from ((at, min(at + _MAX_CHARACTERS, end)) for at in range(start, end, _MAX_CHARACTERS))


def _likeness(wanted: str, passage: str) -> float:
    """The share of `wanted` that is in `passage`. Single characters would match by chance."""
    blocks = SequenceMatcher(None, wanted.lower(), passage.lower(), autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 1) / len(wanted)
