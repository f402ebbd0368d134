"""`planact run`."""

import sys
from contextlib import closing

import click

from planact.cli.options import with_settings
from planact.cli.outcome import print_result
from planact.cli.setup import prepare
from planact.errors import PlanactError, ToolError
from planact.settings import Settings


def _read_task() -> str:
    from planact.tools.formats import decode

    try:
        return decode(sys.stdin.buffer.read())
    except ToolError:
        raise PlanactError("Standard input is not text. Pipe the task in as text.") from None


@click.command()
@click.argument("task", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as one JSON object.")
@with_settings
def run(settings: Settings, task: tuple[str, ...], as_json: bool) -> int:
    """Run TASK, or with "-" the task on standard input. The trace goes to stderr and the answer to stdout."""
    text = _read_task() if task == ("-",) else " ".join(task)

    from planact.cli.trace import follow
    from planact.kit import Kit
    from planact.runs.relay import relay
    from planact.runs.runner import Runner

    job = Runner(Kit(lambda: settings)).start(text)
    prepare(settings)
    with closing(relay(job)) as events:
        return print_result(follow(events), as_json)
