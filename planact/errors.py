"""The errors that cross layers."""

from collections.abc import Iterable
from difflib import get_close_matches


# A RuntimeError, since LangGraph's server hides the message of most other kinds.
class PlanactError(RuntimeError):
    """Something that the user has to mend. The message is one line, and names the cause and the cure."""


class ToolError(Exception):
    """Raised by a tool to tell the model what was wrong with its call. The run goes on."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The cure for a name that is not known: the nearest one, or else all of them."""
    names = sorted(known)
    if nearest := get_close_matches(word, names, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from: {', '.join(names)}."


def one_line(error: object, limit: int = 300) -> str:
    """Someone else's error text, made fit to quote in a message of ours."""
    text = " ".join(str(error).split()) or type(error).__name__
    return text if len(text) <= limit else text[: limit - 1] + "…"
