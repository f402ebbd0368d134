"""Decisions that code takes off a small model, or cuts down to its size. A larger model gets none of this."""

import re
from dataclasses import replace

from langchain_core.messages import SystemMessage

from planact import prompts
from planact.language import language_of
from planact.models.boundary import Boundary, Decision
from planact.models.dialects import strip_thinking
from planact.models.examples import FIT_EXAMPLES, READING_EXAMPLES
from planact.models.reading import Calls, Fault
from planact.nodes.ledger import Entry
from planact.state import Call
from planact.tools.base import Tool
from planact.tools.documents.cutting import has_rows
from planact.tools.relevance import plainly_fits
from planact.tools.terms import terms

_SEARCHES = ("search_documents", "web_search")
_READ_CHARACTERS = 300
_COVERED = 0.5
_QUESTION = re.compile(r"[?？]\W*$|^(?:who|whose|what|which|when|where|why|how)\b", re.IGNORECASE)
_NO = re.compile(r"\W*(?:no\b|不|否)", re.IGNORECASE)


def opening_search(model: Boundary) -> Call | None:
    """A small model answers from memory rather than search, and its own query is worse than the question."""
    brief = model.brief
    if not model.small or brief.inputs:
        return None
    # A plan's step is something to look up. A whole task may need no search at all.
    for name in _SEARCHES[:1] if brief.is_whole_task else _SEARCHES:
        if (tool := model.tools.get(name)) and tool.built_in:
            return Call(name=name, args={"query": brief.task[:_READ_CHARACTERS]})
    return None


def decide(model: Boundary, entries: list[Entry]) -> Decision:
    if len(entries) == 1 and entries[0].move.is_opening and _is_left_to_read(model, entries[0]):
        return _read(model, entries[0])
    if not model.small or any(entry.records for entry in entries):
        return model.decide(entries)
    # It fills in arguments best in the form that it was trained on, but in that form it does not stop calling.
    only_own = not any(tool.built_in for tool in model.tools.values())
    decision = replace(model, prefers_native=only_own and not entries).decide(entries)
    if unfit := _unfit_tools(model, decision):
        others = {name: tool for name, tool in model.tools.items() if name not in unfit}
        return replace(model, tools=others).decide(entries)
    return decision


def _is_left_to_read(model: Boundary, search: Entry) -> bool:
    """Whether the search found passages, and nothing speaks for another tool."""
    task, sources = model.brief.task, search.records[0].observation.sources
    turn = model.brief.turn
    if not sources or turn.facts or turn.form or turn.mode != "auto" or model.line.settings.prompt:
        return False
    others = [tool for tool in model.tools.values() if not (tool.built_in and tool.name in _SEARCHES)]
    asked = set(terms(task))
    return not others or (
        bool(_QUESTION.search(task))
        and len(asked & set(terms(search.outputs[0]))) >= _COVERED * len(asked)
        and not any(has_rows(source.location) for source in sources)
        and all(tool.built_in and not plainly_fits(tool, task) for tool in others)
    )


def _read(model: Boundary, search: Entry) -> Decision:
    """With no tools to think about, it reads better, in fewer tokens."""
    language = model.language

    def ask(found: str, task: str = model.brief.task) -> str:
        return f"{found}\n\n{prompts.REMINDER(language, task=task)}"

    examples = [(ask(found, task), answer) for found, task, answer in READING_EXAMPLES[language]]
    reply = model.ask(
        lambda window: window.single(ask, search.outputs, window.system(prompts.READ(language)), examples)
    )
    return Decision(model.read(reply), reply)


def _unfit_tools(model: Boundary, decision: Decision) -> list[str]:
    brief = model.brief
    if brief.history or brief.inputs:
        return []
    match decision.reading:
        case Calls(requests=[first, *_]):
            tool = model.tools[first.name]
            return [tool.name] if _is_doubtful(tool, model) and not _is_said_to_fit(tool, model) else []
        # An empty list of calls is how some models say that no tool fits.
        case Fault(kind="empty") if all(_is_doubtful(tool, model) for tool in model.tools.values()):
            return list(model.tools)
    return []


def _is_doubtful(tool: Tool, model: Boundary) -> bool:
    comparable = bool(tool.description) and language_of(tool.description) == model.language
    return comparable and not tool.built_in and not plainly_fits(tool, model.brief.task)


def _is_said_to_fit(tool: Tool, model: Boundary) -> bool:
    """It calls whatever tool it is shown. Asked only whether that tool fits, it mostly knows."""
    brief = model.brief

    def ask(description: str, task: str) -> str:
        return prompts.FITS(model.language, tool=description[:_READ_CHARACTERS], task=task[:_READ_CHARACTERS])

    system = SystemMessage(prompts.JUDGE(model.language))
    examples = [(ask(description, task), verdict) for description, task, verdict in FIT_EXAMPLES[model.language]]
    reply = model.ask(lambda window: window.single(lambda _: ask(tool.description, brief.task), (), system, examples))
    return not _NO.match(strip_thinking(reply.text))
