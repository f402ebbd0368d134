"""The sums and dates that a model may write, and what they come to."""

import re

from planact.loop.hooks import Run
from planact.tools.base import ToolContext
from planact.tools.catalog import builtin

# These are patterns for a server's grammar, which knows no `\d`.
DATE = "[12][0-9]{3}-[01][0-9]-[0-3][0-9]"
PERIOD = " [-+] [0-9]{1,4} (days|weeks|months|years)"
_NUMBER = "[(]{0,2}[0-9]{1,12}([.][0-9]{1,6})?[)]{0,2}"
_SUM = f"{_NUMBER}( [-+*/] {_NUMBER}){{0,11}}"
EXPRESSION = f"^({_SUM}|(ceil|floor)[(]{_SUM}[)]|{DATE}({PERIOD}){{1,2}}|{DATE} - {DATE})$"

FORMULA = re.compile(r"\S+( [-+*/] \S+)+( days| weeks| months| years| minutes| hours)?")
"""Its terms may be a record's fields, as in `due - 3 days`."""


def evaluate(expression: str, run: Run) -> str:
    """A number, or a date without its weekday. ToolError if it has no value."""
    return builtin("calculator").run({"expression": expression}, ToolContext(run.settings)).text.split()[0]
