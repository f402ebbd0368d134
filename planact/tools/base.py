"""The one shape that every tool takes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from planact.errors import PlanactError
from planact.settings import Settings
from planact.state import Call, Observation, ToolRequest
from planact.text.tokens import TokenEstimator

Role = Literal["search", "web_search", "calculate"]
WEB = "web"
"""The `service` of tools that read only what is public."""
Embed = Callable[[Sequence[str]], list[list[float]]]


@dataclass(frozen=True)
class ToolContext:
    """What a tool may know of the run. A parameter of this type is filled in by code and hidden from the model."""

    settings: Settings
    task: str = ""
    run: str = ""
    """The same for all calls of one run, until a tool changes something."""
    room: int = 2000
    """The tokens that the observation may take. The tool node cuts what is longer."""
    hits: int = 0
    """How many passages a search is to give. By default, it gives fewer where the best stand out."""
    embed: Embed | None = None
    """Gives texts' vectors, from the `embedding_model`."""
    estimator: TokenEstimator = field(default_factory=TokenEstimator)
    unreachable: frozenset[str] = frozenset()
    """The services that did not answer earlier in this run."""
    page: str = ""
    """The last page or file opened."""
    times: int = 0
    """How often this very call was made since that page was opened."""
    request: ToolRequest | None = None
    notify: Callable[[str], None] = lambda text: None
    """Tells the user, not the model."""
    progress: Callable[[str, int, int], None] = lambda label, done, total: None


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema of type object. References are inlined, except where a type contains itself."""
    run: Callable[[dict[str, Any], ToolContext], Observation]
    changes: bool = True
    """False only for a declared look-up, which is all that code may call on its own."""
    is_undeclared: bool = False
    """Nobody has said what it does, so it counts as changing things."""
    fingerprint: str = ""
    """Of a function's text, under which a declaration is remembered."""
    service: str = ""
    """The outside service that its arguments go to, if any."""
    repeatable: bool = False
    asks_again: bool = False
    """The same change may be meant twice, so a repeat goes to the user."""
    timeout: float | None = None
    role: Role | None = None
    """What it is for, by which techniques find it. Such a tool needs only one argument, which is text."""
    preview: Callable[[dict[str, Any], ToolContext], str] | None = None
    """Says what a call would change, for the person who approves it."""
    undo: Callable[[dict[str, Any], str], object] | None = None
    """Takes a call back, given its arguments and its result."""
    built_in: bool = False
    asks: bool = True
    """Whether a change needs approval."""
    is_specialist: bool = False
    inner: Mapping[str, "Tool"] = field(default_factory=dict)
    """A specialist's own tools."""
    traces_itself: bool = False

    def __post_init__(self) -> None:
        needed = (
            [self.parameters["properties"][name] for name in self.parameters.get("required", ())] if self.role else []
        )
        if self.role and [field.get("type") for field in needed] != ["string"]:
            raise PlanactError(f'"{self.name}" has the role {self.role}, so it must need just one argument, a str.')

    @property
    def is_familiar(self) -> bool:
        """Code knows how it is used, and so can show that in an example."""
        return self.built_in or self.role is not None

    @property
    def needs_approval(self) -> bool:
        return self.changes and self.asks

    @property
    def is_own_look_up(self) -> bool:
        """It may list the user's records."""
        return not (self.changes or self.built_in or self.role or self.is_specialist)

    @property
    def writes_files(self) -> bool:
        return self.built_in and self.needs_approval

    def call(self, value: object) -> Call:
        """A call with only its first required argument."""
        return Call(name=self.name, args={self.parameters["required"][0]: value})
