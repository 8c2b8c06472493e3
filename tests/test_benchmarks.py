"""A run's figures reach the manual."""

import pytest

from benchmarks.__main__ import BENCHMARKS
from benchmarks.manual import with_figures
from benchmarks.measure import Figure, at_most
from scripts.corpus import ROOT


def test_only_the_groups_own_rows_are_replaced_and_a_miss_is_marked():
    table = "| `odds` | Old | 1× | ≥ 2× |\n|  | Older | 1× | ≥ 2× |\n| `page` | Wait | 1 s | ≤ 3 s |\n"
    figures = [Figure("Speed", 14_512, 100), at_most("CPU", 0.3217, 0.15, " s")]
    assert with_figures(table, "odds", figures).splitlines() == [
        "| `odds` | Speed | 14,500× | ≥ 100× |",
        "|  | CPU | **0.322 s, missed** | ≤ 0.15 s |",
        "| `page` | Wait | 1 s | ≤ 3 s |",
    ]
    with pytest.raises(ValueError, match="no row for `taps`"):
        with_figures(table, "taps", figures)


def test_the_manual_has_every_group():
    manual = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    assert [name for name in BENCHMARKS if f"\n| `{name}` |" not in manual] == []
