"""What this loop's searches have found, as the steps show it to the model."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import chain

from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.state import CallRecord, Source
from planact.steps.asking import steps_taken
from planact.text.evidence import Evidence
from planact.text.meaning import missing
from planact.text.sentences import sentences

Passage = tuple[int, Source]

_WHOLE, _CLOSEST, _FROM_ONE = 2, 3, 2
_SHORTEST, _HEADING = 20, 80
_YEAR = re.compile(r"\b20\d\d\b")
# A line that goes on in lower case was only wrapped.
_LINE_END = re.compile(r"(?<=[.!?:|])\n|\n(?![a-z])")


def searches(run: Run) -> list[CallRecord]:
    """Those since the last hop. The passages that gave a name would only distract from what is asked about it."""
    start = max((move.n for move in steps_taken(run, "hop")), default=0)
    records = (each for each in run.trajectory.records if each.move >= start)
    return [each for each in records if run.tools.get(each.call.name) is run.tool("search")]


def sought_by(search: CallRecord) -> str:
    return str(next(iter(search.call.args.values())))


def hits(record: CallRecord) -> list[Passage]:
    return list(zip(record.numbers, record.observation.sources, strict=True))


def found(run: Run, most: int | None = None) -> list[Passage]:
    """Each passage once, with its number. `most` is for each search."""
    passages = chain.from_iterable(hits(record)[:most] for record in searches(run))
    return list({source.quote: (n, source) for n, source in passages}.values())


def shown(run: Run, passages: Iterable[Passage]) -> str:
    """The best comes last, since a small model heeds most what it read last. A user's own search may give only text."""
    results = (record.observation for record in searches(run))
    plain = dict.fromkeys(result.text for result in results if result.outcome == "ok" and not result.sources)
    texts = [*(f"[{n}] {source.title}\n{source.quote}" for n, source in passages), *plain][::-1]
    builder = run.model.builder
    return builder.share(texts, builder.profile.prompt_room // 2)


def focused(run: Run, question: str, passages: Sequence[Passage]) -> str:
    """The best passages whole, the others' best sentences, and then the few best of all once more.

    Left to itself, a small model takes the first of several like cases, or a figure from any passage.
    """
    odds = _odds(run, question, passages)
    kept = [(n, source) if at < _WHOLE else (n, _excerpt(source, odds[n])) for at, (n, source) in enumerate(passages)]
    best = [(own[text], f"[{n}] {text}") for n, own in odds.items() for text in _best(own)]
    lines = [line for _, line in sorted(best)[-_CLOSEST:]] if sum(map(len, odds.values())) > _CLOSEST else []
    return "\n\n".join(filter(None, [shown(run, kept), "\n".join(["Closest lines:", *lines]) * bool(lines)]))


def _odds(run: Run, question: str, passages: Sequence[Passage]) -> dict[int, dict[str, float]]:
    """For each passage's sentences, the ranker's log odds that they answer the question. None without the ranker."""
    models, odds = run.settings.search_models, defaultdict[int, dict[str, float]](dict)
    if run.settings.search_by_meaning and not missing(models):
        from planact.text.meaning.encoders import relevance

        for n, source in passages:
            lines = [" ".join(line.split()) for line in _LINE_END.split(source.quote)]
            own = [sentence for line in lines for sentence in sentences(line) if len(sentence.encode()) > _SHORTEST]
            with suppress(ToolError):
                odds[n] = dict(zip(own, relevance(models, question, own), strict=True))
    return odds


def _best(odds: Mapping[str, float]) -> list[str]:
    return nlargest(_FROM_ONE, odds, key=odds.__getitem__)


def _excerpt(source: Source, odds: Mapping[str, float]) -> Source:
    """With a first line that dates it. A table stays whole, as any row may be the next hop."""
    if len(odds) <= _FROM_ONE + 1 or "|" in source.quote:
        return source
    own, best = list(odds), _best(odds)
    kept = [each for at, each in enumerate(own) if each in best or (at and own[at - 1] == best[0])]
    start = [line for line in source.quote.splitlines()[:4] if len(line) < _HEADING and _YEAR.search(line)][:1]
    return source.model_copy(update={"quote": "\n".join(dict.fromkeys([*start, *kept]))})


def sources_of(said: str, run: Run) -> str:
    """For each sentence, the marker of the passage that bears it out best. The model is not trusted to number them."""
    numbered = run.trajectory.numbering.by_number()
    evidence = {n: Evidence(" ".join(f"{s.title} {s.quote}" for s in quoted)) for n, quoted in numbered.items()}
    best_of_each = []
    for sentence in sentences(said):
        own = Evidence(sentence).terms
        fitting = {n: len(own & each.terms) for n, each in evidence.items() if each.bears_out(sentence)}
        nearest = {n: len(own & each.terms) for n, each in evidence.items() if len(own & each.terms) > len(own) / 2}
        best_of_each += [max(best, key=best.__getitem__)] if (best := fitting or nearest) else []
    return "".join(f"[{n}]" for n in dict.fromkeys(best_of_each))
