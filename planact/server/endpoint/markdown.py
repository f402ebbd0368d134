"""Writing for a page that renders Markdown. What a tool or the model wrote must not make it load anything."""

import re
from collections.abc import Sequence
from itertools import count

from planact import prompts
from planact.citations.markers import renumber
from planact.output.markdown import inert
from planact.result import Result, Source
from planact.text.controls import visible
from planact.text.language import language_of

_WEB_ADDRESS = re.compile(r"https?://[^\s<>]+")


def escaped(text: str) -> str:
    """It works on each character alone, so it can be applied to a stream."""
    return re.sub(r"[\\`\[<]", r"\\\g<0>", text)


def code(text: str) -> str:
    line = " ".join(text.split())
    ticks, gap = "`" * (_most_ticks(line) + 1), " " * ("`" in line or not line)
    return f"{ticks}{gap}{line}{gap}{ticks}"


def block(text: str, language: str) -> str:
    """For text that is to be approved, so nothing in it stays unseen."""
    fence = "`" * max(3, _most_ticks(text) + 1)
    shown = visible(text).rstrip("\n")
    return f"{fence}{language}\n{shown}\n{fence}"


def counted_from_one(result: Result, task: str, attached: Sequence[str]) -> Result:
    """Open WebUI takes [n] for the nth source that it has, its own first. A gap would point at the wrong one."""
    places = {url: n for n, url in enumerate(dict.fromkeys(attached), 1)}
    following = count(len(places) + 1)
    numbers = {source.n: places.get(source.url) or next(following) for source in result.sources}
    if all(old == new for old, new in numbers.items()):
        return result
    sources = [source.model_copy(update={"n": numbers[source.n]}) for source in result.sources]
    return result.model_copy(update={"answer": renumber(result.answer, numbers, task)[0], "sources": sources})


def answer_with_sources(result: Result) -> str:
    answer = inert(result.answer)
    if not result.sources:
        return answer
    lines = [f"- [{source.n}] {escaped(label(source))}, {_address(source)}".rstrip(", ") for source in result.sources]
    return "\n".join([answer, "", prompts.SOURCE_LIST(language_of(result.answer)), "", *lines])


def label(source: Source) -> str:
    return " ".join(", ".join(filter(None, [source.title, source.location])).split())


def is_on_the_web(source: Source) -> bool:
    return bool(_WEB_ADDRESS.fullmatch(source.url))


def _address(source: Source) -> str:
    if is_on_the_web(source):
        return f"<{source.url}>"
    # A file's title names it, and the server's folders mean nothing to the reader.
    return code(source.url) if "://" in source.url else ""


def _most_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
