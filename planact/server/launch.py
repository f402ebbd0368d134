"""Starting one instance, of the kind that the settings call for."""

import asyncio
import socket
from collections.abc import Callable
from ipaddress import ip_address

from planact.errors import PlanactError, one_line
from planact.server.threads import ThreadEach
from planact.server.users import Users
from planact.settings import Settings

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(settings: Settings, host: str, port: int, announce: Callable[[str], None]) -> None:
    users = Users(settings)
    with _bind(host, port, users) as listener:
        asyncio.run(_serve(users, listener, announce))


def _bind(host: str, port: int, users: Users) -> socket.socket:
    try:
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
        # Of localhost's two addresses, clients most often try the IPv4 one.
        family, *_, address = min(found, key=lambda entry: entry[0])
        if not users.keys and not ip_address(address[0]).is_loopback:
            raise PlanactError(
                f"Without keys, anyone who can reach {address[0]} could run tools. "
                "Set PLANACT_API_KEYS=NAME:KEY, or leave out --host."
            )
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        raise PlanactError(
            f"Cannot listen on {host}:{port}: {one_line(error)}. Choose another --port or --host."
        ) from None
    return listener


async def _serve(users: Users, listener: socket.socket, announce: Callable[[str], None]) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadEach())
    host, port = listener.getsockname()[:2]

    def ready() -> None:
        announce(_url(host, port))

    if users.settings.database_url:
        from planact.server import cluster

        await cluster.serve(users, listener, _url(_LOOPBACK_OF.get(host, host), port), ready)
    else:
        from planact.server import standalone

        await standalone.serve(users, listener, ready)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"
