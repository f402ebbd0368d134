"""What the user's docstrings say of an argument, or of a column's codes."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from planact.steps.legend import FEW_VALUES, meanings_in
from planact.tools.base import Tool
from planact.tools.schema import notes

_LONGEST_CODE, _LONGEST_MEANING = 4, 30


def documentation(tool: Tool) -> str:
    return "; ".join([tool.description, *notes(tool.parameters)])


def about(tool: Tool, argument: str) -> str:
    """Its own note, or else the description from each place that names it to the next argument's name."""
    if note := tool.parameters["properties"][argument].get("description"):
        return str(note)
    names = "|".join(map(re.escape, tool.parameters["properties"]))
    parts = re.split(rf"\b({names})\b", tool.description, flags=re.IGNORECASE)[1:]
    return " ".join(
        text for name, text in zip(parts[::2], parts[1::2], strict=True) if name.lower() == argument.lower()
    )


def legend(column: str, values: Sequence[Any], tools: Iterable[Tool]) -> dict[str, str]:
    """The meaning of each code, if one docstring gives them all, as in `status: 10 = open, 20 = planned`."""
    codes = list(map(str, values))
    is_short = all(len(code) <= _LONGEST_CODE and (code.isdigit() or code.isupper() or not code[1:]) for code in codes)
    if not (is_short and 1 < len(codes) <= FEW_VALUES):
        return {}
    legends = []
    for text in map(documentation, tools):
        starts = (
            [each.end() for each in re.finditer(rf"\b{re.escape(column)}\b", text, re.IGNORECASE)] if column else [0]
        )
        # A number or one letter may be anything, unless it comes after the column's name.
        for start in starts or [0] * all(code[1:] and not code.isdigit() for code in codes):
            found = {code: meaning.strip(" )'\"") for code, meaning in meanings_in(text[start:], codes)}
            if len(set(found.values())) == len(codes) and all(_is_meaning(each, codes) for each in found.values()):
                legends.append(found)
    return min(legends, key=lambda found: len(str(found)), default={})


def choices(tool: Tool, argument: str) -> dict[Any, str]:
    """The meaning of each code that the argument's type lists, if the docstring gives them."""
    codes = tool.parameters["properties"][argument].get("enum", ())
    meanings = legend("", codes, [tool])
    return {code: meanings[str(code)] for code in codes if meanings}


def _is_meaning(text: str, codes: Sequence[str]) -> bool:
    """Not the rest of a list, as in "A or B"."""
    is_words = text[:1].isalpha() and not text.isupper() and len(text) <= _LONGEST_MEANING
    return is_words and set(re.findall(r"\w+", text)).isdisjoint(codes)
