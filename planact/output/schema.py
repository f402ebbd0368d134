"""The form that a typed answer must take: a JSON Schema and, where it came from one, a Python type."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from langchain_core.utils.json_schema import dereference_refs
from pydantic import PydanticUserError, TypeAdapter, ValidationError

from planact.errors import PlanactError, one_line
from planact.tools.schema import Schema

_MOST_PROBLEMS = 3


@dataclass(frozen=True)
class OutputSchema:
    schema: Schema
    adapter: TypeAdapter[Any] | None = None

    @classmethod
    def of(cls, output: Any) -> "OutputSchema":
        # Pydantic would run a string as Python, taking it for the name of a type.
        if isinstance(output, Mapping | str):
            return cls.of_schema(output)
        with _explained():
            adapter: TypeAdapter[Any] = TypeAdapter(output)
            return cls(adapter.json_schema(), adapter)

    @classmethod
    def of_schema(cls, given: object) -> "OutputSchema":
        """For a graph's input, which may come from anyone."""
        from jsonschema import Draft202012Validator, validators

        with _explained():
            if not isinstance(given, Mapping):
                raise TypeError("it is not an object")
            schema = json.loads(json.dumps(dict(given)))
            validators.validator_for(schema, Draft202012Validator).check_schema(schema)
            dereference_refs(schema)
        return cls(schema)

    def problems(self, value: Any) -> str:
        """What is wrong with a value, for the model to fix. Empty if it is valid."""
        from jsonschema import Draft202012Validator, validators
        from referencing import Registry

        if self.adapter is None:
            kind = validators.validator_for(self.schema, Draft202012Validator)
            # Without a registry of its own, jsonschema downloads whatever a `$ref` points to.
            validator = kind(self.schema, registry=Registry(), format_checker=kind.FORMAT_CHECKER)
            found = [(error.absolute_path, error.message) for error in validator.iter_errors(value)]
        else:
            try:
                self.load(value)
            except ValidationError as error:
                found = [(problem["loc"], problem["msg"]) for problem in error.errors()]
            except Exception as error:  # The user's own validator, on a value that it did not expect.
                found = [((), f"{type(error).__name__}: {error}")]
            else:
                found = []
        lines = (f"{'.'.join(map(str, path))}: {one_line(why, 160)}" for path, why in found[:_MOST_PROBLEMS])
        return "; ".join(line.removeprefix(": ") for line in lines)

    def load(self, value: object) -> Any:
        return self.adapter.validate_json(json.dumps(value)) if self.adapter else value


@contextmanager
def _explained() -> Iterator[None]:
    from jsonschema import SchemaError

    try:
        yield
    except (SchemaError, PydanticUserError, TypeError, ValueError, KeyError, NameError, RecursionError) as error:
        raise PlanactError(
            f"The form for the answer is not valid: {one_line(getattr(error, 'message', error), 160).rstrip('.')}. "
            "Give a Pydantic model, or a JSON Schema that refers to no other file."
        ) from error
