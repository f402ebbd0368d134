"""The one shape that every tool takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from planact.state import Observation


@dataclass(frozen=True)
class Scene:
    """What a tool may know of the run. A parameter of this type is filled in by code and hidden from the model."""

    task: str = ""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema of type object. References are inlined, except where a type contains itself."""
    run: Callable[[dict[str, Any], Scene], Observation]
    changes: bool = False
    repeatable: bool = False
    timeout: float | None = None
