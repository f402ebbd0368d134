"""Plans as data: checking a user's strictly, and repairing a model's."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import count
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from planact.errors import PlanactError, suggest
from planact.models.parsing.arguments import check_call
from planact.models.parsing.replies import ParseError
from planact.result import Extraction, Reading, Writing
from planact.state import Call, Step
from planact.text.keywords import keywords
from planact.tools.base import Tool

MOST_READINGS = 300
"""Of a report. Its steps make few model calls each, so the limit on a plan's steps does not count them."""


class Draft(BaseModel):
    """A step as someone wrote it."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)

    id: str = Field(min_length=1)
    task: str = Field(min_length=1)
    after: list[str] = []
    tool: str | None = None
    args: dict[str, Any] | None = None
    read: Reading | None = None
    write: Writing | None = None
    extract: Extraction | None = None


def check_plan(plan: object, turn: int, tools: Mapping[str, Tool], limit: int) -> list[Step]:
    """A user's plan. It is never guessed at: any fault is theirs to fix."""
    items = plan.get("steps") if isinstance(plan, Mapping) else plan
    if not isinstance(items, list | tuple) or not items:
        raise PlanactError(
            'The plan has no steps. Give a list such as [{"id": "a", "task": "Look up A", "after": []}].'
        )
    drafts = [_read_draft(item, number) for number, item in enumerate(items, 1)]
    if (counted := sum(not (draft.read or draft.write) for draft in drafts)) > limit:
        raise PlanactError(f"The plan has {counted} steps, and at most {limit} may run. Raise --max-plan-steps.")
    _check_report(drafts)
    steps: dict[str, Step] = {}
    alike: dict[object, list[Step]] = {}
    for draft in drafts:
        step = _step(draft, turn, _checked_call(draft, tools))
        if step.id in steps:
            raise PlanactError(f'Two steps of the plan have the id "{step.id}". Give each its own.')
        if twin := _twin(step, alike.setdefault(_gist(step), []), steps):
            raise PlanactError(f'The plan\'s steps "{twin}" and "{step.id}" are duplicates. Remove one.')
        alike[_gist(step)].append(step)
        steps[step.id] = step
    for step in steps.values():
        if unknown := next((name for name in step.after if name not in steps), None):
            raise PlanactError(
                f'The plan\'s step "{step.id}" is after an unknown step "{unknown}". {suggest(unknown, steps)}'
            )
    try:
        TopologicalSorter({step.id: step.after for step in steps.values()}).prepare()
    except CycleError as error:
        raise PlanactError(f"The plan has a cycle: {' -> '.join(error.args[1])}. Remove one dependency.") from None
    return [step.model_copy(update={"by_user": True}) for step in steps.values()]


def _check_report(drafts: Sequence[Draft]) -> None:
    if sum(bool(draft.read or draft.write) for draft in drafts) > 3 * MOST_READINGS:
        raise PlanactError(f"The plan has over {3 * MOST_READINGS} steps that read or write. Split the report.")
    for draft in drafts:
        if sum(map(bool, (draft.tool, draft.read, draft.write, draft.extract))) > 1:
            raise PlanactError(f'The plan\'s step "{draft.id}" may have only one of tool, read, write and extract.')


def _read_draft(item: object, number: int) -> Draft:
    fields = item.model_dump() if isinstance(item, BaseModel) else item
    if isinstance(fields, Mapping):
        # So that an earlier result's plan can be run again.
        fields = {name: value for name, value in fields.items() if name not in ("status", "result")}
    try:
        return Draft.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        where = f' ("{problem["loc"][0]}")' if problem["loc"] else ""
        raise PlanactError(
            f"Step {number} of the plan is not valid{where}: {problem['msg']}. A step has id, task and after, and "
            "optionally tool and args."
        ) from None


