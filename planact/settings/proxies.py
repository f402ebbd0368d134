"""Keeping libraries that take their proxy from the environment away from it, when the server is on this machine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from planact.settings.address import is_loopback


@contextmanager
def direct_if_loopback(url: str) -> Iterator[None]:
    """Affects the whole process, so it is only for a library that has no setting for this."""
    saved = {name: os.environ.get(name) for name in ("no_proxy", "NO_PROXY")} if is_loopback(url) else {}
    # Only `*` keeps httpx from refusing a proxy that it will not use. py-rattler needs an IP address spelled out.
    os.environ.update(dict.fromkeys(saved, f"{urlsplit(url).hostname},*"))
    try:
        yield
    finally:
        for name, value in saved.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
