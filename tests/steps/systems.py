"""Stand-ins for an office's look-ups, and for a model's doubt."""

import json
import math


def listing(name, rows, about=""):
    def look_up() -> object:
        return rows

    look_up.__name__, look_up.__doc__ = name, about
    return look_up


def unsure(reply, *parts, chance=0.3):
    text, tokens = json.dumps(reply), []
    for part in parts:
        before, _, text = text.partition(part)
        tokens += [(before, 1), (part, chance)]
    return reply | {"logprobs": [{"token": token, "logprob": math.log(p)} for token, p in [*tokens, (text, 1)]]}


def args(result):
    return [change.args for change in result.changes]
