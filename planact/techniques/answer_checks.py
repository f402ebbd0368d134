"""Before an answer stands, check that its figures and names come from results, and that what was asked for was done."""

import calendar
import re
from decimal import Decimal
from itertools import combinations
from pathlib import PurePosixPath

from planact import prompts
from planact.citations.markers import renumber
from planact.loop.claimed_changes import claimed_change, claimed_refusal
from planact.loop.effects import may_change
from planact.loop.evidence import FIGURE, figures_in, found, said, value_of
from planact.loop.hooks import Run, Technique
from planact.loop.refusals import UNFOUNDED_ANSWER
from planact.loop.wanted_file import untried_files
from planact.models.prompt.modes import written
from planact.models.request import Request
from planact.state import ModelStep
from planact.text.likeness import look_alike
from planact.text.terms import terms
from planact.text.wording import CALENDAR_NAMES, compares, denies, gives_up, is_question, names_in, plainly_edits

_WORKED_OUT = re.compile(r"\d[ )]*=\s*[$€£¥]?(\d[\d,.]*)")
_RANGE = re.compile(r"\(number [^)]*\)")
_DERIVES = re.compile(r"\b(?:than|by how|differen\w+|half|twice|double)\b|[比差半倍]", re.IGNORECASE)
_FRAMING = "Answer Yes No Source Passage"
"""An answer gives these capitals, as in "Source [1] says"."""
_COUNTABLE = 10
_SHORT_ANSWER = 300

Failure = tuple[str, str]
"""A key of `prompts.FAILED_CHECKS`, and what failed."""


class AnswerChecks(Technique):
    presets = ("tiny", "small")
    order = 45

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        if request.purpose not in ("reason", "read") or not (request.tools and step.is_final) or step.stop_reason:
            return step
        checks = (_unwritten, _undone, _unsought, _unfounded, _off_topic, _namesake, _misplaced)
        if not (failure := next(filter(None, (check(run, step) for check in checks)), None)):
            return step
        correction = prompts.FAILED_CHECKS[failure[0]][0](run.language, what=failure[1])
        if all(move.correction != correction for move in run.trajectory.loop.trail[-3:]) and not _has_had_two(run):
            return ModelStep(
                unusable=f"Final Answer: {step.answer}"[:300], fault=UNFOUNDED_ANSWER, correction=correction
            )
        # The results may well say it in other words, and the model has now thought about that.
        if failure[0] == "topic":
            return step
        return _admitting(run, step, failure).model_copy(update={"stop_reason": "unverified"})

    def conclude(self, run: Run, step: ModelStep) -> ModelStep:
        failure = _undone(run, step) or _unfounded(run, step)
        return _admitting(run, step, failure) if failure else step


def _admitting(run: Run, step: ModelStep, failure: Failure) -> ModelStep:
    admission = prompts.FAILED_CHECKS[failure[0]][1](run.language, what=failure[1])
    return step.model_copy(update={"answer": f"{step.answer}\n\n{admission}"})


def _has_had_two(run: Run) -> bool:
    return sum(move.fault == UNFOUNDED_ANSWER for move in run.trajectory.loop.trail) >= 2


def _unwritten(run: Run, step: ModelStep) -> Failure | None:
    task = run.brief.task
    for name in untried_files(run):
        if plainly_edits(task) or run.confirm(prompts.IS_ASKED(run.language, task=task, call=f'write_file("{name}")')):
            return "file", name
    return None


def _undone(run: Run, step: ModelStep) -> Failure | None:
    if refused := claimed_refusal(run, step.answer):
        return "refused change", written(refused)
    made = [record.call.name for record in run.trajectory.records if record.observation.outcome != "error"]
    changers = [tool for tool in run.tools.values() if may_change(tool) and not tool.built_in]
    done = [tool for tool in changers if tool.name in made]
    tool = claimed_change(run, step.answer, changers, done)
    return ("other change" if done else "change", tool.name) if tool else None


