"""Child processes that start at once, forked from a server that has done the slow imports."""

import multiprocessing
import os
import threading

_PATIENCE_SECONDS = 120
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["planact.agent", "planact.testing", "planact.runs.stores.postgres", "pytest"])


class Child:
    """Runs `work(tell, *args)`. It tells what it likes on the way, and at last what it returned or raised."""

    def __init__(self, work, *args):
        self._pipe, theirs = FORKS.Pipe(duplex=False)
        self._process = FORKS.Process(target=_main, args=(theirs, dict(os.environ), work, args), daemon=True)
        self._process.start()
        theirs.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def __iter__(self):
        while True:
            assert self._pipe.poll(_PATIENCE_SECONDS), "the child hangs"
            try:
                yield self._pipe.recv()
            except EOFError:
                return

    def kill(self):
        self._process.kill()
        self._process.join()

    def outcome(self):
        with self:
            return [*self][-1]


def _main(pipe, environment, work, args):
    os.environ.clear()
    os.environ.update(environment)
    lock = threading.Lock()

    def tell(message):
        with lock:
            pipe.send(message)

    try:
        tell(work(tell, *args))
    except Exception as error:
        tell(error)


def start_together(tell, barrier, name, settings):
    from planact import Agent
    from planact.testing import ScriptedModel, call

    model = ScriptedModel([call("calculator", expression="6*7"), f"{name} has 42."] * 2)
    agent = Agent(model, tools=["calculator"], **settings)
    barrier.wait(_PATIENCE_SECONDS)
    return [agent.run("What is 6*7?", thread=name).answer for _ in range(2)]


def eight_at_once(settings):
    """What eight processes answer, in two turns each, when they are the first to open a store."""
    barrier = FORKS.Barrier(8)
    children = {f"p{n}": Child(start_together, barrier, f"p{n}", settings) for n in range(8)}
    return {name: child.outcome() for name, child in children.items()}
