"""Holding an answer to what the tools really returned."""

import re
from collections.abc import Iterable

from planact import prompts
from planact.citations.markers import flag_urls, normalize, renumber, urls_in
from planact.citations.numbering import Numbering
from planact.citations.references import flag_references
from planact.settings import Settings
from planact.state import CallRecord, Citation, LoopInput, Source, Step
from planact.text.excerpts import excerpt
from planact.text.language import language_of
from planact.text.terms import terms
from planact.text.tokens import TokenEstimator

_QUOTE_TOKENS = 300
_SUPPORT = 0.5
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[。！？；\n]")
_ADMISSION = re.compile(
    r"(?:can ?not|can't|could ?not|couldn't|unable to)\W+(?:be )?(?:determin|f[io]u?nd)"
    r"|无法(?:确定|找到)|[未没]有?找到",
    re.I,
)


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
    answer, cited = renumber(answer, {n: n for n in sources}, given)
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
    asked = set(terms(task))
    held = {n: set(terms(" ".join(f"{s.title} {s.quote}" for s in quoted))) for n, quoted in sources.items()}
    found: set[int] = set()
    for sentence in _SENTENCE_END.split(answer):
        words = set() if _ADMISSION.search(sentence) else set(terms(sentence))
        claim = words - asked or words
        fitting = [n for n, own in held.items() if _bears_out(claim, own)]
        # Of those that bear out the same words, only the ones nearest to the sentence's subject count.
        for term in claim:
            nearness = {n: len(words & held[n]) for n in fitting if term in held[n]}
            found |= {n for n, near in nearness.items() if near == max(nearness.values())}
    return found


def _inherited(answer: str, steps: Iterable[Step]) -> set[int]:
    """A report that repeats a step's result rests on that step's sources."""
    said = set(terms(answer))
    repeated = (step for step in steps if _bears_out(set(terms(step.result)) - set(terms(step.task)), said))
    return {source.n for step in repeated for source in step.sources}


def _bears_out(claim: set[str], held: set[str]) -> bool:
    # A source can bear out a figure while sharing none of the wording around it.
    figures = {term for term in claim if term[0].isdigit() and len(term) > 1}
    return any(part and len(part & held) >= _SUPPORT * len(part) for part in (claim, figures))


def _citation(n: int, quoted: list[Source], query: str) -> Citation:
    text = "\n\n".join(dict.fromkeys(source.quote for source in quoted))
    return Citation(**quoted[0].stored() | {"n": n, "quote": excerpt(text, query, _QUOTE_TOKENS, TokenEstimator())})
