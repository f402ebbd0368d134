"""What the user's docstrings say of an argument, or of a column's codes."""

import re
from collections.abc import Sequence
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


def legend(column: str, values: Sequence[Any], tool: Tool) -> dict[str, str]:
    """The meaning of each code, if the docstring gives them all, as in `status: 10 = open, 20 = planned`."""
    codes, text = list(map(str, values)), documentation(tool)
    is_short = all(len(code) <= _LONGEST_CODE and (code.isdigit() or code.isupper() or not code[1:]) for code in codes)
    if not (is_short and 1 < len(codes) <= FEW_VALUES):
        return {}
    first = re.compile(rf"\b(?:{'|'.join(map(re.escape, codes))})\b")
    places = (each.end() for each in re.finditer(rf"\b{re.escape(column)}\b", text, re.IGNORECASE) if column)
    gaps = {place: found.start() - place for place in places if (found := first.search(text, place))}
    # A number or one letter may be anything, unless it comes after the column's name.
    if column and not gaps and not are_telling(codes):
        return {}
    listed = text[min(gaps, key=gaps.__getitem__, default=0) :]
    # The list may have codes that no record has yet.
    sentence = re.split(r"\.(?:\s|$)|;? \w+: ", listed[found.start() :] if (found := first.search(listed)) else "")[0]
    others = re.findall(r"(?<=, )\d+\b" if codes[0].isdigit() else rf"(?<=, )[A-Z]{{1,{_LONGEST_CODE}}}\b", sentence)
    return _meanings(listed, list(dict.fromkeys([*codes, *others]))) or _meanings(listed, codes)


def _meanings(listed: str, codes: Sequence[str]) -> dict[str, str]:
    meanings = {code: meaning.strip(" )'\"") for code, meaning in meanings_in(listed, codes)}
    # A code that is a word, such as DONE, may be left unexplained among the others.
    plain = {code: code.lower() for code in codes if code.isalpha() and code[3:] and code not in meanings}
    meanings |= plain if len(plain) < len(meanings) else {}
    is_whole = len(set(meanings.values())) == len(codes)
    return meanings if is_whole and all(_is_meaning(each, codes) for each in meanings.values()) else {}


def are_telling(codes: Sequence[Any]) -> bool:
    return all(str(code)[1:] and not str(code).isdigit() for code in codes)


def choices(tool: Tool, argument: str) -> dict[Any, str]:
    """The meaning of each code that the argument's type lists, if the docstring gives them."""
    codes = tool.parameters["properties"][argument].get("enum", ())
    meanings = legend(argument, codes, tool) or legend("", codes, tool)
    return {code: meanings[str(code)] for code in codes if meanings}


def _is_meaning(text: str, codes: Sequence[str]) -> bool:
    """Not the rest of a list, as in "A or B"."""
    is_words = text[:1].isalpha() and not text.isupper() and len(text) <= _LONGEST_MEANING
    return is_words and set(re.findall(r"\w+", text)).isdisjoint(codes)
