import json
import signal
import subprocess
import sys
import threading

import pytest

from tests.standins import planact_process


def test_trace_goes_to_stderr_and_the_answer_to_stdout(cli, ollama):
    ollama.replies = ["Thought: Multiply.\nAction: calculator(1234 * 5678)", "Final Answer: 7006652"]
    done = cli("run", "--mode", "text", "What is 1234 * 5678?")
    assert (done.status, done.out) == (0, "7006652\n")
    assert 'Thought: Multiply.\nAction: calculator(expression="1234 * 5678")\nObservation: 7006652\n' in done.err


def test_json_is_all_that_stdout_holds_and_partial_exits_3(cli, ollama):
    ollama.replies = ["Action: calculator(1+1)", "Two."]
    done = cli("run", "--json", "--show-prompt", "--max-steps", "1", "1+1?")
    assert (done.status, json.loads(done.out)["calls"][0]["output"]) == (3, "2")
    assert "[system]\nYou are" in done.err


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ([""], 1, "task is empty"),
        (["--max-step", "3", "Hi"], 2, "--max-steps"),
        (["--model", "big:9b", "Hi"], 1, "planact setup --model big:9b"),
        (["--tools", "calculater", "Hi"], 1, "calculator"),
        (["word " * 9000], 1, "--context-window"),
    ],
)
def test_mistake_gives_one_line_with_the_remedy(cli, ollama, args, status, words):
    done = cli("run", *args)
    assert (done.status, done.out, done.err.count("\n")) == (status, "", 1)
    assert words in done.err


def test_model_text_cannot_inject_escapes_or_markup(cli, ollama):
    evil = "[red]x[/oops] :smile: \x1b[2J\x1b]52;c;AAAA\x07\x9b1m\rend"
    ollama.replies = [f"Thought: {evil}\nAction: calculator({json.dumps(evil)})", evil]
    done = cli("run", "Hi")
    assert done.out.startswith("[red]x[/oops] :smile: ")
    assert not set("\x1b\x07\x9b\r") & set(done.out + done.err)


@pytest.mark.parametrize(("encoding", "flags"), [("gbk", []), ("ascii", ["--json"])])
def test_narrow_streams_do_not_crash(ollama, encoding, flags):
    ollama.replies = ["Thought: 想 🤔\nAction: calculator(1+1)", "二 🎉"]
    process = planact_process("run", *flags, "1+1?", env={"PYTHONIOENCODING": encoding})
    out = process.communicate(timeout=60)[0].decode(encoding)
    assert process.returncode == 0
    assert (json.loads(out)["answer"] == "二 🎉") if flags else (out.strip() == "二 ?")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_exits_130_while_the_model_hangs(ollama):
    asked, released = threading.Event(), threading.Event()
    ollama.replies = [lambda body: (asked.set(), released.wait(120), "late")[-1]]
    process = planact_process("run", "Hi", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        err = process.communicate(timeout=60)[1]
    finally:
        released.set()
    assert process.returncode == 130
    assert b"Traceback" not in err


def test_help_imports_nothing_heavy():
    imported = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "planact", "--help"], capture_output=True, text=True
    )
    assert "run" in imported.stdout
    assert not any(name in imported.stderr for name in ("langgraph", "pydantic", "rich"))
