"""`planact trust`."""

from typing import Any

import click

from planact.cli.options import GroupedHelp, show_risks, with_flags
from planact.cli.terminal import err
from planact.settings.loading import Layer, load_settings


@click.command(cls=GroupedHelp)
@with_flags
def trust(given: dict[str, Any], config: str | None) -> None:
    """Let the .env and planact.toml in this folder set addresses, paths and approval, until they change."""
    asked: list[Layer] = []

    def consent(layer: Layer) -> bool:
        show_risks(layer)
        asked.append(layer)
        return True

    load_settings(given, config=config, consent=consent)
    err.print("Trusted, until the content changes." if asked else "No file here is waiting for consent.")
