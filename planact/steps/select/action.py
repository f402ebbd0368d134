"""Which function a message asks for. The model is asked in two ways, since each has its own mistakes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from planact.loop.hooks import Run
from planact.models.form import Form, fields, one_of, text
from planact.steps.asking import Reply, ask, fill, form_of, is_for_change
from planact.steps.select.doubts import no_function
from planact.steps.select.outline import actions, signature

QUESTION, OTHER = "question", "other"
_SURE, _FITTING, _UNLIKELY = 0.6, 0.4, 0.2
_MOST_JUDGED, _CLEARLY, _RATHER = 12, 5, 2.5
_AT_ONCE = "An office worker sends a message. Pick the action that does what they want."


def action_for(run: Run, said: str, *, only_changes: bool = False) -> Reply:
    """With the wish, which is the message less its small talk."""
    names = [action.name for action in actions(run)]
    listed = ["Actions:", *map(signature, actions(run)), "- question: the message only asks for information"]
    options = one_of([*names, *([] if only_changes else [OTHER] if is_for_change(run) else [QUESTION, OTHER])])
    form = form_of(__file__, ["\n".join(listed), said], fields(wish=text(220), action=options), "action")
    reply = fill(run, form)
    if (first := reply["action"]) not in names or not names[1:]:
        return reply
    if reply.probability("action") < _SURE and len(names) <= _MOST_JUDGED:
        chances = _chances(run, said, names)
        if reply.probability("action") < _UNLIKELY and max(chances.values()) < _UNLIKELY:
            raise no_function(run, reply["wish"])
        *_, second, best = sorted(chances, key=chances.__getitem__)
        reply["action"] = best if chances[best] > max(2 * chances[second], _CLEARLY * chances[first]) else first
    elif (other := fill(run, _without_wish(form))["action"]) != first and other in names:
        chances = _chances(run, said, [first, other])
        reply["action"] = other if chances[other] > max(_FITTING, _RATHER * chances[first]) else first
    return reply


def _without_wish(form: Form) -> Form:
    """A wish may borrow a word from the wrong function, and the model then surely picks that one."""
    examples = [(asked, {"action": reply["action"]}) for asked, reply in form.examples if isinstance(reply, Mapping)]
    return replace(form, system=_AT_ONCE, examples=examples, schema=fields(action=form.schema["properties"]["action"]))


def _chances(run: Run, said: str, names: Sequence[str]) -> dict[str, float]:
    """These go by what each function does, where a choice among names goes by how they start."""
    chances = {}
    for name in names:
        asked = f"{said}\nFunction: {signature(run.tools[name])[2:]}\nIs this the function for it?"
        chances[name] = ask(run, __file__, [asked], fields(fits=one_of(["yes", "no"])), "fits").chance("fits", ["yes"])
    return chances
