"""`planact resume`."""

from pathlib import Path

import click

from planact.cli.options import with_settings
from planact.cli.outcome import check_writable, hand_over, with_outcome_flags
from planact.settings import Settings


@click.command()
@click.argument("thread")
@click.option("--approve", is_flag=True, help="Allow the calls that wait.")
@click.option("--decline", is_flag=True, help="Refuse the calls that wait.")
@click.option("--only", multiple=True, metavar="ID", help="Decide only this call. May be repeated.")
@with_outcome_flags
@with_settings
def resume(
    settings: Settings,
    thread: str,
    approve: bool,
    decline: bool,
    only: tuple[str, ...],
    as_json: bool,
    output: Path | None,
) -> int:
    """Continue THREAD where it stopped, with its own graph, model and tools."""
    if approve == decline and (approve or only):
        raise click.UsageError("Give one of --approve and --decline.")
    check_writable(output)

    from planact.cli.approval import see_through
    from planact.deps import AgentDeps
    from planact.runs.runner import Runner

    runner = Runner(AgentDeps(lambda: settings))
    decision = None if approve == decline else dict.fromkeys(only, approve) or approve
    result = see_through(runner, runner.resume(thread, decision))
    typed = output is not None and runner.read(thread).state.turn.form is not None
    return hand_over(result, as_json, output, typed)
