"""Flagging the references that a model wrote itself, and that match nothing it was given."""

import re
from collections.abc import Iterable

from planact.text.terms import terms

_HEADING = re.compile(
    r"[#*_\s]*(?:references?|sources?(?: used| consulted)?|bibliography|works cited|citations?|further reading"
    r"|参考(?:文献|资料|来源)?|(?:资料|数据|信息)?来源|引用|出处)[*_\s]*(?:[:：][*_\s]*(?P<rest>.*))?",
    re.IGNORECASE,
)
_ENTRY = re.compile(r"\s*(?:[-*•]\s+)?(?:[\[【]\^?\d{1,3}[\]】]:?|\d{1,3}[.)、]|[-*•] )\s*")
_FOOTNOTE = re.compile(r"\s*\[\^?\d{1,3}\]: ")
_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_AUTHOR = r"[A-Z][a-zà-ÿ'’-]+"
_SCHOLARLY = re.compile(rf"{_AUTHOR}, (?:[A-Z]\. ?)+.{{0,80}}?\({_YEAR}\)\.|\[[JMCD]\]\.|\bdoi: ?10\.|\bISBN[ :]")
_IN_TEXT = re.compile(
    rf"\((?:see )?{_AUTHOR}(?: (?:&|and) {_AUTHOR},?| et al\.,?|,) {_YEAR}(?:, pp?\. ?[\d–-]+)?\)"
    rf"|{_AUTHOR}(?: et al\.| (?:&|and) {_AUTHOR}) \({_YEAR}\)"
    rf"|(?:(?<=ccording to )|(?<=ee )){_AUTHOR} \({_YEAR}\)"
    rf"|（[一-鿿]{{2,4}}等?[，,] ?{_YEAR}）"
    r"|[(（](?:[Ss]ources?: |来源[:：])[^()（）\n]{3,120}[)）]"
)
_FILLER = frozenset(terms("see et al p pp page line source retrieved available accessed http https www 来源 等"))
_MATCH = 0.7


def flag_references(answer: str, known: Iterable[str], flag: str) -> str:
    """`known` has the text of each source, and of whatever else the model was given."""
    held: list[set[str]] = []

    def is_invented(reference: str) -> bool:
        held[:] = held or [set(terms(text)) for text in known]
        words = {term for term in terms(reference) if not (term.isdigit() and len(term) < 4)} - _FILLER
        # An address is checked as an address.
        has_address = "://" in reference or "www." in reference
        return not has_address and all(len(words & own) < _MATCH * len(words) for own in held)

    def in_text(match: re.Match[str]) -> str:
        is_flagged = match.string.startswith(f" {flag}", match.end())
        return f"{match[0]} {flag}" if not is_flagged and is_invented(match[0]) else match[0]

    lines: list[str] = []
    in_list = in_code = False
    for line in answer.split("\n"):
        in_code ^= line.lstrip().startswith("```")
        heading, entry = _HEADING.fullmatch(line), _ENTRY.match(line)
        is_scholarly = bool(_SCHOLARLY.search(line))
        # The list ends at the first line of prose.
        in_list = bool(heading) or (in_list and bool(entry or is_scholarly or not line.strip() or _is_dated(line)))
        reference = (heading["rest"] or "") if heading else line[entry.end() if entry else 0 :]
        if in_code or flag in line:
            lines.append(line)
        elif in_list or is_scholarly or _FOOTNOTE.match(line):
            # Its marker would make it pass for the real source of that number.
            bare = f"- {reference}" if entry and not heading else line
            lines.append(f"{bare.rstrip()} {flag}" if is_invented(reference) else line)
        else:
            lines.append(_IN_TEXT.sub(in_text, line))
    return "\n".join(lines)


def _is_dated(line: str) -> bool:
    return bool(re.search(rf"[(（,，] ?{_YEAR}\b", line))
