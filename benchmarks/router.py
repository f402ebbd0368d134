"""The router's accuracy on the real model, over the model-labelled tasks in router.jsonl."""

import json
from contextlib import closing
from pathlib import Path

from langgraph.checkpoint.memory import InMemorySaver

from planact import Agent


def route(agent, task):
    with closing(agent.stream(task)) as events:
        return next(event for event in events if event.type == "routed")


def main():
    rows = [json.loads(line) for line in Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()]
    agent = Agent(graph="auto", checkpointer=InMemorySaver())
    tally = {}
    for row in rows:
        routed = route(agent, row["task"])
        right = routed.graph == row["graph"]
        for group in ("all", row["language"], row["graph"]):
            tally.setdefault(group, []).append(right)
        if not right:
            print(f"wrong: {routed.graph}, since {routed.why}: {row['task']}", flush=True)
    for group, results in sorted(tally.items()):
        print(f"{group:<14}{sum(results)} of {len(results)}")


if __name__ == "__main__":
    main()
