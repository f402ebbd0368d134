"""Installs from conda-forge. A program of its own, which prints only why it failed.

It takes PREFIX, CACHE and the packages. Without any, it installs the build of Ollama that suits this machine.
"""

import asyncio
import os
import signal
import sys
from pathlib import Path

from rattler import Channel, ChannelConfig, Client, Gateway, RepoDataRecord, VirtualPackage, install, solve
from rattler.exceptions import SolverError

from planact.models.local.mirrors import CHANNEL, channel_mirrors

OLDEST_VERSION = "0.24"


async def install_packages(prefix: Path, cache: Path, packages: tuple[str, ...]) -> None:
    client = Client.default_client()
    gateway = Gateway(cache_dir=cache / "repodata", client=client)
    *others, last = channel_mirrors() or [CHANNEL]

    async def install_from(location: str) -> None:
        records = await _resolve(Channel(location, ChannelConfig()), gateway, packages)
        await install(records, prefix, cache_dir=cache / "packages", client=client, show_progress=sys.stderr.isatty())

    for location in others:
        try:
            return await install_from(location)
        except Exception:  # py-rattler's errors share no base class.
            continue
    return await install_from(last)


async def _resolve(channel: Channel, gateway: Gateway, packages: tuple[str, ...]) -> list[RepoDataRecord]:
    machine = VirtualPackage.detect()
    if packages:
        return await solve([channel], packages, gateway, virtual_packages=machine)

    async def resolve(build: str) -> list[RepoDataRecord]:
        return await solve([channel], [f"ollama >={OLDEST_VERSION} {build}"], gateway, virtual_packages=machine)

    has_cuda = any(package.into_generic().name.normalized == "__cuda" for package in machine)
    for build in ("cuda*", "cpu*") if has_cuda else ("cpu*",):
        try:
            return await resolve(build)
        except SolverError:
            continue
    return await resolve("*")


def main(prefix: str, cache: str, *packages: str) -> None:
    # The parent reports Ctrl-C; a traceback from here would only add noise.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = 0
    try:
        asyncio.run(install_packages(Path(prefix), Path(cache), packages))
    except Exception as error:
        print(error, flush=True)
        status = 1
    # Skips the interpreter's clean-up, in which py-rattler's threads can crash.
    os._exit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
