"""Sifting: the model says of each passage by itself whether it answers, and then reads only the best.

Among six passages, a small model takes a figure from any. Shown one at a time, it tells the fitting one from the rest.
"""

from collections.abc import Sequence
from itertools import chain, zip_longest
from math import log
from typing import NamedTuple

from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.state import CallRecord, Source
from planact.steps.asking import ask, standing_alone
from planact.steps.editions import day_of, is_about_now, is_to_come, is_void
from planact.steps.found import Passage, hits

_MOST_JUDGED = 7
# These are in log odds that a passage answers.
_GAPS = (0, 4.5, 2)
"""How far the first, second and third passage may lie below the best."""
_RIVAL, _FAR, _FAIR, _SURE = 3, 6, -1, 3
_SLIGHT = 1e-4


class _Judged(NamedTuple):
    n: int
    source: Source
    odds: float
    day: tuple[int, ...]

    @property
    def year(self) -> int:
        return self.day[0]


class Sifted(NamedTuple):
    passages: list[Passage]
    """The best first. If the server gives no probabilities, those that answer keep the search's order."""
    is_promising: bool = True
    """False if the model has said of each passage that it does not answer."""


def sifted(run: Run, question: str, searches: Sequence[CallRecord], *, least: int = 1) -> Sifted:
    found = filter(None, chain.from_iterable(zip_longest(*map(hits, searches))))
    passages = list({source.quote: (n, source) for n, source in found}.values())[:_MOST_JUDGED]
    if len(passages) <= 1:
        return Sifted(passages)
    judged = [_Judged(n, each, odds(run, question, each.title, each.quote), day_of(each)) for n, each in passages]
    ranked = _current(run, sorted(judged, key=lambda each: -each.odds))
    best = ranked[0].odds if ranked else 0
    close = [each for each, gap in zip(ranked, _GAPS, strict=False) if each.odds >= best - gap]
    kept = max(close, ranked[:least], key=len)
    # Of those that answer about as well, the latest may be a decision that outranks the others.
    kept.sort(key=lambda each: each.day if each.odds >= best - _RIVAL else (-1,), reverse=True)
    return Sifted([(each.n, each.source) for each in kept], any(each.odds >= _FAIR for each in judged))


def _current(run: Run, ranked: list[_Judged]) -> list[_Judged]:
    """Less the good passages that are void, or that one of a later year answers for, as with a price list."""
    best = ranked[0].odds
    close = [each for each in ranked[: len(_GAPS)] if each.odds >= best - _GAPS[1]]
    void = [each for each in close if is_void(run, each.source)]
    rivals = [each for each in close if each not in void and each.odds >= max(best - _RIVAL, _FAIR)]
    years = {each.year for each in close if each.year}
    # Next year's list is not yet in force.
    latest = max((each.year for each in rivals if len(years) > 1 and not is_to_come(run, each.source)), default=0)
    stale = [*void, *(each for each in close if 0 < each.year < latest)]
    files = {each.source.title for each in stale if not (each.year and str(each.year) in standing_alone(run))}
    if not (files and is_about_now(run)):
        return ranked
    # One file may hold the lists of several years.
    whole = {each.source.title for each in void}
    later = [each for each in ranked if 0 < latest <= each.year and each.source.title not in whole]
    # What was far worse than a stale passage is no better without it.
    floor = min(best, _SURE) - _FAR
    left = [each for each in ranked if (each in later or each.source.title not in files) and each.odds >= floor]
    # A passage that has moved up may be void too.
    return [each for at, each in enumerate(left) if each in close or (at < len(_GAPS) and not _is_spent(run, each))]


def _is_spent(run: Run, passage: _Judged) -> bool:
    return not (passage.year and str(passage.year) in standing_alone(run)) and is_void(run, passage.source)


def odds(run: Run, question: str, title: str, text: str) -> float:
    """The log odds that the text answers the question."""
    asked = f"Question: {question}"
    check = f"{asked}\nDoes the passage state the answer to this very question?"
    parts = [asked, f"Passage from {title}:\n{text}", check]
    yes = ask(run, __file__, parts, fields(states=one_of(["yes", "no"]))).chance("states", ["yes"])
    return log((yes + _SLIGHT) / (1 - yes + _SLIGHT))
