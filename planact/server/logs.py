"""Keeping secrets out of the log, whichever library writes it."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from pydantic import SecretStr

from planact.settings import Settings

# Anything shorter would blot out ordinary words.
_SHORTEST_SECRET = 6


class Scrubbing(logging.Formatter):
    def __init__(self, inner: logging.Formatter, secrets: Iterable[str]) -> None:
        super().__init__()
        self.inner = inner
        self.secrets = sorted({secret for secret in secrets if len(secret) >= _SHORTEST_SECRET}, key=len, reverse=True)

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
                password = urlsplit(text).password or ""
                secrets += [password, unquote(password)]
        elif isinstance(value, SecretStr):
            secrets.append(text)
    for handler in logging.getLogger().handlers:
        handler.setFormatter(Scrubbing(handler.formatter or logging.Formatter(), secrets))
    # These would log every address that a user's run fetches.
    for name in ("httpx", "httpx2", "primp"):
        logging.getLogger(name).setLevel(logging.WARNING)
