"""Keeping secrets out of the log, whichever library writes it."""

import json
import logging
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import parse_qs, quote, unquote, urlsplit

from pydantic import SecretStr

from planact.settings import Settings

# Anything shorter would blot out ordinary words.
_SHORTEST_SECRET = 6


class Scrubbing(logging.Formatter):
    def __init__(self, inner: logging.Formatter, secrets: Iterable[str]) -> None:
        super().__init__()
        self.inner = inner
        long_enough = (secret for secret in secrets if len(secret) >= _SHORTEST_SECRET)
        forms = {form for secret in long_enough for form in (secret, json.dumps(secret)[1:-1], quote(secret, safe=""))}
        self.secrets = sorted(forms, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        line = self.inner.format(record)
        for secret in self.secrets:
            line = line.replace(secret, "[hidden]")
        return line


def scrub_logs(settings: Settings, keys: Iterable[str]) -> None:
    secrets = list(keys)
    for name, value in settings:
        text = value.get_secret_value() if isinstance(value, SecretStr) else str(value)
        if name.endswith(("_url", "_host")):
            with suppress(ValueError):
                url = urlsplit(text)
                secrets += [unquote(url.password or ""), *parse_qs(url.query).get("password", ())]
        elif isinstance(value, SecretStr):
            secrets.append(text)
    for server in settings.mcp.values():
        secrets += [value.get_secret_value() for value in server.headers.values()]
    for handler in logging.getLogger().handlers:
        handler.setFormatter(Scrubbing(handler.formatter or logging.Formatter(), secrets))
    # These would log every address that a user's run fetches.
    for name in ("httpx", "httpx2", "primp"):
        logging.getLogger(name).setLevel(logging.WARNING)
