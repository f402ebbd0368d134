"""A form: one short question with worked examples, whose reply is a JSON object that fits a schema."""

import json
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from planact.models.client import Completion
from planact.models.parsing.dialects import strip_thinking
from planact.tools.schema import Schema

FORCED = 0.05
"""A token that the model found less likely than this was the grammar's choice."""
Exchange = tuple[str, Mapping[str, Any] | str]


@dataclass(frozen=True)
class Form:
    """Its parts are sent in this order. Put first what is the same for every task, so that the server caches it."""

    system: str
    examples: Sequence[Exchange]
    question: str
    schema: Schema

    def without(self, options: Collection[str]) -> "Form":
        """Less the lines `option: ...` and the examples that use one.

        A model picks what it was told of, and where the schema forbids that, what is left is chosen by chance.
        """
        lines = [line for line in self.system.splitlines() if line.partition(":")[0] not in options]
        kept = [each for each in self.examples if not any(word in options for word in _words_of(each[1]))]
        return replace(self, system="\n".join(lines), examples=kept)


@dataclass(frozen=True)
class Filled:
    reply: Completion
    values: dict[str, Any] | None
    """None if the reply does not fit the schema: some servers ignore it."""

    @classmethod
    def read(cls, reply: Completion, schema: Schema) -> "Filled":
        from jsonschema import Draft202012Validator

        try:
            values = json.loads(strip_thinking(reply.text).removeprefix("```json").strip("`"), strict=False)
        except (ValueError, RecursionError):
            return cls(reply, None)
        return cls(reply, values if Draft202012Validator(schema).is_valid(values) else None)

    def probability(self, field: str) -> float:
        """How likely the model found the first word or text that it gave this field. 1 if the server does not say."""
        start = self._start_of(field)
        return math.exp(sum(self._logprobs(start, self._text.find('"', start)))) if start else 1

    def chance(self, field: str, options: Collection[str]) -> float:
        """How likely the model found it that a field is one of these, going by how each of its options starts."""
        start, place = self._start_of(field), 0
        for (token, _), rivals in zip(self.reply.tokens, self.reply.rivals, strict=False):
            if start and place == start and rivals:
                fitting = (each for text, each in rivals if text and any(one.startswith(text) for one in options))
                return min(sum(map(math.exp, fitting)), 1)
            place += len(token)
        return self.probability(field) if (self.values or {}).get(field) in options else 0

    def weakest(self, part: str, skip: int = 0) -> float:
        """The probability of the least likely token in this part of the reply. 1 if the server does not say.

        `skip` counts characters at its start that are left out.
        """
        start = self._text.find(part)
        return math.exp(min(self._logprobs(start + skip, start + len(part)), default=0)) if start >= 0 else 1

    @property
    def _text(self) -> str:
        return "".join(token for token, _ in self.reply.tokens)

    def _start_of(self, field: str) -> int:
        """Where the field's first text starts among the tokens, or else 0."""
        key = self._text.find(f'"{field}"')
        return self._text.find('"', key + len(field) + 2) + 1 if key >= 0 else 0

    def _logprobs(self, start: int, end: int) -> Iterator[float]:
        place = 0
        for token, logprob in self.reply.tokens:
            if place < end and place + len(token) > start:
                yield logprob
            place += len(token)


def _words_of(reply: Mapping[str, Any] | str) -> Iterable[str]:
    return () if isinstance(reply, str) else map(str, chain(*reply.items()))


def fields(**schemas: Schema) -> Schema:
    """An object with all of these fields, to be written in this order."""
    return {"type": "object", "properties": schemas, "required": list(schemas), "additionalProperties": False}


def one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def text(most: int) -> Schema:
    return {"type": "string", "maxLength": most}


def or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}
