"""`planact studio`."""

import click

from planact.cli.options import GroupedHelp, with_settings
from planact.cli.setup import prepare
from planact.cli.terminal import can_ask
from planact.errors import explain_imports
from planact.settings import Settings


@click.command(cls=GroupedHelp)
@click.option("--port", type=click.IntRange(1, 65535), default=2024, metavar="N", help="Default: 2024.")
@click.option("--no-browser", is_flag=True, help="Serve the API, and do not open Studio's page.")
@with_settings
def studio(settings: Settings, port: int, no_browser: bool) -> None:
    """Serve the graphs to LangGraph Studio, on this machine."""
    with explain_imports("planact studio", extra="studio"):
        from planact.server.studio import serve
    from planact.cli.declaring import declare_effects

    if can_ask():
        prepare(settings)
    declare_effects(settings)
    serve(settings, port, open_browser=not no_browser)
