"""Start or stop PostgreSQL, Redis and two instances of `planact serve`, all on loopback.

PostgreSQL and Redis are installed from conda-forge, and their data outlasts a stop. Any other flag goes to
`planact serve`, as do the PLANACT_ variables.
"""

import argparse
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import psutil
import psycopg

from planact.errors import PlanactError
from planact.install.program import conda_command
from planact.settings.loading import load_settings

# A data folder opens only under the major version that made it.
PACKAGES = ("postgresql=18", "redis-server")
# PostgreSQL refuses to run as root.
ACCOUNT = "nobody" if os.geteuid() == 0 else None


class Daemon:
    """A process that outlasts this one, known by a file with its id and its start time."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name, self.log, self.record = name, folder / f"{name}.log", folder / f"{name}.pid"

    @property
    def process(self) -> psutil.Process | None:
        with suppress(OSError, ValueError, psutil.Error):
            pid, born = self.record.read_text().split()
            process = psutil.Process(int(pid))
            # It shows as a zombie before its last thread has gone, and keeps its ports until then.
            is_dead = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
            # An id can pass to a stranger.
            if abs(process.create_time() - float(born)) < 2 and not is_dead:
                return process
        return None

    def start(self, command: Sequence[object], **options: Any) -> None:
        with self.log.open("ab") as log:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            child = subprocess.Popen(list(map(str, command)), start_new_session=True, **streams, **options)
        self.record.write_text(f"{child.pid} {psutil.Process(child.pid).create_time()}")

    def wait_until(self, probe: Callable[[], object]) -> None:
        """Wait until `probe` no longer raises."""
        end = time.monotonic() + 180
        while self.process and time.monotonic() < end:
            with suppress(OSError, httpx.HTTPError, psycopg.OperationalError):
                probe()
                return
            time.sleep(0.1)
        last_line = self.log.read_text(errors="replace").strip().rpartition("\n")[2]
        raise PlanactError(f"{self.name} did not start: {last_line} See {self.log}.")

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        if process := self.process:
            process.send_signal(how)
            end = time.monotonic() + 40
            while self.process and time.monotonic() < end:
                time.sleep(0.05)
            if self.process:
                process.kill()
        self.record.unlink(missing_ok=True)


class Stack:
    def __init__(self, folder: Path, postgres_port: int, redis_port: int) -> None:
        self.folder, self.postgres_port, self.redis_port = folder, postgres_port, redis_port
        self.programs = folder / "programs"
        self.postgres, self.redis = Daemon(folder, "postgres"), Daemon(folder, "redis")
        self.data = folder / "data"

    @property
    def password(self) -> str:
        return (self.data / "password").read_text()

    def database_url(self, database: str = "postgres") -> str:
        return f"postgresql://planact:{self.password}@127.0.0.1:{self.postgres_port}/{database}"

    def new_database(self, options: str = "") -> str:
        """Make an empty database, and return its address."""
        name = f"planact_{secrets.token_hex(4)}"
        with psycopg.connect(self.database_url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}".encode())
        return self.database_url(name)

    def redis_url(self) -> str:
        return f"redis://:{self.password}@127.0.0.1:{self.redis_port}"

    def install(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.programs / "installed").exists():
            print("Installing PostgreSQL and Redis from conda-forge.", file=sys.stderr)
            cache = self.programs.with_name("cache")
            command = conda_command(self.programs, cache, *PACKAGES)
            _run(command, "Could not install them. Check the network, or set CONDA_CHANNEL_ALIAS", umask=0o022)
            (self.programs / "installed").touch()
            shutil.rmtree(cache)
        if not (self.data / "postgres").exists():
            self._create_data()

    def _create_data(self) -> None:
        self.data.mkdir(mode=0o700, exist_ok=True)
        (self.data / "password").write_text(secrets.token_hex(16))
        (self.data / "redis.conf").write_text(f"bind 127.0.0.1\nappendonly yes\nrequirepass {self.password}\n")
        if ACCOUNT:
            for path in (self.data, *self.data.iterdir()):
                shutil.chown(path, ACCOUNT)
        options = "-D postgres -U planact -A scram-sha-256 --pwfile=password -E UTF8 --no-locale"
        command = [self.programs / "bin/initdb", *options.split()]
        _run(
            command,
            f'Could not make the database. Choose a --folder that "{ACCOUNT or "you"}" can reach',
            **self._owner,
        )

    @property
    def _owner(self) -> dict[str, Any]:
        account = {"user": ACCOUNT, "group": pwd.getpwnam(ACCOUNT).pw_gid, "extra_groups": []} if ACCOUNT else {}
        return {"cwd": self.data, **account}

    def start_postgres(self) -> None:
        if not self.postgres.process:
            _check_free(self.postgres_port)
            options = ["-D", "postgres", "-h", "127.0.0.1", "-p", self.postgres_port, "-k", ""]
            self.postgres.start([self.programs / "bin/postgres", *options], **self._owner)
        self.postgres.wait_until(lambda: psycopg.connect(self.database_url()).close())

    def start_redis(self) -> None:
        if not self.redis.process:
            _check_free(self.redis_port)
            self.redis.start(
                [self.programs / "bin/redis-server", "redis.conf", "--port", self.redis_port], **self._owner
            )
        self.redis.wait_until(lambda: socket.create_connection(("127.0.0.1", self.redis_port)).close())

    def instance(self, port: int) -> Daemon:
        return Daemon(self.folder, f"planact-{port}")

    def start_instances(
        self, ports: Sequence[int], flags: Sequence[str] = (), env: Mapping[str, str] = {}, cwd: Path | None = None
    ) -> None:
        addresses = {"PLANACT_DATABASE_URL": self.database_url(), "PLANACT_REDIS_URL": self.redis_url()}
        for port in ports:
            if not self.instance(port).process:
                _check_free(port)
                command = [sys.executable, "-P", "-m", "planact", "serve", "--port", port, *flags]
                self.instance(port).start(command, env={**os.environ, **addresses, **env}, cwd=cwd)
        with httpx.Client(trust_env=False) as client:
            for port in ports:
                self.instance(port).wait_until(partial(client.get, f"http://127.0.0.1:{port}/live"))

    def stop(self) -> None:
        for record in list(self.folder.glob("planact-*.pid")):
            Daemon(self.folder, record.stem).stop()
        self.redis.stop()
        self.postgres.stop(signal.SIGINT)


def _check_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        raise PlanactError(f"Port {port} is in use. Choose another --port.") from None


def _run(command: Sequence[Any], failure: str, **options: Any) -> None:
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, **options)
    except OSError as error:
        raise PlanactError(f"{failure}: {error}") from None
    if done.returncode:
        raise PlanactError(f"{failure}: {done.stdout.strip()[-300:]}")


def main() -> None:
    parser = argparse.ArgumentParser("deploy/local", description=__doc__, allow_abbrev=False)
    parser.add_argument("action", choices=["start", "stop"])
    parser.add_argument(
        "--folder", type=Path, help="for programs, data and logs; default: deploy, under planact's home"
    )
    parser.add_argument("--port", type=int, default=2024, help="the first of four: two instances, PostgreSQL and Redis")
    options, flags = parser.parse_known_args()
    # Root's home is closed to the account that PostgreSQL then runs as.
    usual = Path("/var/lib/planact") if ACCOUNT else load_settings({}, files=False).home / "deploy"
    stack = Stack((options.folder or usual).absolute(), options.port + 2, options.port + 3)
    if options.action == "stop":
        stack.stop()
        return print("Stopped.")
    if stack.postgres.process:
        raise PlanactError("It is running already. Run `deploy/local stop` first.")
    ports = [options.port, options.port + 1]
    try:
        stack.install()
        stack.start_postgres()
        stack.start_redis()
        stack.start_instances(ports, flags)
    except BaseException:
        stack.stop()
        raise
    urls = " and ".join(f"http://127.0.0.1:{port}" for port in ports)
    return print(f"Serving at {urls}. Data and logs are in {stack.folder}.")


if __name__ == "__main__":
    try:
        main()
    except PlanactError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
