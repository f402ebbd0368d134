"""Of a list in a passage, show the lines that the question leads to. A small model would read off a neighbour."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from planact.citations.numbering import shown
from planact.loop.hooks import Run, Technique
from planact.loop.trajectory import PastStep
from planact.text.language import HAN
from planact.text.terms import terms
from planact.text.wording import compares, makes_exceptions, means_all, plainly_edits

_NAME = re.compile(rf"\b[A-Z][\w-]*|[{HAN}]+")
_NAME_OR_FIGURE = re.compile(r"\b(?:[A-Z][\w-]*|\d[\d,.]*)")
_BEFORE_A_NAME = re.compile(r"\b([a-z]+ [a-z]+) ([A-Z][\w-]+)")
_SENTENCES = re.compile(r"[A-Z].{,200}\.")
_TABLE_RULE = re.compile(r"[ |:]*-[-| :]*")
_NEIGHBOURS = re.compile(r"\b(?:with|after|before|above|below|between|next to|from \w+ to) [A-Z]|[之以][前后上下间]")
_TOTAL = re.compile(r"\b(?:total|sum|average|altogether|in all)\b|[总共]|合计|平均", re.IGNORECASE)
_MARKS = frozenset("0|:：.。")
_ALIKE = 0.5
_SHORTEST_LIST = 3


class MatchingLines(Technique):
    presets = ("tiny", "small")

    def render(self, run: Run, step: PastStep) -> PastStep:
        """Only the opening search is cut, so another search shows the whole list."""
        if not (step.move.is_opening and step.records and run.brief.turn.briefing):
            return step
        record = step.records[0]
        query, sources = " ".join(map(str, record.call.args.values())), record.observation.sources
        if any(is_so(query) for is_so in (means_all, compares, makes_exceptions, plainly_edits)):
            return step
        # Beside a matching table, a total is of its rows.
        if _NEIGHBOURS.search(query) or (_TOTAL.search(query) and not record.observation.text):
            return step
        from planact.tools.builtin.documents.cutting import has_rows

        # A table is shown whole, or not at all.
        quotes = _narrowed(query, ["" if has_rows(source.location) else source.quote for source in sources])
        cut = tuple(
            source.model_copy(update={"quote": quote or source.quote})
            for source, quote in zip(sources, quotes, strict=True)
        )
        record = record.model_copy(update={"observation": record.observation.model_copy(update={"sources": cut})})
        return step if cut == sources else replace(step, outputs=(shown(record, run.language),))


def _narrowed(query: str, quotes: list[str]) -> list[str]:
    """A name leads to a line, whose other names may lead to a line of the next list."""
    lists = [_list_in(quote) for quote in quotes]
    prose = [line for quote, own in zip(quotes, lists, strict=True) for line in quote.splitlines() if line not in own]
    asked, known = set(terms(query)), _names(" ".join(prose))
    kept: set[str] = set()
    for _ in lists:
        for lines in lists:
            if chosen := {line for line, own in lines.items() if own & _names(line) & (known | asked)}:
                kept |= chosen | {line for line, own in lines.items() if own & asked}
                known |= _names(" ".join(chosen))
    return [
        quote if kept.isdisjoint(lines) else _without(lines.keys() - kept, quote)
        for quote, lines in zip(quotes, lists, strict=True)
    ]


def _list_in(quote: str) -> dict[str, set[str]]:
    """The lines that differ in little but names and figures, each with the words that no other of them has."""
    lines = quote.splitlines()
    headers = {line for line, below in pairwise(lines) if _TABLE_RULE.fullmatch(below)}
    forms = {line: _form(line) for line in lines if terms(line) and line not in headers and not line.startswith("#")}
    groups = ([line for line, form in forms.items() if _are_alike(form, model)] for model in forms.values())
    listed = max(groups, key=len, default=[])
    if len(listed) < _SHORTEST_LIST:
        listed = _saying_the_same(list(forms))
    counts = Counter(word for line in listed for word in set(terms(line)))
    if len(listed) < _SHORTEST_LIST:
        return {}
    return {line: {word for word in terms(line) if counts[word] == 1} for line in listed}


def _saying_the_same(lines: list[str]) -> list[str]:
    """Whole sentences that have one phrase, such as "lives in", each before a name of its own."""
    names: dict[tuple[str, ...], dict[str, str]] = {}
    for line in lines:
        for phrase, name in _BEFORE_A_NAME.findall(line) if _SENTENCES.fullmatch(line) else ():
            if terms(phrase):
                names.setdefault(tuple(terms(phrase, keep_common=True)), {}).setdefault(name, line)
    return max((list(dict.fromkeys(each.values())) for each in names.values()), key=len, default=[])


def _form(line: str) -> set[str]:
    masked = _NAME_OR_FIGURE.sub(lambda found: " 0 " if found[0][0].isdigit() else " name ", line)
    return {*terms(masked, keep_common=True), *_MARKS.intersection(masked)}


def _are_alike(one: set[str], other: set[str]) -> bool:
    """A title has its list's words, but not its figures or its punctuation."""
    return one & _MARKS == other & _MARKS and len(one & other) >= _ALIKE * len(one | other)


def _names(text: str) -> set[str]:
    """Chinese has no capitals, so any of its words may be a name."""
    return set(terms(" ".join(_NAME.findall(text))))


def _without(lines: set[str], quote: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in quote.splitlines() if line not in lines)).strip()