def _unsought(run: Run, step: ModelStep) -> Failure | None:
    can_look = [
        name for name, tool in run.tools.items() if tool.role == "search" or not (tool.built_in or may_change(tool))
    ]
    trail, records = run.trajectory.loop.trail, run.trajectory.records
    if not (can_look and gives_up(step.answer)) or run.brief.inputs or any(move.correction for move in trail):
        return None
    if len(trail) == 1 and trail[0].is_opening and records[0].observation.outcome == "empty":
        return "rewording", records[0].call.name
    return None if records else ("looking", ", ".join(can_look[:4]))


def _unfounded(run: Run, step: ModelStep) -> Failure | None:
    """Only an answer that follows a look-up is held to results. Any other may be from general knowledge."""
    records, answer = run.trajectory.records, renumber(step.answer, {})[0]
    if not any(r.observation.outcome == "ok" and run.tools[r.call.name].role != "calculate" for r in records):
        return None
    changes = [
        str(r.call.args) for r in records if r.observation.outcome == "ok" and may_change(run.tools[r.call.name])
    ]
    # A column's range answers "the largest", and no other question.
    briefing = run.brief.turn.briefing if compares(run.brief.task) else _RANGE.sub("", run.brief.turn.briefing)
    known = "\n".join([said(run), found(run), run.brief.turn.date, briefing, *changes])
    # A sum that is written out is for arithmetic_checks.
    thoughts = [move.thought or move.correction * (move.fault == "slip") for move in run.trajectory.loop.trail]
    sums = " ".join(_WORKED_OUT.findall("\n".join([*thoughts[-1:], step.thought, answer])))
    figures = figures_in(known) | figures_in(known.replace(",", " ")) | figures_in(sums)
    used = [value for value in map(value_of, FIGURE.findall(f"{step.thought} {answer}")) if value in figures]
    figures |= _one_step_from(used[:_COUNTABLE])
    most = max(_COUNTABLE, known.count("{"))
    for figure in FIGURE.findall(answer):
        if not (value_of(figure) in range(most + 1) or any(_rounds_to(figure, other) for other in figures)):
            return "figure" if run.tool("calculate") else "sum", figure
    words = set(terms(" ".join([known, *calendar.month_name, *run.tools, _FRAMING])))
    # Where it can be looked up, the day of the week is no knowledge of the model's.
    words |= set() if "weekday" in run.tools else set(terms(" ".join(calendar.day_name)))
    names = names_in(answer) if len(answer) < _SHORT_ANSWER else []
    invented = [name for name in names if not name.isupper() and set(terms(name)) - words]
    return next((("name", name) for name in invented or _strangers(run, step.answer, names)), None)


def _off_topic(run: Run, step: ModelStep) -> Failure | None:
    """The model has searched for "insurance" in vain, and then gives a figure for it all the same."""
    answer = renumber(step.answer, {})[0]
    if denies(answer) or gives_up(answer) or not (is_question(run.brief.task) and FIGURE.search(answer)):
        return None
    own = [record for past in run.trajectory.steps[1:] for record in past.records if not record.observation.text]
    last = [record for record in own if run.tools[record.call.name].role != "calculate"][-1:]
    sought = " ".join(str(value) for record in last if record.fate == "stale" for value in record.call.args.values())
    absent = set(terms(run.brief.task)) & set(terms(answer)) - set(terms(f"{found(run)} {run.brief.turn.briefing}"))
    words = [word for word in sought.split() if absent.intersection(terms(word))]
    return ("topic", " ".join(words)) if words else None


def _namesake(run: Run, step: ModelStep) -> Failure | None:
    """Asked about Kestrel Farm Shop, which no result has, the model answers from the file of Abbey Gift Shop."""
    if denies(step.answer) or gives_up(step.answer):
        return None
    sources = run.trajectory.numbering.by_number()
    cited = renumber(step.answer, {n: n for n in sources})[1]
    if not (titles := [set(terms(PurePosixPath(sources[n][0].title).stem)) for n in cited]):
        return None
    known = set(terms(f"{found(run)} {run.brief.turn.briefing}"))
    for name in names_in(run.brief.task):
        words = set(terms(name))
        if words - known and all(title & words and title - words for title in titles):
            return "topic", name
    return None


