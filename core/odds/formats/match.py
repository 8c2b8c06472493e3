"""A match between two players, computed exactly. It ends once it is decided."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...errors import InputError
from ...tournament import Format, Game, Kind, Player, Speed, Tournament, preset
from ...tournament.standings import playoff_points, recorded_playoff
from ..batch import awaits_armageddon, next_games
from ..models.strengths import Strengths
from ..outlook import Odds, Swing
from ..playoffs import duel, lead_chances, stages_left

Score = tuple[float, float]
Step = list[tuple[Floats, Score]]  # Each way that a game can go: its chance at each form, and the points it brings.


def match_odds(tournament: Tournament, strengths: Strengths) -> Odds:
    open_games = {
        i: game
        for i, game in enumerate(tournament.games)
        if game.kind is Kind.REGULAR and (game.pending or awaits_armageddon(tournament, game))
    }
    weights, chances = strengths.match_chances(list(open_games.values()))
    level = playoff_chance(tournament, strengths, recorded_playoff(tournament))

    def endings(fixed: tuple[int, int] | None = None) -> dict[Score, float]:
        """With `fixed`, jointly with that game having that result."""
        steps = [
            _step(
                tournament,
                strengths,
                game,
                (own if game.pending else np.eye(3)[[1]]) * (np.eye(3)[fixed[1]] if fixed and fixed[0] == index else 1),
            )
            for (index, game), own in zip(open_games.items(), chances, strict=True)
        ]
        return _play_out(tournament, steps, weights)

    def win(ends: dict[Score, float]) -> Floats:
        first = sum(chance * (level if one == other else one > other) for (one, other), chance in ends.items()) / sum(
            ends.values()
        )
        return np.array([first, 1 - first])

    scores = endings()
    wins = win(scores)
    alive = np.array(
        [
            any(ahead(*score) or (score[0] == score[1] and share > 0) for score in scores)
            for ahead, share in ((float.__gt__, level), (float.__lt__, 1 - level))
        ]
    )
    upcoming = next_games(tournament)[:1] if alive.all() else []
    swings = tuple(
        Swing(i, strengths.chances_of([open_games[i]])[0], np.array([win(endings((i, result))) for result in range(3)]))
        for i in upcoming
    )
    winning: dict[float, float] = defaultdict(float)
    for score, chance in sorted(scores.items(), key=lambda item: max(item[0])):
        winning[max(score)] += chance
    return Odds(
        runs=0,
        places=np.stack([wins, wins[::-1]], axis=1),
        expected_score=np.array(list(scores.values())) @ np.array(list(scores)),
        tie_for_first=sum(chance for (one, other), chance in scores.items() if one == other),
        winning_scores=dict(winning),
        swings=swings,
        alive=alive,
        final_scores=dict(sorted(scores.items(), key=lambda item: (item[0][1] - item[0][0], item[0]))),
    )


def playoff_chance(
    tournament: Tournament, strengths: Strengths, recorded: Sequence[Game], pair: tuple[int, int] = (0, 1)
) -> float:
    """That the first of the pair wins a tie. Play-off games in the file decide it, whatever the rules' schedule."""
    stages, points = tournament.rules.playoff, playoff_points(recorded)
    speed = stages[0].speed if stages else Speed.RAPID
    pending = [
        strengths.chances_at(speed, np.array(g.white), np.array(g.black))[:: 1 if g.white == pair[0] else -1]
        for g in recorded
        if g.pending
    ]
    leads = points.get(pair[0], 0) - points.get(pair[1], 0) + np.arange(len(pending), -len(pending) - 1, -1)
    level = duel(strengths, np.array(pair[0]), np.array(pair[1]), stages_left(stages, len(recorded)))
    return float(lead_chances(pending) @ np.where(leads == 0, level, leads > 0))


def _step(tournament: Tournament, strengths: Strengths, game: Game, chances: Floats) -> Step:
    scoring, (win, draw, loss) = tournament.rules.scoring, chances.T
    drawn, bonus = scoring.draw if game.pending else 0.0, scoring.armageddon_bonus
    white_takes_it = strengths.chances_at(Speed.ARMAGEDDON, np.array(game.white), np.array(game.black))[0]
    ways = [
        (win, (scoring.win, scoring.loss)),
        (draw * white_takes_it, (drawn + bonus, drawn)),
        (draw * (1 - white_takes_it), (drawn, drawn + bonus)),
        (loss, (scoring.loss, scoring.win)),
    ]
    return [
        (chance, (black, white) if game.white else (white, black)) for chance, (white, black) in ways if chance.any()
    ]


def _play_out(tournament: Tournament, steps: list[Step], weights: Floats) -> dict[Score, float]:
    scoring, scores = tournament.rules.scoring, {(tournament.scores[0], tournament.scores[1]): weights}
    for played, step in enumerate(steps):
        before, scores = scores, defaultdict(lambda: 0 * weights)
        for (one, other), chance in before.items():
            if abs(one - other) > (len(steps) - played) * (scoring.win - scoring.loss):
                scores[one, other] = scores[one, other] + chance
                continue
            for way, (first, second) in step:
                scores[one + first, other + second] = scores[one + first, other + second] + chance * way
    return {score: float(chance.sum()) for score, chance in scores.items()}


def match_from_score(ratings: tuple[int, int], games: int, score: Score, speed: Speed = Speed.CLASSICAL) -> Tournament:
    """A title match of this length in which the first player has White next."""
    played = sum(score)
    if played % 1 or played > games:
        raise InputError(
            f"A score of {score[0]:g} to {score[1]:g} cannot come from a match of {games} games. "
            "Correct the score or the length."
        )
    players = tuple(
        Player(name, rating, earlier_points=float(own))
        for name, rating, own in zip(("White", "Black"), ratings, score, strict=True)
    )
    remaining = tuple(Game(int(played) + 1 + n, n % 2, 1 - n % 2) for n in range(games - int(played)))
    return Tournament("Match", players, remaining, games, Format.MATCH, preset("title-match"), speed=speed)
