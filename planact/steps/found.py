"""What this loop's searches have found, as the steps show it to the model."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.state import CallRecord, Source
from planact.text.meaning import missing
from planact.text.sentences import sentences

Passage = tuple[int, Source]

_CLOSEST, _MOST_FROM_ONE, _SHORTEST = 3, 2, 20
# A line that goes on in lower case was only wrapped.
_LINE_END = re.compile(r"(?<=[.!?:|])\n|\n(?![a-z])")


def searches(run: Run) -> list[CallRecord]:
    records = run.trajectory.records
    return [each for each in records if run.tools.get(each.call.name) is run.tool("search")]


def hits(record: CallRecord) -> list[Passage]:
    return list(zip(record.numbers, record.observation.sources, strict=True))


def found(run: Run, most: int | None = None) -> list[Passage]:
    """Each passage once, with its number. `most` is for each search."""
    passages = chain.from_iterable(hits(record)[:most] for record in searches(run))
    return list({source.quote: (n, source) for n, source in passages}.values())


def shown(run: Run, passages: Iterable[Passage]) -> str:
    """A search of the user's own may give plain text, and no sources."""
    results = (record.observation for record in searches(run))
    plain = dict.fromkeys(result.text for result in results if result.outcome == "ok" and not result.sources)
    texts = [*(f"[{n}] {source.title}\n{source.quote}" for n, source in passages), *plain]
    builder = run.model.builder
    return builder.share(texts, builder.profile.prompt_room // 2)


def closest(run: Run, question: str, passages: Sequence[Passage]) -> str:
    """The ranker's few best sentences. Left to itself, a small model takes the first of several like cases."""
    models = run.settings.search_models
    if not run.settings.search_by_meaning or missing(models):
        return ""
    from planact.text.meaning.encoders import relevance

    lines = [(n, " ".join(line.split())) for n, source in passages for line in _LINE_END.split(source.quote)]
    own = [(n, sentence) for n, line in lines for sentence in sentences(line) if len(sentence.encode()) > _SHORTEST]
    try:
        odds = dict(zip(own, relevance(models, question, [sentence for _, sentence in own]), strict=True))
    except ToolError:
        return ""
    best, taken = [], Counter[int]()
    for n, sentence in sorted(odds, key=odds.__getitem__, reverse=True):
        taken[n] += 1
        best += [f"[{n}] {sentence}"] * (taken[n] <= _MOST_FROM_ONE)
    return "\n".join(["Closest lines:", *best[:_CLOSEST]]) if len(own) > _CLOSEST else ""
