"""Passages with the sentences that bear most on a question brought forward."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from heapq import nlargest
from math import inf
from pathlib import PurePath

from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.state import Source
from planact.steps.found import Passage, shown
from planact.text.figures import Date, figures
from planact.text.keywords import keywords
from planact.text.meaning import missing
from planact.text.ranking import scores
from planact.text.sentences import sentences

_WHOLE, _CLOSEST, _FROM_ONE = 2, 3, 2
_SHORTEST, _HEADING, _STEM = 20, 80, 5
# On the scale of the ranker's log odds: the best match by words, a place in the search's order, and an earlier year.
_WORDS, _PLACE, _OLDER = 2, 0.3, 3
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_LEADER = re.compile(r"[.…_]{4,}")
# A line that goes on in lower case was only wrapped, and so was a long one that ends in a letter.
_WRAP = re.compile(r"(?<![.!?:|])\n(?=[a-z])|(?<=[^\n|]{80}[^\W\d])\n(?=\w)")


def focused(run: Run, question: str, passages: Sequence[Passage], *, only_current: bool = False) -> str:
    """The best passages whole, the others' best sentences, and then the few best of all once more.

    Left to itself, a small model takes the first of several like cases, or a figure from any passage.
    """
    # Passages of one page share their number, so until they are shown they go by their places.
    numbers, passages = [n for n, _ in passages], list(enumerate(source for _, source in passages))
    odds = _weighed(question, passages, _odds(run, question, passages))
    if only_current:
        passages = [each for each in passages if not _is_superseded(each, passages, odds, question)]
        odds = {n: odds[n] for n, _ in passages}
    passages, sources = _in_order(passages, odds), dict(passages)
    kept = [(numbers[n], each if at < _WHOLE else _excerpt(each, odds[n])) for at, (n, each) in enumerate(passages)]
    if sum(map(len, odds.values())) <= _CLOSEST:
        return shown(run, kept)
    closest = nlargest(_CLOSEST, ((own[text], n, text) for n, own in odds.items() for text in _best(own)))
    places = [n for n, _ in passages]
    closest.sort(key=lambda each: (-places.index(each[1]), each[0]))
    lines = (f"[{numbers[n]}] ({PurePath(sources[n].title).stem}) {text}" for _, n, text in closest)
    return "\n".join([shown(run, kept), "", "Closest lines:", *lines])


def _is_superseded(
    passage: Passage, passages: Sequence[Passage], odds: Mapping[int, Mapping[str, float]], question: str
) -> bool:
    """A passage of a later year has a better sentence, with some of the same words of the question."""

    def best(n: int) -> tuple[float, set[str]]:
        text = max(odds[n], key=odds[n].__getitem__, default="")
        return odds[n].get(text, -inf), set(_stems(text)) & set(_stems(question))

    (score, shared), year = best(passage[0]), _year(passage[1])
    later = [best(n) for n, source in passages if year not in question and _year(source) > year]
    return any(other > score and shared & same for other, same in later)


def _in_order(passages: Sequence[Passage], odds: Mapping[int, Mapping[str, float]]) -> list[Passage]:
    """By their best sentences. Of one file's good passages, the one under the latest date leads, as in minutes."""
    best = {n: max(odds[n].values(), default=-inf) for n, _ in passages}
    ranked = sorted(passages, key=lambda each: -best[each[0]])
    rivals = [each for each in ranked[:_CLOSEST] if each[1].url == ranked[0][1].url and day_of(each[1])]
    if ranked[:1] != rivals[:1]:
        return ranked
    rivals = [each for each in rivals if best[each[0]] > best[ranked[0][0]] - _OLDER]
    rivals.sort(key=lambda each: day_of(each[1]), reverse=True)
    return [*rivals, *(each for each in ranked if each not in rivals)]


def _odds(run: Run, question: str, passages: Sequence[Passage]) -> dict[int, dict[str, float]]:
    """For each passage's sentences, the ranker's log odds that they answer the question. None without the ranker."""
    models, odds = run.settings.search_models, defaultdict[int, dict[str, float]](dict)
    if run.settings.search_by_meaning and not missing(models):
        from planact.text.meaning.encoders import relevance

        for n, source in passages:
            lines = [" ".join(line.split()) for line in _WRAP.sub(" ", _LEADER.sub(" ", source.quote)).splitlines()]
            own = [sentence for line in lines for sentence in sentences(line) if len(sentence.encode()) > _SHORTEST]
            with suppress(ToolError):
                odds[n] = dict(zip(own, relevance(models, question, own), strict=True))
    return odds


def _weighed(
    question: str, passages: Sequence[Passage], odds: Mapping[int, Mapping[str, float]]
) -> dict[int, dict[str, float]]:
    """By itself, the ranker prefers any short line to a long one, and last year's price list to this year's."""
    texts = [text for own in odds.values() for text in own]
    by_words = dict(zip(texts, scores(list(map(_stems, texts)), _stems(question), b=0.3), strict=True))
    most, years = max(by_words.values(), default=0) or 1, {n: _year(source) for n, source in passages}
    weighed = {}
    for at, (n, _) in enumerate(passages):
        is_older = years[n] not in question and years[n] < max(years.values())
        handicap = _PLACE * at + _OLDER * is_older
        weighed[n] = {text: each + _WORDS * by_words[text] / most - handicap for text, each in odds[n].items()}
    return weighed


def _stems(text: str) -> list[str]:
    return [word[:_STEM] for word in keywords(text)]


def _year(source: Source) -> str:
    return max(_YEAR.findall(source.title) or _YEAR.findall(_dating_line(source)), default="")


def day_of(source: Source) -> tuple[int, ...]:
    """The date that a heading gives it."""
    headings = [line for line in source.quote.splitlines()[:4] if len(line) < _HEADING]
    dates = (value for figure in figures("\n".join(headings)) for value in figure.values if isinstance(value, Date))
    return next(((date.year or 0, date.month, date.day or 0) for date in dates), ())


def _dating_line(source: Source) -> str:
    return next((line for line in source.quote.splitlines()[:4] if len(line) < _HEADING and _YEAR.search(line)), "")


def _best(odds: Mapping[str, float]) -> list[str]:
    return nlargest(_FROM_ONE, odds, key=odds.__getitem__)


def _excerpt(source: Source, odds: Mapping[str, float]) -> Source:
    """With a first line that dates it. A table stays whole, as any row may be the next hop."""
    if len(odds) <= _FROM_ONE + 1 or "|" in source.quote:
        return source
    own, best = list(odds), _best(odds)
    kept = [each for at, each in enumerate(own) if each in best or (at and own[at - 1] == best[0])]
    return source.model_copy(update={"quote": "\n".join(filter(None, dict.fromkeys([_dating_line(source), *kept])))})
