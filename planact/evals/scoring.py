"""Scoring an answer, or the first calls, in code."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from math import isclose
from typing import Any, NamedTuple

from planact.evals.dataset import ExpectedCall, Question, tool_name
from planact.language import HAN
from planact.state import Call

# An answer that lists everything would contain anything, so only its opening counts.
OPENING_CHARACTERS = 300

_MARKER = re.compile(r"\[\d+(?:, ?\d+)*\]")
_NUMBER = re.compile(r"(?:(?<![0-9A-Za-z)])-)?(?:\d+(?:,\d{3})*(?:\.\d+)?|(?<![A-Za-z.])\.\d+)")
_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")


class Score(NamedTuple):
    failure: str
    """Empty if the answer is right."""
    exact: bool | None = None
    f1: float | None = None


def score(question: Question, answer: str, calls: Sequence[Call]) -> Score:
    if question.kind == "calls":
        return Score(_judge_calls(question.calls, calls))
    answer = _MARKER.sub("", unicodedata.normalize("NFKC", answer)).replace("−", "-").strip()
    if not answer:
        return Score("no answer", *((False, 0) if question.kind == "text" else ()))
    if question.kind == "number":
        if not (numbers := _NUMBER.findall(answer)):
            return Score("no number")
        right = any(isclose(_value(numbers[-1]), _value(gold), rel_tol=1e-9) for gold in question.answers)
        return Score("" if right else "wrong number")
    said, opening = _words(answer), _words(answer[:OPENING_CHARACTERS])
    golds = [_words(gold) for gold in question.answers]
    contained = any(gold and f" {' '.join(gold)} " in f" {' '.join(opening)} " for gold in golds)
    return Score("" if contained else "wrong answer", said in golds, max(_f1(said, gold) for gold in golds))


def _value(number: str) -> float:
    return float(number.replace(",", ""))


def _words(text: str) -> list[str]:
    """Words in English and characters in Chinese, without case, punctuation or articles."""
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKC", text).casefold())
    words = _WORD.findall(plain)
    return [word for word in words if word not in ("a", "an", "the")] or words


def _f1(said: list[str], gold: list[str]) -> float:
    shared = (Counter(said) & Counter(gold)).total()
    return 2 * shared / (len(said) + len(gold)) if shared else 0


def _judge_calls(expected: list[ExpectedCall], made: Sequence[Call]) -> str:
    wanted = [(tool_name(name), accepted) for call in expected for name, accepted in call.items()]
    if not (wanted and made):
        return "no call" if wanted else "needless call" if made else ""
    if {name for name, _ in wanted} != {tool_name(call.name) for call in made}:
        return "wrong tool"
    if len(wanted) != len(made):
        return "wrong number of calls"
    return "" if _can_pair(wanted, list(made)) else "wrong arguments"


def _can_pair(wanted: list[tuple[str, dict[str, list[Any]]]], made: list[Call]) -> bool:
    """Each expected call with a call of its own, in any order."""
    if not wanted:
        return True
    (name, accepted), *rest = wanted
    return any(
        tool_name(call.name) == name and _fits(call.args, accepted) and _can_pair(rest, made[:i] + made[i + 1 :])
        for i, call in enumerate(made)
    )


def _fits(args: dict[str, Any], accepted: dict[str, Any]) -> bool:
    """`accepted` lists the values of each argument. An empty string among them means that it may be left out."""
    choices = {name: values if isinstance(values, list) else [values] for name, values in accepted.items()}
    return args.keys() <= choices.keys() and all(
        any(_same(args[name], value) for value in values) if name in args else "" in values
        for name, values in choices.items()
    )


def _same(given: Any, wanted: Any) -> bool:
    if isinstance(given, dict) and isinstance(wanted, dict):
        return _fits(given, wanted)
    if isinstance(given, list) and isinstance(wanted, list):
        return len(given) == len(wanted) and all(map(_same, given, wanted))
    if isinstance(given, str) and isinstance(wanted, str):
        return re.sub(r"[ ,./\-_*^]", "", given).casefold() == re.sub(r"[ ,./\-_*^]", "", wanted).casefold()
    return bool(given == wanted) and isinstance(given, bool) == isinstance(wanted, bool)
