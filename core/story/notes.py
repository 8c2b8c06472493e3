"""Show notes, built from the numbers."""

import numpy as np

from ..arrays import Floats
from ..odds.outlook import Odds
from ..tournament import Format, Tournament
from ..words import listed, percent, points
from . import sentences

_CONTENDER, _NOTICEABLE = 0.03, 0.01


def talking_points(tournament: Tournament, odds: Odds, before: Floats | None) -> list[str]:
    """The leader, the biggest mover since `before`, the game that matters most, and who needs what."""
    names, best = tournament.labels, max(tournament.scores)
    notes = [sentences.headline(tournament, odds)]
    if tournament.last_round and odds.champion is None and tournament.format is not Format.KNOCKOUT:
        leaders = [names[player] for player in odds.order if tournament.scores[player] == best]
        notes.append(f"{listed(leaders)} {'share the lead' if leaders[1:] else 'leads'} with {points(best)}.")
    if before is not None:
        mover = int(np.abs(odds.win - before).argmax())
        moved = abs(odds.win[mover] - before[mover]) >= _NOTICEABLE
        notes.append(
            f"Biggest mover: {names[mover]}, from {percent(before[mover])} to {sentences.chance(odds, mover)}."
            if moved
            else "Nobody's odds moved by as much as a point."
        )
    if odds.champion is not None:
        return notes
    if odds.swings:
        game = tournament.games[odds.swings[0].game]
        number = sentences.game_number(tournament, odds.swings[0].game)
        when = f"game {number} of round {game.round}" if number else f"round {game.round}"
        notes.append(f"The game that matters most: {names[game.white]} against {names[game.black]}, in {when}.")
    # Of a mini-match, only the next game.
    upcoming = {tournament.games[s.game].pair: s for s in sorted(odds.swings, key=lambda swing: -swing.game)}
    for player in (player for player in odds.order[:4] if odds.win[player] >= _CONTENDER):
        for swing in upcoming.values():
            if player in (game := tournament.games[swing.game]).pair:
                win, draw, loss = map(percent, swing.win_after[:: 1 if player == game.white else -1, player].tolist())
                when = f" in game {number}" if (number := sentences.game_number(tournament, swing.game)) else ""
                notes.append(
                    f"{names[player]} goes to {win} by beating {names[game.opponent_of(player)]}{when}, to {draw} with "
                    f"a draw, and to {loss} with a loss."
                )
    if out := [names[player] for player in odds.order if not odds.alive[player]]:
        notes.append(f"Out of the race: {listed(out)}.")
    if tournament.format is not Format.KNOCKOUT:
        notes.append(sentences.finish(tournament, odds))
    return notes
