"""The ways in which a service fails, each in words that tell it from "nothing found"."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from planact import prompts
from planact.errors import ToolError
from planact.state import Observation
from planact.text.language import language_of
from planact.tools.base import ToolContext

P = ParamSpec("P")


class Unreachable(ToolError):
    def __init__(self, service: str, cause: str) -> None:
        super().__init__(f"Could not reach {service}: {cause}.")
        self.service, self.cause = service, cause


class Malformed(ToolError):
    def __init__(self, service: str) -> None:
        super().__init__(f"{service} sent a malformed reply. Try another tool or source.")


class RateLimited(ToolError):
    def __init__(self, service: str, seconds: float | None, remedy: str = "") -> None:
        when = f"in {seconds:.0f} seconds" if seconds else "later"
        # Where the user has something to change, waiting may not help.
        advice = f"Try again {when}, or use another tool." if seconds or not remedy else "Use another tool."
        super().__init__(f"{service} refused: rate limit or quota reached. {advice} {remedy}".strip())
        self.seconds = seconds


def require_reachable(service: str, context: ToolContext) -> None:
    if service in context.unreachable:
        raise Unreachable(service, "it did not answer earlier in this run")


def notes_outages(function: Callable[P, Observation]) -> Callable[P, Observation]:
    """Have a tool name an unreachable service in its observation, so that the run does not wait for it again."""

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> Observation:
        try:
            return function(*args, **kwargs)
        except Unreachable as error:
            context = next(value for value in (*args, *kwargs.values()) if isinstance(value, ToolContext))
            text = prompts.FAILED(language_of(context.task), error=error)
            return Observation(text=text, outcome="error", unreachable=error.service)

    return run
