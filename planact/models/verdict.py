"""A plain reply of yes or no, and how sure the model was of it."""

import math
import re

from planact.models.client import Completion
from planact.models.parsing.dialects import strip_thinking

_VERDICT = re.compile(r"\b(yes|no)\b")


def yes_or_no(reply: str) -> str:
    found = _VERDICT.search(reply.casefold())
    return found[1] if found else ""


def share_of_yes(reply: Completion) -> float | None:
    """Of what the model gave to yes and to no, in any spelling. 1 or 0 if the server gives no probabilities."""
    said = yes_or_no(strip_thinking(reply.text))
    # A model that has seen forms may start on one. What it nearly said then still tells.
    telling = (rivals for rivals in reply.rivals if any(yes_or_no(token) for token, _ in rivals))
    chances = [(yes_or_no(token), math.exp(logprob)) for token, logprob in next(telling, ())]
    if either := sum(chance for word, chance in chances if word):
        return sum(chance for word, chance in chances if word == "yes") / either
    return float(said == "yes") if said else None
