"""A flag for every setting."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from planact.cli.terminal import can_ask, clean, confirm, err
from planact.settings import Settings, listed_with_document_tools
from planact.settings.loading import Layer, load_settings

Command = Callable[..., Any]


_HELP_GROUPS = {
    "Common options": "--docs --workspace --tools --model --yes --output --thread --help",
    "Model": "--base-url --ollama-host --openai-base-url --openai-api-key --mode --techniques --instructions --prompt "
    "--temperature --seed --think --extra-body --context-window --model-size",
    "Plans and approval": "--graph --plan --plan-only --review-plan --approval --read-only --ask-user",
    "Limits": "--max-steps --max-plan-steps --max-replans --parallel-steps --max-tokens --max-reply-tokens "
    "--max-seconds --model-timeout --tool-timeout",
    "Files, memory and MCP": "--encoding --search-by-meaning --search-models --embedding-model --offer-facts --mcp",
    "Web": "--search-backend --searxng-url --serpapi-api-key --bocha-api-key --serpapi-url --bocha-url --wikipedia-url "
    "--geocoding-url --weather-url --stock-url --contact --scraper-allow",
    "Output": "--json --schema --show-prompt --debug",
    "Set-up and storage": "--config --home --download --database-url",
    "Serving": "--redis-url --api-keys --worker-slots --max-user-runs --max-request-bytes",
}


class GroupedHelp(click.Command):
    """Its help leads with its own flags and the few that most people need, and groups the rest."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        left = {max(option.opts, key=len): record for option in options if (record := option.get_help_record(ctx))}
        groups = {
            title: [left.pop(flag) for flag in flags.split() if flag in left] for title, flags in _HELP_GROUPS.items()
        }
        for title, records in ({"Options": list(left.values())} | groups).items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


class ListByDefault(click.Group):
    command_class = GroupedHelp

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        unnamed = not args or (args[0].startswith("-") and args[0] not in ("-h", "--help"))
        return super().parse_args(ctx, ["list", *args] if unnamed else args)


def with_flags(command: Command) -> Command:
    """Pass the command `given`, the settings that flags gave, and `config`."""

    @wraps(command)
    def collect(yes: bool, **options: Any) -> Any:
        given = {name: options.pop(name) for name in Settings.model_fields}
        given["tools"] = ",".join(given["tools"]) if given["tools"] else None
        if given["docs"] and given["tools"]:
            given["tools"] = listed_with_document_tools(given["tools"])
        return command(given=given | ({"approval": "allow"} if yes else {}), **options)

    flags = [
        click.option("--yes", "-y", is_flag=True, help="Let tools change things without asking."),
        *(_flag(name, field) for name, field in Settings.model_fields.items()),
        click.option("--config", metavar="FILE", help="A settings file, in place of planact.toml."),
        click.option("--debug", is_flag=True, expose_value=False, help="Show tracebacks."),
    ]
    decorated: Command = collect
    for flag in reversed(flags):
        decorated = flag(decorated)
    return decorated


def with_settings(command: Command) -> Command:
    """Pass the command `settings`, from its flags and every other source."""

    @with_flags
    @wraps(command)
    def load(given: dict[str, Any], config: str | None, **options: Any) -> Any:
        return command(settings=load_settings(given, config=config, consent=_ask_consent), **options)

    return load


def show_risks(layer: Layer) -> None:
    err.print(clean(f"{layer.origin} sets:"))
    for name, value in layer.risky.items():
        err.print(clean(f"  {name} = {value!r}"))


def _ask_consent(layer: Layer) -> bool:
    if not can_ask():
        return False
    show_risks(layer)
    return confirm("Trust this file?")


def _flag(name: str, field: FieldInfo) -> Callable[[Command], Command]:
    flag = name.replace("_", "-")
    kind = field.annotation
    if bool in (kind, *get_args(kind)):
        return click.option(f"--{flag}/--no-{flag}", default=None, help=field.description)
    shown = isinstance(field.default, str | int | float) and field.default != ""
    text = f"{field.description} Default: {field.default}." if shown else field.description
    if get_origin(kind) is Literal:
        return click.option(f"--{flag}", type=click.Choice(get_args(kind)), help=text)
    number = next((number for number in (int, float) if number in (kind, *get_args(kind))), None)
    return click.option(
        f"--{flag}", type=number or str, metavar="N" if number else "TEXT", multiple=name == "tools", help=text
    )
