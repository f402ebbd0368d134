"""Hebrew and Arabic, in the order in which they are read. PDFium's own order depends on how a line was drawn."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from planact.formats.pages.phrases import Phrase, merged

_LETTERS = "\u05d0-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_FORWARD = re.compile(rf"[^\W{_LETTERS}]+(?:[-.,:/@٫٬][^\W{_LETTERS}]+)*%?")


def is_right_to_left(text: str) -> bool:
    letters = len(RIGHT_TO_LEFT.findall(text))
    return letters > 0 and 2 * letters > sum(map(str.isalpha, text))


def words_of(characters: list[Phrase], space: float) -> Iterator[Phrase]:
    """The words of a line, from left to right. A gap that is wider than `space` parts them too."""
    word: list[Phrase] = []
    for shape in sorted(_shapes(characters), key=lambda shape: shape.left + shape.right):
        if word and (shape.text.isspace() or shape.left - word[-1].right > space):
            yield _word(word)
            word = []
        if not shape.text.isspace():
            word.append(shape)
    if word:
        yield _word(word)


def as_read(words: list[Phrase]) -> Phrase:
    """Words that stand from left to right. Each stretch in the other direction than the whole keeps its own order."""
    backwards = is_right_to_left(merged(words).text)
    words = words[::-1] if backwards else words
    kinds = "".join("-" if word.is_figure else "=x"[is_right_to_left(word.text) != backwards] for word in words)
    for stretch in re.finditer("x[-x]*x", kinds):
        words[stretch.start() : stretch.end()] = words[stretch.start() : stretch.end()][::-1]
    phrase = merged(words)
    # Programs differ on whether a bracket is stored as it looks or as it was typed.
    return phrase._replace(text=re.sub(r"(?<!\S)\)([^()]+)\(", r"(\1)", phrase.text))


def _shapes(characters: list[Phrase]) -> list[Phrase]:
    """A letter with its vowel signs, or the letters that Arabic joins in one shape."""
    shapes = []
    letters = [each for each in characters if not unicodedata.combining(each.text)]
    for _, group in groupby(letters, lambda each: (each.left, each.right)):
        joined = list(group)
        # PDFium gives these two backwards.
        shapes.append(joined[0]._replace(text=re.sub("^([اأإآ])ل$", r"ل\1", "".join(each.text for each in joined))))
    for sign in (each for each in characters if unicodedata.combining(each.text) and shapes):
        away = [abs(shape.left + shape.right - sign.left - sign.right) + 99 * shape.text.isspace() for shape in shapes]
        at = away.index(min(away))
        shapes[at] = shapes[at]._replace(text=shapes[at].text + sign.text)
    return shapes


def _word(shapes: list[Phrase]) -> Phrase:
    texts = [shape.text for shape in shapes]
    if RIGHT_TO_LEFT.search(initials := "".join(text[0] for text in texts)):
        # Figures and Latin letters run forward within it.
        for run in _FORWARD.finditer(initials):
            texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]
        texts.reverse()
    return merged(shapes)._replace(text="".join(texts))
