"""What a task asks of a report: whether it wants one at all, how long, and with which sections."""

import re
from contextlib import suppress
from dataclasses import replace

from langchain_core.messages import HumanMessage

from planact.deadline import OutOfTime
from planact.loop.hooks import Run
from planact.models.parsing.dialects import load_value, strip_thinking
from planact.planning.task_kinds import asks_for_report, may_be_study, sums_up
from planact.reports import texts
from planact.reports.asking import room_of, short_task
from planact.reports.folder import Folder, prose_of
from planact.text.wording import files_in, is_question, means_all, plainly_edits

_LIST = re.compile(r"[,，、;；](?! and\b)[^.?!。？！]*(?:[,，、;；和及与]|\band\b)")
_LENGTH = re.compile(
    r"(?<![\d,])(\d{1,2},\d{3}|\d{2,5}) ?-?(?:words?\b|个?字)"
    r"|\b(half a|one|a single|two|three|\d)[ -]pages?\b|([半一两三\d])页",
    re.IGNORECASE,
)
_PAGES = {"half a": 0.5, "半": 0.5, "one": 1, "a single": 1, "一": 1, "two": 2, "两": 2, "three": 3, "三": 3}
_WORDS_ON_A_PAGE = 400
_SECTIONS = re.compile(
    r"(?:\b(?:sections|headings|chapters|outline)\b(?: (?:on|for|called|named)\b|[^.:\n]{0,20}:|(?= [\"“A-Z]))"
    r"|(?:章节|小节|部分|标题|提纲|大纲)[^。：:\n]{0,4}[:：])([^.。\n]+)|分[为成]([^。\n]+?)(?:等?[两二三四五六七八几\d]个?)(?:部分|章节?|节)"
)
_LISTED = re.compile(r"^\s*(?:[-*•]|#+|\d{1,2}[.)、])\s*(\S.{0,79})$", re.MULTILINE)
_SEPARATOR = re.compile(r"[,;，、；]")
_AND = re.compile(r"\band\b|以及|[和及与]")
_SEVERAL = 3
_BYTES_IN_A_TOKEN = 4


def wants_report(run: Run) -> bool | None:
    """Whether the task is a report on the user's files. None where its form leaves that open."""
    turn, folder = run.brief.turn, Folder(run)
    task = turn.task
    if "reports" not in (turn.techniques or ()) or turn.form is not None or not folder.is_open:
        return False
    is_wide, is_list = may_be_study(task) or sums_up(task), has_parts(task)
    if is_question(task) and not (is_wide or is_list):
        return False
    # A report's steps only read, so a task that names a file to write is for the loop.
    if plainly_edits(task) and any(not folder.named_files(name) for name in files_in(task)):
        return False
    files = folder.named_files(task)
    named = prose_of(files)
    if not (named or run.settings.docs or ("workspace" in run.settings.model_fields_set and sums_up(task))):
        return False
    if asks_for_report(task):
        return True
    if files and not (named or is_wide):
        return False
    group = named or prose_of(next(iter(folder.named_groups(task).values()), ()))
    is_much = len(group) >= _SEVERAL or any(_is_long(path, folder) for path in group)
    if is_much and is_wide and not (is_question(task) or turn.own_tools or turn.remotes):
        return True
    if named or not run.settings.docs:
        return None if is_much and (is_wide or is_list) else False
    return None if is_wide or is_list or (is_much and means_all(task) and not plainly_edits(task)) else False


def _is_long(path: str, folder: Folder) -> bool:
    size = sum(len(passage.text.encode()) for passage in folder.readable_passages(path))
    return size > _BYTES_IN_A_TOKEN * room_of(folder.run)


def model_wants_report(run: Run) -> bool:
    """Asked at the end of the loop's prompt. One of its own would push that out of the server's cache."""
    question = HumanMessage(texts.SORT(run.language, task=short_task(run)))
    schema = {"type": "object", "properties": {"kind": {"enum": ["fact", "list", "report"]}}, "required": ["kind"]}
    with suppress(OutOfTime):
        reply = load_value(strip_thinking(run.ask(replace(run.request, tail=[question], schema=schema)).text))
        return isinstance(reply, dict) and reply.get("kind") == "report"
    return False


def length_asked(task: str) -> int | None:
    """In words, or in Chinese characters."""
    if not (match := _LENGTH.search(task)):
        return None
    if match[1]:
        return int(match[1].replace(",", "")) or None
    pages = (match[2] or match[3]).lower()
    return int(_WORDS_ON_A_PAGE * (_PAGES.get(pages) or int(pages))) or None


def sections_asked(task: str) -> list[str]:
    """The headings of an outline, given as a list of lines or in a sentence."""
    found = _LISTED.findall(task)
    if len(found) < 2 and (match := _SECTIONS.search(task)):
        *found, last = _SEPARATOR.split(match[1] or match[2])
        found += _AND.split(last, maxsplit=1)
    headings = [heading for each in found if (heading := each.strip(" \"'“”‘’*.。:："))]
    return [heading[0].upper() + heading[1:] for heading in dict.fromkeys(headings)] if len(headings) > 1 else []


def has_parts(task: str) -> bool:
    """Whether it lists the points that it wants covered."""
    return bool(_LIST.search(task))
