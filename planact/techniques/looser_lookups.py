"""Where a user's function finds nothing for "brass hinges", try "brass hinge" and then "hinge". The model gives up."""

import re
from collections.abc import Iterator
from typing import Any

from planact.loop.effects import may_change
from planact.loop.hooks import Run, Technique
from planact.state import Call, ModelStep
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
        return None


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
