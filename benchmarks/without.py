"""Runs office_tasks.py with one of the select step's checks taken out, to show what that check is worth.

    python benchmarks/without.py relative RESULTS.jsonl benchmarks/offices/*.py --only act --model openai:smollm3

Whole steps are switched off with that script's own --techniques, as in `--techniques auto,-hop`.
"""

import runpy
import sys
from pathlib import Path
from unittest.mock import patch

STAND_INS = {
    "relative": ("step.as_meant", lambda run, action, request, values, row: values),
    "grounds": ("values.Grounds.lacks", lambda self, value: []),
    "sign": ("finding.Finder._signed", lambda self, selection, *more: selection),
    "order": ("parts._confirmed", lambda run, said, order: order),
    "names": ("finding.with_names", lambda run, selection, *more: selection),
    "unnamed": ("finding.check_names", lambda *any_of: None),
    "time": ("finding.Finder._in_time", lambda self, selection, request: selection),
    "pick": ("step.pick", lambda *any_of: []),
    "two_names": ("step.named_twice", lambda *any_of: ""),
}

if __name__ == "__main__":
    target, stand_in = STAND_INS[sys.argv.pop(1)]
    with patch(f"planact.steps.select.{target}", stand_in):
        runpy.run_path(str(Path(__file__).with_name("office_tasks.py")), run_name="__main__")
