"""Killing a run with SIGKILL, resuming it, and comparing it with one that was left alone."""

import itertools
import os
import random
import re
import secrets
import signal
import time
from contextlib import suppress
from typing import NamedTuple

from langchain_core.messages import AIMessage

from planact import Agent, PlanactError, Result, tool
from planact.events import Started
from planact.state import Observation, Source
from planact.testing import ScriptedModel
from tests.runs.children import Child

LATENCY = 0.01
PLAN = [
    *({"id": lane, "task": f"Study lane-{lane}", "after": []} for lane in "abc"),
    {"id": "d", "task": "Study lane-d", "after": ["a", "b", "c"]},
]
# The plan, and how many calls each of a loop's replies makes.
SCENARIOS = {"react": (None, [1, 1, 1, 1]), "parallel calls": (None, [3, 3]), "parallel steps": (PLAN, [1, 2])}


class Piece(NamedTuple):
    """A model call or a tool call. Within a lane, each depends on all those of a lower rank."""

    lane: str
    rank: int
    index: int = 0

    def precedes(self, other):
        if self.lane == other.lane:
            return self.rank < other.rank
        return other.lane == "report" or (other.lane == "d" and self.lane != "report")


class Note(NamedTuple):
    what: str
    piece: Piece | None
    time: float


class Trial(NamedTuple):
    faults: list[str]
    repeated: int
    unsaved: list[float]
    """For each repeated call that had already returned, the seconds from then to the kill."""


def agent_for(scenario, settings, tell=lambda note: None, during=lambda piece: None):
    """Its replies depend only on the prompt, so any process gives the same ones."""
    plan, widths = SCENARIOS[scenario]

    def work(piece):
        tell(Note("began", piece, time.monotonic()))
        during(piece)
        # The first of parallel calls ends last, so that the order of ending is not that of the calls.
        time.sleep(LATENCY * (6 if piece.rank % 2 and piece.index == 0 and max(widths) > 1 else 1))
        tell(Note("ended", piece, time.monotonic()))

    @tool(changes=False)
    def fetch(lane: str, rank: int, index: int) -> Observation:
        """Fetch a fact."""
        work(Piece(lane, rank, index))
        name = f"{lane}{rank}{index}"
        return Observation(sources=[Source(title=name, url=f"https://example.org/{name}", quote=f"fact-{name} 事实")])

    def reply(messages):
        text = "\n".join(message.text for message in messages[1:])
        lanes = set(re.findall(r"lane-(\w)", text))
        lane = "report" if "fact-d" in text and messages[-1].type != "tool" else max(lanes, default="a")
        moves = sum(message.type == "ai" for message in messages)
        work(Piece(lane, 2 * moves))
        if lane == "report" or moves == len(widths):
            return " ".join(dict.fromkeys(re.findall(r"fact-\w+|\[\d+\]", text)))
        args = [{"lane": lane, "rank": 2 * moves + 1, "index": index} for index in range(widths[moves])]
        return AIMessage("", tool_calls=[{"id": str(n), "name": "fetch", "args": a} for n, a in enumerate(args)])

    return Agent(ScriptedModel(reply), tools=[fetch], parallel_steps=4, **settings), plan


def run(tell, scenario, settings, thread, during=lambda piece: None):
    agent, plan = agent_for(scenario, settings, tell, during)
    for event in agent.stream("Gather the facts.", thread=thread, plan=plan):
        if isinstance(event, Started):
            tell(Note("started", None, time.monotonic()))
    return event.result


def run_until_write(tell, scenario, settings, thread, last):
    """Dies right after its checkpointer's write number `last`. If it lives, returns the number of writes."""
    from langgraph.checkpoint.postgres import PostgresSaver
    from langgraph.checkpoint.sqlite import SqliteSaver

    count = itertools.count(1)

    def counted(write):
        def method(self, config, writes, task_id, task_path=""):
            done = write(self, config, writes, task_id, task_path)
            if next(count) == last:
                os.kill(os.getpid(), signal.SIGKILL)
            return done

        return method

    for saver in (SqliteSaver, PostgresSaver):
        saver.put, saver.put_writes = counted(saver.put), counted(saver.put_writes)
    run(tell, scenario, settings, thread)
    return next(count) - 1


def run_until_stuck(tell, scenario, settings, thread, stuck):
    return run(tell, scenario, settings, thread, lambda piece: time.sleep(600 * (piece == stuck)))


def essence(result):
    return result.model_dump(exclude={"thread": True, "usage": {"seconds"}})


def facts(text):
    return re.findall(r"fact-\w+", text)


def begun(notes):
    return [note.piece for note in notes if isinstance(note, Note) and note.what == "began"]


class Experiment:
    def __init__(self, scenario, settings):
        self.scenario, self.settings, self.notes = scenario, settings, []
        self.expected = run(self.notes.append, scenario, settings, secrets.token_hex(6))
        pieces = begun(self.notes)
        assert (self.expected.status, len(set(pieces))) == ("done", len(pieces))
        assert len(self.expected.sources) == len(self.expected.calls) > 0

    def kill_at_random(self, seed):
        """The moment is a random one of the run's notes and then a random wait, so it scales with the machine."""
        chance = random.Random(f"{self.scenario} {seed}")
        while True:
            thread = secrets.token_hex(6)
            with Child(run, self.scenario, self.settings, thread) as child:
                notes = list(itertools.islice(child, chance.randrange(len(self.notes)) + 1))
                time.sleep(chance.uniform(0, 2 * LATENCY))
                killed = time.monotonic()
                child.kill()
                notes += child
            if not isinstance(notes[-1], Result):
                return self.resume(thread, notes, killed)

    def kill_after_write(self, last):
        """None if the run has fewer writes than that."""
        thread = secrets.token_hex(6)
        with Child(run_until_write, self.scenario, self.settings, thread, last) as child:
            notes = list(child)
        return None if notes and isinstance(notes[-1], int) else self.resume(thread, notes, time.monotonic())

    def resume(self, thread, notes, killed):
        assert all(isinstance(note, Note) for note in notes), notes[-1]
        later = []
        agent, _ = agent_for(self.scenario, self.settings, later.append)
        try:
            result = agent.resume(thread)
        except Exception as error:
            return Trial([f"resume raised {error!r}"], 0, [])
        before, after = begun(notes), begun(later)
        repeated = set(before) & set(after)
        checks = {
            "the result differs": essence(result) != essence(self.expected),
            "the calls differ": {*before, *after} != set(begun(self.notes)) or len(after) != len(set(after)),
            "a call that the run had moved on from ran again": any(a.precedes(b) for a in repeated for b in before),
            "a follow-up misses the answer": self._follow_up(thread) != [facts(result.answer)],
        }
        unsaved = [killed - note.time for note in notes if note.what == "ended" and note.piece in repeated]
        return Trial([fault for fault, found in checks.items() if found], len(repeated), unsaved)

    def _follow_up(self, thread):
        """The facts in the history that a next turn is shown."""
        model = ScriptedModel(["Yes."])
        with suppress(PlanactError):
            Agent(model, tools=[], **self.settings).run("Sure?", thread=thread)
        return [facts(message.text) for prompt in model.prompts for message in prompt if message.type == "ai"]
