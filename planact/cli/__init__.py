"""The command line. Each command's module is imported only when it runs, which keeps `--help` quick."""

import gc
import io
import os
import sys
from functools import cache
from importlib import import_module
from types import ModuleType

from planact.errors import MissingPackage, PlanactError, explain_imports, one_line, suggest

with explain_imports():
    import click

_COMMANDS = {
    "run": ("run", "Run a task."),
    "chat": ("chat", "Hold a conversation."),
    "extract": ("extract", "Fill in a row of a table for each file of a folder."),
    "resume": ("resume", "Continue a run that stopped, or that waits for approval."),
    "runs": ("runs", "List, show, delete and prune stored runs."),
    "undo": ("undo", "Take back what a run changed."),
    "tools": ("tools", "List the tools on offer."),
    "setup": ("setup", "Install Ollama and a model."),
    "stop": ("setup", "Stop the Ollama server that planact started."),
    "doctor": ("doctor", "Check each part, and name the remedy for what is broken."),
    "eval": ("eval", "Measure the model on everyday tasks, or on a file of your own."),
    "memory": ("memory", "List, add and forget remembered facts."),
    "trust": ("trust", "Consent to the settings files in this folder."),
    "serve": ("serve", "Serve the graphs to chat clients, or to a team."),
    "studio": ("studio", "Watch the graphs in LangGraph Studio."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command:
        if name not in _COMMANDS:
            raise click.UsageError(f'There is no command "{name}". {suggest(name, _COMMANDS)}')
        command: click.Command = getattr(_imported(_COMMANDS[name][0]), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])


@cache
def _imported(module: str) -> ModuleType:
    """What is imported lasts as long as the process, so Python need not spend time on searching it for garbage."""
    gc.disable()
    try:
        return import_module(f"planact.cli.{module}")
    finally:
        gc.freeze()
        gc.enable()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="planact")
@click.option("--debug", is_flag=True, expose_value=False, help="Show tracebacks.")
def planact() -> None:
    """Run tool-using agents on small local models."""


def main(args: list[str] | None = None) -> None:
    args = sys.argv[1:] if args is None else args
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        with explain_imports():
            status = planact.main(args, prog_name="planact", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = error.exit_code
    except click.NoSuchOption as error:
        hint = "" if error.possibilities else ' Put "--" before a task that starts with a dash.'
        status = _complain(error.format_message() + hint, error.exit_code)
    except click.ClickException as error:
        status = _complain(error.format_message(), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except Exception as error:
        if "--debug" in args:
            raise
        if isinstance(error, MissingPackage):
            # Plain, since the missing package may be the one that prints in colour.
            click.echo(f"Error: {error}", err=True)
            sys.exit(1)
        unexpected = f"Unexpected {type(error).__name__}: {one_line(error)}. Run again with --debug to see where."
        status = _complain(str(error) if isinstance(error, PlanactError) else unexpected, 1)
    sys.exit(status or 0)


def _complain(message: str, status: int) -> int:
    from planact.cli.terminal import clean, err

    err.print(f"Error: {' '.join(clean(message).split())}", style="red")
    return status
