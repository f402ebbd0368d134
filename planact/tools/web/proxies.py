"""Which proxy, if any, a request goes through."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

import httpx

from planact.models.local.address import is_loopback


def proxy_for(url: httpx.URL) -> str | None:
    """The proxy that the environment or the system names. A proxy's loopback is not ours, so loopback has none."""
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or is_loopback(str(url)) or _exempt(url, proxies.get("no", "")):
        return None
    # Desktops write socks:// for what HTTP clients call socks5://.
    return proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}"


def _exempt(url: httpx.URL, no_proxy: str) -> bool:
    for entry in no_proxy.split(","):
        with suppress(ValueError):
            if entry.strip() == "*" or ip_address(url.host) in ip_network(entry.strip(), strict=False):
                return True
    return bool(proxy_bypass(url.netloc.decode()))
