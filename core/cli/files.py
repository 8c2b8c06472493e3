"""The arguments that the tournament commands share."""

import argparse
import datetime

from ..readers import Options, Reading, read_tournament
from ..sources import Source
from ..tournament import Format


def add_tournament_arguments(parser: argparse.ArgumentParser) -> None:
    formats = [str(format) for format in Format]
    parser.add_argument("files", nargs="+", metavar="FILE", help="the event, in one file or several")
    parser.add_argument("--event", metavar="NAME", help="which event or section, in a file of several")
    parser.add_argument("--format", choices=formats, help="the format, if it was detected wrongly")
    parser.add_argument("--no-merge", action="store_true", help="keep different spellings as different players")
    parser.add_argument("--individual", action="store_true", help="read a team event as one between its players")


def add_date_argument(parser: argparse.ArgumentParser) -> None:
    # argparse shows this function's name when it refuses a value.
    def date(text: str) -> datetime.date:
        return datetime.date.fromisoformat(text)

    parser.add_argument(
        "--date", type=date, metavar="YYYY-MM-DD", help="the event's, which picks the edition of the rules"
    )


def read(arguments: argparse.Namespace) -> Reading:
    options = Options(
        event=arguments.event,
        format=Format(arguments.format) if arguments.format else None,
        merge_names=not arguments.no_merge,
        teams=not arguments.individual,
        # Not every command has these three.
        rounds=getattr(arguments, "rounds", None),
        rules=getattr(arguments, "rules", None),
        date=getattr(arguments, "date", None),
    )
    return read_tournament([Source.from_path(path) for path in arguments.files], options)
