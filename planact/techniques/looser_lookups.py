"""Where a user's function finds nothing for "brass hinges", try "brass hinge" and then "hinge". The model gives up."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from planact.loop.effects import may_change, terms_of
from planact.loop.hooks import Run, Technique
from planact.loop.items import lists_in
from planact.state import Call, ModelStep
from planact.text.terms import terms
from planact.text.wording import names_in
from planact.tools.base import Tool

LOOSER = "looser look-up"
# Not names: half of one would find another person.
_COMMON_NOUN = re.compile(r"(?:[A-Z](?=[a-z]+ ))?[a-z]+(?:[ _-][a-z]+){0,3}")
_PLURAL = re.compile(r"(?:(?<=[cs]h)es|(?<=ss)es|(?<=x)es|(?<=\w\w[^sui])s)$")


class LooserLookups(Technique):
    presets = ("tiny", "small")

    def next_step(self, run: Run) -> ModelStep | None:
        steps = run.trajectory.steps
        if not (steps and len(steps[-1].records) == 1) or run.trajectory.reason_to_stop():
            return None
        [record] = steps[-1].records
        tool = run.tools[record.call.name]
        if record.observation.outcome != "empty" or tool.is_familiar or tool.is_specialist or may_change(tool):
            return None
        made = [each.call for each in run.trajectory.records]
        for argument, value in record.call.args.items():
            is_free_text = "enum" not in tool.parameters.get("properties", {}).get(argument, {})
            if is_free_text and isinstance(value, str) and _COMMON_NOUN.fullmatch(value):
                for args in _looser(tool, record.call.args, argument, run.brief.task):
                    if (call := Call(name=tool.name, args=args)) not in made:
                        return ModelStep(purpose=LOOSER, calls=(call,))
            if argument not in tool.parameters.get("required", ()) and _is_of_another_field(run, argument, value):
                call = Call(
                    name=tool.name, args={name: each for name, each in record.call.args.items() if name != argument}
                )
                return None if call in made else ModelStep(purpose=LOOSER, calls=(call,))
        return None


def _is_of_another_field(run: Run, argument: str, value: object) -> bool:
    """As in `list_plots(site="Ibekwe")`, where a result has Ibekwe as a member's `name`."""
    words = set(terms(str(value)))
    lists = ((record.call.name, lists_in(record.observation.text)) for record in run.trajectory.records)
    holders = [
        terms_of(f"{function} {field}")
        for function, found in lists
        for item in chain.from_iterable(found)
        for field, text in item.items()
        if isinstance(text, str) and set() < words <= set(terms(text))
    ]
    return bool(holders) and all(terms_of(argument).isdisjoint(holder) for holder in holders)


def _looser(tool: Tool, args: dict[str, Any], argument: str, task: str) -> Iterator[dict[str, Any]]:
    value = args[argument].replace("_", " ")
    *_, last = value.split()
    # The model may have dropped a name's capitals.
    if last.capitalize() in " ".join(names_in(task)):
        return
    singular = re.sub(r"(?<=\w\w)ies$", "y", value) if value.endswith("ies") else _PLURAL.sub("", value)
    yield args | {argument: singular if singular != args[argument] else last}
    # Such as member="everyone", where leaving it out means just that.
    if argument not in tool.parameters.get("required", ()) and last not in task:
        yield {name: given for name, given in args.items() if name != argument}
