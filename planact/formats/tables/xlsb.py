"""The number formats and errors of a binary workbook, whose parts are lists of numbered records."""

from collections.abc import Iterator

from planact.formats.tables.grid import cancellable

_ROW, _FORMAT, _STYLE, _SHEET, _CELL_STYLES = 0, 44, 47, 156, 617
_NUMBERS, _ERRORS = (2, 5, 9), (3, 11)
_ERROR_NAMES = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}


def sheets(workbook: bytes) -> Iterator[tuple[str, str]]:
    """The name of each, and the id of the link to its part."""
    for kind, record in _records(workbook):
        if kind == _SHEET:
            link, end = _text(record, 8)
            yield _text(record, end)[0], link


def formats(styles: bytes) -> tuple[dict[str, str], list[str]]:
    """The workbook's own format codes by their id, and the id that each style of cells has."""
    codes: dict[str, str] = {}
    used: list[str] = []
    for kind, record in _records(styles):
        if kind == _FORMAT:
            codes[str(int.from_bytes(record[:2], "little"))] = _text(record, 2)[0]
        elif kind == _STYLE:
            used.append(str(int.from_bytes(record[2:4], "little")))
        elif kind == _CELL_STYLES:
            # Those before it are named styles, which cells do not refer to.
            used.clear()
    return codes, used


def cells(sheet: bytes) -> Iterator[tuple[int, int, int, str]]:
    """Each number and error: its row number, its column index, its style, and the error's name."""
    number = 0
    for kind, record in cancellable(_records(sheet)):
        if kind == _ROW:
            number = int.from_bytes(record[:4], "little") + 1
        elif kind in _NUMBERS or kind in _ERRORS:
            error = _ERROR_NAMES.get(int.from_bytes(record[8:9]), "#N/A") if kind in _ERRORS else ""
            yield number, int.from_bytes(record[:4], "little"), int.from_bytes(record[4:7], "little"), error


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(part):
        kind, at = _varint(part, at)
        size, at = _varint(part, at)
        yield kind, part[at : (at := at + size)]


def _varint(part: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte. Also where it ends."""
    value = 0
    for place, byte in enumerate(part[at : at + 4]):
        value, at = value | (byte & 0x7F) << 7 * place, at + 1
        if byte < 0x80:
            break
    return value, at


def _text(record: bytes, at: int) -> tuple[str, int]:
    """Also where it ends."""
    end = at + 4 + 2 * int.from_bytes(record[at : at + 4], "little")
    return record[at + 4 : end].decode("utf-16-le", "replace"), end
