import argparse

from ..ratings.performance import performances
from ..tournament import PRESETS
from ..tournament.standings import standings, tiebreak_order
from ..tournament.tiebreaks import NAMES, edition
from ..words import points
from . import files
from .printout import Report, table


def configure(parser: argparse.ArgumentParser) -> None:
    files.add_tournament_arguments(parser)
    parser.add_argument("--rules", metavar="NAME", help=", ".join(PRESETS))
    files.add_date_argument(parser)


def run(arguments: argparse.Namespace) -> Report:
    tournament, notices, _ = files.read(arguments)
    results, order, players, rows = performances(tournament), tiebreak_order(tournament), [], []
    for rank, seat, tiebreaks in standings(tournament):
        player, result, score = tournament.players[seat], results[seat], tournament.scores[seat]
        players.append(
            {
                "rank": rank,
                "name": player.name,
                "rating": player.rating,
                "score": score,
                "games": result.games,
                "played_score": result.score,
                "expected": result.expected,
                "performance": result.rating,
                "tiebreaks": tiebreaks,
            }
        )
        expected = None if result.expected is None else f"{result.expected:.2f}"
        rows.append(
            (
                rank,
                player.name,
                player.rating,
                points(score),
                result.games,
                points(result.score),
                expected,
                result.rating,
                *(tiebreaks[name] for name in order),
            )
        )
    header = (
        "",
        "Player",
        "Rating",
        "Score",
        "Games",
        "Scored",
        "Expected",
        "Performance",
        *(NAMES[name] for name in order),
    )
    rules = (
        f"Tie-breaks follow FIDE's {edition(tournament)} "
        f"rules{'' if tournament.date else ', since the file has no date'}."
    )
    return Report({"players": players}, f"{tournament.name}\n\n{table(header, rows, names=2)}", (*notices, rules))
