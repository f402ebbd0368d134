"""What this loop's searches have found, as the steps show it to the model."""

from collections.abc import Iterable
from itertools import chain

from planact.loop.hooks import Run
from planact.state import CallRecord, Source
from planact.steps.asking import steps_taken
from planact.text.evidence import Evidence
from planact.text.sentences import sentences

Passage = tuple[int, Source]


def searches(run: Run) -> list[CallRecord]:
    """Those since the last hop. The passages that gave a name would only distract from what is asked about it."""
    start = max((move.n for move in steps_taken(run, "hop")), default=0)
    records = (each for each in run.trajectory.records if each.move >= start)
    return [each for each in records if run.tools.get(each.call.name) is run.tool("search")]


def sought_by(search: CallRecord) -> str:
    return str(next(iter(search.call.args.values())))


def hits(record: CallRecord) -> list[Passage]:
    return list(zip(record.numbers, record.observation.sources, strict=True))


def latest_searches(run: Run) -> list[CallRecord]:
    """Those of the last move that searched for something to read."""
    moves = {move.n for move in run.trajectory.loop.trail if move.then == "read"}
    own = [each for each in searches(run) if each.move in moves]
    return [each for each in own if each.move == own[-1].move]


def found(run: Run) -> list[Passage]:
    """Each passage once, with its number."""
    passages = chain.from_iterable(map(hits, searches(run)))
    return list({source.quote: (n, source) for n, source in passages}.values())


def all_found(run: Run) -> str:
    """The searches' text, uncut, to check figures against."""
    results = [record.observation for record in searches(run) if record.observation.outcome == "ok"]
    passages = (f"{source.title}\n{source.quote}" for _, source in found(run))
    return "\n".join([*passages, *(result.text for result in results if not result.sources)])


def shown(run: Run, passages: Iterable[Passage]) -> str:
    """The best comes last, since a small model heeds most what it read last. A user's own search may give only text."""
    results = (record.observation for record in searches(run))
    plain = dict.fromkeys(result.text for result in results if result.outcome == "ok" and not result.sources)
    texts = [*(f"[{n}] {source.title}\n{source.quote}" for n, source in passages), *plain][::-1]
    builder = run.model.builder
    return builder.share(texts, builder.profile.prompt_room // 2)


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
