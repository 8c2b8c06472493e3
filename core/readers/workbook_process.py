"""A program that turns the workbook on its input into JSON: each sheet's rows of text, by the sheet's name.

The library builds a sheet's whole rectangle, with a copy of a shared string for each cell, before anything can be
counted, and it aborts when memory runs out. So it runs here, under a cap. Nothing of Kibitz is imported, to start fast.
"""

import datetime
import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook

UNREADABLE = 10  # Exit statuses. With this one, the output is the cause.
TOO_LARGE = 11


def _cap(memory: int, seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_AS, memory)):
        with suppress(ValueError, OSError):  # The cap is lower already, or the system has no such cap.
            resource.setrlimit(kind, (most, most))


def _tables(content: bytes, cells_left: int, characters_left: int) -> dict[str, list[list[str]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    tables = {}
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        last_row, last_column = sheet.end
        cells_left -= (last_row + 1) * (last_column + 1)
        if cells_left < 0:
            raise MemoryError
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        characters_left -= sum(sum(map(len, row)) for row in rows)
        if characters_left < 0:
            raise MemoryError
        tables[name] = rows
    return tables


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.10g}"
    if isinstance(value, datetime.time):  # What a spreadsheet makes of 1:0.
        return f"{value.hour}:{value.minute}"
    return str(value)


def main() -> int:
    memory, seconds, cells, characters = map(int, sys.argv[1:])
    _cap(memory, seconds)
    try:
        tables = _tables(sys.stdin.buffer.read(), cells, characters)
        sys.stdout.buffer.write(json.dumps(tables, ensure_ascii=False).encode())
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # A panic in the library's Rust is not an `Exception`.
        sys.stdout.buffer.write(str(error).encode())
        return UNREADABLE
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
