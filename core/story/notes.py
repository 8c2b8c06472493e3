"""Show notes, built from the numbers."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats
from ..odds.outlook import Odds, Swing
from ..tournament import Format, Tournament
from ..tournament.progress import open_ended, played_out
from ..words import listed, percent
from . import guesses, sentences

_MOST_CONTENDERS = 4  # Each gets a sentence of three numbers, and a listener can follow only so many.
_CONTENDER = 0.03  # With a smaller chance of the title, a player's next game is not worth that sentence.
_NOTICEABLE = 0.01  # Chances are read out in whole percentage points.


def talking_points(tournament: Tournament, odds: Odds, before: Floats | None, what_if: bool = False) -> list[str]:
    """The headline and what it assumes, the biggest mover since `before`, the key game, and who needs what."""
    decided = odds.champion is not None or odds.presumed is not None or odds.over
    points_count = tournament.format is not Format.KNOCKOUT
    notes = [sentences.headline(tournament, odds, what_if), *guesses.sentences(tournament, odds)]
    headline_has_the_lead = decided or open_ended(tournament) or played_out(tournament)
    if tournament.last_round and points_count and not headline_has_the_lead:
        notes.append(sentences.the_lead(tournament, odds))
    if before is not None and odds.presumed is None:
        notes.append(_biggest_mover(tournament, odds, before))
    if decided:
        return notes

    if odds.swings:
        notes.append(_game_that_matters(tournament, odds.swings[0]))
    notes += _contenders_games(tournament, odds)
    eliminated = [tournament.labels[player] for player in odds.order if not odds.alive[player]]
    if eliminated:
        notes.append(f"Out of the race: {listed(eliminated)}.")
    if points_count:
        notes.append(sentences.finish(tournament, odds))
    return notes


def _biggest_mover(tournament: Tournament, odds: Odds, before: Floats) -> str:
    moves = np.abs(odds.win - before)
    mover = int(moves.argmax())
    if moves[mover] < _NOTICEABLE:
        return "Nobody's odds moved by as much as a point."
    name = tournament.labels[mover]
    start = f"Biggest mover: {name}, from {percent(before[mover])}"
    if not odds.alive[mover]:
        return f"{start} to out of the race."
    if mover == odds.champion:
        return f"{start} to first place."
    return f"{start} to {percent(float(odds.win[mover]))}."


def _game_that_matters(tournament: Tournament, swing: Swing) -> str:
    names = tournament.labels
    game = tournament.games[swing.game]
    number = sentences.game_number(tournament, swing.game)
    when = f"game {number} of round {game.round}" if number else f"{sentences.round_word(tournament)} {game.round}"
    return f"The game that matters most: {names[game.white]} against {names[game.black]}, in {when}."


def _contenders_games(tournament: Tournament, odds: Odds) -> Iterator[str]:
    contenders = [player for player in odds.order[:_MOST_CONTENDERS] if odds.win[player] >= _CONTENDER]
    # Of a mini-match, only the next game: it comes last here, and so replaces the later ones.
    latest_first = sorted(odds.swings, key=lambda swing: swing.game, reverse=True)
    next_game_of = {tournament.games[swing.game].pair: swing for swing in latest_first}
    for player in contenders:
        for pair, swing in next_game_of.items():
            if player in pair:
                yield _stakes(tournament, swing, player)


def _stakes(tournament: Tournament, swing: Swing, player: int) -> str:
    """Where each result of the game leaves the player's chance of the title."""
    game = tournament.games[swing.game]
    if_white_wins, if_drawn, if_black_wins = swing.win_after[:, player].tolist()
    has_white = player == game.white
    if_won = if_white_wins if has_white else if_black_wins
    if_lost = if_black_wins if has_white else if_white_wins
    opponent = tournament.labels[game.opponent_of(player)]
    number = sentences.game_number(tournament, swing.game)
    when = f" in game {number}" if number else ""
    return (
        f"{tournament.labels[player]} goes to {percent(if_won)} by beating {opponent}{when}, "
        f"to {percent(if_drawn)} with a draw, and to {percent(if_lost)} with a loss."
    )
