"""The characters that act on a screen and are not seen there: controls, and overrides of text direction."""

import re

CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
UNPRINTABLE = rf"{CONTROL}|[\ud800-\udfff\ufffe\uffff]"
"""These too: halves of a character, and what XML cannot hold."""
COLOUR = r"\x1b\[[0-?]*[ -/]*[@-~]"
"""A terminal's colours and cursor moves."""


def visible(text: str) -> str:
    """For text that is to be approved or checked, in which nothing may stay unseen."""
    return re.sub(UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)
