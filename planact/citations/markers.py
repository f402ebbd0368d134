"""Finding the citation markers and the addresses in an answer, and telling them from code, quotations and data."""

import re
from collections.abc import Collection, Mapping
from urllib.parse import unquote

_VERBATIM = (
    r"```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]+`"
    r'|(?<!\d)"[^"\n]{1,400}"|“[^“”\n]{1,400}”|「[^「」\n]{1,400}」'
    r"|^>[^\n]*?(?=(?: ?\[\d{1,3}\]){0,9}[.。]?$)"  # A block quotation, without the markers that close it.
)
_NUMBER = r"\d{1,3}"
_NUMBERS = rf"{_NUMBER}(?: ?[,，、;\-–] ?{_NUMBER})*"
_MARKER = rf"(?P<space>[ \t]?)[\[【](?:\^|source ?|来源 ?)?(?P<numbers>{_NUMBERS})[\]】](?!\((?:http|#))"
_LABEL = r"(?:cit(?:e|ations?)|ref(?:erence)?s?|sources?|src|doc(?:ument)?s?|passages?|web|来源|文档|资料|参考|引用)"
_LABELLED = rf"{_LABEL}[ :：_.#-]{{0,2}}{_NUMBERS}"
# What model families write in place of [n]. None of these can be code or data.
_OTHER_MARKER = "|".join(
    [
        rf"[\[【](?:\d{{1,3}}:)?(?P<located>{_NUMBER})(?:†[^\[\]【】\n]{{0,80}}"
        r"|, ?(?:pp?\.|pages?|lines?) ?[\d–-]+)[\]】]",
        rf"\[\[{_LABELLED}\]\]|[\[【(（]{_LABELLED}(?:[,，;] ?{_LABELLED})*[\]】](?!\()",
        rf"[(（](?:sources?|来源) ?{_NUMBERS}[)）]",
        rf"\[\^{_NUMBER}\^\]|(?<=\w )\[\[{_NUMBER}\]\](?=[.,;。]|$)|[［〔]{_NUMBERS}[］〕]",
        rf"<sup>(?:\[{_NUMBERS}\])+</sup>|<(?:cite|ref)>\[?{_NUMBERS}\]?</(?:cite|ref)>",
        r"\ue200cite[^\ue201\n]{0,200}\ue201|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?",
    ]
)
_URL = r"(?:https?://|(?<![\w.@/])www\.)(?:[^\s<>()\[\]\"`*，。；：！？、（）“”「」【】]|\([^\s()]*\))+"
_MARKERS = re.compile(f"{_VERBATIM}|{_URL}|{_MARKER}", re.DOTALL | re.MULTILINE | re.IGNORECASE)
_OTHER_MARKERS = re.compile(f"{_VERBATIM}|{_URL}|(?P<other>{_OTHER_MARKER})", re.DOTALL | re.MULTILINE | re.IGNORECASE)
_URLS = re.compile(rf"{_VERBATIM}|(?P<opening>\]\(|<)?(?P<url>{_URL})(?(opening)[)>]?)", re.DOTALL | re.MULTILINE)

_BEFORE_CODE = re.compile(r"""(?:=|["']:|\{|\[(?:\[[^\[\]]*\], ?)*)\s*$""")
_ENDS_CLAUSE = re.compile(r"\s*(?:[.,;!?)。，；！？）\[【]|$)", re.MULTILINE)
_VARIABLE = re.compile(r"[a-z]{1,2}|[A-Z]|\w*[_\d]\w*|[a-z]+[A-Z]\w*")
_GONE = "\ufdd0"  # A noncharacter, to hold a removed marker's place.
_FLAGGED = re.compile(r"[)>]? \(unverified")
_INDEXED = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)(?:\[\w+\])*$")


def renumber(text: str, numbers: Mapping[int, int | None], given: str = "") -> tuple[str, list[int]]:
    """Rewrite markers by `numbers`, removing those that get none. Returns the text and the new numbers in it.

    Brackets that stand in `given`, the words of the user and of tools, are left alone unless they name a source.
    """
    cited: list[int] = []

    def rewrite(match: re.Match[str]) -> str:
        if not match["numbers"]:
            return match[0]
        wanted = _expand(match["numbers"])
        real = all(n in numbers for n in wanted)
        if not _is_citation(match, wanted, numbers) or (not real and match[0].strip() in given):
            return match[0]
        kept = list(dict.fromkeys(new for n in wanted if (new := numbers.get(n))))
        cited.extend(kept)
        if kept == wanted:
            return match[0]
        if kept:
            return match["space"] + "".join(f"[{n}]" for n in kept)
        return match["space"] if text[match.end() : match.end() + 1] == "[" else _GONE

    rewritten = re.sub(rf"(?<=\]),{_GONE}|{_GONE}", "", _MARKERS.sub(rewrite, text)).strip()
    # An answer that is nothing but brackets is a value.
    return (rewritten, sorted(set(cited))) if rewritten else (text, [])


def normalize(text: str, real: Collection[int], given: str = "") -> str:
    """Write other forms of marker as [n], and remove those whose numbers are not `real`."""

    def rewrite(match: re.Match[str]) -> str:
        if not match["other"] or match[0] in given:
            return match[0]
        # These count through a search of the model's own, which never ran.
        is_foreign = "\ue200" in match[0] or "oaicite" in match[0]
        numbers = [] if is_foreign else _expand(match["located"] or match[0])
        return "".join(f"[{n}]" for n in dict.fromkeys(numbers) if n in real) or _GONE

    return re.sub(rf"[ \t]?{_GONE}", "", _OTHER_MARKERS.sub(rewrite, text))


def _is_citation(match: re.Match[str], wanted: list[int], numbers: Collection[int]) -> bool:
    """Brackets whose numbers are all sources get the benefit of the doubt. Others must look the part."""
    before = match.string[max(0, match.start() - 60) : match.start()].rpartition("\n")[2]
    real = all(n in numbers for n in wanted)
    ends_clause = bool(_ENDS_CLAUSE.match(match.string, match.end()))
    if _BEFORE_CODE.search(before):
        return False
    if not match["space"] and (indexed := _INDEXED.search(before)):
        return not _VARIABLE.fullmatch(indexed[1]) and (
            real or (0 not in wanted and (ends_clause or indexed[1].istitle()))
        )
    return real or len(wanted) == 1 or (ends_clause and len(wanted) == 2 and wanted[0] in numbers)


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
