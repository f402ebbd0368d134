"""`lookup`: stepping through the matches in the last page or file opened."""

from planact.errors import ToolError
from planact.state import Observation, Source
from planact.tools.adapt import tool
from planact.tools.base import Document, Scene, Section
from planact.tools.excerpt import excerpt
from planact.tools.passages import split
from planact.tools.shelf import fetch
from planact.tools.terms import terms


@tool(repeatable=True)
def lookup(keyword: str, scene: Scene) -> Observation:
    """Find the next passage with a keyword in the last page or file opened."""
    document = fetch(scene.page, scene.settings.home)
    if document is None:
        raise ToolError("No page or file is open. Open one first.")
    if not (keyword := keyword.strip(" \n\"'“”")):
        raise ToolError("Give a word to look for.")
    matches = _matches(document, keyword)
    if scene.times >= len(matches):
        text = f'No {"more " if matches else ""}matches for "{keyword}" in {document.title}.'
        return Observation(text=text, outcome="empty", searched=True)
    match, place = matches[scene.times], f"(Match {scene.times + 1} of {len(matches)}.)"
    quote = excerpt(match.text, keyword, scene.room - 60, scene.ruler)
    if not document.url:
        return Observation(text=f"{quote}\n{place}")
    source = Source(title=document.title, url=document.url, location=match.location, quote=quote)
    return Observation(text=place, sources=(source,))


def _matches(document: Document, keyword: str) -> list[Section]:
    """Passages that hold the keyword as written or, failing that, all of its words in any form."""
    passages = [
        Section(text, section.location) for section in document.sections for text in _passages(section, keyword)
    ]
    phrase, words = _plain(keyword), set(terms(keyword))
    exact = [passage for passage in passages if phrase in _plain(passage.text)]
    return exact or [passage for passage in passages if words and words <= set(terms(passage.text))]


def _passages(section: Section, keyword: str) -> list[str]:
    # A table's rows mean nothing without the header that their section starts with.
    if "row" in section.location:
        return [section.text]
    passages: list[str] = []
    phrase = _plain(keyword)
    for paragraph in section.text.split("\n\n"):
        for number, piece in enumerate(split(paragraph)):
            end, start = passages[-1][-len(keyword) :] if number else "", piece[: len(keyword)]
            if phrase in _plain(end + start) and phrase not in _plain(end) and phrase not in _plain(start):
                passages[-1] += piece
            else:
                passages.append(piece)
    return [passage.strip() for passage in passages]


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
