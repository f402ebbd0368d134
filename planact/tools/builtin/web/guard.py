"""Where the scraper may connect. A page can tell the model to open any address, the user's router included."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from planact.errors import ToolError, one_line
from planact.tools.builtin.web.exchange import Route
from planact.tools.builtin.web.failures import Unreachable
from planact.tools.builtin.web.proxies import proxy_for

Address = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Special ranges that some versions of Python call global, and Azure's host agent.
_SPECIAL = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "3fff::/20", "168.63.129.16/32")]
_LOCAL_NAME = re.compile(r"[^.]+|.*\.(?:localhost|local|localdomain|internal|intranet|lan|home|corp|home\.arpa)")


def route_to(url: httpx.URL, allowed: Iterable[str]) -> Route:
    """How to reach `url`, or a refusal. The name is looked up once, and the route holds the addresses checked."""
    host = url.raw_host.decode().lower().rstrip(".")
    allowance = _Allowance(allowed, url)
    named = allowance.names(host)
    literal = _literal(host)
    if not named and not literal and (host == "localhost" or host.endswith(".localhost")):
        addresses: list[Address] = [ip_address("127.0.0.1"), ip_address("::1")]
    else:
        addresses = [literal] if literal else _resolve(host)
    granted = [address for address in addresses if named or allowance.covers(address)]
    barred = [address for address in addresses if address not in granted and not is_public(address)]
    proxy = None if any(address.is_loopback for address in granted) else proxy_for(url)

    # A proxy picks the address by itself, so none of them may be barred. Without one, the granted ones will do.
    if barred and (proxy or not granted):
        raise _refusal(host, barred[0])
    if not proxy:
        if not addresses:
            raise Unreachable(url.netloc.decode(), "its name was not found")
        return Route(addresses=[str(address) for address in (granted if barred else addresses)])
    # Some networks resolve names only at the proxy. Then the name is all that there is to judge.
    if not addresses and not named and _LOCAL_NAME.fullmatch(host):
        raise _refusal(host, None)
    if literal and literal.version == 4 and str(literal) != host:
        raise ToolError(f"Write the address {host} as {literal}.")
    return Route(proxy)


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        carried = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        if carried:
            return is_public(carried)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _SPECIAL)


class _Allowance:
    """The entries of `scraper_allow` that apply to a URL's port."""

    def __init__(self, entries: Iterable[str], url: httpx.URL) -> None:
        port = url.port or (443 if url.scheme == "https" else 80)
        self.hosts: list[str] = []
        for entry in entries:
            try:
                self.hosts.append(str(ip_network(entry, strict=False)))
            except ValueError:
                with suppress(httpx.InvalidURL, ValueError):
                    given = httpx.URL("//" + entry.split("://")[-1])
                    # A mistyped range must not pass for an address with a path.
                    if given.port in (None, port) and ("://" in entry or given.path == "/"):
                        self.hosts.append(given.raw_host.decode().lower().rstrip("."))

    def names(self, host: str) -> bool:
        return any(host == entry or (entry.startswith("*.") and host.endswith(entry[1:])) for entry in self.hosts)

    def covers(self, address: Address) -> bool:
        for entry in self.hosts:
            with suppress(ValueError):
                if address in ip_network(entry):
                    return True
        return False


def _literal(host: str) -> Address | None:
    """The address that `host` spells, in any of the ways that resolvers accept: 127.1, 0x7f.0.0.1, 2130706433."""
    with suppress(ValueError):
        return _unmapped(ip_address(host))
    if re.fullmatch(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}", host):
        if not re.fullmatch(r"\d+|0x[0-9a-f]*", host.rpartition(".")[2]):
            return None
        with suppress(OSError):
            return IPv4Address(socket.inet_aton(host))
    raise ToolError(f'"{one_line(host, 80)}" is not a valid host.')


def _resolve(host: str) -> list[Address]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError:
        return []
    return list(dict.fromkeys(_unmapped(ip_address(entry[4][0])) for entry in found))


def _unmapped(address: Address) -> Address:
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _refusal(host: str, address: Address | None) -> ToolError:
    where = host if address is None or str(address) == host else f"{host} ({address})"
    entry = "198.18.0.0/15" if address is not None and address in ip_network("198.18.0.0/15") else host
    return ToolError(
        f"Refused: {where} is a private or local address. "
        f"The user can allow it with the scraper_allow setting: --scraper-allow {entry}"
    )