def _misplaced(run: Run, step: ModelStep) -> Failure | None:
    """The answer names the Pavilion, and gives the figure that only the like passage on the Barn has."""
    answer, quoted = renumber(step.answer, {})[0], run.trajectory.numbering.quoted
    if denies(answer) or not is_question(run.brief.task) or _may_be_worked_out(run, step):
        return None
    figures = figures_in(answer) - figures_in(said(run))
    if len(figures) != 1 or max(figures) <= _COUNTABLE:
        return None
    holders = [each for each in quoted if figures <= figures_in(each.quote)]
    if len({each.title for each in holders}) != 1:
        return None
    thoughts = " ".join(move.thought for move in (*run.trajectory.loop.trail, step))
    holder, words = holders[0], set(terms(f"{thoughts} {answer}"))
    own = set(terms(PurePosixPath(holder.title).stem))
    for other in {source.title: source for source in quoted}.values():
        theirs = set(terms(PurePosixPath(other.title).stem))
        is_named = words & theirs - set(terms(f"{holder.title} {holder.quote}")) and words.isdisjoint(own - theirs)
        if is_named and look_alike(other.quote, holder.quote):
            return "holder", holder.title
    return None


def _may_be_worked_out(run: Run, step: ModelStep) -> bool:
    """Such a figure may be in a passage by chance."""
    sums = [str(r.call.args) for r in run.trajectory.records if run.tools[r.call.name].role == "calculate"]
    if "=" in step.thought:
        sums.append(step.thought)
    return bool(_DERIVES.search(run.brief.task) or re.search(r"[-+*/]", " ".join(sums)))


def _strangers(run: Run, answer: str, names: list[str]) -> list[str]:
    """Asked about a site that has no file, a small model gives another site's figure under the name from the task."""
    sources = run.trajectory.numbering.by_number()
    paths = {n: PurePosixPath(quotes[0].title) for n, quotes in sources.items()}
    cited = renumber(answer, {n: n for n in paths})[1]
    if not (cited and is_question(run.brief.task)) or denies(answer):
        return []
    spoken_of = set(terms(f"{run.brief.task}\n{answer}"))
    for n in cited:
        beside = (sources[m][0].quote for m in paths if paths[m] != paths[n] and paths[m].parent == paths[n].parent)
        is_one_of_several = paths[n].parent.name and any(look_alike(sources[n][0].quote, other) for other in beside)
        if not (is_one_of_several and spoken_of.isdisjoint(terms(paths[n].stem))):
            return []
    known = set(terms(" ".join([found(run), run.brief.turn.briefing, *run.brief.turn.facts, CALENDAR_NAMES])))
    return [name for name in names if not name.isupper() and terms(name) and known.isdisjoint(terms(name))]


def _one_step_from(figures: list[Decimal]) -> set[Decimal]:
    """As in "9 cakes at 8.50 are worth 76.50", "8% of 740 is 59.20", or "14 and 6 and 3, so 23 in all"."""
    pairs = combinations(figures, 2)
    return {sum(figures, Decimal()), *(value for a, b in pairs for value in (a + b, abs(a - b), a * b, a * b / 100))}


def _rounds_to(figure: str, known: Decimal) -> bool:
    """Also as a percentage, or in thousands, 万, millions, 亿 or billions."""
    half_a_unit = Decimal("0.5").scaleb(-len(figure.partition(".")[2]))
    scaled = [known * 100] if known < 1 else [known.scaleb(-power) for power in (3, 4, 6, 8, 9) if known >= 10**power]
    return any(abs(value_of(figure) - value) <= half_a_unit for value in (known, *scaled))
