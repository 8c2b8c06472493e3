"""The arguments that the tournament commands share."""

import argparse
import datetime
from typing import Any

from ..readers import Options, Reading, read_tournament
from ..sources import Source
from ..tournament import Format


def add_tournament_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="the event, in one file or several")
    parser.add_argument("--event", metavar="NAME", help="which event or section, in a file of several")
    parser.add_argument("--format", choices=list(map(str, Format)), help="the format, if it was detected wrongly")
    parser.add_argument("--no-merge", action="store_true", help="keep different spellings as different players")


def add_date_argument(parser: argparse.ArgumentParser) -> None:
    def date(text: str) -> datetime.date:
        return datetime.date.fromisoformat(text)

    parser.add_argument(
        "--date", type=date, metavar="YYYY-MM-DD", help="the event's, which picks the edition of the rules"
    )


def read(arguments: argparse.Namespace) -> Reading:
    given: dict[str, Any] = {name: getattr(arguments, name, None) for name in ("event", "rounds", "rules", "date")}
    options = Options(**given, format=arguments.format and Format(arguments.format), merge_names=not arguments.no_merge)
    return read_tournament([Source.from_path(path) for path in arguments.files], options)
