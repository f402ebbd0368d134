"""Where the user's conda settings say that conda-forge is. py-rattler does not read them."""

import os
from pathlib import Path
from typing import Any

import yaml

from planact.errors import PlanactError, one_line

CHANNEL = "conda-forge"


def channel_mirrors() -> list[str]:
    """The channel's URLs in the order to try them, or none if it is in its usual place."""
    if alias := os.environ.get("CONDA_CHANNEL_ALIAS") or os.environ.get("MAMBA_CHANNEL_ALIAS"):
        return [_under(alias)]
    config: dict[str, Any] = {}
    for path in _config_files():
        config |= _read(path)
    if mirrors := (config.get("mirrored_channels") or {}).get(CHANNEL):
        return [os.path.expandvars(mirror) for mirror in mirrors]
    base = (config.get("custom_channels") or {}).get(CHANNEL) or config.get("channel_alias")
    if base:
        return [_under(base)]
    return [url for url in config.get("channels") or [] if url.rstrip("/").endswith(f"/{CHANNEL}")]


def _under(base: str) -> str:
    return f"{os.path.expandvars(base).rstrip('/')}/{CHANNEL}"


def _config_files() -> list[Path]:
    """From the weakest to the strongest."""
    system = Path("C:/ProgramData/conda" if os.name == "nt" else "/etc/conda")
    folders = [system, Path.home() / ".config/conda", Path.home() / ".conda"]
    paths = [folder / name for folder in folders for name in (".condarc", "condarc")]
    paths += [Path.home() / ".condarc", Path.home() / ".mambarc"]
    paths += [Path(os.environ[name]) for name in ("CONDARC", "MAMBARC") if name in os.environ]
    return [path for path in paths if path.is_file()]


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(yaml.safe_load(path.read_bytes()) or {})
    except (OSError, yaml.YAMLError, TypeError, ValueError) as error:
        raise PlanactError(f"{path} cannot be read: {one_line(error)}") from error
