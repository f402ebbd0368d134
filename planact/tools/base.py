"""The one shape that every tool takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from planact.state import Observation, Scene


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
