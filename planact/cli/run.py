"""`planact run`."""

from contextlib import closing
from pathlib import Path

import click

from planact.cli.inputs import read_plan, read_task
from planact.cli.options import with_settings
from planact.cli.outcome import check_writable, print_result, save_report, to_json
from planact.cli.setup import prepare
from planact.settings import Settings


@click.command()
@click.argument("task", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as one JSON object.")
@click.option("--output", "-o", type=Path, metavar="FILE", help="Also save the answer, with its sources.")
@click.option("--plan", "plan_file", metavar="FILE", help="Run this plan in place of the planner's.")
@click.option("--plan-only", is_flag=True, help="Print the plan in the form that --plan reads, and run nothing.")
@with_settings
def run(
    settings: Settings,
    task: tuple[str, ...],
    as_json: bool,
    output: Path | None,
    plan_file: str | None,
    plan_only: bool,
) -> int:
    """Run TASK, or with "-" the task on standard input. The trace goes to stderr and the answer to stdout."""
    text, plan = read_task(task), read_plan(plan_file) if plan_file else None
    if output:
        if plan_only:
            raise click.UsageError("--plan-only writes no answer for --output to save. Redirect it: > plan.json")
        check_writable(output)

    from planact.cli.trace import follow, tracing
    from planact.kit import Kit
    from planact.runs.relay import relay
    from planact.runs.runner import Runner

    runner = Runner(Kit(lambda: settings))
    job = runner.start(text, plan=plan)
    prepare(settings)
    if plan_only:
        with tracing() as show:
            steps = runner.plan(text, plan, show)
        print(to_json([step.model_dump(exclude={"status", "result"}, exclude_none=True) for step in steps]))
        return 0
    with closing(relay(job)) as events:
        result = follow(events)
    status = print_result(result, as_json)
    if output:
        save_report(result, output)
    return status
