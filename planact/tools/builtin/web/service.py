"""A JSON service at an address that the operator chose."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from planact.errors import ToolError, one_line
from planact.settings.address import is_loopback, without_login
from planact.tools.base import ToolContext
from planact.tools.builtin.web.exchange import MEGABYTE, Reply, Route, exchange
from planact.tools.builtin.web.failures import Malformed, RateLimited, require_reachable
from planact.tools.builtin.web.proxies import proxy_for

MAX_BYTES = 5 * MEGABYTE


class Shape(BaseModel):
    """The part of a reply that is read. A field may come in camel case, and null counts as absent."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {name: value for name, value in data.items() if value is not None} if isinstance(data, dict) else data


S = TypeVar("S", bound=Shape)


class Rejected(ToolError):
    """A reply with an error status."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Service:
    name: str
    address: str = field(repr=False)
    context: ToolContext = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    key: str = field(default="", repr=False)
    """Blanked out of every reply, since services quote it back."""
    if_denied: str = ""
    """The remedy for status 401 or 403."""
    if_limited: str = ""
    """The remedy for status 429."""

    def get(self, path: str, shape: type[S], params: Mapping[str, Any], *, also: Collection[int] = ()) -> S:
        """`also` names the error statuses that come with a reply of this shape."""
        return self._parse(self._ask("GET", self._url(path).copy_merge_params(params)), shape, also)

    def post(self, path: str, shape: type[S], body: Mapping[str, Any]) -> S:
        return self._parse(self._ask("POST", self._url(path), body), shape)

    def link(self, path: str, **params: str) -> str:
        """A page of the service, as it may be shown."""
        return without_login(str(self._url(path).copy_merge_params(params)))

    def _url(self, path: str) -> httpx.URL:
        address = self.address.strip().rstrip("/").removesuffix(path)
        try:
            if "://" not in address:
                address = f"http://{address}" if is_loopback(f"//{address}") else f"https://{address}"
            url = httpx.URL(address + path)
            if url.scheme in ("http", "https") and url.host and "%" not in url.host and (url.port or 0) < 2**16:
                return url
        except (httpx.InvalidURL, ValueError):
            pass
        raise ToolError(f"The address that is set for {self.name} is not an http or https URL. Correct the setting.")

    def _ask(self, method: str, url: httpx.URL, body: Mapping[str, Any] | None = None) -> Reply:
        require_reachable(self.name, self.context)
        for _ in range(4):
            request = httpx.Request(method, url, headers=self.headers, json=body)
            try:
                reply = exchange(self.name, request, Route(proxy_for(url)), self.context, MAX_BYTES)
            except RateLimited as error:
                raise RateLimited(self.name, error.seconds, self.if_limited) from None
            if not reply.head.has_redirect_location:
                break
            try:
                target = url.join(reply.head.headers["Location"])
            except (httpx.InvalidURL, ValueError):
                raise Malformed(self.name) from None
            # A key or a login goes to no other host, and never from https to http.
            if target.netloc != url.netloc or target.scheme not in (url.scheme, "https"):
                break
            url = target.copy_with(userinfo=url.userinfo)
        return reply

    def _parse(self, reply: Reply, shape: type[S], also: Collection[int] = ()) -> S:
        try:
            data = self._clean(json.loads(reply.body))
        except (ValueError, RecursionError):
            data = None
        status = reply.head.status_code
        if reply.head.is_success or status in also:
            try:
                return shape.model_validate(data)
            except ValidationError:
                if reply.head.is_success:
                    raise Malformed(self.name) from None
        raise self.rejection(status, _reason(data))

    def rejection(self, status: int, reason: str) -> Rejected:
        said = f": {one_line(reason, 160).rstrip('.')}" if reason else ""
        remedy = self.if_denied if status in (401, 403) else ""
        return Rejected(f"{self.name} failed with HTTP {status}{said}. {remedy}".strip(), status)

    def _clean(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {name: self._clean(value) for name, value in data.items()}
        if isinstance(data, list):
            return [self._clean(value) for value in data]
        if isinstance(data, str):
            if len(self.key) > 3:
                # In a URL, any of its characters may be escaped.
                spellings = "".join(f"(?:{re.escape(letter)}|%(?:25)?{ord(letter):02x})" for letter in self.key)
                data = re.sub(spellings, "***", data, flags=re.IGNORECASE)
            # JSON can hold half of a surrogate pair, which cannot be stored.
            return data.encode(errors="replace").decode()
        return data


def _reason(data: Any) -> str:
    fields = ("error", "reason", "message", "msg") if isinstance(data, dict) else ()
    return next((data[name] for name in fields if isinstance(data.get(name), str)), "")
