"""The errors that cross layers."""

import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path


# A RuntimeError, since LangGraph's server hides the message of most other kinds.
class PlanactError(RuntimeError):
    """Something that the user has to fix. The message is one line, and names the cause and the remedy."""


class MissingPackage(PlanactError, ImportError):
    """A package that planact needs cannot be imported."""


class ToolError(Exception):
    """Raised by a tool to tell the model what was wrong with its call. The run goes on."""


class OutcomeUnknown(ToolError):
    """Raised by a tool that cannot tell whether its change was made."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The remedy for a name that is not known: the nearest one, or else all of them."""
    names = sorted(known)
    if nearest := get_close_matches(word, names, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from: {', '.join(names)}."


def one_line(error: object, limit: int = 300) -> str:
    """Someone else's error text, made fit to quote in a message of ours."""
    text = " ".join(str(error).split()) or type(error).__name__
    return text if len(text) <= limit else text[: limit - 1] + "…"


@contextmanager
def explain_imports(feature: str = "planact", *, extra: str = "") -> Iterator[None]:
    """Turns a failed import into an error that names the package and the command that installs it."""
    try:
        yield
    except ImportError as error:
        # No install fixes a fault in planact's own modules.
        if isinstance(error, MissingPackage) or (error.name or "").partition(".")[0] == "planact":
            raise
        if isinstance(error, ModuleNotFoundError) and error.name:
            cause = f'the package "{error.name}" is missing'
        else:
            cause = f"a package failed to load ({one_line(error)})"
        need = f"needs the `{extra}` extra" if extra else "is not fully installed"
        raise MissingPackage(f"{feature} {need}: {cause}. {_how_to_install(extra)}") from error


def _how_to_install(extra: str) -> str:
    # The `pip` on the PATH may belong to another environment, as it does after `scripts/run`.
    pip, extras = f"{shlex.quote(sys.executable)} -m pip install", f"[{extra}]" if extra else ""
    checkout = Path(__file__).parents[1]
    if (checkout / "constraints.txt").exists():
        return f'In {checkout}, run: {pip} -c constraints.txt -e ".{extras}"'
    # pip keeps the planact that is installed, and adds what it lacks.
    return f'Run: {pip} "planact{extras}"'
