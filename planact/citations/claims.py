"""Holding each cited sentence of an answer to the passages that it cites."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from planact import prompts
from planact.citations.markers import renumber
from planact.citations.numbering import Numbering
from planact.result import Claim, Passage
from planact.state import CallRecord, Citation
from planact.text.evidence import Evidence
from planact.text.figures import figures
from planact.text.keywords import keywords
from planact.text.language import language_of
from planact.text.sentences import cells, marked, sentences

_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_FIGURE_WEIGHT = 5


def claims_in(answer: str, sources: Sequence[Citation], calculations: str = "") -> list[Claim]:
    by_number = {source.n: source for source in sources}
    claims = []
    for _, text, cited in _cited(answer, by_number) if sources else ():
        evidence = Evidence("\n".join([*(_whole(by_number[n]) for n in cited), calculations]))
        passages = [Passage(n=n, text=_nearest(by_number[n].quote, text)) for n in cited]
        claims.append(Claim(text=text, passages=passages, unsupported=evidence.lacks(text)))
    return claims


def unsourced(records: Iterable[CallRecord]) -> str:
    """The results that have no source to cite, such as calculations."""
    results = (record.observation for record in records)
    return "\n".join(result.text for result in results if result.outcome == "ok" and not result.sources)


def recheck(answer: str, numbering: Numbering, records: Iterable[CallRecord], task: str) -> str:
    """Move each marker to the source that bears its sentence out. Where none does, flag the sentence."""
    sources = {
        n: Citation(**quoted[0].stored() | {"n": n, "quote": "\n".join(source.quote for source in quoted)})
        for n, quoted in numbering.by_number().items()
    }
    known, flag = f"{task}\n{unsourced(records)}", prompts.UNVERIFIED(language_of(task))
    evidence = {n: Evidence(_whole(source)) for n, source in sources.items()}
    other = Evidence(known)

    def lacking(text: str, numbers: Sequence[int]) -> set[str]:
        return set(other.lacks(text)).intersection(*(evidence[n].lacks(text) for n in numbers))

    for written, text, cited in list(_cited(answer, sources)):
        if not (missing := lacking(text, cited)):
            continue
        said = set(keywords(text))
        # A source that shares nothing with the sentence but a number holds it by chance.
        near = [n for n in sources if any(not term[0].isdigit() for term in said & evidence[n].terms)]
        chosen = [n for n in cited if len(lacking(text, [n])) < len(lacking(text, []))]
        for n in sorted(near, key=lambda n: (len(lacking(text, [n])), -len(said & evidence[n].terms))):
            if (left := lacking(text, [*chosen, n])) < missing:
                chosen, missing = [*chosen, n], left
        body = text.rstrip(".。")
        fixed = marked(f"{body} {flag}{text[len(body) :]}", cited) if missing else marked(text, sorted(chosen))
        answer = answer.replace(written, fixed)
    return answer


def _cited(answer: str, sources: Mapping[int, Citation]) -> Iterator[tuple[str, str, list[int]]]:
    """Each sentence or table cell that has markers: as it is written, without them, and their numbers."""
    same, none = {n: n for n in sources}, dict.fromkeys(sources)
    for line in _CODE.sub("", answer).splitlines():
        for written in cells(line) or sentences(line):
            if ("[" in written or "【" in written) and (cited := renumber(written, same)[1]):
                yield written, renumber(written, none)[0], cited


def _whole(source: Citation) -> str:
    return f"{source.title}\n{source.quote}"


def _nearest(quote: str, claim: str) -> str:
    """The sentence that is most like the claim, with any others that hold its figures."""
    parts = [Evidence(part) for line in quote.splitlines() for part in sentences(line)]
    said, stated = set(keywords(claim)), figures(claim)

    def likeness(part: Evidence) -> int:
        return len(said & part.terms) + _FIGURE_WEIGHT * sum(map(part.holds, stated))

    ranked = sorted(parts, key=likeness, reverse=True)
    if not ranked or not likeness(ranked[0]):
        return quote
    chosen = [ranked[0], *(next((part for part in ranked if part.holds(figure)), None) for figure in stated)]
    return " ".join(part.text for part in parts if part in chosen)
