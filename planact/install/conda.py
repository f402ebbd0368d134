"""Installs from conda-forge. A program of its own, which prints only why it failed.

It takes PREFIX, CACHE and the packages. Without any, it installs Ollama.
"""

import asyncio
import os
import signal
import sys
from pathlib import Path

from rattler import Channel, ChannelConfig, Client, Gateway, VirtualPackage, install, solve

from planact.install.advice import OLDEST_VERSION
from planact.install.mirrors import CHANNEL, channel_mirrors
from planact.settings.proxies import direct_if_loopback

# The recipe for 0.24's CUDA builds leaves out ggml's base library, which the GPU code needs, and the fast CPU code too.
OLLAMA = f"ollama >={OLDEST_VERSION} cpu*"


async def install_packages(prefix: Path, cache: Path, packages: tuple[str, ...]) -> None:
    *others, last = channel_mirrors() or [CHANNEL]

    async def install_from(location: str) -> None:
        with direct_if_loopback(location):
            client = Client.default_client()
            gateway = Gateway(cache_dir=cache / "repodata", client=client)
            channel, machine = Channel(location, ChannelConfig()), VirtualPackage.detect()
            records = await solve([channel], packages or [OLLAMA], gateway, virtual_packages=machine)
            await install(
                records, prefix, cache_dir=cache / "packages", client=client, show_progress=sys.stderr.isatty()
            )

    for location in others:
        try:
            return await install_from(location)
        except Exception:  # py-rattler's errors share no base class.
            continue
    return await install_from(last)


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
