"""Do ten times the files cost at most 12 times the calls and time? Run: python benchmarks/report_scaling.py

The model is scripted, so the time is planact's own.
"""

import json
import re
import sys
import tempfile
import time
from pathlib import Path

from planact import Agent
from planact.testing import ScriptedModel
from planact.text.tokens import TokenEstimator

WINDOW, FEW, LIMIT = 4096, 20, 12
TASKS = {
    "each": "Sum up all the offers.",
    "compare": "Compare the offers.",
    "topics": "Write a report on the offers: price, delay, and risk.",
}


def script(form):
    def reply(messages):
        asked = messages[-1].text
        if asked in TASKS.values():
            return json.dumps({"kind": "report"})
        if asked.startswith("Files:"):
            outline = {"title": "Offers", "form": form, "files": ["offers/"], "topics": ["Price", "Delay"], "words": 0}
            return json.dumps(outline)
        if asked.startswith("Columns:"):
            return json.dumps({"Price": re.search(r"£\d+", asked)[0], "Delay": re.search(r"\d+ days", asked)[0]})
        if "\nFile:" in asked:
            return json.dumps({"name": ""})
        if "\nTopics:" in asked:
            return json.dumps({"Price": [1], "Delay": [2]})
        return " ".join(re.findall(r"^- (.*)$", asked, re.MULTILINE))

    return reply


def measure(form, files):
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as docs:
        (Path(docs) / "offers").mkdir()
        for n in range(files):
            name = "Mill" + "".join("bcdfghjklm"[int(digit)] for digit in f"{n:03}")
            text = f"{name} asks a price of £{500 + n}. The delay is {n + 2} days. " + "We mill with care. " * 20
            (Path(docs) / "offers" / f"{name}.txt").write_text(text, encoding="utf-8")
        model = ScriptedModel(script(form), chooses=True)
        agent = Agent(model, docs=docs, home=home, context_window=WINDOW, parallel_steps=1)
        started = time.perf_counter()
        result = agent.run(TASKS[form])
        seconds = time.perf_counter() - started
    assert all(f"£{500 + n}" in result.answer for n in range(files)), "a file is missing from the report"
    longest = max(sum(TokenEstimator().message(message.text) for message in prompt) for prompt in model.prompts)
    return len(model.prompts), seconds, longest


def main():
    print(
        f"| Form | Calls, {FEW} and {10 * FEW} files | Ratio | Seconds | Ratio | Longest prompt |\n" + "|---" * 6 + "|"
    )
    is_met = True
    for form in TASKS:
        measure(form, 3)  # Imports are paid for once.
        (calls, seconds, _), (more_calls, more_seconds, longest) = measure(form, FEW), measure(form, 10 * FEW)
        ratios = more_calls / calls, more_seconds / seconds
        print(f"| {form} | {calls}, {more_calls} | {ratios[0]:.1f} |", end=" ")
        print(f"{seconds:.2f}, {more_seconds:.2f} | {ratios[1]:.1f} | {longest} |", flush=True)
        is_met &= max(ratios) <= LIMIT and longest < WINDOW
    print(f"\nTargets: ratios of at most {LIMIT}, and no prompt of {WINDOW} tokens: {'met' if is_met else 'missed'}.")
    return is_met


if __name__ == "__main__":
    sys.exit(not main())
