"""What each step of a report is told."""

from collections.abc import Iterator

from planact.planning.turn_view import TurnView
from planact.state import LoopInput, Note, Record, Step
from planact.text.sentences import MARKER, sentences


class ReportInput(Record):
    brief: LoopInput
    step: Step
    title: str
    items: tuple[str, ...] = ()
    """All that are compared."""
    notes: tuple[Note, ...] = ()
    earlier: tuple[Note, ...] = ()
    """The sentences of the sections that this one builds on, or must not repeat."""
    most_sources: int = 0


def report_input(view: TurnView, step: Step) -> ReportInput:
    readings = [other.read for other in view.plan.values() if other.read]
    kind = step.write and step.write.kind
    needs_items = kind == "comparison" or (step.read and (step.read.mentions or step.read.mode == "found"))
    before = [view.plan[name] for name in step.after]
    notes = [note for other in before if not other.write for note in _notes_of(other, view)]
    if step.write and kind == "topic":
        known = {topic for reading in readings for topic in reading.topics}
        # A heading that the user added has no notes of its own.
        notes = [note for note in notes if note.topic == step.write.heading or step.write.heading not in known]
        before += [other for other in view.plan.values() if other.write and other.write.kind == "topic"]
    return ReportInput(
        brief=LoopInput(turn=view.state.turn, step=step.id, task=step.task, budget=view.left, system=view.system),
        step=step,
        title=view.title,
        items=tuple(dict.fromkeys(each.item for each in readings if each.item)) if needs_items else (),
        notes=tuple(notes),
        earlier=tuple(note for other in before if other.write for note in _notes_of(other, view)),
        # A marker has three digits.
        most_sources=900 // max(len(readings), 1),
    )


def _notes_of(step: Step, view: TurnView) -> Iterator[Note]:
    if step.status != "done":
        return
    if step.read or step.write:
        yield from view.outcomes[step.id].notes
    else:
        for sentence in (each for line in step.result.splitlines() for each in sentences(line)):
            cited = {int(n) for n in MARKER.findall(sentence)}
            sources = [source for source in step.sources if source.n in cited] or step.sources
            yield Note(text=MARKER.sub("", sentence), sources=tuple(sources))
