"""From a file to its cleaned tables, parsed once until the file changes."""

import threading
from pathlib import Path

from cachetools import LRUCache, cached

from planact.formats.tables.block import Block, read_blocks
from planact.formats.tables.grid import MAX_CELLS, Sheet
from planact.formats.tables.hints import Hints
from planact.formats.tables.sheets import find_sheets
from planact.formats.tables.table import Table
from planact.tools.workspace import read_bytes

_MOST_FILES = 100


def tables_in(file: Path, name: str = "", hints: Hints | None = None) -> list[Table]:
    """Every table that holds data, in a file that `readable` gave. Errors call the file `name`.

    Read a table's `notes()` last, since reading its cells as numbers or dates may add to them.
    """
    hints = hints or Hints()
    # The content is the key, since a file can change within one tick of the file system's clock.
    parsed = _parse(read_bytes(file), name or file.name, hints.separator)
    return [Table(block, hints) for block in parsed.blocks(hints)]


class _Parsed:
    def __init__(self, sheets: list[Sheet], size: int) -> None:
        self._sheets = sheets
        self._blocks: dict[tuple[int | None, bool], list[Block]] = {}
        cells = sum(len(row.cells) for sheet in sheets for row in sheet.rows)
        self.weight = min(MAX_CELLS, max(cells, size // 50, MAX_CELLS // _MOST_FILES))

    def blocks(self, hints: Hints) -> list[Block]:
        key = hints.header, hints.keep_all
        if key not in self._blocks:
            self._blocks[key] = read_blocks(self._sheets, hints)
        return self._blocks[key]


@cached(LRUCache(MAX_CELLS, getsizeof=lambda parsed: parsed.weight), condition=threading.Condition())
def _parse(data: bytes, name: str, separator: str) -> _Parsed:
    return _Parsed(find_sheets(data, name, separator), len(data))
