"""Where the model repeats a look-up or strays, find the next call in code, and ask it only for the arguments."""

from planact import prompts
from planact.loop.bounds import NUMBER, is_within
from planact.loop.effects import is_called_for, is_key, may_change
from planact.loop.evidence import found, said
from planact.loop.hooks import Run, Technique
from planact.loop.ids import id_fields
from planact.loop.items import Item, lists_in
from planact.models.parsing.arguments import check_call
from planact.models.prompt.modes import usage
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.terms import terms
from planact.text.wording import gives_up, has_condition, makes_exceptions, means_all, names_in
from planact.tools.base import Tool
from planact.tools.schema import Schema


class GuidedCalls(Technique):
    presets = ("tiny", "small")
    order = 4

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """The call that it gives is checked like any other."""
        made = [record.call for record in run.trajectory.records if record.observation.outcome == "ok"]
        repeats = step.calls and all(call in made for call in step.calls)
        if request.tail or not (repeats or (made and gives_up(step.answer) and _is_sidetracked(run))):
            return step
        if any(may_change(run.tools[call.name]) for call in made) or run.trajectory.steps[-1].move.correction:
            return step
        own = [tool for tool in run.tools.values() if not (tool.is_familiar or tool.is_specialist)]
        call = _change(run, own) or (repeats and _look_up(run, own, tried={call.name for call in made}))
        return ModelStep(calls=(call,)) if call else step


def _is_sidetracked(run: Run) -> bool:
    """It has last looked in vain for something that it made up, such as "John Smith"."""
    last = run.trajectory.records[-1]
    sought = set(terms(" ".join(map(str, last.call.args.values()))))
    return last.observation.outcome != "ok" and bool(sought) and sought.isdisjoint(terms(f"{said(run)} {found(run)}"))


def _change(run: Run, own: list[Tool]) -> Call | None:
    task = run.brief.task
    due = [tool for tool in own if may_change(tool) and is_called_for(tool, task, own)]
    if len(due) != 1 or has_condition(task) or makes_exceptions(task) or not (fields := _fields(run, due[0])):
        return None
    if _names_what_is_not_there(run, fields):
        return None
    reply = run.ask_for(prompts.ITS_ARGUMENTS(run.language, task=task, usage=usage(due[0])), fields)
    call = check_call(due[0].name, reply, run.tools)
    return call if isinstance(call, Call) and _keeps_to(fields, call) else None


def _look_up(run: Run, own: list[Tool], tried: set[str]) -> Call | None:
    """One that has not been tried, and needs only ids that the task singles out."""
    for tool in own:
        fields = {} if may_change(tool) or tool.name in tried else _fields(run, tool)
        if fields and all(len(field.get("enum", ())) == 1 for field in fields.values()):
            call = Call(name=tool.name, args={name: field["enum"][0] for name, field in fields.items()})
            return None if any(record.call == call for record in run.trajectory.records) else call
    return None


def _names_what_is_not_there(run: Run, fields: Schema) -> bool:
    """As "Ann Smith" or "order 99" does, where the list has only Ann Lee's order 1. An amount is no such number."""
    task, records = run.brief.task, run.trajectory.records
    known = set(terms(f"{found(run)} {[record.call.args for record in records]}"))
    takes_amounts = means_all(task) or any("enum" not in field for field in fields.values())
    numbers = [] if takes_amounts else NUMBER.findall(task)
    return not known.issuperset(terms(" ".join([*names_in(task), *numbers])))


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
    """None if no list has such a field."""
    for record in run.trajectory.records:
        for items in lists_in(record.observation.text):
            for field in id_fields(argument, record.call):
                values = [item.get(field) for item in items]
                if values and all(type(value) in (str, int) for value in values) and len({*values}) == len(values):
                    return [item[field] for item in _likeliest(run, items, field)]
    return None


def _likeliest(run: Run, items: list[Item], field: str) -> list[Item]:
    """Those within the task's bound, or else with a word of the task. One that was looked into is where things are."""
    task = run.brief.task
    if any(is_within(task, item) is not None for item in items):
        return [item for item in items if is_within(task, item)]
    used = {str(value) for record in run.trajectory.records for value in record.call.args.values()}
    words = [set(terms(" ".join(map(str, item.values())))) for item in items]
    telling = set(terms(said(run))) - set.intersection(*words)
    named = [item for item, own in zip(items, words, strict=True) if own & telling]
    return [item for item in named if str(item[field]) not in used] or named
