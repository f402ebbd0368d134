"""What the benchmarks share. Each reports ratios from one run, so that its figures carry over between machines."""

import gc
import os
import time


def cpu_clock():
    """Child processes count once they have ended."""
    return time.process_time() + os.times().children_user + os.times().children_system


def timed(work, clock=time.perf_counter):
    gc.collect()
    started = clock()
    work()
    return clock() - started


def best_times(*works, repeats=5, clock=time.perf_counter):
    """The least time of each, run in turns so that other load on the machine falls on all alike."""
    rounds = [[timed(work, clock) for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def verdict(*rows):
    """Print each (name, ratio, limit), and return an exit status."""
    for name, ratio, limit in rows:
        print(f"{name:<64}{ratio:8.3f}   at most {limit:<6.3g} {'ok' if ratio <= limit else 'MISSED'}")
    return int(any(ratio > limit for _, ratio, limit in rows))
