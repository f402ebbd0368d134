"""Facts that outlast a run, kept in a LangGraph store."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from langgraph.store.base import BaseStore
from pydantic import BaseModel, ValidationError

from planact.errors import PlanactError
from planact.text.keywords import keywords
from planact.text.language import HAN
from planact.text.ranking import best_first

FORMAT = 1
LONGEST_FACT = 1000
_NAMESPACE = ("planact", "memory", "local")
_MOST_FACTS = 1_000_000
_MOST_FOUND = 5
_CHARACTER = re.compile(f"[{HAN}]")


class Fact(BaseModel):
    """The field names are the stored format."""

    format: int = FORMAT
    id: str
    text: str
    saved: float


@dataclass(frozen=True)
class Memory:
    store: BaseStore

    def add(self, text: str) -> Fact:
        """The id comes from the text, so a call that runs again after a crash adds nothing."""
        text = " ".join(text.replace("\0", " ").encode(errors="replace").decode().split())
        if not 0 < len(text) <= LONGEST_FACT:
            raise PlanactError(f"A fact is 1 to {LONGEST_FACT} characters long. Give one short sentence.")
        fact = Fact(id=sha256(text.casefold().rstrip(".。").encode()).hexdigest()[:10], text=text, saved=time.time())
        self.store.put(_NAMESPACE, fact.id, fact.model_dump(), index=False)
        return fact

    def forget(self, fact: Fact) -> None:
        self.store.delete(_NAMESPACE, fact.id)

    def facts(self) -> list[Fact]:
        """The latest first."""
        values = [item.value for item in self.store.search(_NAMESPACE, limit=_MOST_FACTS)]
        if any(isinstance(version := value.get("format"), int) and version > FORMAT for value in values):
            raise PlanactError("The memory was written by a newer planact, and is left untouched. Upgrade planact.")
        return sorted(_readable(values), key=lambda fact: fact.saved, reverse=True)

    def search(self, query: str) -> list[Fact]:
        """A query without keywords gives the latest."""
        facts, asked = self.facts(), _words(query)
        return (best_first([(fact, _words(fact.text)) for fact in facts], asked) if asked else facts)[:_MOST_FOUND]


def _readable(values: list[dict[str, Any]]) -> Iterator[Fact]:
    """A server's store takes any value from its user, and one that is no fact must not fail every run."""
    for value in values:
        with suppress(ValidationError):
            yield Fact.model_validate(value)


def _words(text: str) -> list[str]:
    """Many Chinese words are one character, which pairs alone would miss."""
    terms = keywords(text)
    return terms + [character for term in terms if len(term) > 1 for character in _CHARACTER.findall(term)]