def _checked_call(draft: Draft, tools: Mapping[str, Tool]) -> Call | None:
    if not draft.tool:
        return None
    checked = check_call(draft.tool, draft.args or {}, tools)
    if not isinstance(checked, ParseError):
        return checked
    if checked.kind == "unknown_tool":
        raise PlanactError(
            f'The plan\'s step "{draft.id}" has an unknown tool "{draft.tool}". {suggest(draft.tool, tools)}'
        )
    why = " ".join(filter(None, [checked.kind.replace("_", " "), f'"{checked.argument}"', checked.detail]))
    raise PlanactError(f'The plan\'s step "{draft.id}" cannot call {draft.tool}: {why}. Correct its args.')


def repair_plan(
    drafts: Sequence[Draft], turn: int, tools: Mapping[str, Tool], limit: int, known: Sequence[Step] = ()
) -> list[Step]:
    """A model's steps, made sound beside those already `known`, of which they may depend only on the finished."""
    alike: dict[object, list[Step]] = {}
    for step in known:
        for key in _likenesses(step):
            alike.setdefault(key, []).append(step.model_copy(update={"after": ()}))
    renamed: dict[str, str] = {}
    earlier: dict[str, Step] = {}
    taken, steps = _ids(known), []
    for draft in drafts:
        try:
            # Arguments written before the results that they depend on can only be placeholders.
            call = None if draft.after else _checked_call(draft, tools)
        except PlanactError:
            call = None
        free = next(name for name in _names(draft.id) if name not in taken)
        step = _step(draft, turn, call).model_copy(update={"id": free})
        meant = step.model_copy(update={"after": tuple(renamed.get(name, name) for name in step.after)})
        twin = _twin(meant, [other for key in _likenesses(step) for other in alike.get(key, ())], earlier)
        renamed.setdefault(draft.id, twin or free)
        if not twin:
            taken.add(free)
            earlier[free] = meant
            steps.append(step)
            for key in _likenesses(step):
                alike.setdefault(key, []).append(meant)
    usable = _ids(steps) | _ids(step for step in known if step.status == "done")
    needs = {step.id: [new for name in step.after if (new := renamed.get(name, name)) in usable] for step in steps}
    return _in_order(steps, needs)[: max(limit, 0)]


def _in_order(steps: list[Step], needs: dict[str, list[str]]) -> list[Step]:
    """Each step after those that it needs. In a cycle, the step written first stops waiting."""
    waiting, ordered = {step.id: step for step in steps}, []
    while waiting:
        free = (name for name in waiting if not waiting.keys() & set(needs[name]) - {name})
        name = next(free, next(iter(waiting)))
        after = tuple(dict.fromkeys(other for other in needs[name] if other not in waiting))
        ordered.append(waiting.pop(name).model_copy(update={"after": after}))
    return ordered


def _gist(step: Step) -> tuple[str, ...]:
    """What two steps share if they are the same, whatever their case, punctuation and spacing."""
    signs = "".join(sign for sign in step.task if sign in "+*/^%<>=#")
    return (*keywords(step.task, keep_common=True), signs, str(step.call), str(step.read or step.write or step.extract))


def _twin(step: Step, alike: Sequence[Step], earlier: Mapping[str, Step]) -> str | None:
    """The same words are other work on separate branches: "that director's age", after each of two films."""
    if not alike:
        return None
    needs = set(step.after)
    while more := {name for need in needs & earlier.keys() for name in earlier[need].after} - needs:
        needs |= more
    twins = (
        other
        for other in alike
        if not (needs and other.after) or other.id in needs or set(step.after) & set(other.after)
    )
    return next((other.id for other in twins), None)


def _likenesses(step: Step) -> list[object]:
    return [_gist(step), str(step.call)] if step.call else [_gist(step)]


def _step(draft: Draft, turn: int, call: Call | None) -> Step:
    after = tuple(dict.fromkeys(draft.after))
    kind = {"call": call, "read": draft.read, "write": draft.write, "extract": draft.extract}
    return Step.model_validate({"turn": turn, "id": draft.id, "task": draft.task, "after": after} | kind)


def _names(wanted: str) -> Iterable[str]:
    yield wanted
    yield from map(str, count(1)) if wanted.isdigit() else (f"{wanted}{number}" for number in count(2))


def _ids(steps: Iterable[Step]) -> set[str]:
    return {step.id for step in steps}
