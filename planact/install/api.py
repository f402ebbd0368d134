"""The calls that manage an Ollama server's models."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import httpx
from pydantic import BaseModel

from planact.errors import PlanactError, one_line
from planact.settings.address import is_loopback, without_login

QUICK_SECONDS = 10.0
SLOW_SECONDS = 1800.0


class OllamaError(PlanactError):
    """A call that failed. A caller who knows a better remedy quotes `reason` in a message of its own."""

    def __init__(self, url: str, reason: object) -> None:
        self.reason = one_line(reason).rstrip(".")
        super().__init__(
            f"Ollama at {without_login(url)} failed: {self.reason}. "
            "Start it with `ollama serve`, or correct base_url or OLLAMA_HOST."
        )


class Update(BaseModel):
    """One line of a streamed reply."""

    status: str = ""
    error: str = ""
    total: int = 0
    completed: int = 0


class Model(BaseModel):
    """In memory it has `size` bytes in all, of which `size_vram` are on a GPU."""

    name: str = ""
    model: str = ""
    size: int = 0
    size_vram: int = 0


class _Listing(BaseModel):
    models: list[Model] | None


class _Details(BaseModel):
    capabilities: list[str] = []


class _Version(BaseModel):
    version: str


class _Embedded(BaseModel):
    embeddings: list[list[float]]


def answers(url: str) -> bool:
    try:
        list_models(url)
    except OllamaError:
        return False
    return True


def list_models(url: str) -> list[str]:
    return list(_listing(url, "/api/tags"))


def loaded_models(url: str) -> dict[str, Model]:
    return _listing(url, "/api/ps")


def capabilities(url: str, tag: str) -> list[str]:
    with _connect(url) as client:
        return _Details.model_validate_json(_body(client.post("/api/show", json={"model": tag}))).capabilities


def version(url: str) -> str | None:
    """None if the server does not tell, as a gateway may not."""
    try:
        with _connect(url) as client:
            return _Version.model_validate_json(_body(client.get("/api/version"))).version
    except OllamaError:
        return None


def embed(url: str, tag: str, texts: Sequence[str], patience: float) -> list[list[float]]:
    with _connect(url, patience) as client:
        reply = client.post("/api/embed", json={"model": tag, "input": texts})
        return _Embedded.model_validate_json(_body(reply)).embeddings


def pull(url: str, tag: str, patience: float) -> Iterator[Update]:
    return _stream(url, "/api/pull", {"model": tag}, patience)


def create(url: str, tag: str, recipe: dict[str, Any]) -> Iterator[Update]:
    return _stream(url, "/api/create", {"model": tag, **recipe}, SLOW_SECONDS)


def delete(url: str, tag: str) -> None:
    with _connect(url) as client:
        _body(client.request("DELETE", "/api/delete", json={"model": tag}))


def upload(url: str, digest: str, chunks: Iterable[bytes]) -> None:
    """Give the server a file, unless it has it from an earlier try."""
    with _connect(url, SLOW_SECONDS) as client:
        if not client.head(f"/api/blobs/{digest}").is_success:
            _body(client.post(f"/api/blobs/{digest}", content=chunks))


def open_client(url: str, timeout: httpx.Timeout | float) -> httpx.Client:
    """A client that goes through the user's proxy, unless the server is on this machine."""
    try:
        return httpx.Client(base_url=url, timeout=timeout, trust_env=not is_loopback(url))
    except (ValueError, ImportError) as error:
        raise httpx.ProxyError(f"the proxy in ALL_PROXY or HTTP(S)_PROXY cannot be used: {error}") from error


def _listing(url: str, path: str) -> dict[str, Model]:
    with _connect(url) as client:
        listed = _Listing.model_validate_json(_body(client.get(path))).models
    return {entry.name or entry.model: entry for entry in listed or ()}


def _stream(url: str, path: str, request: dict[str, Any], patience: float) -> Iterator[Update]:
    with _connect(url, patience) as client, client.stream("POST", path, json=request) as response:
        if not response.is_success:
            _body(response)
        for line in filter(None, response.iter_lines()):
            update = Update.model_validate_json(line)
            if update.error:
                raise OllamaError(url, update.error)
            if update.status == "success":
                return
            yield update
    raise OllamaError(url, "its reply was cut off")


@contextmanager
def _connect(url: str, patience: float = QUICK_SECONDS) -> Iterator[httpx.Client]:
    timeout = httpx.Timeout(patience, connect=3)
    try:
        with open_client(url, timeout) as client:
            yield client
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise OllamaError(url, error) from error
    except ValueError as error:
        raise OllamaError(url, "its reply is not one that Ollama gives") from error


def _body(response: httpx.Response) -> bytes:
    content = response.read()
    if response.is_success:
        return content
    try:
        reason = Update.model_validate_json(content).error
    except ValueError:
        reason = ""
    raise httpx.HTTPError(reason or f"HTTP {response.status_code}")
