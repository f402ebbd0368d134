"""`planact serve` under bounded load on loopback, with a scripted model of fixed latency. Needs the `server` extra.

Each run is streamed, and makes two model calls and one tool call.
"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path

import psycopg
from langgraph_sdk import get_client
from measure import verdict

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.server.model import task
from tests.server.team import KEYS, Team, answer, databases

UNLIMITED = {"PLANACT_MAX_USER_RUNS": "1000", "PLANACT_TOOLS": "calculator"}


async def one_run(client, number, latency):
    thread, state = await client.threads.create(), None
    given = task(("calculator", {"expression": f"{number} + 1"}), seconds=latency)
    async for part in client.runs.stream(thread["thread_id"], "react", input=given):
        state = part.data if part.event == "values" else state
    return bool(state) and answer(state) == f"Done: {number + 1}"


async def drive(team, runs, at_once, latency):
    """Returns how many runs did not give their answer, and the seconds that all took."""
    async with AsyncExitStack() as held:
        clients = [get_client(url=url, api_key=key) for key in KEYS.values() for url in team.urls]
        for client in clients:
            held.push_async_callback(client.aclose)
        places, started = asyncio.Semaphore(at_once), time.monotonic()

        async def in_turn(number):
            async with places:
                return await asyncio.wait_for(one_run(clients[number % len(clients)], number, latency), 300)

        results = await asyncio.gather(*map(in_turn, range(runs)), return_exceptions=True)
    for failure in [result for result in results if result is not True][:5]:
        print(f"  lost: {failure!r}")
    return runs - results.count(True), time.monotonic() - started


def load(*args):
    return asyncio.run(drive(*args))


def crowd(stack):
    with Team(stack, PLANACT_WORKER_SLOTS="100", **UNLIMITED) as team:
        lost, seconds = load(team, 200, 200, 10)
        print(f"200 runs at once: {seconds:.0f} s, with {team.model.most_at_once} at the model together")
    return lost


def throughput(stack, instances):
    with Team(stack, instances, PLANACT_WORKER_SLOTS="4", **UNLIMITED) as team:
        load(team, 8, 8, 0.1)
        lost, seconds = load(team, 48, 24, 0.5)
    print(f"{instances} of 4 slots: {48 / seconds:.2f} runs a second")
    return lost, 48 / seconds


def memory(stack):
    with Team(stack, **UNLIMITED) as team:
        processes = [instance.process for instance in team.instances]

        def after(runs):
            lost, seconds = load(team, runs, 16, 0.05)
            cpu = sum(sum(process.cpu_times()[:2]) for process in processes)
            return lost, seconds, cpu, sum(process.memory_info().rss for process in processes) / 2**20

        lost_early, _, cpu_early, early = after(200)
        lost_late, seconds, cpu_late, late = after(1800)
        with psycopg.connect(team.database_url) as connection:
            (stored,) = connection.execute("SELECT pg_database_size(current_database())").fetchone()
    print(
        f"Two instances: {early:.0f} MB after 200 runs and {late:.0f} MB after 2,000, at {1800 / seconds:.1f} a second"
    )
    print(f"A run: {(cpu_late - cpu_early) / 1.8:.0f} ms of an instance's CPU, and {stored / 2e6:.0f} KB in PostgreSQL")
    return lost_early + lost_late, late / early


def main():
    with databases() as stack:
        lost = crowd(stack)
        (lost_one, one), (lost_two, two) = throughput(stack, 1), throughput(stack, 2)
        lost_long, growth = memory(stack)
    print(f"Two instances give {two / one:.2f} times the throughput of one")
    return verdict(
        ("runs lost of 200 at once", lost, 0),
        ("runs lost of all the others", lost_one + lost_two + lost_long, 0),
        ("throughput of one instance over that of two", one / two, 1 / 1.7),
        ("memory after 2,000 runs over that after 200", growth, 1.2),
    )


if __name__ == "__main__":
    sys.exit(main())
