"""Where a call failed with a name in place of an id, find the id. A look-up is then made again, with that."""

import re

from planact.loop.effects import is_key, likely_reads, may_change, noun_of, purpose_of, terms_of
from planact.loop.evidence import said
from planact.loop.hooks import Run, Technique
from planact.loop.ids import id_fields, is_named_for, look_ups_of
from planact.loop.items import records_in
from planact.loop.read_only import only_looks
from planact.loop.refusals import UNFOUNDED_CALL, refused_call
from planact.loop.trajectory import FIND_ID, WITH_ID, PastStep
from planact.state import Call, ModelStep
from planact.text.terms import terms

_TAKES_A_NAME = {"name", "query", "search", "keyword", "title"}


class IdLookups(Technique):
    """Code's own calls are not checked, so it makes none that may change something."""

    presets = ("tiny", "small")

    def next_step(self, run: Run) -> ModelStep | None:
        steps = run.trajectory.steps
        if not steps or steps[-1].move.purpose == WITH_ID or run.trajectory.reason_to_stop():
            return None
        if opener := _first_look(run):
            return ModelStep(purpose=FIND_ID, calls=(opener,))
        has_asked = steps[-1].move.purpose == FIND_ID
        if not (failed := _failed_call(run, steps[-2 if has_asked else -1])):
            return None
        made, told = [record.call for record in run.trajectory.records], set(terms(said(run)))
        for argument, name in failed.args.items():
            if not (is_key(argument) and isinstance(name, str) and set() < set(terms(name)) <= told):
                continue
            if (key := _known_id(run, argument, name)) is not None:
                again = Call(name=failed.name, args=failed.args | {argument: key})
                is_safe = again not in made and not may_change(run.tools[again.name])
                return ModelStep(purpose=WITH_ID, calls=(again,)) if is_safe else None
            if not (has_asked or re.search(r"\d", name)) and (giver := _giver(run, argument, name)):
                return None if giver in made else ModelStep(purpose=FIND_ID, calls=(giver,))
        return None


def _first_look(run: Run) -> Call | None:
    """The model has no records yet, and could not write a call that takes an id. One function lists what there is."""
    tried, own = run.trajectory.steps[-1].move, [tool for tool in run.tools.values() if not tool.is_familiar]
    if run.brief.turn.earlier or tried.fault not in ("bad_argument", "missing_argument"):
        return None
    if any(re.search(r"[{\[]", record.observation.text) for record in run.trajectory.records):
        return None
    keys = [key for tool in own if tool.name in tried.unusable for key in tool.parameters.get("required", ())]
    bare = [tool for tool in own if not (tool.is_specialist or tool.parameters.get("required"))]
    called = {record.call.name for record in run.trajectory.records}
    listing = [tool for tool in bare if likely_reads(tool) and tool.name not in called]
    if len(listing) != 1:
        return None
    # `lift` is an id too, where the function gives "This week's lifts".
    takes_an_id = any(is_key(key) or set() < terms_of(key) <= purpose_of(listing[0]) for key in keys)
    if not takes_an_id or (may_change(listing[0]) and not only_looks(run, listing[0])):
        return None
    return Call(name=listing[0].name, args={})


def _failed_call(run: Run, step: PastStep) -> Call | None:
    """A refused change is left to the model, which has been told what to do."""
    if step.move.fault == UNFOUNDED_CALL:
        refused = refused_call(run, step.move)
        return refused if refused and not may_change(run.tools[refused.name]) else None
    failed = (record.call for record in step.records if record.fate == "ran" and record.observation.outcome != "ok")
    return next((call for call in failed if not run.tools[call.name].is_familiar), None)


def _giver(run: Run, argument: str, name: str) -> Call | None:
    """A look-up that needs nothing, or nothing but a name."""
    for tool in look_ups_of(run, argument):
        fields, required = tool.parameters.get("properties", {}), tool.parameters.get("required", [])
        if not required:
            return Call(name=tool.name, args={})
        is_a_name = terms_of(required[0]) <= noun_of(argument) | set(terms(" ".join(_TAKES_A_NAME)))
        if len(required) == 1 and is_a_name and fields[required[0]].get("type") == "string":
            return tool.call(name)
    return None


def _known_id(run: Run, argument: str, name: str) -> object:
    """That of the only record with this name."""
    ids, words = set(), set(terms(name))
    for record in run.trajectory.records:
        fields, is_of_the_kind = id_fields(argument, record.call), is_named_for(record.call.name, argument)
        for item in records_in(record.observation.text, argument if is_of_the_kind else ""):
            key = next((item[field] for field in fields if type(item.get(field)) in (str, int)), None)
            if key is not None and any(words <= set(terms(str(value))) for value in item.values() if value != key):
                ids.add(key)
    return ids.pop() if len(ids) == 1 else None
