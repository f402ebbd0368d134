"""Makes or updates the checkout's .venv with the extras given as arguments, and prints the path of its Python.

The `server` extra goes into .venv-server, since it may need a newer Python.
Runs before anything is installed, so it uses only the standard library.
"""

import hashlib
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / (".venv-server" if "server" in sys.argv[1:] else ".venv")
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "installed"


def fingerprint() -> str:
    """Holds the checkout's path too, since an editable install breaks when the checkout moves."""
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"\0".join([bytes(ROOT), *sources])).hexdigest()


def installed() -> set[str]:
    """The fingerprint and the extras of the last install that finished."""
    return set(STAMP.read_text().split()) if STAMP.exists() and PYTHON.exists() else set()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    VENV.mkdir(exist_ok=True)
    with (VENV / "install.lock").open("w") as lock:
        if sys.platform == "win32":
            import msvcrt

            while True:
                with suppress(OSError):  # Each try gives up after ten seconds.
                    msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
                    break
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def run(*command: str | Path, remedy: str) -> None:
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(remedy)


def has_pip() -> bool:
    return PYTHON.exists() and subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0


def install(extras: list[str]) -> None:
    print(f"Installing planact in {VENV}. The first time takes a few minutes.", file=sys.stderr)
    STAMP.unlink(missing_ok=True)
    if not has_pip():
        run(
            sys.executable,
            "-m",
            "venv",
            VENV,
            remedy="Could not make .venv. On Debian or Ubuntu, install python3-venv.",
        )
    target = f".[{','.join(extras)}]" if extras else "."
    run(
        *(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
        *("--constraint", "constraints.txt", "--editable", target),
        remedy="pip failed. Check the network or set PIP_INDEX_URL to a mirror, then run this again.",
    )
    STAMP.write_text(" ".join([fingerprint(), *extras]))


def main(extras: list[str]) -> None:
    wanted = {fingerprint(), *extras}
    if not wanted <= installed():
        with one_at_a_time():
            if not wanted <= installed():
                install(extras)
    print(PYTHON.as_posix(), end="")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
