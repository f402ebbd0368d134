"""`planact resume`."""

from pathlib import Path
from typing import Any

import click

from planact.cli.inputs import read_plan
from planact.cli.options import GroupedHelp, with_settings
from planact.cli.outcome import check_writable, hand_over, with_outcome_flags
from planact.errors import PlanactError
from planact.result import PendingCall
from planact.settings import Settings


@click.command(cls=GroupedHelp)
@click.argument("thread", required=False)
@click.option("--approve", is_flag=True, help="Allow the calls that wait.")
@click.option("--decline", is_flag=True, help="Refuse the calls that wait.")
@click.option("--reason", metavar="TEXT", help="Refuse, and tell the model why. A plan is then made anew.")
@click.option("--edit", multiple=True, metavar="NAME=VALUE", help="Allow the call with this argument. May be repeated.")
@click.option("--answer", metavar="TEXT", help="Answer the question that waits.")
@click.option("--plan", "plan_file", metavar="FILE", help="Run this plan in place of the one that waits.")
@click.option("--only", multiple=True, metavar="ID", help="Decide only this call. May be repeated.")
@click.option("--change", metavar="NUMBERS", help="Of a set, approve only these changes (1,3-5), or edit this one.")
@with_outcome_flags
@with_settings
def resume(
    settings: Settings,
    thread: str | None,
    approve: bool,
    decline: bool,
    reason: str | None,
    edit: tuple[str, ...],
    answer: str | None,
    plan_file: str | None,
    only: tuple[str, ...],
    change: str | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Continue THREAD where it stopped, with its own graph, model and tools.

    Without THREAD, it is the latest that stopped or waits.
    """
    decisions = [approve or bool(edit or plan_file), decline or reason is not None, answer is not None]
    if sum(decisions) > 1 or (edit and plan_file) or (only and not any(decisions)):
        raise click.UsageError("Give one of --approve and --decline, or of --edit, --reason, --answer and --plan.")
    if not all("=" in value for value in edit):
        raise click.UsageError("--edit takes NAME=VALUE, such as --edit path=notes.txt.")
    check_writable(output)

    from planact.cli.approval import see_through
    from planact.cli.latest import latest_thread
    from planact.deps import AgentDeps
    from planact.loop.pauses import numbers_in
    from planact.runs.runner import Runner

    numbers = numbers_in(change or "")
    if change is not None and not (numbers and (len(numbers) == 1 if edit else approve)):
        raise click.UsageError("--change takes numbers such as 1,3-5 with --approve, or one number with --edit.")
    if thread is None and any(decisions):
        thread = latest_thread(settings, "thread that waits", lambda run: run.status == "waiting")
    elif thread is None:
        thread = latest_thread(settings, "unfinished thread", lambda run: run.status in ("waiting", "stopped"))
    runner = Runner(AgentDeps(lambda: settings))
    decision: Any = approve if any(decisions) else None
    if reason is not None:
        decision = {"type": "reject", "message": reason}
    elif answer is not None:
        call = _the_one(runner.read(thread).pending, only, "question", "--answer")
        only, decision = (call.id,), {"type": "respond", "message": answer}
    elif plan_file:
        call = _the_one(runner.read(thread).pending, only, "plan", "--plan")
        only, decision = (call.id,), {"type": "edit", "edited_action": {"args": {"steps": read_plan(plan_file)}}}
    elif edit:
        call = _the_one(runner.read(thread).pending, only, "call", "--edit")
        only, decision = (call.id,), _edit(call, numbers, dict(value.split("=", 1) for value in edit))
    elif numbers:
        call = _the_one(runner.read(thread).pending, only, "call", "--change")
        only, decision = (call.id,), numbers
    result = see_through(runner, runner.resume(thread, dict.fromkeys(only, decision) or decision))
    typed = output is not None and runner.read(thread).state.turn.form is not None
    return hand_over(result, as_json, output, typed)


def _edit(call: PendingCall, numbers: list[int] | None, values: dict[str, str]) -> dict[str, Any]:
    if len(call.changes) <= 1 and numbers in (None, [1]):
        return {"type": "edit", "edited_action": {"args": call.args | values}}
    if not (numbers and 0 < numbers[0] <= len(call.changes)):
        raise PlanactError(f"Say which change to edit with --change, from 1 to {len(call.changes)}.")
    return {"type": "edit", "change": numbers[0], "edited_action": {"args": call.changes[numbers[0] - 1].args | values}}


def _the_one(pending: list[PendingCall], only: tuple[str, ...], kind: str, flag: str) -> PendingCall:
    fitting = [call for call in pending if call.kind == kind and (not only or call.id in only)]
    if not fitting:
        raise PlanactError(f"No {'such ' * bool(only)}{kind} waits in this thread. Resume it without {flag}.")
    if len(fitting) > 1:
        raise PlanactError(f"{flag} is for one {kind}. Choose with --only: {', '.join(call.id for call in fitting)}.")
    return fitting[0]
