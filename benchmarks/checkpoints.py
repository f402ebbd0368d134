"""How a store grows with a run's length, and a listing with the number of runs. With --long, resumes a long loop."""

import io
import logging
import sys
import tempfile
import warnings
from contextlib import redirect_stdout, suppress
from logging.handlers import BufferingHandler
from pathlib import Path

from measure import best_times, verdict

from planact import Agent, PlanactError, tool
from planact.cli import main as command_line
from planact.runs.stores.sqlite import FILENAME, open_sqlite
from planact.testing import ScriptedModel, call

SHORT, LONG, PAST_A_SNAPSHOT = 20, 200, 1010
FEW, MANY = 1000, 10_000


@tool(changes=False)
def page(n: int) -> str:
    """Read a page."""
    return f"Page {n:04} says little. " * 90


def stored_bytes(home, steps):
    """Beyond the empty tables, which would flatter the ratio. Each step brings 2 KB."""
    with open_sqlite(home):
        pass
    empty = (home / FILENAME).stat().st_size
    model = ScriptedModel([*(call("page", n=n) for n in range(steps)), "Done."])
    result = Agent(model, tools=[page], max_steps=steps + 1, home=home).run("Read them.")
    assert (result.status, len(result.calls)) == ("done", steps)
    return sum(path.stat().st_size for path in home.glob(f"{FILENAME}*")) - empty


def lister(home, runs):
    """One real run, copied with its checkpoints. Every hundredth looks killed, so that its lock is looked at."""
    Agent(ScriptedModel(["Done."]), tools=[], home=home).run("Say that it is done.", thread="0")
    with open_sqlite(home) as archive:
        for table in ("planact_runs", "checkpoints", "writes"):
            thread, *rest = (name for (name,) in archive.query("SELECT name FROM pragma_table_info(?)", (table,)))
            archive.query(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)"
                f" INSERT INTO {table} SELECT n, {', '.join(rest)} FROM copies, {table} WHERE {thread} = '0'",
                (runs - 1,),
            )
        archive.query("UPDATE planact_runs SET updated = updated - thread")
        archive.query("UPDATE planact_runs SET status = 'running' WHERE thread % 100 = 0")

    def list_all():
        with redirect_stdout(io.StringIO()) as out, suppress(SystemExit):
            command_line(["runs", "--home", str(home)])
        assert out.getvalue().count("\n") == runs

    return list_all


def resume_long_loop(home):
    """A log is stored whole every thousand writes, as objects. Run this under LANGGRAPH_STRICT_MSGPACK=true too."""
    warnings.simplefilter("error")
    logging.getLogger().addHandler(logged := BufferingHandler(capacity=10**6))
    sums = [call("calculator", expression=f"{n}+0") for n in range(PAST_A_SNAPSHOT + 1)]
    model = ScriptedModel([*sums[:-1], ValueError("down"), sums[-1], "Done."])
    agent = Agent(model, tools=["calculator"], max_steps=2 * PAST_A_SNAPSHOT, context_window=2048, home=home)
    with suppress(PlanactError):
        agent.run("Count.", thread="t")
    assert len(model.prompts) == PAST_A_SNAPSHOT + 1
    assert b"planact.state" in (home / FILENAME).read_bytes(), "no snapshot was taken"
    result = agent.resume("t")
    assert [made.output for made in result.calls] == [str(n) for n in range(len(sums))]
    assert (result.answer, logged.buffer) == ("Done.", [])
    print(f"A loop that stopped after {PAST_A_SNAPSHOT} steps resumed with all its calls, and without a warning.")


def main():
    with tempfile.TemporaryDirectory() as folder:
        if "--long" in sys.argv:
            return resume_long_loop(Path(folder))
        short, long = (stored_bytes(Path(folder, f"steps-{steps}"), steps) for steps in (SHORT, LONG))
        few, many = best_times(*(lister(Path(folder, f"runs-{runs}"), runs) for runs in (FEW, MANY)))
    print(f"Stored {short:,} and {long:,} bytes. Listed in {few * 1000:.0f} and {many * 1000:.0f} ms.")
    return verdict(
        (f"bytes stored by {LONG} steps over {SHORT}", long / short, 12),
        (f"time to list {MANY:,} runs over {FEW:,}", many / few, 12),
    )


if __name__ == "__main__":
    sys.exit(main())
