"""Where the model only repeats a look-up, and a change is still due, ask it only for that call's arguments."""

from planact import prompts
from planact.loop.bounds import is_within
from planact.loop.effects import is_called_for, is_key, may_change, terms_of, words_of
from planact.loop.evidence import said
from planact.loop.hooks import Run, Technique
from planact.loop.items import Item, lists_in
from planact.models.parsing.arguments import check_call
from planact.models.prompt.modes import usage
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.terms import terms
from planact.text.wording import has_condition, means_all
from planact.tools.base import Tool
from planact.tools.schema import Schema


class GuidedCalls(Technique):
    presets = ("tiny", "small")
    order = 7

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """The call that it gives is checked like any other."""
        task, records = run.brief.task, run.trajectory.records
        made = [record.call for record in records if record.observation.outcome == "ok"]
        if request.tail or not (step.calls and all(call in made for call in step.calls)):
            return step
        has_changed = any(may_change(run.tools[call.name]) for call in made)
        if has_changed or has_condition(task) or run.trajectory.steps[-1].move.correction:
            return step
        own = [tool for tool in run.tools.values() if not tool.is_familiar]
        due = [tool for tool in own if may_change(tool) and is_called_for(tool, task, own)]
        if len(due) != 1 or not (fields := _fields(run, due[0])):
            return step
        reply = run.ask_for(prompts.ITS_ARGUMENTS(run.language, task=task, usage=usage(due[0])), fields)
        call = check_call(due[0].name, reply, run.tools)
        return ModelStep(calls=(call,)) if isinstance(call, Call) and _keeps_to(fields, call) else step


def _keeps_to(fields: Schema, call: Call) -> bool:
    """Not every server decodes under a schema."""
    return all(call.args[name] in field["enum"] for name, field in fields.items() if "enum" in field)


def _fields(run: Run, tool: Tool) -> Schema:
    """Its arguments, with each id held to the records that the task fits best. Nothing if one has no such record."""
    schema = tool.parameters
    fields = {name: schema["properties"][name] for name in schema.get("required", ())}
    listed = {name: ids for name in fields if (ids := _ids(run, name)) is not None}
    if not (listed and all(listed.values())) or any(is_key(name) and name not in listed for name in fields):
        return {}
    return fields | {name: {"enum": ids} for name, ids in listed.items()}


def _ids(run: Run, argument: str) -> list[object] | None:
    """None if no list has such a field. `to_site_id` takes a `site_id`, and `loan_id` the `id` of `list_loans`."""
    words = words_of(argument)
    for record in run.trajectory.records:
        is_of_the_kind = set() < set(terms(" ".join(words[:-1]))) <= terms_of(record.call.name)
        fields = ["_".join(words[start:]) for start in range(max(len(words) - 1, 1) + is_of_the_kind)]
        for items in lists_in(record.observation.text):
            for field in fields:
                values = [item.get(field) for item in items]
                if values and all(type(value) in (str, int) for value in values) and len({*values}) == len(values):
                    return [item[field] for item in _likeliest(run, items, field)]
    return None


def _likeliest(run: Run, items: list[Item], field: str) -> list[Item]:
    """Those within the task's bound, or else with a word of the task. One that was looked into is where things are."""
    task = run.brief.task
    if means_all(task) and (within := [item for item in items if is_within(task, item)]):
        return within
    used = {str(value) for record in run.trajectory.records for value in record.call.args.values()}
    words = [set(terms(" ".join(map(str, item.values())))) for item in items]
    telling = set(terms(said(run))) - set.intersection(*words)
    named = [item for item, own in zip(items, words, strict=True) if own & telling]
    return [item for item in named if str(item[field]) not in used] or named
