"""`planact run`."""

from pathlib import Path

import click

from planact.cli.inputs import read_plan, read_schema, read_task
from planact.cli.options import GroupedHelp, with_settings
from planact.cli.outcome import check_writable, hand_over, to_json, with_outcome_flags
from planact.cli.setup import prepare
from planact.cli.terminal import prints_aside
from planact.settings import Settings


@click.command(cls=GroupedHelp)
@click.argument("task", nargs=-1, required=True)
@click.option("--thread", metavar="ID", help="Name the run, or continue this conversation.")
@with_outcome_flags
@click.option("--plan", "plan_file", metavar="FILE", help="Run this plan in place of the planner's.")
@click.option("--plan-only", is_flag=True, help="Print the plan in the form that --plan reads, and run nothing.")
@click.option("--schema", metavar="FILE", help="Answer with JSON that fits this JSON Schema.")
@with_settings
def run(
    settings: Settings,
    task: tuple[str, ...],
    thread: str | None,
    as_json: bool,
    output: Path | None,
    plan_file: str | None,
    plan_only: bool,
    schema: str | None,
) -> int:
    """Run TASK, or with "-" the task on standard input. The trace goes to stderr and the answer to stdout."""
    if output and plan_only:
        raise click.UsageError("--plan-only writes no answer for --output to save. Redirect it: > plan.json")
    text, plan = read_task(task), read_plan(plan_file) if plan_file else None
    check_writable(output)

    from planact.cli.approval import attended, see_through
    from planact.cli.declaring import declare_effects
    from planact.cli.trace import tracing
    from planact.deps import AgentDeps
    from planact.runs.runner import Extras, Runner

    runner = Runner(AgentDeps(lambda: attended(settings)))
    job = runner.start(text, thread, plan, Extras(output=read_schema(schema) if schema else None))
    prepare(settings)
    declare_effects(settings)
    if not plan_only:
        return hand_over(see_through(runner, job), as_json, output, typed=bool(schema))
    with prints_aside(), tracing() as show:
        steps = runner.plan(text, plan, show)
    print(to_json([step.model_dump(exclude={"status", "result"}, exclude_none=True) for step in steps]))
    return 0
