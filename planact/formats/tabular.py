"""A document's table as a block of text, from which the table tools can read it back."""

from collections.abc import Iterable, Iterator

from planact.formats.grid import Cell, table_lines

# `table_lines` leaves out a cell that has no text, and every cell after it would move one column to the left.
_BLANK = "\ufddf"


def table_text(rows: Iterable[list[Cell]], name: str) -> str:
    """A line for each row, with " | " between its cells, and a blank line before and after."""
    lines = table_lines(_filled(rows), name)
    text = "\n".join(" | ".join(map(_cleared, line.split(" | "))) for line in lines)
    return f"\n\n{text}\n\n" if text else ""


def _filled(rows: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
    in_head = first = True
    for row in rows:
        if not any(cell.text for cell in row):
            yield row
        elif all(cell is row[0] for cell in row):
            yield [Cell(row[0].text.replace(" | ", r" \| "), row[0].marked)] * len(row)
        else:
            marked = all(cell.marked for cell in row if cell.text)
            in_head, first = first or (in_head and marked), False
            # A merged header names each of its columns, but a merged figure must count only once.
            yield [
                Cell(f" {cell.text} ".replace(" | ", r" \| ").strip(), cell.marked)
                if cell.text and (in_head or not at or cell is not row[at - 1])
                else Cell(_BLANK, marked)
                for at, cell in enumerate(row)
            ]


def _cleared(cell: str) -> str:
    if _BLANK not in cell:
        return cell
    return "" if cell.endswith(_BLANK) else cell.replace(_BLANK, "").strip().removeprefix(": ").replace(" : ", ": ", 1)
