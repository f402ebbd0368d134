"""Typing a message: a shell's editing keys, a history, and text of several lines."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout.processors import TabsProcessor
from prompt_toolkit.renderer import CPR_Support

from planact.atomic import write_atomically

_HISTORY_MESSAGES = 1000
_LINE_BREAK = "\u2028"
_COMMAND = re.compile(r"/(?:exit|quit|new|resume|undo|help|trace(?: on| off)?)[\r\n]")
_LIBEDIT_HEADER = b"_HiStOrY_V2_\n"


def editor(history: Path) -> Callable[[], str]:
    """A function that reads one message and, like `input`, raises EOFError or KeyboardInterrupt."""
    keys = KeyBindings()

    @keys.add("enter")
    @keys.add("c-j")
    def send(event: KeyPressEvent) -> None:
        # Not every terminal marks a paste, but nobody types so fast that more text is already waiting.
        buffer, queue = event.current_buffer, event.key_processor.input_queue
        waiting = "".join(press.data for press in queue if not isinstance(press.key, Keys) or press.data.isspace())
        if waiting and not (_COMMAND.match(waiting) or _COMMAND.fullmatch(buffer.text + "\n")):
            buffer.insert_text("\n")
        else:
            buffer.validate_and_handle()

    @keys.add("escape", "enter")
    def break_line(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\n")

    @keys.add("tab")
    def indent(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\t")

    session: PromptSession[str] = PromptSession(
        [("bold", "> ")],
        multiline=True,
        key_bindings=keys,
        history=_FileHistory(history),
        input_processors=[TabsProcessor(char1=" ", char2=" ")],
        enable_suspend=True,
    )
    # Only menus need the cursor's position, and a terminal that does not report it would get a warning and a delay.
    session.app.renderer.cpr_support = CPR_Support.NOT_SUPPORTED
    return session.prompt


class _FileHistory(History):
    """One message to a line, the oldest first. That is readline's format, so the files that it wrote open too."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    def load_history_strings(self) -> list[str]:
        return [line.replace(_LINE_BREAK, "\n") for line in reversed(self._lines())]

    def store_string(self, string: str) -> None:
        lines = [*self._lines(), string.strip().replace("\n", _LINE_BREAK)][-_HISTORY_MESSAGES:]
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(0o600)
            write_atomically(self.path, "".join(f"{line}\n" for line in lines).encode(errors="replace"))

    def _lines(self) -> list[str]:
        try:
            data = self.path.read_bytes()
        except OSError:
            return []
        if data.startswith(_LIBEDIT_HEADER):  # The readline of macOS writes a space as \040.
            data = re.sub(rb"\\([0-3][0-7]{2})", lambda code: bytes([int(code[1], 8)]), data[len(_LIBEDIT_HEADER) :])
        return [line for line in data.decode(errors="replace").split("\n") if line]
