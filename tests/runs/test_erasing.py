"""After a thread is deleted, its text is in no file under `home`."""

import gzip
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from planact import Agent, PlanactError, tool
from planact.testing import ScriptedModel, call

MARK = "zq7marked9"
FILLER = "Nothing of note is in this paragraph.\n\n" * 2000
READ = call("read_file", path="secret.txt")
LOOK_UP = call("lookup", keyword=MARK)
SEARCH = call("search_documents", query="safe code")
COMMANDS = [("delete", "t"), ("prune", "--keep", "0", "--unfinished")]


@pytest.fixture(autouse=True)
def home(isolated):
    Path("secret.txt").write_text(f"The safe code is {MARK}. 密码\n\n{FILLER}", "utf-8")
    return Path(os.environ["PLANACT_HOME"])


@tool(changes=False)
def dump() -> str:
    """Give more than fits."""
    return FILLER + MARK


def run(*replies, thread="t", task="Do it.", **options):
    tools = ["read_file", "lookup", "edit_file", dump, *["search_documents"] * ("docs" in options)]
    return Agent(ScriptedModel([*replies, "Done."]), tools=tools, approval="allow", **options).run(task, thread=thread)


def holders(home):
    """The top-level names under `home` that hold the mark, packed or not."""
    files = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    unpacked = {path: gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data for path, data in files.items()}
    return {path.relative_to(home).parts[0] for path, data in unpacked.items() if MARK.encode() in data}


@pytest.mark.parametrize("command", COMMANDS)
def test_text_that_was_read_searched_replaced_and_typed_is_gone(cli, home, command):
    task = f"Change {MARK}\n改掉它"
    edit = call("edit_file", path="secret.txt", old_text=f"is {MARK}", new_text="has changed")
    result = run(SEARCH, READ, call("dump"), edit, task=task, docs=".")
    assert not any(made.error for made in result.calls)
    typed = [task.replace("\n", "\u2028"), task.replace("\n", " ").replace(" ", "\\040")]
    (home / "chat-history").write_text("\n".join(["Hello.", *typed, "Bye.", ""]), "utf-8")
    assert holders(home) == {"runs.sqlite", "cache", "edits", "chat-history"}
    assert cli("runs", *command).status == 0
    assert (holders(home), (home / "chat-history").read_text()) == (set(), "Hello.\nBye.\n")


def test_log_is_emptied_while_another_program_has_the_store_open(cli, home):
    run(thread="other")
    with closing(sqlite3.connect(home / "runs.sqlite")) as other:
        other.execute("SELECT * FROM planact_runs").fetchall()
        run(READ, LOOK_UP)
        assert "runs.sqlite-wal" in holders(home)
        assert (cli("runs", "delete", "t").status, holders(home)) == (0, set())
    assert Agent().resume("other").answer == "Done."


def test_reader_that_keeps_the_text_alive_is_reported_and_prune_finishes_the_job(cli, home, monkeypatch):
    monkeypatch.setattr("planact.runs.stores.sqlite._WRITE_WAIT_SECONDS", 0.05)
    run(READ, LOOK_UP)
    with closing(sqlite3.connect(home / "runs.sqlite")) as other:
        other.execute("BEGIN").execute("SELECT * FROM planact_runs").fetchall()
        refused = cli("runs", "delete", "t")
        assert (refused.status, "planact runs prune" in refused.err) == (1, True)
        other.rollback()
        assert (cli("runs", "prune").status, holders(home)) == (0, set())


def test_unknown_thread_in_the_list_does_not_leave_the_text_of_those_before_it(cli, home):
    run(READ, LOOK_UP)
    assert (cli("runs", "delete", "t", "unknown").status, holders(home)) == (1, set())


def test_cleaned_copy_of_a_large_table_is_gone(cli, home):
    Path("t.csv").write_text("k,n\n" + f"{MARK},1\n" * 10_000)
    Agent(ScriptedModel([call("sql", query="SELECT sum(n) FROM t"), "Done."]), tools=["sql"]).run("Do it.", thread="t")
    assert holders(home) == {"cache"}
    assert (cli("runs", "delete", "t").status, holders(home)) == (0, set())


def test_other_threads_keep_their_pages_and_other_folders_their_index(cli, home):
    Path("public").mkdir()
    Path("public/a.txt").write_text("The safe code is not here.")
    run(SEARCH, READ, thread="other", docs="public")
    run(READ)
    cli("runs", "delete", "t")
    assert MARK in run(LOOK_UP, thread="other").calls[0].output
    assert len(list(home.glob("cache/documents/*.sqlite"))) == 1


def test_folder_of_an_earlier_turn_loses_its_index_and_can_be_searched_again(cli, home):
    run(SEARCH, docs=".")
    run()
    assert (cli("runs", "delete", "t").status, holders(home)) == (0, set())
    assert MARK in run(SEARCH, docs=".").calls[0].output


@pytest.mark.parametrize("is_damaged", [False, True])
def test_pages_in_the_shared_folder_open_and_go_with_a_thread_that_stopped(cli, home, is_damaged):
    run(READ)
    with pytest.raises(PlanactError):
        run(call("dump"), ValueError("down"), thread="stopped")
    (shared := home / "cache/pages-v1").mkdir()
    for page in list(home.glob("cache/pages-v2/*/*")):
        shutil.move(page, shared)
    assert MARK in run(LOOK_UP).calls[0].output
    if is_damaged:
        with closing(sqlite3.connect(home / "runs.sqlite", isolation_level=None)) as store:
            store.execute("UPDATE writes SET value = x'c1c1' WHERE channel = 'records'")
    assert (cli("runs", "delete", "t", "stopped").status, holders(home)) == (0, set())


def test_thread_in_the_users_own_checkpointer_loses_its_caches(cli, home):
    run(SEARCH, call("dump"), docs=".", checkpointer=InMemorySaver())
    assert holders(home) == {"cache"}
    assert (cli("runs", "delete", "t").status, holders(home)) == (0, set())


def test_pages_expire(home, tmp_path_factory):
    run(call("dump"))
    later = shutil.copytree(home, tmp_path_factory.mktemp("later") / "home")
    for path in later.glob("cache/pages-v2/**/*"):
        os.utime(path, (0, time.time() - 31 * 24 * 3600))
    run(call("dump"), thread="new", home=later)
    assert [len(list(later.glob(f"cache/pages-v2/{level}"))) for level in ("*", "*/*")] == [1, 1]
