"""`planact tools`."""

import click

from planact.cli.options import with_settings
from planact.cli.terminal import clean, out
from planact.models.modes import usage
from planact.settings import Settings
from planact.tools.catalog import choose_tools


@click.command()
@with_settings
def tools(settings: Settings) -> None:
    """List the tools that a run with these settings is offered."""
    for tool in choose_tools(settings).values():
        out.print(clean(usage(tool)), style="bold")
        out.print(clean(f"    {tool.description}{' Changes things.' if tool.changes else ''}"))
