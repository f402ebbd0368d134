"""PostgreSQL, Redis, a scripted model and instances of `planact serve`, all on loopback and gone afterwards."""

import atexit
import itertools
import os
import secrets
import shutil
import socket
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx
import openai
from langgraph_sdk.client import SyncLangGraphClient

from deploy.stack import Daemon, Stack
from tests.server.model import Model

KEYS = {"alice": "key-of-alice-7f3a", "bob": "key-of-bob-7f3a", "小明": "key-of-ming-7f3a"}
BUILT_IN = "calculator,read_file,write_file,list_directory,remember,recall"
OWN = ("mark", "die", "keep", "own_database", "clerk", "librarian")
TOOLS = ",".join([BUILT_IN, *(f"{Path(__file__).with_name('tools.py')}:{name}" for name in OWN)])
WITH_ORDERS = ",".join([BUILT_IN, *(f"{Path(__file__).with_name('tools.py')}:{name}" for name in ("mark", "order"))])


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


# Below those that the system hands out, one of which an outgoing connection could take while its server is down.
_blocks = itertools.count(21000 + os.getpid() % 400 * 20, 5)
_claims = ExitStack()
atexit.register(_claims.close)


def free_ports(count):
    """In a row, and at most four.

    A server takes seconds to listen, so holding the fifth port tells other test processes that these are taken.
    """
    while True:
        first = next(_blocks)
        with suppress(OSError):
            _claims.enter_context(socket.create_server(("127.0.0.1", first + 4)))
            if all(map(is_free, ports := range(first, first + count))):
                return ports


def until(check, seconds=60):
    end = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.1)
    return found


@contextmanager
def open_folder():
    """One that PostgreSQL's account can reach, unlike pytest's."""
    folder = Path(tempfile.mkdtemp(prefix="planact-stack-"))
    folder.chmod(0o755)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


@contextmanager
def databases():
    with open_folder() as folder:
        stack = Stack(folder, *free_ports(2))
        try:
            stack.install()
            stack.start_postgres()
            stack.start_redis()
            yield stack
        finally:
            stack.stop()


class Team:
    """Instances that share a new database. Without a `stack`, there is one, on SQLite."""

    def __init__(self, stack, size=2, **variables):
        self.stack, self.ports, self.variables = stack, free_ports(size), variables
        self.urls = [f"http://127.0.0.1:{port}" for port in self.ports]

    def __enter__(self):
        with ExitStack() as held:
            self.model = held.enter_context(Model())
            self.folder = Path(held.enter_context(tempfile.TemporaryDirectory())).resolve()
            self.name = f"team_{secrets.token_hex(4)}"
            self.database_url = self.stack.new_database() if self.stack else ""
            self.instances, self.clients = [], {}
            held.callback(self._stop)
            self.start()
            self.held = held.pop_all()
        return self

    def __exit__(self, *error):
        self.held.close()

    def start(self):
        """Those instances that are not running."""
        inherited = {name: "" for name in os.environ if name.startswith(("PLANACT_", "OLLAMA_", "LANGSMITH_"))}
        variables = {
            "PLANACT_HOME": str(self.folder / "home"),
            "PLANACT_DATABASE_URL": self.database_url,
            "PLANACT_API_KEYS": ",".join(f"{name}:{key}" for name, key in KEYS.items()),
            "PLANACT_BASE_URL": self.model.url,
            "PLANACT_TOOLS": TOOLS,
            "PLANACT_PARALLEL_STEPS": "2",
            "OLLAMA_NUM_PARALLEL": "1000",
            "WORKER_QUEUE_KEY": self.name,
        }
        env = inherited | variables | self.variables
        if self.stack:
            self.instances = [self.stack.instance(port) for port in self.ports]
            self.stack.start_instances(self.ports, env=env, cwd=self.folder)
        else:
            self.instances = [alone := Daemon(self.folder, "planact")]
            command = [sys.executable, "-P", "-m", "planact", "serve", "--port", *self.ports]
            alone.start(command, env=os.environ | env, cwd=self.folder)
            alone.wait_until(partial(self.http().get, "/v1/models"))

    def _stop(self):
        for client in self.clients.values():
            client.close()
        for instance in self.instances:
            if process := instance.process:
                process.kill()

    def http(self, user="alice", on=0):
        if (user, on) not in self.clients:
            headers = {"x-api-key": KEYS[user]} if user else {}
            options = {"timeout": 90, "trust_env": False, "verify": False}
            self.clients[user, on] = httpx.Client(base_url=self.urls[on], headers=headers, **options)
        return self.clients[user, on]

    def sdk(self, user="alice", on=0):
        return SyncLangGraphClient(self.http(user, on))

    def openai(self, user="alice"):
        if user not in self.clients:
            self.clients[user] = openai.OpenAI(base_url=f"{self.urls[0]}/v1", api_key=KEYS.get(user, "wrong"))
        return self.clients[user]

    def marks(self):
        """The label and the process id of each `mark` call that began."""
        path = self.folder / "marks"
        return [tuple(line.split()) for line in path.read_text().splitlines()] if path.exists() else []

    @contextmanager
    def holding(self, label):
        """A `mark` call with this label does not return before this ends."""
        (flag := self.folder / f"held-{label}").touch()
        try:
            yield
        finally:
            flag.unlink()

    def files_of(self, user):
        return self.folder / "users" / user

    def log(self):
        return "".join(instance.log.read_text() for instance in self.instances)


def new_thread(client):
    return client.threads.create()["thread_id"]


def finish(client, thread, graph="react", **options):
    """The last state of a streamed run, which unlike `runs.wait` ends as soon as the run does."""
    state = {}
    for part in client.runs.stream(thread, graph, **options):
        assert part.event != "error", part.data
        if part.event == "values":
            state |= part.data
    return state


def answer(state):
    return state["messages"][-1]["content"]


def ending(client, run):
    def ended():
        now = client.runs.get(run["thread_id"], run["run_id"])
        return now if now["status"] not in ("pending", "running") else None

    return until(ended)
