"""`kibitz odds`: each player's chance of winning."""

import argparse

from ..odds import MODELS, Odds, Settings, forecast
from ..story import guesses, sentences
from ..tournament import PRESETS, Tournament
from ..words import points
from . import files
from .printout import Report, Row, table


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
    reading = files.read(arguments)
    tournament = reading.tournament
    if arguments.after_round is not None:
        tournament = tournament.after_round(arguments.after_round)
    odds = forecast(tournament, settings)
    data = {
        "format": tournament.format,
        "simulations": odds.runs,
        "over": odds.over,
        "guesses": guesses.sentences(tournament, odds),
        "players": [_player_data(tournament, odds, seat) for seat in odds.order],
    }
    return Report(data, _text(tournament, odds, settings), tuple(dict.fromkeys([*reading.notices, *odds.notices])))


def _player_data(tournament: Tournament, odds: Odds, seat: int) -> dict[str, object]:
    player = tournament.players[seat]
    return {
        "name": player.name,
        "rating": player.rating,
        "score": tournament.scores[seat],
        "win": float(odds.win[seat]),
        "win_error": float(odds.win_error[seat]),
        "places": odds.places[seat].tolist(),
        "status": odds.status(seat),
    }


def _text(tournament: Tournament, odds: Odds, settings: Settings) -> str:
    header = ("Player", "Rating", "Score", "Wins", "±", "Final score")
    rows = [_row(tournament, odds, seat) for seat in odds.order]
    answer = "\n".join([sentences.headline(tournament, odds), *guesses.sentences(tournament, odds)])
    return (
        f"{tournament.name}. {sentences.stage(tournament)}.\n"
        f"{answer}\n\n"
        f"{table(header, rows)}\n\n"
        f"{sentences.footnote(tournament, odds, settings)}"
    )


def _row(tournament: Tournament, odds: Odds, seat: int) -> Row:
    player = tournament.players[seat]
    return (
        player.name,
        player.rating,
        points(tournament.scores[seat]),
        sentences.chance(odds, seat, digits=2),
        f"{odds.win_error[seat]:.2%}",
        f"{odds.expected_score[seat]:.1f}",
    )
