import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.server.load import Load
from tests.server.model import task
from tests.server.team import Team, answer, ending, finish, new_thread, until

pytestmark = pytest.mark.server

QUICK = {"LEASE_DURATION_SECONDS": "3", "HEARTBEAT_INTERVAL_SECONDS": "1"}


@pytest.fixture(scope="module")
def shaken(stack):
    with Team(stack, PLANACT_WORKER_SLOTS="6") as team:
        yield team


@pytest.fixture
def team(shaken):
    shaken.start()
    return shaken


def repeats_after_all_succeed(load):
    assert [run["error_message"] or run["status"] for run in load.endings()] == ["success"] * len(load.runs)
    assert load.right_answers() == len(load.runs)
    return load.repeats()


def test_runs_of_a_killed_instance_finish_on_the_other_and_repeat_only_calls_in_flight(team):
    load, victim = Load(team), team.instances[0].process

    victim.kill()

    repeats = repeats_after_all_succeed(load)
    assert len(set(repeats)) == len(repeats) and set(repeats) <= load.last_calls_of(victim.pid)


def test_no_run_is_lost_with_all_that_redis_held(team):
    load = Load(team)

    team.stack.redis.stop(signal.SIGKILL)
    for saved in (team.stack.data / "appendonlydir").iterdir():
        saved.unlink()
    refused = team.http().post("/runs", json={"assistant_id": "react", "input": task()})
    team.stack.start_redis()

    assert (refused.status_code, refused.json()["message"][:5]) == (503, "Redis")
    assert repeats_after_all_succeed(load) == []


@pytest.mark.parametrize("outage", [0, 9])
def test_no_run_is_lost_when_postgres_restarts(team, outage):
    load = Load(team)

    team.stack.postgres.stop(signal.SIGQUIT)
    refused = team.http().post("/runs", json={"assistant_id": "react", "input": task()})
    time.sleep(outage)
    team.stack.start_postgres()

    assert (refused.status_code, refused.json()["message"][:10]) == (503, "PostgreSQL")
    repeats = repeats_after_all_succeed(load)
    assert len({label.partition(".")[0] for label in repeats}) == len(repeats)


def test_retry_does_not_give_an_approval_to_the_next_call(stack):
    with Team(stack, **QUICK) as team:
        calls = [("write_file", {"path": "first", "content": "1"}), ("mark", {"label": "between"})]
        thread = new_thread(team.sdk())
        finish(team.sdk(), thread, input=task(*calls, ("write_file", {"path": "second", "content": "2"})))
        with team.holding("between"):
            run = team.sdk().runs.create(thread, "react", command={"resume": True})
            ((_, pid),) = until(team.marks)
            victim = [instance.process.pid for instance in team.instances].index(int(pid))

            team.instances[victim].process.kill()

        assert ending(team.sdk(on=1 - victim), run)["status"] == "interrupted"
        assert [path.name for path in team.files_of("alice").iterdir()] == ["first"]


def test_retry_goes_on_from_its_own_checkpoint_and_not_the_one_it_began_at(stack):
    with Team(stack, **QUICK) as team:
        thread = new_thread(team.sdk())
        finish(team.sdk(), thread, input=task())
        start = team.sdk().threads.get_state(thread)["checkpoint"]
        given = task(("mark", {"label": "done"}), ("mark", {"label": "in-flight"}))
        with team.holding("in-flight"):
            run = team.sdk().runs.create(thread, "react", input=given, checkpoint=start)
            pid = until(lambda: dict(team.marks()).get("in-flight"))
            victim = [instance.process.pid for instance in team.instances].index(int(pid))

            team.instances[victim].process.kill()

        assert ending(team.sdk(on=1 - victim), run)["status"] == "success"
        assert [label for label, _ in team.marks()] == ["done", "in-flight", "in-flight"]


def test_run_whose_end_was_not_stored_is_taken_up_again(team):
    client = team.sdk()
    run = ending(client, client.runs.create(new_thread(client), "react", input=task()))
    with psycopg.connect(team.database_url) as connection:
        connection.execute("UPDATE runs SET status = 'running', output = NULL WHERE run_id = %s", (run["run_id"],))

    again = ending(client, run)

    assert (again["status"], again["output"]["messages"]) == ("success", run["output"]["messages"])


def test_run_that_keeps_killing_its_instance_ends_as_an_error_and_frees_its_thread(stack):
    with Team(stack, size=1, BG_JOB_MAX_RETRIES="1", **QUICK) as team:
        client = team.sdk()
        thread = new_thread(client)
        run = client.runs.create(thread, "react", input=task(("die", {}), seconds=0.2))
        for _ in range(2):
            until(lambda: not team.instances[0].process)
            team.start()

        parts = list(client.runs.join_stream(thread, run["run_id"]))

        assert (parts[-1].event, parts[-1].data["status"]) == ("end", "error")
        assert "retries" in ending(client, run)["error_message"]
        assert answer(finish(client, thread, input=task())) == "Done:"


def test_stopped_instance_finishes_short_runs_and_hands_over_long_ones(stack):
    with Team(stack, size=1, WORKER_DRAIN_TIMEOUT="8") as team, ThreadPoolExecutor() as pool:
        client, process = team.sdk(), team.instances[0].process
        threads = [new_thread(client) for _ in range(2)]
        with team.holding("long"):
            with team.holding("short"):
                given = task(("mark", {"label": "short"}), seconds=1)
                short = client.runs.create(threads[0], "react", input=given)
                pool.submit(finish, client, threads[1], input=task(("mark", {"label": "long"})))
                until(lambda: dict(team.marks()).keys() == {"short", "long"})

                process.terminate()
            assert process.wait(45) == 0
        team.start()

        assert ending(client, short)["status"] == "success"
        assert ending(client, client.runs.list(threads[1])[0])["status"] == "success"
        assert [pid for label, pid in team.marks() if label == "short"] == [str(process.pid)]
        assert len({pid for label, pid in team.marks() if label == "long"}) == 2
