"""Text that every file format can hold."""

import json
import re

from planact.result import Result
from planact.text.controls import COLOUR, UNPRINTABLE

# In JSON these stand only inside strings, where they may be written as escapes.
_MARKUP = r"<|!(?=\[)|(?<=\])[(:]"


def printable(text: str) -> str:
    """Without controls, overrides of text direction, and halves of a character."""
    return re.sub(f"{COLOUR}|{UNPRINTABLE}", "", re.sub(r"\r\n|[\r\v\f]", "\n", text))


def single_line(text: str) -> str:
    return " ".join(printable(text).split())


def inert_json(result: Result, as_markdown: bool = False) -> str:
    """A typed answer, without loss. With `as_markdown`, it holds nothing that a Markdown viewer would act on."""
    text = json.dumps(result.model_dump(mode="json", include={"output"})["output"], ensure_ascii=False, indent=2)
    unsafe = f"{UNPRINTABLE}|{_MARKUP}" if as_markdown else UNPRINTABLE
    return re.sub(unsafe, lambda match: f"\\u{ord(match[0]):04x}", text)
