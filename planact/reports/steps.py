"""From an outline to a plan's steps, and the further steps that a gap in the notes calls for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from planact.planning.checking import MOST_READINGS
from planact.planning.turn_view import TurnView
from planact.reports import texts
from planact.reports.folder import Folder, is_table, prose_of
from planact.reports.items import Item, documents, rivals
from planact.reports.outline import Outline, make_outline
from planact.reports.scope import elsewhere, mentions, parts, unread
from planact.reports.statements import title_of
from planact.result import Reading, Writing
from planact.state import Step
from planact.text.language import Language

_MOST_GAPS = 4
_MOST_TABLES = 2
_LEAST_WORDS = 12


def plan_report(folder: Folder) -> list[Step]:
    """No steps if the folder has no prose on the subject."""
    outline = make_outline(folder)
    paths, plan = prose_of(outline.files), _Plan(folder, outline)
    if outline.files and not paths:
        return []
    plan.left_out += [Reading(path=path, topics=tuple(outline.topics)) for path in paths[MOST_READINGS:]]
    del paths[MOST_READINGS:]
    items = rivals(folder, paths, outline.title) if outline.form == "compare" and paths else []
    if items:
        plan.compare(items)
    elif outline.form == "each" and paths:
        plan.each(documents(folder, paths))
    else:
        plan.by_topic(paths)
    return plan.finished() if plan.steps else []


@dataclass
class _Plan:
    folder: Folder
    outline: Outline
    steps: list[Step] = field(default_factory=list)
    sections: list[tuple[Writing, Sequence[str]]] = field(default_factory=list)
    left_out: list[Reading] = field(default_factory=list)

    @property
    def language(self) -> Language:
        return self.folder.run.language

    def compare(self, items: Sequence[Item]) -> None:
        topics, own = tuple(self.outline.topics), {path for path in self.outline.files if not is_table(path)}
        by_item = {}
        for item in items:
            base = Reading(path="", topics=topics, item=item.name)
            readings = [
                part for path in item.paths for part in parts(self.folder, base.model_copy(update={"path": path}), True)
            ]
            if len(self.steps) < MOST_READINGS:
                found = mentions(self.folder, item, topics, own)
                readings[0] = readings[0].model_copy(update={"mentions": found})
            if ids := self._read(readings):
                by_item[item.name] = ids
        every = [step.id for step in self.steps]
        table = Writing(heading=texts.COMPARISON(self.language), kind="comparison", columns=topics)
        self.sections.append((table, every))
        self.sections += [(Writing(heading=name, kind="item"), ids) for name, ids in by_item.items()]

    def each(self, items: Sequence[Item]) -> None:
        for item in items:
            readings = parts(self.folder, Reading(path=item.paths[0], topics=tuple(self.outline.topics)), False)
            ids = self._read(readings)
            if len(items) == 1 and len(ids) > 1:
                titles = {each.location: title_of(each) for each in self.folder.readable_passages(item.paths[0])}
                for number, (reading, name) in enumerate(zip(readings, ids, strict=False), 1):
                    first, *rest = [titles[at] for at in reading.passages if titles.get(at)] or [""]
                    heading = " – ".join([first, *rest[-1:]]) or texts.PART(self.language, part=number)
                    self.sections.append((Writing(heading=heading, kind="file"), [name]))
            elif ids:
                self.sections.append((Writing(heading=item.name, kind="file"), ids))

    def by_topic(self, paths: Sequence[str]) -> None:
        topics = tuple(self.outline.topics)
        is_named = bool(self.folder.named_files(self.folder.run.brief.turn.task))
        for path in paths:
            self._read(parts(self.folder, Reading(path=path, topics=topics), may_skim=not is_named))
        for reading in () if is_named else elsewhere(self.folder, self.outline.title, topics, set(paths)):
            self._read([reading])
        every = [step.id for step in self.steps]
        self.sections += [(Writing(heading=topic), every) for topic in topics]
        self.sections.append((Writing(heading=texts.OTHER_POINTS(self.language), kind="rest"), every))

    def finished(self) -> list[Step]:
        """The steps that write follow in the report's own order, which starts with the summary that is written last."""
        self.sections.insert(0, (Writing(heading=texts.SUMMARY(self.language), kind="summary"), ()))
        ids = [str(len(self.steps) + number) for number in range(1, len(self.sections) + 1)]
        kinds = {name: writing.kind for name, (writing, _) in zip(ids, self.sections, strict=True)}
        prose = [name for name in ids if kinds[name] != "comparison"]
        words = max(self.outline.words // len(prose), _LEAST_WORDS) if self.outline.words else None
        for name, (writing, after) in zip(ids, self.sections, strict=True):
            if writing.kind == "summary":
                tables = [other for other in ids if kinds[other] == "comparison"]
                after = tables or [other for other in prose if kinds[other] != "summary"]
            earlier = [other for other in ids if kinds[other] == "topic"] if writing.kind == "rest" else []
            changes = {"title": self.outline.title * (name == ids[0]), "words": words if name in prose else None}
            task = texts.WRITE_STEP(self.language, heading=writing.heading)
            self._add(task, after=(*after, *earlier), write=writing.model_copy(update=changes))
        tables = list(filter(is_table, self.outline.files)) if self.folder.offers("sql") else []
        for path in tables[:_MOST_TABLES]:
            # The loop does this step, and the report does without it if it fails.
            self._add(texts.QUERY(self.language, path=path), replaced_by=())
        if self.left_out:
            task = texts.READ_REST(self.language, count=len(self.left_out), path=self.left_out[0].path)
            self._add(task, status="skipped")
        return self.steps

    def _read(self, readings: Sequence[Reading]) -> list[str]:
        room = max(MOST_READINGS - len(self.steps), 0)
        self.left_out += readings[room:]
        return [
            self._add(_task(reading, self.language, part, len(readings)), read=reading)
            for part, reading in enumerate(readings[:room], 1)
        ]

    def _add(self, task: str, **fields: object) -> str:
        place = {"turn": self.folder.run.brief.turn.n, "id": str(len(self.steps) + 1), "task": task}
        self.steps.append(Step.model_validate(place | fields))
        return self.steps[-1].id


def _task(reading: Reading, language: Language, part: int = 1, parts: int = 1) -> str:
    text = texts.READ_FOUND if reading.mode == "found" else texts.READ_PART if parts > 1 else texts.READ
    return text(language, path=reading.path, part=part, parts=parts)


def fill_gaps(view: TurnView, folder: Folder) -> tuple[list[Step], list[Step]]:
    """Steps that read further passages for what has no note yet, and the sections that now wait for them too."""
    read = [step.read for step in view.plan.values() if step.read]
    free = (name for name in map(str, count(len(view.plan) + 1)) if name not in view.plan)
    new = [
        Step(turn=view.state.turn.n, id=next(free), task=_task(reading, folder.run.language), read=reading)
        for reading in _further(view, folder, read)
    ]
    changed = []
    for step in view.plan.values():
        if step.write and step.write.kind in ("topic", "comparison", "item"):
            item = step.write.heading if step.write.kind == "item" else None
            if more := [other.id for other in new if other.read and item in (None, other.read.item)]:
                changed.append(step.model_copy(update={"after": (*step.after, *more)}))
    return new, changed


def _further(view: TurnView, folder: Folder, read: list[Reading]) -> Iterator[Reading]:
    for item, topic in view.gaps[:_MOST_GAPS]:
        for path, passages in unread(folder, f"{item or view.title} {topic}", read, item).items():
            yield Reading(path=path, passages=passages, topics=(topic,), item=item, mode="found")
