"""Where the id that an argument needs is to be found: in which look-up, and in which field of its records."""

from planact.loop.effects import may_change, noun_of, terms_of, words_of
from planact.loop.hooks import Run
from planact.state import Call
from planact.tools.base import Tool


def look_ups_of(run: Run, argument: str) -> list[Tool]:
    """For `shop_code`, the user's look-ups with "shop" in their names, but for one that needs that very code."""
    own = (tool for tool in run.tools.values() if not (tool.is_familiar or tool.is_specialist or may_change(tool)))
    able = (tool for tool in own if argument not in tool.parameters.get("required", ()))
    return [tool for tool in able if is_named_for(tool.name, argument)]


def is_named_for(function: str, argument: str) -> bool:
    return set() < noun_of(argument) <= terms_of(function)


def id_fields(argument: str, listing: Call) -> list[str]:
    """`to_site_id` takes a `site_id`, and `loan_id` the bare `id` of `list_loans`, but not that of `list_members`."""
    words = words_of(argument)
    starts = range(1, len(words) - (not is_named_for(listing.name, argument)))
    return [argument, *("_".join(words[start:]) for start in starts)]
