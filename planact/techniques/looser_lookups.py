"""Where a user's function finds nothing for "brass hinges", try "brass hinge" and then "hinge". The model gives up."""

import re

from planact.loop.evidence import may_change
from planact.loop.hooks import Run, Technique
from planact.state import Call, ModelStep
from planact.text.wording import names_in

LOOSER = "looser look-up"
# Not names: half of one would find another person.
_COMMON_NOUN = re.compile(r"(?:[A-Z](?=[a-z]+ ))?[a-z]+(?:[ -][a-z]+){0,3}")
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
                call = Call(name=tool.name, args=record.call.args | {argument: _looser(value, run.brief.task)})
                if call not in made:
                    return ModelStep(purpose=LOOSER, calls=(call,))
        return None


def _looser(value: str, task: str) -> str:
    """The same value if it is a name, whose capitals the model has dropped."""
    *_, last = value.split()
    if last.capitalize() in " ".join(names_in(task)):
        return value
    singular = re.sub(r"(?<=\w\w)ies$", "y", value) if value.endswith("ies") else _PLURAL.sub("", value)
    return singular if singular != value else last
