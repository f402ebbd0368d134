"""A report's title, form, files, topics and length, which the model chooses in one reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from planact.models.form import one_of, text
from planact.reports import texts
from planact.reports.asking import fill, short_task
from planact.reports.folder import Folder

_MOST_TOPICS = 8
_LONGEST_HEADING = 80


@dataclass(frozen=True)
class Outline:
    title: str
    form: Literal["compare", "each", "topics"]
    topics: Sequence[str]
    files: Sequence[str]
    """Those that the report is about. Of the others, it reads what a search finds."""
    words: int = 0
    """The length that the user asked for, if any."""


def make_outline(folder: Folder) -> Outline:
    run = folder.run
    named, listed = folder.named_files(run.brief.turn.task), folder.listing()
    fields = {
        "title": text(_LONGEST_HEADING),
        "form": one_of(["compare", "each", "topics"]),
        "files": folder.choice(listed),
        "topics": {"type": "array", "items": text(_LONGEST_HEADING), "minItems": 1, "maxItems": _MOST_TOPICS},
        "words": {"type": "integer"},
    }
    reply = fill("outline", run, "; ".join(listed), fields, task=short_task(run))
    main_points = [texts.MAIN_POINTS(run.language)]
    if reply is None:
        return Outline("", "each" if named else "topics", main_points, named)
    title, topics = _headings([reply["title"]]), _headings(reply["topics"]) or main_points
    return Outline("".join(title), reply["form"], topics, folder.below(reply["files"]), max(reply["words"], 0))


def _headings(written: Sequence[str]) -> list[str]:
    cleaned = (" ".join(each.replace("_", " ").split()).strip("#*.。:： ") for each in written)
    return list({each.casefold(): each[0].upper() + each[1:] for each in cleaned if each}.values())
