"""Telling a call that is worded anew but brings nothing new."""

import re
from collections.abc import Sequence

from planact.state import CallRecord
from planact.text.keywords import keywords

_LIST_MARK = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
_LONGEST_VERDICT = 3


def brings_nothing_new(record: CallRecord, records: Sequence[CallRecord]) -> bool:
    """For a result without sources. It is compared with what the same tool gave in earlier steps."""
    call, observation = record.call, record.observation
    if observation.outcome == "error" or not observation.searched:
        return False
    earlier = [
        other
        for other in records
        if other.move < record.move
        and other.call.name == call.name
        and other.observation.outcome == observation.outcome
    ]
    if observation.outcome == "empty":
        return any(set(keywords(_asked(record))) & set(keywords(_asked(other))) for other in earlier)
    # A search may be polled, or be made again to see what a change did.
    changed = max((other.move for other in records if other.changed and other.move <= record.move), default=-1)
    earlier = [other for other in earlier if other.move > changed and other.call != call]
    # "In stock" is news about each item that it is said of.
    if len(keywords(observation.text)) <= _LONGEST_VERDICT and not _LIST_MARK.match(observation.text):
        earlier = [other for other in earlier if _is_same_subject(record, other)]
    return bool(earlier) and _lines(record) <= {line for other in earlier for line in _lines(other)}


def _is_same_subject(record: CallRecord, other: CallRecord) -> bool:
    now, before = set(keywords(_asked(record), keep_common=True)), set(keywords(_asked(other), keep_common=True))
    return now <= before or before <= now or bool(before & set(keywords(record.observation.text)))


def _asked(record: CallRecord) -> str:
    return " ".join(map(str, record.call.args.values()))


def _lines(record: CallRecord) -> set[str]:
    """The same hits in another order are no news."""
    return {_LIST_MARK.sub("", line).strip() for line in record.observation.text.splitlines()} - {""}
