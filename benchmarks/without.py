"""Runs office_tasks.py with one of the steps' checks taken out, to show what that check is worth.

    python benchmarks/without.py relative RESULTS.jsonl benchmarks/offices/*.py --only act --model openai:smollm3

Whole steps are switched off with that script's own --techniques, as in `--techniques auto,-hop`.
"""

import runpy
import sys
from pathlib import Path
from unittest.mock import patch

STAND_INS = {
    "relative": ("select.step.as_meant", lambda run, action, request, values, row: values),
    "grounds": ("select.values.Grounds.lacks", lambda self, value: []),
    "sign": ("select.finding.signed", lambda run, selection, said: selection),
    "branches": ("select.step.branches_of", lambda run: None),
    "asked": ("select.step._asked_for", lambda *any_of: ""),
    "one_by_one": ("select.action._chances", lambda run, said, names: dict.fromkeys(names, 0)),
    "order": ("select.parts._confirmed", lambda run, said, order: order),
    "unnamed": ("select.finding.check_names", lambda *any_of: None),
    "time": ("select.finding.Finder._in_time", lambda self, selection, request: selection),
    "two_names": ("select.step.named_twice", lambda *any_of: ""),
    "rates": ("select.values.for_each_unit", lambda *any_of: {}),
    "sifting": ("sifting.odds", lambda *any_of: 0),
    "editions": ("sifting._current", lambda run, ranked: ranked),
    "rows": ("reading.rows_for", lambda *any_of: ""),
    "second": ("reading.Reading.second", ""),
    "neighbour": ("reading.Reading.is_beside_the_point", False),
    "chat": ("reading.Reading.continued", lambda self: ""),
}

if __name__ == "__main__":
    target, stand_in = STAND_INS[sys.argv.pop(1)]
    with patch(f"planact.steps.{target}", stand_in):
        runpy.run_path(str(Path(__file__).with_name("office_tasks.py")), run_name="__main__")
