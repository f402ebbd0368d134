"""Wrote `stores/waiting.sqlite.xz` with the package of 0da2f39: runs that stopped before there were change sets."""

import lzma
import os
import signal
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from langchain_core.messages import AIMessage

from planact import Agent, tool
from planact.testing import ScriptedModel, call

sent = []
DIES = "DIE_IN_ADDRESS"


@tool(changes=True)
def send(to: str) -> str:
    """Send the letter."""
    sent.append(to)
    return f"Sent to {to}."


def address(name: str) -> str:
    """Look up an address. Like most look-ups of that release, it is not declared."""
    if os.environ.get(DIES):
        os.kill(os.getpid(), signal.SIGKILL)
    return "9 Elm Road"


def agent(*replies, **settings):
    return Agent(ScriptedModel(replies), tools=[send, address, "write_file"], graph="react", **settings)


def write_runs():
    letters = AIMessage("", tool_calls=[made for to in ("Ada", "Bo", "Cy") for made in call("send", to=to).tool_calls])
    letters = agent(call("address", name="Ada"), letters)
    letters.run("Write to all three.", thread="letters")
    letters.resume("letters", approve=True)
    steps = [{"id": to, "task": f"Write to {to}", "tool": "send", "args": {"to": to}} for to in ("Di", "Ed")]
    agent().run("Write to both.", thread="steps", plan=steps)
    agent(call("write_file", path="note.txt", content="Hello\n")).run("Save it.", thread="file")
    agent(call("ask_user", question="To whom?"), ask_user=True).run("Send it.", thread="question")
    agent(call("send", to="Flo"), "Sent.", approval="allow").run("Write to Flo.", thread="finished")
    os.environ[DIES] = "1"
    agent(call("address", name="Ada")).run("Where does Ada live?", thread="killed")


if __name__ == "__main__":
    from tests.released.make_stores import FOLDER, TARGET, checked, in_child, neutral

    with tempfile.TemporaryDirectory() as temporary:
        (folder := Path(f"{Path(temporary).resolve()}/x".ljust(len(FOLDER), "x"))).mkdir()
        os.chdir(folder)
        os.environ["PLANACT_HOME"] = str(folder / "home")
        assert in_child(write_runs) == -signal.SIGKILL
        with closing(sqlite3.connect("home/runs.sqlite", isolation_level=None)) as store:
            store.create_function("neutral", 1, lambda value: neutral(value, folder))
            for table, column in [("checkpoints", "checkpoint"), ("writes", "value"), ("planact_runs", "settings")]:
                store.execute(f"UPDATE {table} SET {column} = neutral({column})")
            store.execute("VACUUM INTO 'clean.sqlite'")
        (TARGET / "waiting.sqlite.xz").write_bytes(lzma.compress(checked(Path("clean.sqlite").read_bytes(), folder)))
