"""Before an answer stands, check that its figures and names come from results, and that what was asked for was done."""

import calendar
import re
from contextlib import suppress
from decimal import Decimal

from planact import prompts
from planact.citations.markers import renumber
from planact.errors import ToolError
from planact.loop.evidence import found, may_change, said, words_of
from planact.loop.hooks import Run, Technique
from planact.models.request import Request
from planact.state import ModelStep
from planact.text.terms import terms
from planact.text.wording import files_in, gives_up, is_question, names_in

FAULT = "unfounded_answer"
_FIGURE = re.compile(r"(?<![\d.])\d{1,30}(?:,\d{3})*(?:\.\d{1,20})?")
_WORKED_OUT = re.compile(r"\d[ )]*=\s*[$€£¥]?(\d[\d,.]*)")
_DENIAL = re.compile(r"\b(?:not?|nothing|never|unable)\b|n't|[没未不]", re.IGNORECASE)
_COUNTABLE = 10
_SHORT_ANSWER = 300

Failure = tuple[str, str]
"""A key of `prompts.FAILED_CHECKS`, and what failed."""


class AnswerChecks(Technique):
    presets = ("tiny", "small")
    order = 45

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        if request.purpose != "reason" or not (request.tools and step.is_final) or step.stop_reason:
            return step
        if not (failure := _unwritten(run) or _undone(run, step) or _unsought(run, step) or _unfounded(run, step)):
            return step
        correction, admission = (text(run.language, what=failure[1]) for text in prompts.FAILED_CHECKS[failure[0]])
        if all(move.correction != correction for move in run.trajectory.loop.trail[-3:]) and not _has_had_two(run):
            return ModelStep(unusable=f"Final Answer: {step.answer}"[:300], fault=FAULT, correction=correction)
        return step.model_copy(update={"answer": f"{step.answer}\n\n{admission}", "stop_reason": "unverified"})


def _has_had_two(run: Run) -> bool:
    return sum(move.fault == FAULT for move in run.trajectory.loop.trail) >= 2


def _unwritten(run: Run) -> Failure | None:
    """A file that the task names, that is not there, and that no call has tried to read or write."""
    from planact.tools.workspace import readable

    task, writer = run.brief.task, run.tools.get("write_file")
    if not (writer and writer.built_in and run.brief.is_whole_task) or is_question(task):
        return None
    tried = str([record.call.args.get("path") for record in run.trajectory.records])
    for name in files_in(task):
        with suppress(ToolError):
            readable(name, run.settings)
            continue
        if name.rpartition("/")[2] not in tried + run.brief.turn.briefing and not any(
            r.changed for r in run.trajectory.records
        ):
            return "file", name
    return None


def _undone(run: Run, step: ModelStep) -> Failure | None:
    """The answer speaks of a change, by the verb in a tool's name, and no change was made."""
    changers = {name: tool for name, tool in run.tools.items() if may_change(tool) and not tool.built_in}
    made = [record for record in run.trajectory.records if record.observation.outcome != "error"]
    if is_question(run.brief.task) or _DENIAL.search(step.answer) or any(r.call.name in changers for r in made):
        return None
    asked, known = set(terms(run.brief.task)), set(terms(found(run)))
    claimed = {term for word in re.findall(r"\w+ed\b", step.answer) for term in terms(word)}
    for name in changers:
        # "Ticket 7 is closed" may only report a state that a result gave.
        if any(verb in claimed and (verb in asked or verb not in known) for verb in terms(words_of(name)[0])):
            return "change", name
    return None


def _unsought(run: Run, step: ModelStep) -> Failure | None:
    can_look = [
        name for name, tool in run.tools.items() if tool.role == "search" or not (tool.built_in or may_change(tool))
    ]
    has_looked = (
        run.trajectory.records or run.brief.inputs or any(move.correction for move in run.trajectory.loop.trail)
    )
    return ("looking", ", ".join(can_look[:4])) if can_look and not has_looked and gives_up(step.answer) else None


def _unfounded(run: Run, step: ModelStep) -> Failure | None:
    """Only an answer that follows a look-up is held to results. Any other may be from general knowledge."""
    records, answer = run.trajectory.records, renumber(step.answer, {})[0]
    if not any(r.observation.outcome == "ok" and run.tools[r.call.name].role != "calculate" for r in records):
        return None
    known = f"{said(run)}\n{found(run)}\n{run.brief.turn.date}"
    # A sum that is written out is for the calculator to check.
    sums = " ".join(_WORKED_OUT.findall(f"{step.thought}\n{answer}")) if run.tool("calculate") else ""
    figures = {_value(figure) for text in (known, known.replace(",", " "), sums) for figure in _FIGURE.findall(text)}
    most = max(_COUNTABLE, known.count("{"))
    for figure in _FIGURE.findall(answer):
        if not (_value(figure) in range(most + 1) or any(_rounds_to(figure, other) for other in figures)):
            return "figure", figure
    words = set(terms(f"{known} {run.brief.turn.briefing} {' '.join(calendar.month_name)} {' '.join(run.tools)}"))
    names = names_in(answer) if len(answer) < _SHORT_ANSWER else []
    return next((("name", name) for name in names if not name.isupper() and set(terms(name)) - words), None)


def _value(figure: str) -> Decimal:
    return Decimal(figure.replace(",", ""))


def _rounds_to(figure: str, known: Decimal) -> bool:
    """Also as a percentage."""
    half_a_unit = Decimal("0.5").scaleb(-len(figure.partition(".")[2]))
    return any(
        abs(_value(figure) - value) <= half_a_unit for value in (known, known * 100) if value == known or known < 1
    )
