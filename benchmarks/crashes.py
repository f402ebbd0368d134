"""kill -9 at seeded random moments, 50 times on each store. With --every-write, after each write of a run in turn."""

import itertools
import sys
import tempfile
from pathlib import Path

from measure import verdict

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.runs.kills import SCENARIOS, Experiment
from tests.server.team import databases

KILLS = 50


def at_random(experiments):
    return [experiments[seed % len(experiments)].kill_at_random(seed) for seed in range(KILLS)]


def after_every_write(experiments):
    sweeps = (map(experiment.kill_after_write, itertools.count(1)) for experiment in experiments)
    return [trial for sweep in sweeps for trial in itertools.takewhile(bool, sweep)]


def measure(name, kill, **settings):
    trials = kill([Experiment(scenario, settings) for scenario in SCENARIOS])
    for number, trial in enumerate(trials):
        for fault in trial.faults:
            print(f"{name}, kill {number}: {fault}")
    failed = sum(bool(trial.faults) for trial in trials)
    unsaved = [seconds for trial in trials for seconds in trial.unsaved]
    print(
        f"{name}: {len(trials) - failed} of {len(trials)} resumed to the same result. "
        f"{sum(trial.repeated for trial in trials)} calls ran again; {len(unsaved)} of them had returned unsaved, "
        f"at most {max(unsaved, default=0) * 1000:.0f} ms before the kill."
    )
    return f"share of kills that went wrong on {name}", failed / len(trials), 0


def main():
    kill = after_every_write if "--every-write" in sys.argv else at_random
    with tempfile.TemporaryDirectory() as home, databases() as stack:
        return verdict(
            measure("SQLite", kill, home=home),
            measure("PostgreSQL", kill, home=home, database_url=stack.new_database()),
        )


if __name__ == "__main__":
    sys.exit(main())
