import argparse

from ..ratings import SYSTEMS, rate
from ..ratings.progression import known
from . import files
from .printout import Report, table


def configure(parser: argparse.ArgumentParser) -> None:
    files.add_tournament_arguments(parser)
    parser.add_argument("--system", default="elo", metavar="NAME", help=", ".join(SYSTEMS))
    parser.add_argument("--k", type=float, help="default: 32 for Elo, and by rating and age for FIDE")
    files.add_date_argument(parser)


def run(arguments: argparse.Namespace) -> Report:
    tournament, notices, _ = files.read(arguments)
    progression = rate(tournament, arguments.system, arguments.k)
    figures = {"before": progression.before, "after": progression.after, "change": progression.change}
    players = [
        {
            "name": player.name,
            **{name: known(values[seat].round(9)) for name, values in figures.items()},
            "official": player.official_rating,
            "path": list(map(known, progression.path[seat])),
        }
        for seat, player in enumerate(tournament.players)
    ]
    rows = (
        (
            row["name"],
            *(
                None if row[key] is None else format(row[key], style)
                for key, style in (("before", ".0f"), ("change", "+.1f"), ("after", ".0f"), ("official", ""))
            ),
        )
        for row in players
    )
    text = (
        f"{tournament.name}: {SYSTEMS[arguments.system]} ratings\n\n"
        f"{table(('Player', 'Before', 'Change', 'After', 'Official'), rows)}"
    )
    return Report({"players": players}, text, (*notices, *progression.notices))
