"""The one shape that every tool takes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from planact.models.tokens import Ruler
from planact.settings import Settings
from planact.state import Observation, Order


class Section(NamedTuple):
    text: str
    location: str = ""
    """Such as "page 3" or "rows 2-40". Empty where the format has no such thing."""


class Document(NamedTuple):
    """A page or a file, in full."""

    title: str
    url: str
    sections: list[Section]


@dataclass(frozen=True)
class Scene:
    """What a tool may know of the run. A parameter of this type is filled in by code and hidden from the model."""

    settings: Settings
    task: str = ""
    run: str = ""
    """The same for all calls of one run, until a tool changes something."""
    room: int = 2000
    """The tokens that the observation may take. The tool node cuts what is longer."""
    hits: int = 4
    """How many passages the model can take in at once."""
    ruler: Ruler = field(default_factory=Ruler)
    unreachable: frozenset[str] = frozenset()
    """The services that did not answer earlier in this run."""
    page: str = ""
    """The last page or file opened."""
    times: int = 0
    """How often this very call was made since that page was opened."""
    order: Order | None = None
    notify: Callable[[str], None] = lambda text: None
    """Tells the user, not the model."""
    progress: Callable[[str, int, int], None] = lambda label, done, total: None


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
    preview: Callable[[dict[str, Any], Scene], str] | None = None
    """Says what a call would change, for the person who approves it."""
    built_in: bool = False
    asks: bool = True
    """Whether a change needs approval."""
    is_specialist: bool = False
    traces_itself: bool = False
