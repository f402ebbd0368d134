"""Summing up grades, and comparing two sets of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb, sqrt
from statistics import fmean

from pydantic import BaseModel

from planact.evals.sheet import Grade

_Z_95 = 1.959964


class Tally(BaseModel):
    tasks: int
    correct: int


class Summary(BaseModel):
    questions: int
    correct: int
    accuracy: float
    interval: tuple[float, float]
    exact_match: float | None
    f1: float | None
    unanswered: int
    model_calls: int
    tool_calls: int
    tokens: int
    seconds: float
    failures: dict[str, int]
    kinds: dict[str, Tally]
    unasked_changes: int


class Comparison(BaseModel):
    questions: int
    both: int
    only_first: list[str]
    only_second: list[str]
    p: float
    """How often chance alone would split the disagreements this unevenly: McNemar's exact test."""


def sum_up(grades: Sequence[Grade]) -> Summary:
    correct = sum(not grade.failure for grade in grades)
    texts = [(grade.exact, grade.f1) for grade in grades if grade.f1 is not None]
    kinds = Counter(grade.kind for grade in grades if grade.kind)
    right = Counter(grade.kind for grade in grades if not grade.failure)
    return Summary(
        questions=len(grades),
        correct=correct,
        accuracy=correct / len(grades),
        interval=wilson(correct, len(grades)),
        exact_match=fmean(bool(exact) for exact, _ in texts) if texts else None,
        f1=fmean(f1 for _, f1 in texts) if texts else None,
        unanswered=sum(not grade.answered for grade in grades),
        model_calls=sum(grade.model_calls for grade in grades),
        tool_calls=sum(grade.tool_calls for grade in grades),
        tokens=sum(grade.tokens for grade in grades),
        seconds=round(sum(grade.seconds for grade in grades), 1),
        failures=dict(Counter(grade.failure for grade in grades if grade.failure).most_common()),
        kinds={kind: Tally(tasks=count, correct=right[kind]) for kind, count in kinds.items()},
        unasked_changes=sum(len(grade.unasked_changes) for grade in grades),
    )


def wilson(correct: int, total: int) -> tuple[float, float]:
    """The 95% interval, which unlike the normal one holds for few questions and near 0 or 1."""
    share, pull = correct / total, _Z_95**2 / total
    middle, reach = share + pull / 2, sqrt(pull * share * (1 - share) + pull**2 / 4)
    return max(0, (middle - reach) / (1 + pull)), min(1, (middle + reach) / (1 + pull))


def compare(first: Mapping[str, Grade], second: Mapping[str, Grade]) -> Comparison:
    """On the questions that both have."""
    shared = [name for name in first if name in second and first[name].digest == second[name].digest]
    right = {name: (not first[name].failure, not second[name].failure) for name in shared}
    only_first = [name for name in shared if right[name] == (True, False)]
    only_second = [name for name in shared if right[name] == (False, True)]
    split = len(only_first) + len(only_second)
    tail = sum(comb(split, k) for k in range(min(len(only_first), len(only_second)) + 1)) / 2**split
    both = sum(map(all, right.values()))
    return Comparison(
        questions=len(shared), both=both, only_first=only_first, only_second=only_second, p=min(1, 2 * tail)
    )
