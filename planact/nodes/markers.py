"""Finding the citation markers and the addresses in an answer, and telling them from code, quotations and data."""

import re
from collections.abc import Collection, Mapping
from urllib.parse import unquote

_VERBATIM = (
    r"""```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]+`|"[^"\n]{1,400}"|“[^“”\n]{1,400}”|「[^「」\n]{1,400}」|^>[^\n]*"""
)
_NUMBER = r"[1-9]\d{0,2}"
_NUMBERS = rf"{_NUMBER}(?: ?[,，、;\-–] ?{_NUMBER})*"
_MARKER = rf"(?P<space>[ \t]?)[\[【](?:\^|source ?|来源 ?)?(?P<numbers>{_NUMBERS})[\]】](?!\((?:http|#))"
_URL = r"(?:https?://|(?<![\w.@/])www\.)(?:[^\s<>()\[\]\"`*，。；：！？、（）“”「」【】]|\([^\s()]*\))+"
_MARKERS = re.compile(f"{_VERBATIM}|{_URL}|{_MARKER}", re.DOTALL | re.MULTILINE | re.IGNORECASE)
_URLS = re.compile(rf"{_VERBATIM}|(?P<opening>\]\(|<)?(?P<url>{_URL})(?(opening)[)>]?)", re.DOTALL | re.MULTILINE)

# What stands before a value, such as the list in "the primes are [2, 3]".
_BEFORE_DATA = re.compile(
    r"(?:[=:：\[{]|\],|[是为到]|\b(?:is|are|be|list|array|vector|range|interval|returns?|gives?|becomes?))\s*$"
)
_BEFORE_CITATION = re.compile(r"(?:sources?|references?|来源|参考|出处)\W*$", re.IGNORECASE)
_FLAGGED = re.compile(r"[)>]? \(unverified")
_INDEXED = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)(?:\[\w+\])*$")


def renumber(text: str, numbers: Mapping[int, int], given: str = "") -> tuple[str, list[int]]:
    """Rewrite markers by `numbers`, removing those that it lacks. Returns the text and the new numbers in it.

    Brackets that stand in `given`, the user's own words, are left alone unless they name a source.
    """
    cited: list[int] = []

    def rewrite(match: re.Match[str]) -> str:
        if not match["numbers"]:
            return match[0]
        wanted = _expand(match["numbers"])
        kept = list(dict.fromkeys(numbers[n] for n in wanted if n in numbers))
        real = all(n in numbers for n in wanted)
        if not _is_citation(match, real, plural=len(wanted) > 1 and not numbers) or (
            not real and match[0].strip() in given
        ):
            return match[0]
        cited.extend(kept)
        if real and kept == wanted:
            return match[0]
        if kept:
            return match["space"] + "".join(f"[{n}]" for n in kept)
        return match["space"] if text[match.end() : match.end() + 1] == "[" else ""

    rewritten = _MARKERS.sub(rewrite, text)
    # An answer that is nothing but brackets is a value.
    return (rewritten.strip(), sorted(set(cited))) if rewritten.strip() else (text, [])


def _is_citation(match: re.Match[str], real: bool, plural: bool) -> bool:
    before = match.string[max(0, match.start() - 60) : match.start()].rpartition("\n")[2]
    if _BEFORE_CITATION.search(before):
        return True
    if plural or _BEFORE_DATA.search(before):
        return False
    if not match["space"] and (indexed := _INDEXED.search(before)):
        word = indexed[1]
        is_word = word.isalpha() and len(word) > 3
        return is_word and (real or word.istitle())
    return True


def _expand(numbers: str) -> list[int]:
    found: list[int] = []
    for first, last in re.findall(r"(\d+)(?: ?[\-–] ?(\d+))?", numbers):
        found += range(int(first), max(int(first), int(last or first)) + 1)
    return found


def urls_in(text: str) -> set[str]:
    """The addresses that the text vouches for, which one already flagged is not."""
    found = (match[0] for match in re.finditer(_URL, text) if not _FLAGGED.match(text, match.end()))
    return {_plain(reading) for url in found for reading in _readings(url)}


def flag_urls(text: str, known: Collection[str], flag: str) -> str:
    """Put `flag` after each address that is not among `known`, which come from `urls_in`."""

    def check(match: re.Match[str]) -> str:
        if not match["url"]:
            return match[0]
        if _FLAGGED.match(text, match.end()) or any(_plain(url) in known for url in _readings(match["url"])):
            return match[0]
        address = match[0].rstrip(".,;:!?'")
        return f"{address} {flag}{match[0][len(address) :]}"

    return _URLS.sub(check, text)


def _readings(url: str) -> list[str]:
    """Chinese runs on without a space, so an address may end wherever Chinese starts, unless that starts a name."""
    return [url[: end.start()] for end in re.finditer(r"(?<=[!-~])(?<![/=_])[^!-~]|$", url)]


def _plain(url: str) -> str:
    host, _, path = re.sub(r"^(?:https?://)?(?:www\.)?", "", url.rstrip(".,;:!?'")).partition("#")[0].partition("/")
    return unquote(f"{host.lower()}/{path}").rstrip("/")
