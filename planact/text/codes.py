"""Reference numbers, telephone numbers and other codes in a text."""

import re

_WORD = r"(?:[+#(]?(?:[A-Za-z_][\w/.-]{0,40})?\d(?:[\w/.-]{0,40}\w)?\)?|[A-Z][A-Z/-]{0,20}(?![\w/.-]\w|\w))"
_RUN = re.compile(rf"(?<![A-Za-z\d]){_WORD}(?: {_WORD}){{0,7}}", re.ASCII)


def codes(text: str) -> list[str]:
    """In their order. A code may have spaces in it, so "NO FA 26" gives each row of its words that has a digit."""
    found = []
    for words in (run.split() for run in _RUN.findall(text)):
        spans = (" ".join(words[start : end + 1]) for start in range(len(words)) for end in range(start, len(words)))
        found += [span for span in spans if " " not in span or any(map(str.isdigit, span))]
    return list(dict.fromkeys(found))


def shape(code: str) -> str:
    """KT10458 and KC00317 have the same."""
    return re.sub(r"\d", "0", re.sub(r"[^\W\d]", "A", code))
