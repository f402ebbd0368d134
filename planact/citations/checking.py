"""Holding an answer to what the tools really returned."""

from collections.abc import Iterable

from planact import prompts
from planact.citations.markers import flag_urls, normalize, renumber, urls_in
from planact.citations.numbering import Numbering
from planact.citations.references import flag_references
from planact.settings import Settings
from planact.state import CallRecord, Citation, LoopInput, Source, Step
from planact.text.evidence import Evidence
from planact.text.excerpts import excerpt
from planact.text.figures import figures
from planact.text.keywords import keywords
from planact.text.language import language_of
from planact.text.sentences import MARKER, sentences
from planact.text.tokens import TokenEstimator

_QUOTE_TOKENS = 300


def cite(
    answer: str,
    numbering: Numbering,
    records: Iterable[CallRecord],
    brief: LoopInput,
    settings: Settings,
    steps: Iterable[Step] = (),
) -> tuple[str, tuple[Citation, ...]]:
    """The answer without false markers and with unknown addresses and references flagged, and its sources."""
    task = brief.turn.task
    earlier = (f"{exchange.task}\n{exchange.answer}" for exchange in brief.history)
    given = "\n".join([task, settings.instructions, settings.prompt or "", brief.system, *earlier])
    sources = numbering.by_number()
    # An error may only be repeating an address that the model made up.
    texts = [record.observation.text for record in records if record.observation.outcome == "ok"]
    flag = prompts.UNVERIFIED(language_of(task))
    answer = normalize(answer, sources, given) or answer
    quoted = (f"{source.title} {source.url} {source.location} {source.quote}" for source in numbering.quoted)
    answer = flag_references(answer, [given, *brief.inputs, *texts, *quoted], flag)
    answer, cited = renumber(answer, {n: n for n in sources}, "\n".join([given, *texts]))
    known = urls_in(
        "\n".join(
            [given, brief.task, *brief.inputs, *texts, *(f"{source.url} {source.quote}" for source in numbering.quoted)]
        )
    )
    answer = flag_urls(answer, known, flag)
    chosen = cited or sorted(_supporting(answer, sources, brief.task) | _inherited(answer, steps))
    return answer, tuple(_citation(n, sources[n], f"{answer} {task}") for n in chosen)


def _supporting(answer: str, sources: dict[int, list[Source]], task: str) -> set[int]:
    """The sources that hold most of what some sentence of the answer adds to the question."""
    if not sources:
        return set()
    asked = set(keywords(task))
    held = {n: Evidence(" ".join(f"{s.title} {s.quote}" for s in quoted)) for n, quoted in sources.items()}
    found: set[int] = set()
    for sentence in (each for line in answer.splitlines() for each in sentences(line)):
        words = set(keywords(sentence))
        nearness = {n: len(words & own.terms) for n, own in held.items() if _has_part_of(own, sentence, asked)}
        # Of those that bear out the same words, only the ones nearest to the sentence's subject count.
        for term in words - asked or words:
            holders = {n: near for n, near in nearness.items() if term in held[n].terms}
            found |= {n for n, near in holders.items() if near == max(holders.values())}
    return found


def _has_part_of(evidence: Evidence, sentence: str, asked: set[str]) -> bool:
    """A sentence may bring the figures of several sources together."""
    parts = [sentence, *(figure.text for figure in figures(sentence) if len(figure.text) > 1)]
    return any(evidence.bears_out(part, asked) for part in parts if part == sentence or set(keywords(part)) - asked)


def _inherited(answer: str, steps: Iterable[Step]) -> set[int]:
    """A report that repeats a step's result rests on that step's sources."""
    said = Evidence(answer)
    repeated = (step for step in steps if _has_part_of(said, MARKER.sub("", step.result), set(keywords(step.task))))
    return {source.n for step in repeated for source in step.sources}


def _citation(n: int, quoted: list[Source], query: str) -> Citation:
    text = "\n\n".join(dict.fromkeys(source.quote for source in quoted))
    return Citation(**quoted[0].stored() | {"n": n, "quote": excerpt(text, query, _QUOTE_TOKENS, TokenEstimator())})
