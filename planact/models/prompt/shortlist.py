"""Offering a few tools where all of them would crowd the window. The model may still call any by name."""

from collections.abc import Iterable, Mapping

from planact.models.prompt.modes import to_json
from planact.models.providers.base import Profile
from planact.state import LoopInput
from planact.tools.base import Tool
from planact.tools.relevance import plainly_fits, ranked

_FEW, _MANY = 8, 20
# They serve tasks of any kind, so no word of a task points to them.
_STAPLES = ("search", "web_search", "calculate", "lookup")


def shortlist(
    tools: Mapping[str, Tool], brief: LoopInput, profile: Profile, tried: Iterable[str]
) -> tuple[list[str], list[str]]:
    """The tools to describe, and those only to name."""
    if len(tools) <= _FEW or not _crowd(tools, profile):
        return list(tools), []
    # A follow-up such as "And in Paris?" needs the tools of the task before it.
    before = ranked(tools.values(), brief.history[-1].task)[:2] if brief.history else []
    fitting = [tool.name for tool in ranked(tools.values(), brief.task)]
    best = list(dict.fromkeys([*fitting[: _FEW - len(before)], *(tool.name for tool in before)]))
    staples = [
        name for kind in _STAPLES for name, tool in tools.items() if tool.is_familiar and (tool.role or name) == kind
    ]
    offered = {name: tools[name] for name in (*staples, *(best or list(tools)[:2]), *tried) if name in tools}
    # Few words may be shared, as between a Chinese task and English tools. Then the model has to choose by name.
    is_sure = bool(fitting) and plainly_fits(tools[fitting[0]], tools.values(), brief.task)
    others = [name for name, tool in tools.items() if name not in offered and (tool.built_in or not is_sure)]
    listed = profile.estimator.head("".join(f"{name} " for name in others), profile.prompt_room // 12)
    return list(offered), listed.split(" ")[:-1]


def _crowd(tools: Mapping[str, Tool], profile: Profile) -> bool:
    cost = profile.estimator.count(to_json([[name, tool.description, tool.parameters] for name, tool in tools.items()]))
    return cost > profile.prompt_room // (3 if len(tools) > _MANY else 2)
