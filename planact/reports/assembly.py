"""Putting a report together from its sections, and saying what it does not cover. No model is asked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from planact.planning.turn_view import TurnView
from planact.reports import texts
from planact.reports.inputs import report_input
from planact.reports.markup import Markup, inert
from planact.reports.sections import Section
from planact.state import Citation, Step
from planact.text.evidence import Evidence
from planact.text.figures import figures
from planact.text.language import Language, language_of
from planact.text.sentences import MARKER, marked

_MOST_NAMED = 12


def assemble(view: TurnView) -> tuple[str, tuple[Citation, ...]]:
    language, markup = language_of(view.state.turn.task), Markup()
    used = {name for step in view.plan.values() for name in step.after}
    parts = [f"# {inert(view.title)}"]
    for step in view.plan.values():
        if step.write or (step.status == "done" and not step.read and step.id not in used):
            text, sources = _section(step, view, language)
            if step.write and not text and step.write.kind in ("topic", "item", "file"):
                text = texts.NOTHING_IN_SECTION(language) if _was_read(step, view) else ""
            if text:
                body = _renumbered(text, sources, markup)
                parts += [f"## {_heading(step.write.heading if step.write else step.task, sources, markup)}", body]
    if limits := list(_limits(view, language)):
        parts += [f"## {texts.LIMITS(language)}", "\n".join(f"- {inert(line)}" for line in limits)]
    return "\n\n".join(parts), markup.sources


def _was_read(step: Step, view: TurnView) -> bool:
    return any(view.plan[name].status == "done" for name in step.after)


def _section(step: Step, view: TurnView, language: Language) -> tuple[str, Sequence[Citation]]:
    if not step.write:
        return step.result, step.sources
    if outcome := view.outcomes.get(step.id):
        return outcome.answer, outcome.sources
    # The budget ran out first, and the notes are better than nothing.
    given, section = report_input(view, step), Section(step.write, view.title, language)
    notes = [note for note in given.notes if not (note.topic and step.write.kind == "rest")]
    return section.write(notes, given.earlier, given.items), section.markup.sources


def _renumbered(text: str, sources: Sequence[Citation], markup: Markup) -> str:
    own = {source.n: source for source in sources}

    def rewrite(match: re.Match[str]) -> str:
        cited = [own.get(int(n)) for n in MARKER.findall(match[0])]
        numbers = sorted({markup.number(source) for source in cited if source})
        return "".join(f"[{n}]" for n in numbers) if all(cited) else match[0]

    return re.sub(r"(?:\[\d{1,3}\])+", rewrite, text)


def _heading(heading: str, sources: Sequence[Citation], markup: Markup) -> str:
    """A date or figure in a heading is a claim too."""
    stated = figures(heading)
    holding = (each for each in sources if stated and all(map(Evidence(f"{each.title}\n{each.quote}").holds, stated)))
    return marked(inert(heading), [markup.number(source)] if (source := next(holding, None)) else [])


def _limits(view: TurnView, language: Language) -> Iterator[str]:
    comma, missing = "、" if language == "zh" else ", ", defaultdict(list)
    for item, topic in view.gaps:
        missing[item].append(topic)
    yield from (texts.NO_VALUE(language, item=item, topics=comma.join(missing[item])) for item in missing if item)
    readings = [step.read for step in view.plan.values() if step.read and step.status == "done"]
    whole = {reading.path for reading in readings if reading.mode == "whole"}
    paths = [path for each in readings for path in (each.path, *each.mentions) if path not in whole]
    if paths := list(dict.fromkeys(paths)):
        yield texts.READ_IN_PART(language, paths=comma.join(paths[:_MOST_NAMED] + ["…"] * (len(paths) > _MOST_NAMED)))
    yield from (step.result for step in view.plan.values() if step.read and step.status == "failed" and step.result)
