"""Sorting what goes wrong in a model call by what can be done about it."""

import re
from typing import Literal

Trouble = Literal[
    "unreachable",  # no connection
    "passing",  # busy, crashed or cut off: worth another try
    "garbled",  # the server gave up on what the model wrote
    "overflow",  # the prompt is longer than the window
    "no_tools",
    "no_schema",
    "no_model",
    "no_key",
    "other",
]


class Unfinished(Exception):
    """The stream ended without the mark that closes a reply."""


class Babbling(Exception):
    """Ollama ends the stream, without that mark, when the model repeats one token over and over."""


_OVERFLOW = re.compile(
    r"context.length|exceed_context|context size|context window|trying to keep the first|prompt is too long"
)
_NO_TOOLS = re.compile(r"not support tools|enable-auto-tool-choice|--jinja|tools?\b.{0,40}\b(?:not |un)supported")
_GARBLED = re.compile(
    r"xml syntax error|error parsing tool call|failed to parse (?:tool|json|xml)|invalid character|^eof\b"
)


def diagnose(error: BaseException) -> Trouble:
    """Go by status, text and class name: each client library has classes of its own, on its own copy of httpx."""
    text = str(error).lower()
    status = getattr(error, "status_code", None)
    classes = " ".join(kind.__name__ for cause in (error, error.__cause__) for kind in type(cause).__mro__)
    if isinstance(error, Babbling) or (status in (-1, 500) and _GARBLED.search(text)):
        return "garbled"
    if _OVERFLOW.search(text) or "ContextOverflow" in classes:
        return "overflow"
    if _NO_TOOLS.search(text) or isinstance(error, NotImplementedError):
        return "no_tools"
    if status in (400, 422) and re.search(r"response_format|json_schema|grammar|schema", text):
        return "no_schema"
    if status == 404:
        return "no_model"
    if status in (401, 403):
        return "no_key"
    if re.search(r"ConnectError|ConnectTimeout|ConnectionRefused|ProxyError", classes):
        return "unreachable"
    if isinstance(status, int):
        passing = status in (-1, 408, 409, 429) or status >= 500
        return "passing" if passing and "insufficient_quota" not in text else "other"
    cut = r"TransportError|ConnectionError|Timeout|JSONDecodeError|APIError|Incomplete|Unfinished"
    return "passing" if re.search(cut, classes) else "other"


def retry_after(error: BaseException) -> float:
    """The seconds that the server asked us to wait, within reason."""
    headers = getattr(getattr(error, "response", None), "headers", {})
    try:
        return min(float(headers.get("retry-after", 0)), 60)
    except ValueError:
        return 0
