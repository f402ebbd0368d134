"""Counting tokens without the model's tokenizer. The counts err on the high side."""

import string
from dataclasses import dataclass
from math import ceil

_LETTERS = string.ascii_letters.encode()
_PER_MESSAGE = 6


@dataclass(frozen=True)
class TokenEstimator:
    wide: float = 1.5
    """Tokens for a Chinese character: under 1 in a large vocabulary, and up to 3, one a byte, in a small one."""
    scale: float = 1.0
    """Raised when the server says that a prompt was longer than we counted."""

    def count(self, text: str) -> int:
        narrow = text.encode("ascii", "ignore")
        extra_bytes = len(text.encode("utf-8", "replace")) - len(text)
        others = narrow.translate(None, _LETTERS)
        spaces = others.count(b" ")
        # Most tokenizers give each digit, and nearly each mark, a token of its own.
        tokens = (len(narrow) - len(others) + spaces) / 3.8 + len(others) - spaces + extra_bytes / 2 * self.wide
        return ceil(tokens * self.scale)

    def message(self, text: str) -> int:
        return self.count(text) + _PER_MESSAGE

    def head(self, text: str, limit: int) -> str:
        """The longest start of `text` that takes at most `limit` tokens, or nearly."""
        text = text[: max(limit, 0) * 4]
        while text and (tokens := self.count(text)) > limit:
            text = text[: min(len(text) - 1, len(text) * limit // tokens)]
        return text
