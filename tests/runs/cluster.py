"""A throwaway PostgreSQL on loopback: an installed one, or else conda-forge's."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

PASSWORD = "pw-hidden-7f3a"


class Cluster:
    def __init__(self, programs=None):
        self.programs = programs or _installed()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="planact-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        try:
            if (self.folder / "data/postmaster.pid").exists():
                self.stop()
        finally:
            shutil.rmtree(self.folder)

    def start(self):
        # Only processes die here, never the machine, so nothing needs to reach the disk.
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        """As in a crash: without a goodbye to clients, and with recovery at the next start."""
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def url(self, database):
        return f"postgresql://planact:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"runs_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _create(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        if not self.programs:
            install = [
                "-m",
                "planact.models.providers.ollama.local.conda",
                self.folder / "conda",
                self.folder / "cache",
                "postgresql",
            ]
            subprocess.run([sys.executable, *install], check=True, umask=0o022)
            self.programs = self.folder / "conda/bin"
        (self.folder / "password").write_text(PASSWORD)
        (self.folder / "password").chmod(0o644)
        options = "-D data -U planact -A scram-sha-256 --pwfile=password -E UTF8 --no-locale --no-sync"
        self._run("initdb", *options.split())
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]

    def _run(self, program, *args):
        command = [self.programs / program, *args]
        done = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def _installed():
    # Debian keeps the server's programs off the PATH.
    found = [*filter(None, [shutil.which("initdb")]), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    for folder in (Path(initdb).resolve().parent for initdb in found):
        open_to_all = all(parent.stat().st_mode & 0o001 for parent in (folder, *folder.parents))
        if (folder / "postgres").exists() and (open_to_all or os.geteuid() != 0):
            return folder
    return None
