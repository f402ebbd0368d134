"""`planact serve`."""

import sys
from importlib import import_module

import click

from planact.cli.options import GroupedHelp, with_settings
from planact.cli.setup import prepare
from planact.cli.terminal import can_ask, err
from planact.errors import PlanactError, explain_imports
from planact.settings import Settings

_OLDEST_PYTHON = (3, 12)


@click.command(cls=GroupedHelp)
@click.option("--port", type=click.IntRange(0, 65535), default=2024, metavar="N", help="Default: 2024.")
@click.option("--host", default="127.0.0.1", help="The address to listen on. Any but loopback needs api_keys.")
@with_settings
def serve(settings: Settings, port: int, host: str) -> None:
    """Serve the graphs to chat clients, through an OpenAI-compatible endpoint.

    With database_url and redis_url it also has the LangGraph API, and instances that share those share the work.
    """
    if settings.database_url or settings.redis_url:
        _check_cluster(settings)
    elif can_ask():
        prepare(settings)
    with explain_imports():
        from planact.server.launch import serve

    whom = "to those with a key" if settings.api_keys else "without keys, to this machine only"

    def announce(url: str) -> None:
        err.print(f"Serving react, plan_execute and auto at {url}, {whom}.")
        err.print(f"In a chat client, add an OpenAI connection to {url}/v1")

    serve(settings, host, port, announce)


def _check_cluster(settings: Settings) -> None:
    if not (settings.database_url and settings.redis_url):
        raise PlanactError(
            "The LangGraph API needs PostgreSQL and Redis. Set both PLANACT_DATABASE_URL and PLANACT_REDIS_URL, "
            "or neither to serve only chat clients."
        )
    if sys.version_info < _OLDEST_PYTHON:
        raise PlanactError(
            "With PostgreSQL and Redis, planact serve needs Python 3.12 or later, and this is 3.11. Install planact "
            "with its `server` extra there, or run `deploy/local start` in the planact checkout."
        )
    with explain_imports("planact serve with PostgreSQL and Redis", extra="server"):
        # The launcher loads Aegra only after it has reached the databases, which is late to learn that it is missing.
        import_module("aegra_api")
        import_module("planact.server.cluster")
