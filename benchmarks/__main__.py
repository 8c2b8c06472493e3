"""Prints each figure beside its target, and fails if one is missed."""

import argparse
import importlib
import os

from scripts.corpus import ROOT

from .manual import with_figures

_MANUAL = ROOT / "docs/performance.md"
BENCHMARKS = (
    "odds",
    "page",
    "reports",
    "review",
    "annotating",
    "insights",
    "dump",
    "counting",
    "audience",
    "listener",
    "crowd",
    "taps",
    "picks",
    "live",
    "published",
    "overlay",
    "swiss",
    "teams",
    "stages",
    "work",
    "recap",
    "uploads",
    "reading",
    "players",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; by default all")
    parser.add_argument("--write", action="store_true", help="also put the figures into docs/performance.md")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(BENCHMARKS):
        parser.error(f"no benchmark is called {', '.join(unknown)}")

    missed = 0
    for name in arguments.names or BENCHMARKS:
        figures = []
        for figure in importlib.import_module(f"benchmarks.{name}").figures():
            print(figure, flush=True)
            figures.append(figure)
            missed += not figure.met
        if arguments.write:
            _MANUAL.write_text(with_figures(_MANUAL.read_text(encoding="utf-8"), name, figures), encoding="utf-8")
    return 1 if missed else 0


if __name__ == "__main__":
    # Ratios are for one core, and NumPy reads this as it loads.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    raise SystemExit(main())
