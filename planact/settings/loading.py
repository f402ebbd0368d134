"""Gathering settings from arguments, variables, `.env` and `planact.toml`, in that order of precedence."""

import io
import os
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from planact.errors import PlanactError, explain_imports, one_line, suggest
from planact.settings import (
    Settings,
    anchor,
    listed_with_document_tools,
    needs_trust,
    split_commas,
    with_document_tools,
)
from planact.settings.mcp import read_servers
from planact.settings.trust import is_trusted, record_trust

PREFIX = "PLANACT_"
FOUND_FILES = (".env", "planact.toml")
_UNPREFIXED = ("OLLAMA_HOST", "OPENAI_API_KEY", "OPENAI_BASE_URL", "SERPAPI_API_KEY", "BOCHA_API_KEY")
# Close to `api_keys`, but just what a client of the server would call its own.
_OF_CLIENTS = ("api_key",)
# What other MCP clients call the `mcp` table.
_MCP_TABLES = ("mcp_servers", "mcpServers")


@dataclass(frozen=True)
class Layer:
    """Settings from one source."""

    origin: str
    values: dict[str, Any]
    content: bytes = b""

    @property
    def risky(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if needs_trust(name, value)}


def load_settings(
    given: Mapping[str, Any],
    *,
    config: str | Path | None = None,
    files: bool = True,
    consent: Callable[[Layer], bool] = lambda layer: False,
) -> Settings:
    """`consent` is asked about each file that was merely found, and that sets what needs trust."""
    direct = direct_layers(given)
    if not files:
        return combine(direct)
    named = config or os.environ.get(f"{PREFIX}CONFIG")
    chosen = [_read_file(Path(named).expanduser())] if named else []
    # Consent is kept under `home`, so `home` must come from sources that are already trusted.
    home = combine(direct + chosen).home
    found = found_layers(skip=("planact.toml",) if named else ())
    found = [layer for layer in found if layer.origin not in [other.origin for other in chosen]]
    for layer in found:
        if layer.risky and not is_trusted(home, layer.origin, layer.content):
            if not consent(layer):
                raise PlanactError(
                    f"{layer.origin} sets {', '.join(layer.risky)}, which needs your consent. "
                    "Read it, then run `planact trust`."
                )
            record_trust(home, layer.origin, layer.content)
    settings = combine(direct + found + chosen)
    settings._config_file = Path(chosen[0].origin) if chosen else None
    return settings


def direct_layers(given: Mapping[str, Any]) -> list[Layer]:
    for name in given:
        _check_name(name, "the arguments")
    return [
        Layer("the arguments", {name: value for name, value in given.items() if value is not None}),
        Layer("the environment", _from_variables(os.environ, "the environment")),
    ]


def found_layers(skip: tuple[str, ...] = ()) -> list[Layer]:
    return [_read_file(Path(name)) for name in FOUND_FILES if name not in skip and Path(name).is_file()]


def combine(layers: list[Layer]) -> Settings:
    winners = {name: layer for layer in reversed(layers) for name in layer.values}
    try:
        return Settings(**{name: layer.values[name] for name, layer in winners.items()})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        why = problem["msg"].removeprefix("Value error, ")
        stop = "" if why.endswith("?") else "."
        path = ".".join(map(str, problem["loc"])) if name == "mcp" else name
        raise PlanactError(f'The setting "{path}" in {winners[name].origin} is not valid: {why}{stop}') from None


def _read_file(path: Path) -> Layer:
    origin = str(path.absolute())
    try:
        content = path.read_bytes()
        if path.name.endswith(".env"):
            with explain_imports():
                from dotenv import dotenv_values
            # A .env is shared with other programs, so text that is not ours to read must not stop us.
            # Without interpolation, the file cannot copy a secret from the environment into a prompt.
            variables = dotenv_values(stream=io.StringIO(_decode(content, "replace")), interpolate=False)
            return Layer(origin, _from_variables(variables, origin), content)
        values = tomllib.loads(_decode(content, "strict"))
    except UnicodeDecodeError:
        raise PlanactError(f"{origin} is not in UTF-8. Save it again in that encoding.") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise PlanactError(f"Cannot read the settings in {origin}: {one_line(error)}. Fix that file.") from error
    values = {name.replace("-", "_"): value for name, value in values.items()}
    if pasted := {name: values.pop(name) for name in _MCP_TABLES if name in values}:
        values["mcp"] = pasted | {"mcp": values.get("mcp", {})}
    for name in values:
        _check_name(name, origin)
    return Layer(origin, _beside(values, path.absolute().parent), content)


def _beside(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Code that a trusted file names lies beside it, and not in whatever folder planact is run from."""
    if isinstance(entries := split_commas(values.get("tools")), list):
        own = anchor(tuple(map(str, entries)), folder)
        values["tools"] = with_document_tools(own) if values.get("docs") else list(own)
    if "mcp" in values:
        # `combine` meets the same error, and reports it with its origin.
        with suppress(ValueError):
            values["mcp"] = read_servers(values["mcp"], folder)
    return values


def _decode(content: bytes, errors: str) -> str:
    # Windows PowerShell's `>` writes UTF-16.
    return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors)


def _from_variables(variables: Mapping[str, str | None], origin: str) -> dict[str, Any]:
    values = {name.lower(): variables[name] for name in _UNPREFIXED if variables.get(name)}
    for variable, value in variables.items():
        if not variable.startswith(PREFIX) or not value:
            continue
        name = variable.removeprefix(PREFIX).lower()
        if name in Settings.model_fields:
            values[name] = value
        # Other programs may share the prefix, so only a near miss is taken for a misspelling.
        elif name not in _OF_CLIENTS and (near := get_close_matches(name, Settings.model_fields, n=1, cutoff=0.8)):
            raise PlanactError(f"{variable} in {origin} is not a setting. Did you mean {PREFIX}{near[0].upper()}?")
    if values.get("docs") and (listed := values.get("tools")):
        values["tools"] = listed_with_document_tools(listed)
    return values


def _check_name(name: str, origin: str) -> None:
    if name not in Settings.model_fields:
        raise PlanactError(f'"{name}" in {origin} is not a setting. {suggest(name, Settings.model_fields)}')
