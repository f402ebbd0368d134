"""What running a plan costs beyond its model calls, through `Agent` as a user gets it."""

import sys
import tempfile

from measure import best_times, cpu_clock, verdict

from planact import Agent
from planact.testing import ScriptedModel

LATENCY = 0.5
FEW, MANY = 10, 100


def fan(width):
    steps = [{"id": str(n), "task": f"Look up {n}", "after": []} for n in range(width)]
    return [*steps, {"id": "merge", "task": "Merge them", "after": [step["id"] for step in steps]}]


def chain(length):
    return [{"id": str(n), "task": f"Look up {n}", "after": [str(n - 1)] if n else []} for n in range(length)]


def runner(plan, home, latency=0):
    model = ScriptedModel(lambda messages: "Done.", latency=latency)
    agent = Agent(model, tools=["calculator"], parallel_steps=8, max_plan_steps=MANY, home=home)

    def run():
        model.prompts.clear()
        result = agent.run("Study it.", plan=plan)
        assert result.status == "done"
        assert result.usage.model_calls == len(model.prompts) == len(plan) + 1

    return run


def main():
    with tempfile.TemporaryDirectory() as home:
        [taken] = best_times(runner(fan(8), home, LATENCY), repeats=3)
        plans = fan(FEW - 1), fan(MANY - 1), chain(FEW), chain(MANY)
        few_wide, many_wide, few_deep, many_deep = best_times(*(runner(plan, home) for plan in plans), clock=cpu_clock)
    print("Each run made one model call per step, and one for the answer.")
    return verdict(
        ("eight steps, a merge and the answer, over the critical path", taken / (3 * LATENCY), 1.15),
        (f"overhead of {MANY} steps over {FEW}, side by side", many_wide / few_wide, 12),
        (f"overhead of {MANY} steps over {FEW}, in a chain", many_deep / few_deep, 12),
    )


if __name__ == "__main__":
    sys.exit(main())
