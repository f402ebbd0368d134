"""A plain reply that starts with yes or no, and how sure the model was of it."""

import math
import re

from planact.models.client import Completion
from planact.models.parsing.dialects import strip_thinking

_VERDICT = re.compile(r"\W*(yes|no)\b")
_TELLING = 0.02


def yes_or_no(reply: str) -> str:
    found = _VERDICT.match(reply.casefold())
    return found[1] if found else ""


def share_of_yes(reply: Completion) -> float | None:
    """Of what the model gave to yes and to no. 1 or 0 if the server gives no probabilities, and None for another reply.

    A model that has seen forms may start on one. What it nearly said in its place then still tells.
    """
    answer = strip_thinking(reply.text).strip()
    said, start, place = yes_or_no(answer), reply.text.rfind(answer), 0
    for (token, _), rivals in zip(reply.tokens, reply.rivals, strict=False):
        place += len(token)
        if place > start and (yes_or_no(token) or not said):
            chances = [(yes_or_no(each), math.exp(logprob)) for each, logprob in rivals if yes_or_no(each)]
            if (either := sum(chance for _, chance in chances)) >= _TELLING:
                return sum(chance for word, chance in chances if word == "yes") / either
            break
    return float(said == "yes") if said else None
