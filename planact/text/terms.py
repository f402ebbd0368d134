"""A text's words, in any script, spelled so that they can be compared."""

import unicodedata

import regex

from planact.text.chinese import simplified

_PAIRED = r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}]&&[\p{L}\p{Nl}]]"
# Thai, Lao, Khmer and Burmese, where only a dictionary can tell the end of a word.
_UNSPACED = r"\p{Line_Break=Complex_Context}"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_PAIRED}--{_UNSPACED}]"
_TOKEN = regex.compile(rf"(?V1)({_PAIRED}+)|({_UNSPACED}+)|(\d+(?:[.,]\d+)*(?!{_LETTER}))|({_LETTER}+)")
# Accents, the vowel signs that Hebrew and Arabic mostly leave out, and what is invisible within a word.
_OPTIONAL = regex.compile(r"(?V1)[\u0300-\u036f\u00ad\u0640\u200c\u200d[\p{Mn}&&[\u0590-\u06ff]]]")
_UNACCENTED = str.maketrans("ıłøđħ", "ilodh")
_THOUSANDS = regex.compile(r",(?=\d{3}\b)")


def terms(text: str) -> list[str]:
    """Every word and number, without capitals or accents: "José's 1,200" gives jose, s and 1200.

    Chinese, Japanese and Korean give overlapping pairs of characters. A name then has the same terms alone as within a
    sentence, or with a particle joined to it, which a dictionary does not promise.
    """
    found: list[str] = []
    for paired, unspaced, number, word in _TOKEN.findall(folded(text)):
        if word:
            found.append(word)
        elif number:
            found.append(_THOUSANDS.sub("", number))
        elif paired:
            found += [paired[start : start + 2] for start in range(max(len(paired) - 1, 1))]
        else:
            found += _by_dictionary(unspaced)
    return found


def folded(text: str) -> str:
    """One spelling, whatever its capitals, accents and width, and for traditional and simplified Chinese."""
    if text.isascii():
        return text.lower()
    plain = _OPTIONAL.sub("", unicodedata.normalize("NFKD", text).casefold())
    # Taken apart, Thai's and Lao's vowel "am" is in no dictionary, and no normal form joins it again.
    joined = unicodedata.normalize("NFC", plain).replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
    return simplified(joined.translate(_UNACCENTED))


def _by_dictionary(run: str) -> list[str]:
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "und"))
