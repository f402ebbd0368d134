"""Which proxy, if any, a request goes through."""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

import httpx

from planact.errors import ToolError
from planact.settings.address import is_loopback


def proxy_for(url: httpx.URL) -> str | None:
    """The proxy that the environment or the system names. A proxy's loopback is not ours, so loopback has none."""
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or is_loopback(str(url)) or _exempt(url, proxies.get("no", "")):
        return None
    return with_known_scheme(proxy) if "://" in proxy else f"http://{proxy.strip()}"


def with_known_scheme(proxy: str) -> str:
    """Desktops write socks:// for what HTTP clients call socks5://."""
    return re.sub("(?i)^socks://", "socks5://", proxy.strip())


def checked(proxy: str | None) -> str | None:
    """The proxy, if httpx can use it. httpx's own complaint would quote the address, and names no variable."""
    if proxy is None:
        return None
    with suppress(ValueError, httpx.InvalidURL):
        url = httpx.Proxy(proxy).url
        if url.host and "%" not in url.host and (url.port or 0) in range(2**16):
            return proxy
    raise ToolError(
        "The proxy's address is not a valid http, https or socks5 URL. Correct HTTPS_PROXY, HTTP_PROXY or ALL_PROXY."
    )


def _exempt(url: httpx.URL, no_proxy: str) -> bool:
    for entry in no_proxy.split(","):
        with suppress(ValueError):
            if entry.strip() == "*" or ip_address(url.host) in ip_network(entry.strip(), strict=False):
                return True
    return bool(proxy_bypass(url.netloc.decode()))
