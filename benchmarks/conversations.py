"""How a conversation's store, and the time of a turn, grow with its turns. Each turn makes one call and cites it."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from measure import verdict

from planact import Agent, tool
from planact.result import Source
from planact.runs.stores.sqlite import FILENAME, open_sqlite
from planact.testing import ScriptedModel, call

SHORT, LONG = 20, 200


@tool(changes=False)
def page(n: int) -> Source:
    """Read a page."""
    return Source(title=f"Page {n}", url=f"https://example.org/{n}", quote=f"Page {n:04} says little. " * 40)


def script(messages):
    if messages[-1].type == "tool":
        return "The page says little, and says it at some length [1]. " * 10
    return call("page", n=int(messages[-1].text.split()[-1]))


class Conversation:
    def __init__(self, home):
        with open_sqlite(home):
            pass
        self.home, self.empty, self.turns = home, (home / FILENAME).stat().st_size, 0
        self.model = ScriptedModel(script)
        self.agent = Agent(self.model, tools=[page], home=home)

    def turn(self):
        """Its CPU time, which other load on the machine changes little."""
        self.turns += 1
        self.model.prompts.clear()
        started = time.process_time()
        result = self.agent.run(f"Tell me what is on page {self.turns}", thread="t")
        assert (result.status, len(result.sources)) == ("done", 1)
        return time.process_time() - started

    def stored_bytes(self):
        """Beyond the empty tables, which would flatter the ratio."""
        return sum(path.stat().st_size for path in self.home.glob(f"{FILENAME}*")) - self.empty


def main(short_turns=SHORT, long_turns=LONG):
    with tempfile.TemporaryDirectory() as folder:
        short, long = Conversation(Path(folder, "short")), Conversation(Path(folder, "long"))
        for _ in range(long_turns - short_turns):
            long.turn()
        # The whole of the short one, in turns with as many of the long one's last. Its first turn compiles the graph.
        early, late = map(mean, zip(*[(short.turn(), long.turn()) for _ in range(short_turns)][1:], strict=True))
        few, many = short.stored_bytes(), long.stored_bytes()
    print(f"Stored {few:,} and {many:,} bytes. A turn took {early * 1000:.0f} and {late * 1000:.0f} ms.")
    return verdict(
        (f"bytes stored by {long_turns} turns over {short_turns}", many / few, 1.2 * long_turns / short_turns),
        (f"time of a turn, the last {short_turns} of {long_turns} over the first", late / early, 1.5),
    )


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
