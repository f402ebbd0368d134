"""The nodes before a change: `stage` works out a step's change set, and `approve` asks the user about it once."""

from typing import Literal

from planact.changes.approval import policy_of, put_to_user
from planact.changes.staging import Stager
from planact.changes.subjects import Subjects
from planact.deps import AgentDeps
from planact.loop.trajectory import Trajectory
from planact.nodes.act import tool_context
from planact.state import ChangeSet, Loop, Update

_LATEST_CALLS = 20


def before_change(loop: Loop, deps: AgentDeps) -> Literal["stage", "approve"] | None:
    """The node that must come before the next call, if one must."""
    trajectory, turn = Trajectory(loop), loop.brief.turn
    if staged := trajectory.change_set:
        return "approve" if any(change.verdict == "open" for change in staged.changes) else None
    waiting = trajectory.unanswered()
    is_change = waiting and deps.tools_for(turn)[waiting[0][1].name].needs_approval
    return "stage" if is_change and policy_of(turn, deps.tool_settings()) == "ask" else None


def stage(loop: Loop, deps: AgentDeps) -> Update:
    """The tool node sees to the calls that are left out: repeats, and those whose preview fails for now."""
    move, stager = loop.trail[-1], _stager(loop, deps)
    changes = [
        stager.stage(index, call, move.subjects[index] if move.subjects else None)
        for index, call in Trajectory(loop).new_changes(stager.tools)
    ]
    open_ones = tuple(change for change in changes if change.verdict == "open")
    return {"change_sets": [ChangeSet(move=move.n, changes=open_ones).stored()]}


def approve(loop: Loop, deps: AgentDeps) -> Update:
    staged = loop.change_sets[-1]
    changes = put_to_user(staged.changes, _stager(loop, deps), loop.trail[-1].subjects)
    return {"change_sets": [ChangeSet(move=staged.move, changes=tuple(changes)).stored()]}


def _stager(loop: Loop, deps: AgentDeps) -> Stager:
    trajectory, tools = Trajectory(loop), deps.tools_for(loop.brief.turn)
    request = trajectory.request(*trajectory.unanswered()[0])
    context = tool_context(request, deps)
    ran = [record.call for record in loop.records if record.fate == "ran" and not record.changed]
    origins = [subject.origin for subject in loop.trail[-1].subjects if subject.origin]
    called = [*[*loop.brief.look_ups, *ran][-_LATEST_CALLS:], *origins]
    return Stager(tools, request, context, Subjects(tools, called, context))
