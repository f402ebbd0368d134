"""Who may use the server, and where each one's files are."""

import re
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from hashlib import sha256

from langgraph_sdk import Auth

from planact.errors import PlanactError
from planact.server.refusal import Refusal
from planact.settings import Settings
from planact.settings.address import is_loopback

SOLE_USER = "local"
# Aegra's own name for whoever may change the assistants that all users share.
_RESERVED = "system"
_ENTRY = re.compile(r"(?P<name>\w[\w-]{0,63})\s*:\s*(?P<key>[!-~]+)")

caller: ContextVar[str] = ContextVar("planact_caller")
auth = Auth()


@auth.authenticate
async def authenticate(headers: object) -> Auth.types.MinimalUserDict:
    """Tell Aegra whom the gate let in."""
    return {"identity": caller.get()}


class Users:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = settings.workspace / "users"
        self.keys = _read_keys(settings.api_keys.get_secret_value()) if settings.api_keys else {}
        # By digest, so that the time that a look-up takes says nothing of a key.
        self._names = {_digest(key): name for key, name in self.keys.items()}
        if self.keys:
            # Reports at once a layout that would fail every call.
            settings.confined_to(self.folder / SOLE_USER)

    def identify(self, headers: Mapping[str, str]) -> str:
        if not self.keys:
            # Otherwise any web page that is open on this machine could run tools.
            if not (_is_local(f"//{headers.get('host')}") and _is_local(headers.get("origin", "//localhost"))):
                raise Refusal(403, "Without keys, this server answers only to localhost. Set PLANACT_API_KEYS.")
            return SOLE_USER
        scheme, _, token = headers.get("authorization", "").partition(" ")
        for key in (headers.get("x-api-key", ""), token if scheme.lower() == "bearer" else ""):
            if name := self._names.get(_digest(key.strip())):
                return name
        raise Refusal(401, "The key is missing or wrong. Send yours as x-api-key, or as a bearer token.")

    def settings_of(self, name: str) -> Settings:
        if not self.keys:
            return self.settings
        (workspace := self.folder / name).mkdir(parents=True, exist_ok=True)
        return self.settings.confined_to(workspace)


def _read_keys(text: str) -> dict[str, str]:
    """Each key's user. No message quotes an entry, since a misplaced key could be any part of it."""
    keys: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for number, entry in enumerate(filter(None, map(str.strip, re.split(r"[,\n]", text))), 1):
        where = f"Entry {number} of api_keys"
        if not (match := _ENTRY.fullmatch(entry)):
            raise PlanactError(
                f"{where} is not NAME:KEY. A name has letters, digits, _ and -, and a key is ASCII without spaces."
            )
        name, key = match["name"], match["key"]
        if name == _RESERVED:
            raise PlanactError(f'{where} has the name "{_RESERVED}", which is reserved. Choose another.')
        # Some file systems would give both one folder.
        if spellings.setdefault(name.casefold(), name) != name:
            raise PlanactError(f"{where} has a name that differs from another only in case. Choose another.")
        if keys.setdefault(key, name) != name:
            raise PlanactError(f"{where} has another user's key. Give each user their own.")
    if not keys:
        raise PlanactError("api_keys names no user. Write it as NAME:KEY,NAME:KEY.")
    return keys


def _digest(key: str) -> bytes:
    return sha256(key.encode()).digest()


def _is_local(url: str) -> bool:
    with suppress(ValueError):
        return is_loopback(url)
    return False
