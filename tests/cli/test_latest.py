"""Commands that are given no thread take the latest that fits, and say which."""

from io import StringIO
from pathlib import Path

import pytest


@pytest.fixture
def run(cli, ollama):
    def start(thread, *flags, writes=True):
        ollama.replies = [*[f'Action: write_file(path="{thread}.txt", content="Hi")'] * writes, "Done."]
        return cli("run", "--thread", thread, "--tools", "write_file", "--graph", "react", *flags, f"Task {thread}")

    return start


def test_show_takes_the_latest_thread(cli, run):
    run("first", writes=False)
    run("second", writes=False)
    done = cli("runs", "show")
    assert ("Task second" in done.out, "latest thread is second" in done.err) == (True, True)


@pytest.mark.parametrize(("flags", "status"), [((), 4), (("--approve",), 0)])
def test_resume_passes_over_finished_threads(cli, ollama, run, flags, status):
    run("older")
    run("waits")
    run("ended", writes=False)
    ollama.replies = ["Done."]
    done = cli("resume", *flags)
    assert (done.status, "is waits: Task waits" in done.err) == (status, True)
    assert [path.name for path in Path().glob("*.txt")] == ["waits.txt"] * len(flags)


def test_undo_passes_over_threads_with_nothing_to_take_back(cli, run):
    run("first", "--yes")
    run("second", "--yes")
    run("question", writes=False)
    assert "is second" in cli("undo").err
    assert [path.name for path in Path().glob("*.txt")] == ["first.txt"]
    assert "is first" in cli("undo").err
    assert "There is no thread with changes" in cli("undo").err


def test_undo_says_how_to_get_past_a_change_that_stands(cli, ollama, run):
    Path("mail.py").write_text('def send() -> str:\n    """Send it."""\n    return "Sent."\n')
    run("first", "--yes")
    ollama.replies = ["Action: send()", "Done."]
    cli("run", "--yes", "--tools", "mail.py", "--graph", "react", "Send it")
    done = cli("undo")
    assert (done.status, "send has no undo" in done.err, "give its id" in done.err) == (1, True, True)
    assert Path("first.txt").exists()


@pytest.mark.parametrize("command", ["resume", "undo", "runs show"])
def test_with_no_thread_that_fits_the_error_says_so(cli, command):
    done = cli(*command.split())
    assert (done.status, "There is no" in done.err) == (1, True)


def test_chat_takes_back_its_changes(cli, ollama, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("/undo\nSave it\n/undo\n"))
    ollama.replies = ['Action: write_file(path="a.txt", content="Hi")', "Done."]
    done = cli("chat", "--yes", "--tools", "write_file", "--graph", "react")
    assert (done.status, "Removed" in done.err, Path("a.txt").exists()) == (0, True, False)
    assert "no changes to undo" in done.err


def test_command_with_more_words_is_not_sent_to_the_model(cli, ollama, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("/undo last\n/new topic\n/tmp is full\n"))
    ollama.replies = ["Empty it."]
    cli("chat", "--tools", "write_file", "--graph", "react")
    [request] = ollama.requests
    assert request["messages"][-1]["content"].endswith("/tmp is full")


@pytest.mark.parametrize(
    ("command", "own"),
    [("resume", "--approve"), ("extract", "--columns"), ("runs show", "--html"), ("serve", "--port")],
)
def test_help_of_other_commands_leads_with_their_own_flags(cli, command, own):
    assert f"\n  {own} " in cli(*command.split(), "--help").out.partition("\nCommon options:\n")[0]


def test_help_leads_with_a_few_flags_and_groups_all_others(cli):
    common, rest = cli("run", "--help").out.split("\nModel:\n")
    assert ("--docs" in common, "--max-steps" in rest, "Options:" in common) == (True, True, False)
    assert len([line for line in common.splitlines() if line.startswith("  -")]) <= 8
