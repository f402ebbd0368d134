"""What becomes of the runs of two instances when one is killed, or Redis or PostgreSQL. Needs the `server` extra."""

import signal
import sys
import time
from datetime import datetime
from pathlib import Path

from measure import verdict

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.server.load import Load
from tests.server.team import Team, databases

RUNS = 24


def nothing(team):
    pass


def instance_killed(team):
    team.instances[0].process.kill()


def redis_killed_for_3_s(team):
    team.stack.redis.stop(signal.SIGKILL)
    time.sleep(3)
    team.stack.start_redis()


def postgres_crashed_for(seconds):
    def crash(team):
        team.stack.postgres.stop(signal.SIGQUIT)
        time.sleep(seconds)
        team.stack.start_postgres()

    crash.__name__ = f"postgres_crashed_for_{seconds}_s"
    return crash


def durations(load):
    stamps = [[datetime.fromisoformat(run[name]) for name in ("created_at", "updated_at")] for run in load.endings()]
    return [(ended - created).total_seconds() for created, ended in stamps]


def main():
    rows, usual = [], None
    with databases() as stack, Team(stack) as team:
        for mishap in (nothing, instance_killed, redis_killed_for_3_s, *map(postgres_crashed_for, (3, 15))):
            team.start()
            load, victim = Load(team, RUNS, seconds=1), team.instances[0].process.pid
            mishap(team)
            seconds, name = durations(load), mishap.__name__.replace("_", " ")
            usual = usual or min(seconds)
            delay, right, repeats = max(seconds) - usual, load.right_answers(), load.repeats()
            print(f"{name}: {right} of {RUNS} right, {len(repeats)} calls run again, at most {delay:.1f} s late")
            rows.append((f"{name}: runs without their answer", RUNS - right, 0))
            if mishap is instance_killed:
                rows.append((f"{name}: seconds late", delay, 20))
                rows.append((f"{name}: finished calls run again", len(set(repeats) - load.last_calls_of(victim)), 0))
    return verdict(*rows)


if __name__ == "__main__":
    sys.exit(main())
