"""What the OpenAI-compatible endpoint adds to a run, with a scripted model whose calls take a second each.

Each turn makes two model calls and a tool call. It is streamed through the official client, and set against
`Agent.run`. With --postgres the server has PostgreSQL and Redis, and needs the `server` extra.
"""

import sys
from contextlib import nullcontext
from pathlib import Path
from statistics import median

from measure import timed, verdict

sys.path.insert(0, str(Path(__file__).parents[1]))

from planact import Agent
from tests.server.chat import Chat, script
from tests.server.team import Team, databases

CONVERSATIONS = 5


def turn_times(team, agent, number):
    """For a first message and a follow-up: the seconds through the endpoint, and without it."""
    chat, times = Chat(team.openai()), []
    for turn in range(2):
        task, replies = script(["calculator", {"expression": f"{number} + {turn}"}], seconds=1), []
        times.append(
            (
                timed(lambda task=task, replies=replies: replies.append(chat.say(task).text)),
                timed(lambda task=task, replies=replies: replies.append(agent.run(task, thread=str(number)).answer)),
            )
        )
        assert replies == [f"Done: {number + turn}"] * 2, replies
    return times


def main():
    with (
        databases() if "--postgres" in sys.argv else nullcontext() as stack,
        Team(stack, size=1, PLANACT_TOOLS="calculator") as team,
    ):
        agent = Agent(base_url=team.model.url, graph="react", tools=["calculator"], home=team.folder / "direct")
        # The first conversation pays for imports on both sides.
        _, *rounds = (turn_times(team, agent, number) for number in range(CONVERSATIONS + 1))
    rows = []
    for name, times in zip(("first message", "follow-up"), zip(*rounds, strict=True), strict=True):
        served, direct = map(median, zip(*times, strict=True))
        print(f"{name}: {served:.3f} s through the endpoint, {direct:.3f} s without")
        rows.append((f"Endpoint divided by Agent.run, {name}", served / direct, 1.1))
    return verdict(*rows)


if __name__ == "__main__":
    sys.exit(main())
