"""What a command prints: tables for people, or one JSON object for programs."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Report:
    data: dict[str, Any]
    text: str
    notices: Sequence[str] = ()

    def show(self, as_json: bool) -> None:
        if as_json:
            print(json.dumps({**self.data, "notices": list(self.notices)}, allow_nan=False))
        else:
            notes = "".join(f"\n- {notice}" for notice in self.notices)
            # A name must not be able to steer the terminal.
            print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", f"{self.text}\n{notes}".rstrip()))


def table(header: Sequence[str], rows: Iterable[Sequence[object]], names: int = 1) -> str:
    """The first `names` columns align left, and the others right."""
    lines = [list(header), *(["–" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(cell.ljust(widths[i]) if i < names else cell.rjust(widths[i]) for i, cell in enumerate(line)).rstrip()
        for line in lines
    )
