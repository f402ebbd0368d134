"""A change as a unified diff, for the person who approves it."""

import difflib
import io
import re
from collections.abc import Sequence
from itertools import takewhile

_CONTEXT_LINES = 3
_MAX_COMPARED_LINES = 5000


def hunks(old: str, new: str) -> str:
    before, after = (io.StringIO(text, newline="\n").readlines() for text in (old, new))
    head, tail = (max(count - _CONTEXT_LINES, 0) for count in common_ends(before, after))
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    # Matching lines takes quadratic time at worst, so a long change is shown as replaced whole.
    if min(len(before), len(after)) > _MAX_COMPARED_LINES:
        lines = [f"@@ -1,{len(before)} +1,{len(after)} @@\n", *(f"-{x}" for x in before), *(f"+{x}" for x in after)]
    else:
        lines = list(difflib.unified_diff(before, after, n=_CONTEXT_LINES))[2:]
    lines = [_shifted(line, head) if line.startswith("@@") else line for line in lines]
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def common_ends(first: Sequence[str], second: Sequence[str]) -> tuple[int, int]:
    """How many items the two share at their start, and how many of the rest at their end."""
    head = _common_start(first, second)
    return head, _common_start(first[head:][::-1], second[head:][::-1])


def _common_start(first: Sequence[str], second: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _shifted(header: str, lines: int) -> str:
    return re.sub(r"(?<=[-+])\d+", lambda number: str(int(number[0]) + lines), header)
