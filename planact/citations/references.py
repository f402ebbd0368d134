"""Flagging the references that a model wrote itself, and that match nothing it was given."""

import re
from collections.abc import Iterable

from planact.text.evidence import Evidence

_NUMBERED = re.compile(r"\s*(?:[-*•]\s+)?[\[【]\^?\d{1,3}[\]】]:? ")
_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_AUTHOR = r"[A-Z][a-zà-ÿ'’-]+"
_SCHOLARLY = re.compile(rf"{_AUTHOR}, (?:[A-Z]\. ?)+.{{0,80}}?\({_YEAR}\)\.|\[[JMCD]\]\.|\bdoi: ?10\.|\bISBN[ :]")
_IN_TEXT = re.compile(
    rf"\({_AUTHOR}(?: & {_AUTHOR},?| et al\.,?|,) {_YEAR}(?:, pp?\. ?[\d–-]+)?\)"
    rf"|{_AUTHOR}(?: et al\.| & {_AUTHOR}) \({_YEAR}\)"
    rf"|（[一-鿿]{{2,4}}等?[，,] ?{_YEAR}）"
)
_NO_NAME = re.compile(r"[\d.]+|\bet al\b|\bpp?\b|等")


def flag_references(answer: str, known: Iterable[str], flag: str) -> str:
    """By the notations of bibliographies. `known` has the text of each source, and all else that the model had."""
    held = [Evidence(text) for text in known]

    def is_invented(reference: str) -> bool:
        # An address is checked as an address.
        has_address = "://" in reference or "www." in reference
        return not has_address and not any(each.bears_out(_NO_NAME.sub(" ", reference)) for each in held)

    def in_text(match: re.Match[str]) -> str:
        is_flagged = match.string.startswith(f" {flag}", match.end())
        return f"{match[0]} {flag}" if not is_flagged and is_invented(match[0]) else match[0]

    lines: list[str] = []
    in_code = False
    for line in answer.split("\n"):
        in_code ^= line.lstrip().startswith("```")
        numbered = _NUMBERED.match(line) if lines else None
        if in_code or flag in line:
            lines.append(line)
        elif numbered or _SCHOLARLY.search(line):
            # Its marker would make it pass for the real source of that number.
            bare = f"- {line[numbered.end() :]}" if numbered else line
            lines.append(f"{bare.rstrip()} {flag}" if is_invented(bare) else line)
        else:
            lines.append(_IN_TEXT.sub(in_text, line))
    return "\n".join(lines)
