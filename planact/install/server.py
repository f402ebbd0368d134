"""Finding an Ollama server, and starting and stopping the one that is planact's."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from planact.errors import PlanactError
from planact.install.api import answers
from planact.install.program import Program, find_program
from planact.install.records import Record, locked
from planact.settings import Settings
from planact.settings.address import OLLAMA_PORT, explicit_url

if TYPE_CHECKING:
    import psutil

DEFAULT_URL = f"http://127.0.0.1:{OLLAMA_PORT}"
START_SECONDS = 60.0
STOP_SECONDS = 10.0
_MARK_VARIABLE = "STARTED_BY_PLANACT"


class NoOllamaError(PlanactError):
    def __init__(self) -> None:
        super().__init__("Ollama is neither running nor installed. Run `planact setup`, or give its --base-url.")


class OwnServer(Record):
    """The server that planact last started."""

    filename = "server.json"

    port: int
    pid: int
    mark: str

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def process(self) -> "psutil.Process | None":
        import psutil

        # Process ids are reused, and start times shift with the clock; a random mark in the environment does neither.
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            if process.environ().get(_MARK_VARIABLE) == self.mark:
                return process
        return None


def find_server(settings: Settings) -> str:
    """The base URL of the Ollama to use, which is started if need be. Never downloads."""
    if url := explicit_url(settings) or _running_url(settings.home):
        return url
    if not (program := find_program(settings.home)):
        raise NoOllamaError
    with locked(settings.home, "server"):
        return _running_url(settings.home) or _start(program, settings.home)


def stop_server(home: Path) -> bool:
    """Stop the server that planact started, and say whether there was one."""
    if not OwnServer.load(home):
        return False
    with locked(home, "server"):
        return _stop(OwnServer.load(home))


def _running_url(home: Path) -> str | None:
    own = OwnServer.load(home)
    if own and own.process() and answers(own.url):
        return own.url
    return DEFAULT_URL if answers(DEFAULT_URL) else None


def _start(program: Program, home: Path) -> str:
    previous = OwnServer.load(home)
    _stop(previous)
    port, mark, log = _free_port(previous.port if previous else 0), uuid4().hex, home / "ollama.log"
    process = _spawn(program, {"OLLAMA_HOST": f"127.0.0.1:{port}", _MARK_VARIABLE: mark}, log)
    server = OwnServer(port=port, pid=process.pid, mark=mark)
    server.save(home)

    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if answers(server.url):
            return server.url
        time.sleep(0.05)
    _stop(server)
    raise PlanactError(f"{program.path} did not start. See why in {log}, then run `planact setup`.")


def _spawn(program: Program, environment: dict[str, str], log: Path) -> subprocess.Popen[bytes]:
    """Detached, so that neither Ctrl-C nor a closed terminal ends the server."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with log.open("wb") as output:
        try:
            return subprocess.Popen(
                [program.path, "serve"],
                env={**os.environ, **program.environment, **environment},
                cwd=log.parent,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                creationflags=flags,
            )
        except OSError as error:
            raise PlanactError(f"{program.path} cannot be run: {error.strerror}. Reinstall or remove it.") from error


def _free_port(preferred: int) -> int:
    """The same port as before if possible, since runs in progress still call it."""
    try:
        listener = socket.create_server(("127.0.0.1", preferred))
    except OSError:
        listener = socket.create_server(("127.0.0.1", 0))
    with listener:
        return int(listener.getsockname()[1])


def _stop(server: OwnServer | None) -> bool:
    import psutil

    if not (server and (process := server.process())):
        return False
    family = [process]
    with suppress(psutil.NoSuchProcess):
        family += process.children(recursive=True)
    for end in (psutil.Process.terminate, psutil.Process.kill):
        for member in family:
            with suppress(psutil.NoSuchProcess):
                end(member)
        deadline = time.monotonic() + STOP_SECONDS
        while any(map(_is_alive, family)) and time.monotonic() < deadline:
            time.sleep(0.02)
    return True


def _is_alive(process: "psutil.Process") -> bool:
    import psutil

    # In a container with no init process, nothing reaps a detached server, so it stays a zombie.
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
