"""Numbering sources, and writing an observation as the model sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from planact import prompts
from planact.citations.markers import renumber
from planact.state import CallRecord, Source
from planact.text.language import Language


def identity(source: Source) -> tuple[str, str]:
    return source.url or source.title, source.location


@dataclass(frozen=True)
class Numbering:
    """Every quotation seen so far. Sources count from 1, in the order that they first appeared."""

    quoted: tuple[Source, ...] = ()

    def including(self, sources: Iterable[Source]) -> "Numbering":
        return Numbering((*self.quoted, *sources))

    def numbers(self, sources: Iterable[Source]) -> tuple[int, ...]:
        return tuple(self._order[identity(source)] for source in sources)

    @cached_property
    def _order(self) -> dict[tuple[str, str], int]:
        return {key: n for n, key in enumerate(dict.fromkeys(map(identity, self.quoted)), 1)}

    def by_number(self) -> dict[int, list[Source]]:
        found: dict[int, list[Source]] = {}
        for n, source in zip(self.numbers(self.quoted), self.quoted, strict=True):
            found.setdefault(n, []).append(source)
        return found


def heading(source: Source) -> str:
    # A file's title is its path already; a web page's address is what the model needs to open it.
    details = ", ".join(filter(None, [source.url if "://" in source.url else "", source.location]))
    return f"{source.title} ({details})" if details else source.title


def shown(record: CallRecord, language: Language) -> str:
    observation = record.observation
    marks = [f"[{n}]" for n in record.numbers] or ["-"] * len(observation.sources)
    parts = [
        f"{mark} {heading(source)}\n{source.quote}".rstrip()
        for mark, source in zip(marks, observation.sources, strict=True)
    ]
    text = "\n".join(filter(None, [*parts, observation.text]))
    if not text.strip():
        text = prompts.NO_OUTPUT(language)
    if record.fate == "repeat":
        return prompts.REPEAT(language, output=text)
    if record.fate == "stale":
        text += f"\n{prompts.NOTHING_NEW(language)}"
    if observation.outcome == "empty" or observation.unreachable:
        text += f"\n{prompts.BE_HONEST(language)}"
    return text


def as_result(record: CallRecord, language: Language) -> str:
    """An observation as a result that the user may read, and so without the advice on what to call next.

    A page's own footnote marks and fences must not be read as ours.
    """
    observation = record.observation
    said, _, _ = observation.text.partition(prompts.ADVICE)
    said = said.replace(prompts.CUT_FOR_LOOKUP(language), prompts.CUT(language))

    def inert(text: str) -> str:
        return renumber(text.replace("```", "").replace("~~~", ""), {})[0] if observation.sources else text

    quotes = [
        f"[{n}] {source.title}\n{inert(source.quote)}"
        for n, source in zip(record.numbers, observation.sources, strict=True)
    ]
    return "\n".join([*quotes, inert(said)]).strip() or prompts.NO_OUTPUT(language)
