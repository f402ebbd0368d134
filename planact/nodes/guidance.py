"""Decisions that code takes off a small model, or cuts down to its size. A larger model gets none of this."""

import re
from dataclasses import replace

from planact import prompts
from planact.language import language_of
from planact.models.boundary import Boundary, Decision
from planact.models.examples import READING_EXAMPLES
from planact.models.reading import Fault
from planact.nodes.ledger import Entry
from planact.state import Call
from planact.tools.documents.cutting import has_rows
from planact.tools.relevance import plainly_fits
from planact.tools.terms import terms

_SEARCHES = ("search_documents", "web_search")
_READ_CHARACTERS = 300
_COVERED = 0.5
_QUESTION = re.compile(r"[?？]\W*$|^(?:who|whose|what|which|when|where|why|how)\b", re.IGNORECASE)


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
    if entries or not model.small or any(tool.built_in for tool in model.tools.values()):
        return model.decide(entries)
    # It fills in arguments best in the form that it was trained on, but in that form it does not stop calling.
    decision = replace(model, prefers_native=True).decide(entries)
    return replace(model, tools={}).decide(entries) if _declines(model, decision) else decision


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


def _declines(model: Boundary, decision: Decision) -> bool:
    """An empty reply is how some models say that no tool fits. Told to mend it, they call one all the same."""
    brief = model.brief
    if decision.reading != Fault("empty") or not model.tools or brief.history or brief.inputs:
        return False
    return all(
        language_of(tool.description) == model.language and not plainly_fits(tool, brief.task)
        for tool in model.tools.values()
    )
