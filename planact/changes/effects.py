"""Which tools only read. The user declares that: with `@tool`, in the `read_only` setting, or once at the terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from planact.atomic import write_atomically
from planact.errors import PlanactError
from planact.prompts import Text
from planact.settings import Settings
from planact.text.language import Language
from planact.tools.base import Tool

_READS, _CHANGES = b"reads", b"changes"
_HOW_TO_DECLARE = Text(
    "If {name} only reads, put the line @tool(changes=False) above it, or name it in the read_only setting. "
    "It then runs without asking.",
    "如果 {name} 只读取数据，请在它上面加一行 @tool(changes=False)，或把它写进 read_only 设置，之后就不再询问。",
)


def with_declarations(tools: Mapping[str, Tool], settings: Settings) -> dict[str, Tool]:
    """A tool's own declaration comes first, then the setting, and then what the terminal was told."""
    return {name: _declared(tool, settings) if tool.is_undeclared else tool for name, tool in tools.items()}


def remember_effect(tool: Tool, changes: bool, home: Path) -> None:
    """It holds until the function's text changes."""
    note = _note(tool, home)
    try:
        note.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(note, _CHANGES if changes else _READS)
    except OSError as error:
        raise PlanactError(f"Cannot write to {home}: {error.strerror}. Choose another folder with --home.") from error


def how_to_declare(names: Sequence[str], language: Language) -> list[str]:
    return [_HOW_TO_DECLARE(language, name=name) for name in dict.fromkeys(names)]


def _declared(tool: Tool, settings: Settings) -> Tool:
    said = _READS if tool.name in settings.read_only else _remembered(tool, settings.home)
    return replace(tool, changes=said == _CHANGES, is_undeclared=False) if said in (_READS, _CHANGES) else tool


def _remembered(tool: Tool, home: Path) -> bytes:
    try:
        return _note(tool, home).read_bytes() if tool.fingerprint else b""
    except OSError:
        return b""


def _note(tool: Tool, home: Path) -> Path:
    return home / "effects" / "v1" / tool.fingerprint
