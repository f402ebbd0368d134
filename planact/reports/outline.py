"""A report's title, form, topics and files: proposed by the model, and held to the task and the folder by code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from planact.planning.task_kinds import sums_up, weighs
from planact.reports import texts
from planact.reports.asking import Question, room_of, short_task
from planact.reports.folder import Folder, prose_of, stem, words_of
from planact.reports.statements import amounts, statements
from planact.reports.wishes import has_parts, sections_asked
from planact.text.ranking import best_first
from planact.text.terms import terms
from planact.text.wording import means_all

Form = Literal["compare", "each", "topics"]

_OUTLINE = Question(texts.OUTLINE, texts.OUTLINE_TASK, texts.OUTLINE_EXAMPLES)
_MOST_TOPICS = 6
_MOST_CHOSEN = 8
_LISTING_TOKENS, _SAMPLE_TOKENS = 160, 120
_LONGEST_HEADING = 80
# The summary does this, from all the notes. No file holds it.
VERDICT = re.compile(
    r"^(?:\w+ )?(?:recommend|conclusion|summary|verdict)|^.{0,2}(?:建议|推荐|结论|摘要|总结)", re.IGNORECASE
)


@dataclass(frozen=True)
class Outline:
    title: str
    form: Form
    topics: Sequence[str]
    files: Sequence[str]
    """Those that the report is about. Of the others, it reads what a search finds."""
    sections: Sequence[str]
    """The headings that the user asked for, if any."""


def make_outline(folder: Folder) -> Outline:
    run, task = folder.run, folder.run.brief.turn.task
    named, groups = folder.named_files(task), folder.named_groups(task)
    likely = named or next(iter(groups.values()), [])
    listed = _listing(folder, task, named)
    text = {"type": "string"}
    fields = {
        "title": text,
        "form": {"enum": ["compare", "each", "topics"]},
        "files": {"type": "array", "items": {"enum": listed} if listed else text, "maxItems": _MOST_CHOSEN},
        "topics": {"type": "array", "items": text, "minItems": 1, "maxItems": _MOST_TOPICS},
    }
    is_open = not (has_parts(task) or sums_up(task))
    findings = ["; ".join(listed), *(_sample(folder, prose_of(likely)) if is_open else [])]
    reply = _OUTLINE.fill(run, findings, fields, task=short_task(run)) or {}

    sections = sections_asked(task)
    topics = [topic for topic in sections or _headings(reply.get("topics"))[:_MOST_TOPICS] if not VERDICT.match(topic)]
    chosen = [name for name in _strings(reply.get("files")) if name in listed]
    form = _form(task, reply.get("form"), len(topics)) if not sections or weighs(task) else "topics"
    files = named or _files(folder, groups, chosen, form)
    title = _headings([reply.get("title")]) or _headings([re.split(r"[.?!:。？！：\n](?!\w)", task)[0]])
    return Outline(next(iter(title), ""), form, topics or [texts.MAIN_POINTS(run.language)], files, sections)


def _form(task: str, proposed: object, topics: int) -> Form:
    if weighs(task) or (proposed == "compare" and not sums_up(task)):
        return "compare"
    if sums_up(task) and (means_all(task) or proposed != "topics" or not has_parts(task)):
        return "each"
    return "each" if proposed == "each" and (means_all(task) or topics < 2) else "topics"


def _files(folder: Folder, groups: dict[str, list[str]], chosen: Sequence[str], form: Form) -> list[str]:
    """A folder that the task names counts for more than the model's choice, which settles ties and fills in."""
    picked = [path for name in chosen for path in folder.folders.get(name, [name])]
    agreed = [paths for paths in groups.values() if set(prose_of(paths)).intersection(picked)]
    folders = [paths for name, paths in groups.items() if name.endswith("/")]
    if form == "topics":
        likely = [path for paths in agreed or folders[:1] or list(groups.values())[:1] for path in paths]
        return list(dict.fromkeys(likely + ([] if folders else picked)))
    candidates = [*agreed, *folders, *(folder.folders[name] for name in chosen if name in folder.folders), picked]
    candidates += groups.values()
    several = (paths for paths in candidates if len(prose_of(paths)) > 1)
    return next(several, None) or next(filter(None, candidates), [])


def _listing(folder: Folder, task: str, named: Sequence[str]) -> list[str]:
    """The folders and the files outside them. Where not all fit, those that are most like the task."""
    entries = list(named) or [*folder.folders, *(path for path in folder.paths if "/" not in path)]
    ranked = best_first([(entry, terms(stem(entry))) for entry in entries], words_of(task))
    room, kept = min(_LISTING_TOKENS, room_of(folder.run) // 2), set()
    for entry in dict.fromkeys([*ranked, *entries]):
        if (room := room - folder.run.model.builder.estimator.count(f"{entry}; ")) < 0:
            break
        kept.add(entry)
    return [entry for entry in entries if entry in kept]


def _sample(folder: Folder, paths: Sequence[str]) -> list[str]:
    """Where the task names no topics, what a file states in figures suggests some."""
    passages = folder.readable_passages(paths[0])[:20] if paths else ()
    stated = " ".join(each.text for passage in passages for each in statements(passage) if amounts(each.text))
    run = folder.run
    return [texts.SAMPLE(run.language, text=run.model.builder.estimator.head(stated, _SAMPLE_TOKENS))] if stated else []


def _strings(value: Any) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def _headings(value: Any) -> list[str]:
    cleaned = (
        " ".join(each.replace("_", " ").split()).strip("#*.。:： ")[:_LONGEST_HEADING] for each in _strings(value)
    )
    return list({text.casefold(): text[0].upper() + text[1:] for text in cleaned if text}.values())
