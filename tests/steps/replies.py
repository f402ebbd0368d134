"""Replies with token probabilities."""

import math


def chance_of(field, **chances):
    """A reply whose likeliest value comes first."""
    rivals = [{"token": value, "logprob": math.log(chance)} for value, chance in chances.items()]
    tokens = [
        {"token": f'{{"{field}":"', "logprob": 0},
        rivals[0] | {"top_logprobs": rivals},
        {"token": '"}', "logprob": 0},
    ]
    return {field: rivals[0]["token"], "logprobs": tokens}
