"""Server addresses, read the way Ollama reads OLLAMA_HOST."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from planact.errors import PlanactError
from planact.settings import OPENAI_URL, Settings

OLLAMA_PORT = 11434


def explicit_url(settings: Settings) -> str | None:
    """The address that the user gave for Ollama, if any."""
    address = settings.base_url or settings.ollama_host
    # Other programs take the address with one of these endings, so users copy it that way.
    return parse_address(address).removesuffix("/v1").removesuffix("/api") if address else None


def openai_url(settings: Settings) -> str:
    address = settings.base_url or settings.openai_base_url or OPENAI_URL
    # With a scheme in front, a bare host does not get Ollama's port.
    return parse_address(address if "://" in address else f"http://{address}")


def parse_address(address: str) -> str:
    """A base URL from `host`, `host:port`, `:port`, `[::1]:port` or a URL. A URL keeps its scheme's own port."""
    text = address.strip().strip("\"'")
    if isinstance(_ip(text), IPv6Address):
        text = f"[{text}]"
    has_scheme = "://" in text
    try:
        parts = urlsplit(text if has_scheme else f"http://{text}")
        port = parts.port or (None if has_scheme else OLLAMA_PORT)
    except ValueError:
        raise _not_an_address(address) from None
    if parts.scheme not in ("http", "https") or " " in parts.netloc:
        raise _not_an_address(address)
    login, at, _ = parts.netloc.rpartition("@")
    origin = f"{parts.scheme}://{login}{at}{_reachable(parts.hostname)}" + (f":{port}" if port else "")
    return origin + parts.path.rstrip("/")


def is_loopback(url: str) -> bool:
    host = (urlsplit(url).hostname or "").removesuffix(".")
    ip = _ip(host)
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip
    return ip.is_loopback or ip.is_unspecified if ip else host == "localhost" or host.endswith(".localhost")


def is_nearby(url: str) -> bool:
    """On this machine or in its own network."""
    host = (urlsplit(url).hostname or "").removesuffix(".")
    if ip := _ip(host):
        return not ip.is_global
    return "." not in host or host.endswith((".localhost", ".local", ".internal", ".lan", ".home.arpa"))


def without_login(url: str) -> str:
    """The URL as it may be shown."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def _reachable(host: str | None) -> str:
    # OLLAMA_HOST also tells the server where to listen, so it may be a wildcard, to which Windows cannot connect.
    if not host or host == "0.0.0.0":
        return "127.0.0.1"
    if host == "::":
        return "[::1]"
    return f"[{host}]" if ":" in host else host


def _ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _not_an_address(address: str) -> PlanactError:
    return PlanactError(f'"{address}" is not an address. Set base_url or OLLAMA_HOST to HOST:PORT or an http(s) URL.')
