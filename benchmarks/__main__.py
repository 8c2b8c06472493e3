"""Prints each figure beside its target, and fails if one is missed."""

import argparse
import importlib
import os
import subprocess
import sys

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

    names = arguments.names or BENCHMARKS
    if len(names) == 1:
        return _run(names[0], arguments.write)
    # A process for each, so that no group is timed with another's caches and garbage.
    flags = ["--write"] if arguments.write else []
    return max(subprocess.call([sys.executable, "-m", "benchmarks", *flags, name], cwd=ROOT) != 0 for name in names)


def _run(name: str, writes: bool) -> int:
    figures = []
    for figure in importlib.import_module(f"benchmarks.{name}").figures():
        print(figure, flush=True)
        figures.append(figure)
    if writes:
        _MANUAL.write_text(with_figures(_MANUAL.read_text(encoding="utf-8"), name, figures), encoding="utf-8")
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    # Ratios are for one core, and NumPy reads this as it loads.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # A container's setting would have each timed command compile Kibitz anew, which no installed copy does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    raise SystemExit(main())
