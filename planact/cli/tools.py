"""`planact tools`."""

import click

from planact.cli.options import GroupedHelp, with_settings
from planact.cli.terminal import clean, err, out, prints_aside
from planact.deps import AgentDeps
from planact.models.prompt.modes import usage
from planact.settings import Settings
from planact.tools.mcp.pool import one_run


@click.command(cls=GroupedHelp)
@with_settings
def tools(settings: Settings) -> None:
    """List the tools that a run with these settings is offered."""
    deps = AgentDeps(lambda: settings)
    with one_run(), prints_aside():
        remotes, outages = deps.remote_offer("")
        offered = deps.tools | deps.remote_tools(remotes, "")
    for outage in outages:
        err.print(clean(outage), style="yellow")
    for tool in offered.values():
        out.print(clean(usage(tool)), style="bold")
        effect = " Changes things." + " It is not declared a look-up." * tool.is_undeclared if tool.changes else ""
        out.print(clean(f"    {tool.description}{effect}"))
