"""Sorting what goes wrong in a model call by what can be done about it."""

import re
from typing import Literal

FailureKind = Literal[
    "unreachable",  # no connection
    "passing",  # busy, crashed or cut off: worth another try
    "garbled",  # the server could not parse what the model wrote
    "babbling",
    "overflow",  # the prompt is longer than the window
    "no_tools",
    "no_schema",  # a schema, a tool or a past call was refused
    "no_model",
    "no_key",
    "refused",  # something else in the request
    "other",
]


class Unfinished(Exception):
    """The stream ended without the mark that closes a reply."""


class Babbling(Exception):
    """Ollama ends the stream, without that mark, when the model repeats one token over and over."""


_OVERFLOW = re.compile(
    r"context.length|exceed_context|context size|context window|trying to keep the first|prompt is too long"
    r"|range of input length"
)
_NO_TOOLS = re.compile(r"not support tools|enable-auto-tool-choice|--jinja|tools?\b.{0,40}\b(?:not |un)supported")
_GARBLED = re.compile(
    r"(?:failed to|could not|cannot|unable to) parse|pars(?:ing|er?) (?:error|fail)|error parsing|syntax error"
    r"|expected element|does not match the expected|invalid character|unexpected end of json|^(?:unexpected )?eof\b"
)
_SCHEMA = re.compile(r"response_format|grammar|schema")


def wording(error: BaseException) -> str:
    """The OpenAI client leaves out a reason that comes as bare text, as LM Studio's does."""
    body = getattr(error, "body", None)
    return f"{error} - {body}" if isinstance(body, str) and body not in str(error) else str(error)


def diagnose(error: BaseException) -> FailureKind:
    """Go by status, text and class name: each client library has classes of its own, on its own copy of httpx."""
    text = wording(error).lower()
    status = getattr(error, "status_code", None)
    classes = " ".join(kind.__name__ for cause in (error, error.__cause__) for kind in type(cause).__mro__)
    # The OpenAI client gives no status to an error that arrives in the middle of a reply.
    is_servers = status in (-1, 500) or (status is None and "APIError" in classes)
    if isinstance(error, Babbling):
        return "babbling"
    # Such an error quotes the model's own text, which may hold any of the words below.
    if is_servers and (parse := _GARBLED.search(text)) and not _SCHEMA.search(text, 0, parse.end() + 12):
        return "garbled"
    if _OVERFLOW.search(text) or "ContextOverflow" in classes:
        return "overflow"
    if _NO_TOOLS.search(text) or isinstance(error, NotImplementedError):
        return "no_tools"
    if status in (400, 422, 500) and _SCHEMA.search(text):
        return "no_schema"
    if status in (400, 422):
        return "no_schema" if re.search(r"tool|function|reasoning_content", text) else "refused"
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
        return max(0, min(float(headers.get("retry-after", 0)), 60))
    except ValueError:
        return 0
