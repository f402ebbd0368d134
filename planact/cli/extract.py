"""`planact extract`."""

from pathlib import Path

import click

from planact.cli.options import GroupedHelp, with_settings
from planact.cli.outcome import hand_over
from planact.cli.setup import prepare
from planact.settings import Settings


@click.command(cls=GroupedHelp)
@click.argument("folder", type=Path)
@click.option("--columns", required=True, metavar="NAMES", help='Such as "supplier, date:date, total:number".')
@click.option("--only", default="", metavar="KIND", help='Leave out the files of other kinds than this: "invoices".')
@click.option("--output", "-o", type=Path, metavar="FILE", help="Save the table as .xlsx or .csv.")
@click.option("--thread", metavar="ID", help="Name the run.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as one JSON object.")
@with_settings
def extract(
    settings: Settings, folder: Path, columns: str, only: str, output: Path | None, thread: str | None, as_json: bool
) -> int:
    """Fill in a row of a table for each file below FOLDER. Files that were read before are not read again."""
    from planact.clerical.direct import Direct, columns_in
    from planact.cli.approval import see_through
    from planact.deps import AgentDeps
    from planact.runs.runner import Runner

    direct = Direct(folder, columns_in(columns), only, output)
    plan, settings = direct.plan(), direct.settings(settings)
    runner = Runner(AgentDeps(lambda: settings))
    job = runner.start(direct.task, thread, plan)
    prepare(settings)
    return hand_over(see_through(runner, job), as_json, None)
