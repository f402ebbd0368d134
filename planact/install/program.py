"""The `ollama` program: the user's own, or a private one under `home`."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from planact.errors import PlanactError, one_line


class PrivateOllama:
    """Where the private Ollama keeps its files."""

    def __init__(self, home: Path) -> None:
        self.root = home / "ollama"
        self.prefix = self.root / "env"
        self.models = self.root / "models"
        self.marker = self.prefix / ".complete"
        """Written last, so that an interrupted install is not taken for a whole one."""
        self.search_path = os.pathsep.join(str(self.prefix / folder) for folder in ("bin", "Library/bin", "Scripts"))


@dataclass(frozen=True)
class Program:
    path: str
    environment: dict[str, str]


def find_program(home: Path) -> Program | None:
    """The user's own Ollama, which keeps its usual models folder, or else the private one."""
    if path := _find_in(os.environ.get("PATH", os.defpath)) or _find_in(_desktop_app_folder()):
        return Program(path, {})
    private = PrivateOllama(home)
    if not (private.marker.exists() and (path := _find_in(private.search_path))):
        return None
    environment = {
        # Ollama writes its keys to the user's home folder, and has no setting to move them.
        "HOME": str(private.root),
        "USERPROFILE": str(private.root),
        "OLLAMA_MODELS": str(private.models),
        "PATH": os.pathsep.join([private.search_path, os.environ.get("PATH", os.defpath)]),
    }
    return Program(path, environment)


def install_private(home: Path) -> None:
    private = PrivateOllama(home)
    cache = private.root / "cache"
    shutil.rmtree(private.prefix, ignore_errors=True)
    command = conda_command(private.prefix, cache)
    child = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, errors="replace")
    if child.returncode or not _find_in(private.search_path):
        reason = one_line(child.stdout.strip() or f"the installer ended with status {child.returncode}")
        raise PlanactError(
            f"Could not install Ollama from conda-forge: {reason}. Check the network or set CONDA_CHANNEL_ALIAS "
            "to a mirror, then run `planact setup` again; or install Ollama yourself."
        )
    private.marker.touch()
    shutil.rmtree(cache, ignore_errors=True)


def conda_command(prefix: Path, cache: Path, *packages: str) -> list[str]:
    """py-rattler can crash the interpreter as it exits, so it gets one of its own."""
    # -P keeps the current folder, which may hold anyone's files, off the import path.
    return [sys.executable, "-P", "-m", f"{__package__}.conda", str(prefix), str(cache), *packages]


def _find_in(folders: str) -> str | None:
    # Given a bare name, `which` on Windows would look in the current folder first.
    name = "ollama.exe" if sys.platform == "win32" else "ollama"
    candidates = (Path(folder, name) for folder in folders.split(os.pathsep))
    return next((str(path) for path in candidates if path.is_absolute() and shutil.which(str(path))), None)


def _desktop_app_folder() -> str:
    return {
        "darwin": "/Applications/Ollama.app/Contents/Resources",
        "win32": os.path.expandvars(r"%LOCALAPPDATA%\Programs\Ollama"),
    }.get(sys.platform, "")
