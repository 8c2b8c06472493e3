"""Writes a run's figures into the table of `docs/performance.md`."""

import re
from collections.abc import Sequence

from .measure import Figure


def with_figures(manual: str, group: str, figures: Sequence[Figure]) -> str:
    """The page with new rows for one group. Raises `ValueError` if its table lacks that group."""
    rows = "".join(_row("" if place else f"`{group}`", figure) for place, figure in enumerate(figures))
    page, found = re.subn(rf"^\| `{group}` \|.*\n(?:\| +\|.*\n)*", lambda _: rows, manual, count=1, flags=re.MULTILINE)
    if not found:
        raise ValueError(f"The table has no row for `{group}`. Add one where its figures belong.")
    return page


def _row(group: str, figure: Figure) -> str:
    measured = figure.measured if figure.met else f"**{figure.measured}, missed**"
    return f"| {group} | {figure.name} | {measured} | {figure.wanted} |\n"
