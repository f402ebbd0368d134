"""Marks that carry through the parser what its document model has no place for.

They are put into a file's text before it is parsed, and turned into plain text afterwards. They are Unicode
noncharacters, which are set aside for such use.
"""

import re

RAISED, LOWERED, LEVEL = "\ufdd0", "\ufdd1", "\ufdd2"
"""The text that follows is a superscript, a subscript, or neither."""
SECTION = "\ufdd3"
"""Opens a paragraph whose text is the location of what follows."""
_NUMERAL = "\ufdd4"

_SHIFTED = re.compile(f"([{RAISED}{LOWERED}])([^{RAISED}{LOWERED}{LEVEL}\n]*){LEVEL}?")
_NUMBER = re.compile(f"{_NUMERAL}(\\w+):([^{_NUMERAL}]*){_NUMERAL}")
_SEQUENCES = {
    "circled": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "stems": "甲乙丙丁戊己庚辛壬癸",
    "branches": "子丑寅卯辰巳午未申酉戌亥",
}


def numeral(style: str, placeholder: str) -> str:
    """Stands for the number that the parser will put in place of `placeholder`, written in another style."""
    return f"{_NUMERAL}{style}:{placeholder}{_NUMERAL}"


def resolve(text: str) -> str:
    text = _NUMBER.sub(lambda match: _spelled(match[1], match[2]), text)
    for shift in (RAISED, LOWERED):
        # Editors split text into runs anywhere, even inside an exponent.
        text = (
            re.sub(f"{shift}(?:[^{RAISED}{LOWERED}{LEVEL}]*{LEVEL}?{shift})+", _joined, text) if shift in text else text
        )
    return _SHIFTED.sub(_shifted, text).replace(LEVEL, "")


def _joined(match: re.Match[str]) -> str:
    shift = match[0][0]
    return shift + match[0].replace(shift, "").replace(LEVEL, "")


def _shifted(match: re.Match[str]) -> str:
    """Without a sign, 10⁶ would read as 106. H₂O and 1ˢᵗ need none."""
    text, word = match[2], match[2].strip()
    before, after = match.string[match.start() - 1 : match.start()], match.string[match.end() : match.end() + 1]
    if not any(map(str.isalnum, word)) or (before.isdigit() and word in ("st", "nd", "rd", "th")):
        return text
    if match[1] == LOWERED and not (before.isdigit() or after.isdigit()):
        return text
    plain = re.fullmatch(r"[-−+]?\w+", word) and not (after.isdigit() and text == word)
    return text.replace(word, ("^" if match[1] == RAISED else "_") + (word if plain else f"({word})"))


def _spelled(style: str, digits: str) -> str:
    if not (digits.isdecimal() and len(digits) < 5):
        return digits
    number = int(digits)
    if style in ("chinese", "financial"):
        from cn2an import an2cn  # type: ignore[import-untyped]

        return str(an2cn(number, "low" if style == "chinese" else "up"))
    if style == "padded":
        return f"{number:02}"
    if style == "ordinal":
        return digits + ("th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))
    sequence = _SEQUENCES.get(style, "")
    return sequence[number - 1] if 0 < number <= len(sequence) else digits
