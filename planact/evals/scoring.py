"""Scoring an answer, or the first calls, in code."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from planact.evals.dataset import Question, tool_name
from planact.evals.numbers import as_number, numbers_in, plain
from planact.evals.tasks import ExpectedCall
from planact.state import Call
from planact.text.language import HAN

# An answer that lists everything would contain anything, so only its opening counts.
OPENING_CHARACTERS = 300

CITATION = re.compile(r"\[\d+(?:, ?\d+)*\]")
_WORD = re.compile(rf"[{HAN}]|(?:(?<![^\s(:={HAN}])-(?=\d))?(?:\d+\.(?=\d))?[^\W_{HAN}]+")
# These are also words of any sentence, so they are an answer only where they stand by themselves.
_ALONE = r"(?![\w:'’-]| +(?!(?:it|they|he|she|because|is)\b)\w)"
_VERDICT = re.compile(
    rf"(?<![a-z])(?:(?P<no>no|false|not true|不是的?|不对|否){_ALONE}|(?P<yes>yes(?![a-z])|(?:true|是的?|对){_ALONE}))"
)
_CHOICE_A = re.compile(rf"(?<![a-z])a{_ALONE}")


class Score(NamedTuple):
    failure: str
    """Empty if the answer is right."""
    exact: bool | None = None
    f1: float | None = None


def score(question: Question, answer: str, calls: Sequence[Call]) -> Score:
    if question.kind == "calls":
        return Score(_judge_calls(question.calls, calls))
    answer = CITATION.sub("", answer).strip() or answer.strip()
    if not answer:
        return Score("no answer", *((False, 0) if question.kind == "text" else ()))
    if question.kind == "number":
        if not (numbers := numbers_in(answer)):
            return Score("no number")
        right = any(numbers[-1].matches(gold) for gold in map(as_number, question.answers) if gold)
        return Score("" if right else "wrong number")
    said, golds = _words(answer), [_words(gold) for gold in question.answers]
    contained = any(contains(answer[:OPENING_CHARACTERS], gold) for gold in question.answers)
    return Score("" if contained else "wrong answer", said in golds, max(_f1(said, gold) for gold in golds))


def contains(opening: str, gold: str) -> bool:
    text, wanted = plain(opening).casefold(), _words(gold)
    if verdict := _VERDICT.fullmatch(gold.casefold().rstrip(".。")):
        first = _VERDICT.search(text)
        return first is not None and first.lastgroup == verdict.lastgroup
    if wanted == ["a"]:
        return bool(_CHOICE_A.search(text))
    return bool(wanted) and f" {' '.join(wanted)} " in f" {' '.join(_words(opening))} "


def _words(text: str) -> list[str]:
    """Words in English and characters in Chinese, without case, punctuation or articles. A number is one word."""
    words = _WORD.findall(re.sub(r"(?<=\d),(?=\d{3})", "", plain(text).casefold()))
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


def _can_pair(wanted: list[tuple[str, dict[str, Any]]], made: list[Call]) -> bool:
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
        any(same_value(args[name], value) for value in values) if name in args else "" in values
        for name, values in choices.items()
    )


def same_value(given: Any, wanted: Any) -> bool:
    if isinstance(given, dict) and isinstance(wanted, dict):
        return _fits(given, wanted)
    if isinstance(given, list) and isinstance(wanted, list):
        return len(given) == len(wanted) and all(map(same_value, given, wanted))
    if isinstance(given, str) and isinstance(wanted, str):
        return re.sub(r"[ ,./\-_*^]", "", given).casefold() == re.sub(r"[ ,./\-_*^]", "", wanted).casefold()
    return bool(given == wanted) and isinstance(given, bool) == isinstance(wanted, bool)
