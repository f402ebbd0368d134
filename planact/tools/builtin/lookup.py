"""`lookup`: stepping through the matches in the last page or file opened."""

from planact.errors import ToolError
from planact.state import Observation, Source
from planact.text.chinese import simplified
from planact.text.excerpts import excerpt
from planact.text.keywords import keywords
from planact.text.passages import split
from planact.text.sections import Document, Section
from planact.text.spacing import unspaced
from planact.tools.adapt import tool
from planact.tools.base import ToolContext
from planact.tools.page_cache import fetch


@tool(repeatable=True)
def lookup(keyword: str, context: ToolContext) -> Observation:
    """Find the next passage with a keyword in the last page or file opened."""
    document = fetch(context.page, context.settings.home)
    if document is None:
        raise ToolError("No page or file is open. Open one first.")
    if not (keyword := keyword.strip(" \n\"'“”")):
        raise ToolError("Give a word to look for.")
    matches = _matches(document, keyword)
    if context.times >= len(matches):
        text = f'No {"more " if matches else ""}matches for "{keyword}" in {document.title}.'
        return Observation(text=text, outcome="empty", searched=True)
    match, place = matches[context.times], f"(Match {context.times + 1} of {len(matches)}.)"
    quote = excerpt(match.text, keyword, context.room - 60, context.estimator)
    if not document.url:
        return Observation(text=f"{quote}\n{place}")
    source = Source(title=document.title, url=document.url, location=match.location, quote=quote)
    return Observation(text=place, sources=(source,))


def _matches(document: Document, keyword: str) -> list[Section]:
    """Passages that hold the keyword as written or, failing that, all of its words in any form."""
    passages = [
        Section(text, section.location) for section in document.sections for text in _passages(section, keyword)
    ]
    phrase, words = _plain(keyword), set(keywords(keyword))
    exact = [passage for passage in passages if phrase in _plain(passage.text)]
    return exact or [passage for passage in passages if words and words <= set(keywords(passage.text))]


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
    return unspaced(simplified(" ".join(text.casefold().split())))
