import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from planact import Agent, PlanactError, tool
from planact.runs.stores.opening import open_archive
from planact.settings import Settings
from planact.state import FORMAT
from planact.testing import ScriptedModel, call
from tests.runs.children import Child
from tests.runs.kills import Experiment, Piece, agent_for, begun, essence
from tests.runs.mishaps import run_bound_by_permissions, run_until_disk_is_full


@pytest.fixture
def home():
    return Path(os.environ["PLANACT_HOME"])


@pytest.fixture
def store(home):
    """Holds a finished thread and one that waits."""
    agent = Agent(ScriptedModel(["One.", call("write_file", path="a", content="b")]), tools=["write_file"])
    agent.run("First.", thread="done")
    agent.run("Write it.", thread="waits")
    return home / "runs.sqlite"


def execute(store, sql):
    with closing(sqlite3.connect(store, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def contents(home):
    # The -shm file is only an index of the log, and any reader rebuilds it.
    return {path.name: path.read_bytes() for path in home.glob("runs.sqlite*") if not path.name.endswith("-shm")}


def assert_refused_untouched(cli, home, words):
    before = contents(home)
    for command in (["runs"], ["resume", "waits", "--approve"], ["runs", "delete", "done"], ["runs", "prune"]):
        refused = cli(*command)
        assert (refused.status, refused.err.count("\n"), words in refused.err) == (1, 1, True), refused.err
    with pytest.raises(PlanactError, match=words):
        Agent(ScriptedModel([]), tools=[]).run("New.")
    assert contents(home) == before


def test_store_from_a_newer_version_is_refused_untouched(cli, home, store):
    execute(store, f"INSERT INTO planact_format VALUES ({FORMAT + 1})")
    assert_refused_untouched(cli, home, "newer planact")


def test_log_that_a_killed_newer_version_left_is_untouched_too(cli, home, store):
    with closing(sqlite3.connect(shutil.copy(store, "."), isolation_level=None)) as newer:
        newer.execute(f"INSERT INTO planact_format VALUES ({FORMAT + 1})")
        shutil.copy("runs.sqlite-wal", home)
    assert_refused_untouched(cli, home, "newer planact")


@pytest.mark.parametrize(
    "damage",
    [lambda data: random.Random(0).randbytes(len(data)), lambda data: data[: len(data) // 2], lambda data: data[:50]],
    ids=["garbage", "half", "stump"],
)
def test_damaged_store_is_named_and_left_as_it_is(cli, home, store, damage):
    store.write_bytes(damage(store.read_bytes()))
    assert_refused_untouched(cli, home, "is damaged")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE checkpoints SET checkpoint = substr(checkpoint, 1, 40) WHERE thread_id = 'waits'",
        "UPDATE checkpoints SET checkpoint = x'07' WHERE thread_id = 'waits' AND checkpoint_ns <> ''",
        "UPDATE writes SET value = x'c1c1' WHERE thread_id = 'waits' AND channel = 'trail'",
        "DELETE FROM writes WHERE thread_id = 'waits'",
        "UPDATE planact_runs SET settings = '{' WHERE thread = 'waits'",
    ],
)
def test_damaged_thread_is_named_and_spares_the_others(cli, home, store, damage):
    execute(store, damage)
    before = contents(home)
    refused = cli("resume", "waits", "--approve")
    assert (refused.status, refused.err.count("\n"), '"waits" is damaged' in refused.err) == (1, 1, True), refused.err
    assert contents(home) == before
    assert (cli("resume", "done").out, cli("runs", "delete", "waits").status) == ("One.\n", 0)


def test_run_that_met_a_full_disk_resumes(home):
    expected, later = Experiment("react", {}).expected, []
    error = Child(run_until_disk_is_full, {}).outcome()
    assert isinstance(error, PlanactError)
    assert "Free some disk space" in str(error) and "`planact resume t`" in str(error) and "\n" not in str(error)
    agent, _ = agent_for("react", {}, later.append)
    assert (essence(agent.resume("t")), begun(later)[0]) == (essence(expected), Piece("a", 3))
    assert essence(agent.resume(expected.thread)) == essence(expected)


def test_node_whose_writes_do_not_all_fit_stores_none_of_them(home, store):
    where = {"configurable": {"thread_id": "t", "checkpoint_ns": "", "checkpoint_id": "1"}}
    with pytest.raises(PlanactError), open_archive(Settings(home=home)) as archive:
        archive.saver.conn.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 10_000)
        archive.saver.put_writes(where, [("moves", "small"), ("calls", "large" * 10_000)], "task")
    assert execute(store, "SELECT channel FROM writes WHERE thread_id = 't'") == []


@pytest.mark.parametrize("used", [False, True])
def test_read_only_home_is_named_and_left_as_it_is(request, home, used):
    if used:
        request.getfixturevalue("store")
    before, modes = contents(home), {path: path.stat().st_mode for path in (home, *home.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    error = Child(run_bound_by_permissions, {}).outcome()
    for path, mode in modes.items():
        path.chmod(mode)
    assert isinstance(error, PlanactError)
    assert "Make that folder writable, or choose another with --home" in str(error) and "\n" not in str(error)
    assert contents(home) == before


@pytest.mark.parametrize("text", ["a\0b 你好 🙂", "half \ud83d a pair"])
def test_odd_characters_in_task_and_tool_output_are_stored(either_store, text):
    @tool(changes=False)
    def echo() -> str:
        return text

    model = ScriptedModel([call("echo"), ValueError("down"), "好\0。"])
    agent = Agent(model, tools=[echo], instructions="Be\0 brief.", **either_store)
    with pytest.raises(PlanactError, match="planact resume"):
        agent.run(text, thread="线程")
    result = agent.resume("线程")
    assert (result.status, result.answer[0], result.calls[0].output[-4:]) == ("done", "好", text[-4:])
    assert (model.prompts[-1][1].text[-4:], agent.resume("线程")) == (text[-4:], result)
