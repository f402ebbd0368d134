"""`planact chat` on a pseudo-terminal, and what a terminal would show of it."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress

import pexpect
import pyte
from werkzeug import Response

from tests.standins import ollama_line

PATIENCE = 60


class Chat:
    def __init__(self, *args, rows=24, columns=80, **env):
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.screen = pyte.HistoryScreen(columns, rows, history=10_000)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "planact", "chat", *args],
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | env,
            dimensions=(rows, columns),
            # A shell ignores Ctrl-C in what it runs in the background, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    @property
    def rows(self):
        return [*self.screen.history.top, *(self.screen.buffer[y] for y in range(self.screen.lines))]

    @property
    def text(self):
        """With the lines that have scrolled off the top."""
        lines = ("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in self.rows)
        return "\n".join(lines).rstrip()

    @property
    def bold(self):
        return "".join(row[x].data for row in self.rows for x in range(self.screen.columns) if row[x].bold)

    def press(self, keys):
        self.process.send(keys)

    def wait_for(self, words="", prompt=False):
        """Returns the text once it holds these words and, with `prompt`, ends in an empty prompt."""
        ends = time.monotonic() + PATIENCE
        while not (words in (text := self.text) and (not prompt or text.endswith("\n>"))):
            assert time.monotonic() < ends and self.process.isalive(), f"No {words!r} in:\n{text}"
            with suppress(pexpect.TIMEOUT, pexpect.EOF):
                data = self.process.read_nonblocking(65536, timeout=0.1)
                self.raw += data
                self.stream.feed(data)
        return text

    def say(self, message, until):
        self.press(message + "\r")
        return self.wait_for(until, prompt=True)

    def leave(self, keys="\x04"):
        self.press(keys)
        self.process.expect(pexpect.EOF, timeout=PATIENCE)
        self.process.wait()
        return self.process.exitstatus


class Paused:
    """A reply of the fake Ollama that stops in the middle, until `go_on` is set."""

    def __init__(self, start, rest=""):
        self.start, self.rest, self.go_on = start, rest, threading.Event()

    def __call__(self, request):
        def lines():
            yield from map(ollama_line, self.start.splitlines(keepends=True))
            self.go_on.wait(PATIENCE)
            yield ollama_line(self.rest)
            yield ollama_line(done=True, done_reason="stop")

        return Response(lines())
