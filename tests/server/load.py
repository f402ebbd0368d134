"""Runs that are under way on both instances of a team, for something to go wrong under."""

from collections import Counter

from tests.server.model import task
from tests.server.team import answer, ending, new_thread, until

CALLS = 4


class Load:
    def __init__(self, team, runs=16, seconds=0.7):
        self.team, self.client = team, team.sdk(on=1)
        (team.folder / "marks").unlink(missing_ok=True)
        self.labels = [[f"{run}.{n}" for n in range(CALLS)] for run in range(runs)]
        tasks = [task(*(("mark", {"label": label, "seconds": seconds}) for label in run)) for run in self.labels]
        self.runs = [self.client.runs.create(new_thread(self.client), "react", input=given) for given in tasks]
        until(lambda: len({pid for label, pid in team.marks() if label.endswith(".1")}) == 2)

    def endings(self):
        return [ending(self.client, run) for run in self.runs]

    def right_answers(self):
        """A run that had begun again would have two turns."""
        return sum(
            run["status"] == "success"
            and (answer(run["output"]), len(run["output"]["turns"])) == (f"Done: {' | '.join(labels)}", 1)
            for run, labels in zip(self.endings(), self.labels, strict=True)
        )

    def repeats(self):
        counts = Counter(label for label, _ in self.team.marks())
        return [label for label, times in counts.items() for _ in range(times - 1)]

    def last_calls_of(self, process):
        """Each run's last call in that process, which alone can have been in flight when it died."""
        return set({label.partition(".")[0]: label for label, pid in self.team.marks() if int(pid) == process}.values())
