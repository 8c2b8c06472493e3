import argparse

from ..odds import MODELS, Settings, forecast
from ..story import sentences
from ..tournament import PRESETS
from ..words import points
from . import files
from .printout import Report, table


def configure(parser: argparse.ArgumentParser) -> None:
    files.add_tournament_arguments(parser)
    parser.add_argument("--after-round", type=int, metavar="N", help="the odds as they stood after this round")
    parser.add_argument("--rounds", type=int, metavar="N", help="the event's whole length")
    parser.add_argument("--rules", metavar="NAME", help=", ".join(PRESETS))
    parser.add_argument("--model", default=MODELS[0], metavar="NAME", help=" or ".join(MODELS))
    parser.add_argument("--simulations", type=int, metavar="N", help="default: a million, or fewer for a large event")
    parser.add_argument("--seed", type=int, default=0, metavar="N")


def run(arguments: argparse.Namespace) -> Report:
    settings = Settings(arguments.model, arguments.simulations, arguments.seed)
    tournament, notices, _ = files.read(arguments)
    if arguments.after_round is not None:
        tournament = tournament.after_round(arguments.after_round)
    odds = forecast(tournament, settings)
    players = [
        {
            "name": tournament.players[player].name,
            "rating": tournament.players[player].rating,
            "score": tournament.scores[player],
            "win": float(odds.win[player]),
            "win_error": float(odds.win_error[player]),
            "places": odds.places[player].tolist(),
            "status": odds.status(player),
        }
        for player in odds.order
    ]
    rows = (
        (
            row["name"],
            row["rating"],
            points(tournament.scores[p]),
            sentences.chance(odds, p, 2),
            f"{odds.win_error[p]:.2%}",
            f"{odds.expected_score[p]:.1f}",
        )
        for p, row in zip(odds.order, players, strict=True)
    )
    text = (
        f"{tournament.name}. {sentences.stage(tournament)}.\n{sentences.headline(tournament, odds)}\n\n"
        f"{table(('Player', 'Rating', 'Score', 'Wins', '±', 'Final score'), rows)}\n\n"
        f"{sentences.footnote(tournament, odds, settings)}"
    )
    return Report(
        {"format": tournament.format, "simulations": odds.runs, "players": players}, text, (*notices, *odds.notices)
    )
