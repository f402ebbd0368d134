"""A script that reads a workbook with calamine, and pickles its sheets to standard output.

calamine allocates the whole rectangle around a sheet's cells, which may take gigabytes. It aborts if it cannot, and
cannot be interrupted. So it gets a process of its own. This imports nothing of planact, to start quickly.
"""

import gc
import pickle
import sys
from typing import Any


def read(path: str, max_cells: int) -> list[tuple[str, bool, list[Any], list[Any]]] | str:
    """Each sheet's name, whether it is hidden, its rows and its merged ranges. Or else, a word for what is wrong."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    sheets = []
    try:
        book = CalamineWorkbook.from_path(path)
        for about in sorted(book.sheets_metadata, key=lambda about: about.visible != SheetVisibleEnum.Visible):
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet, rows = book.get_sheet_by_name(about.name), []
            for number, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
                if values.count("") < len(values):
                    rows.append((number, [""] * (sheet.start or (0, 0))[1] + values))
                    if (max_cells := max_cells - len(rows[-1][1])) < 0:
                        return "large"
            sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, rows, sheet.merged_cell_ranges or []))
    except PasswordError:
        return "encrypted"
    except MemoryError:
        return "large"
    except BaseException as error:  # A panic in Rust is no Exception.
        return "large" if "limit exceeded" in str(error) else "damaged"
    return sheets


if __name__ == "__main__":
    path, packages, max_cells, max_memory = sys.argv[1:]
    sys.path.append(packages)
    gc.disable()
    if sys.platform == "linux":
        import resource

        limits = (int(max_memory), *resource.getrlimit(resource.RLIMIT_AS))
        resource.setrlimit(resource.RLIMIT_AS, (min(limit for limit in limits if limit > 0),) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    pickle.dump(read(path, int(max_cells)), sys.stdout.buffer)
