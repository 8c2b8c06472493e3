"""A recap's sentences."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ..odds.race import Race
from ..odds.replay import Replay, ReplayedRound
from ..review.luck import Luck
from ..tournament import OVER_THE_BOARD, Format, Game, Kind, Result, Tournament, teams
from ..tournament.matches import matches
from ..tournament.progress import played_out
from ..tournament.standings import first_place
from ..words import counted, listed, points, spoken_percent
from . import match_scores, mini_matches, stakes
from .recap_facts import CostlyMove, ResultSwing
from .vocabulary import round_name, round_word, terms

_WINS_NAMED = 5  # More lose a listener.
_WINNERS_TOLD = 3
_NOISE_ERRORS = 3  # Standard errors. The lowest of a dozen rounds often strays by two.
# A fall is a setback if it takes this much off the chance, or else this share of it.
_NOTABLE_DIP = 0.05
_NOTABLE_SHARE = 0.25
_NOTABLE_LUCK = 0.5  # In wins. Less is within what any one game gives or takes.


def who_beat_whom(tournament: Tournament, round: ReplayedRound) -> str:
    """The boards that mattered most come first."""
    games = [tournament.games[index] for session in round.sessions for index in session.games]
    if tournament.squads:  # Few of an Olympiad's matches move the odds, so they go by the teams' scores.
        scores = tournament.after_round(round.number - 1).scores
        from_the_top = not stakes.asks_relegation(tournament)
        games.sort(key=lambda match: scores[match.white] + scores[match.black], reverse=from_the_top)
    finished = [game for game in games if not game.pending]
    is_whole = len(finished) == sum(game.round == round.number for game in tournament.scheduled_games)
    opening = f"{'In' if is_whole else 'So far in'} {round_name(tournament, round.number)},"
    if tournament.is_knockout_round(round.number):
        return _who_went_through(tournament, round.number, games, opening)
    if tournament.scoring_in(round.number).games > 1:
        return f"{opening} {mini_matches.who_won(tournament, games, _WINS_NAMED)}."
    wins = [outcome(tournament, game, game.winner) for game in finished if game.winner is not None]
    draws = [game for game in finished if game.result is Result.DRAW]
    words = terms(tournament)
    if not finished:
        return f"{opening} no {words.game} has ended."
    if len(finished) == 1:
        return f"{opening} {wins[0] if wins else outcome(tournament, finished[0], finished[0].white)}."
    if not wins:
        all_drawn = len(draws) == len(finished)
        return f"{opening} every {words.game} was drawn." if all_drawn else f"{opening} nobody won a {words.game}."
    told = f"{opening} {listed(wins[:_WINS_NAMED])}."
    if len(wins) > _WINS_NAMED:
        return f"{told} In all, {len(wins)} of {len(finished)} {words.games} had a winner."
    were = "was" if len(draws) == 1 else "were"
    return f"{told} {words.count_games(len(draws))} {were} drawn." if draws else told


def _who_went_through(tournament: Tournament, round: int, games: Sequence[Game], opening: str) -> str:
    names = tournament.labels
    in_round = [match for match in matches(tournament) if match.round == round]
    winners = {match.winner for match in in_round}
    third = {match.winner for match in in_round if match.for_third and tournament.closing_knockout}
    pairs = dict.fromkeys(game.pair for game in games)
    wins = [
        f"{names[one]} beat {names[other]}{' for third place' if one in third else ''}"
        for pair in pairs
        for one, other in (pair, pair[::-1])
        if one in winners
    ]
    if not wins and len(in_round) == 1:
        return f"There is no winner yet in {round_name(tournament, round)}."
    if not wins:
        return f"Nobody has won a match yet in {round_name(tournament, round)}."
    rest = f" In all, {len(wins)} matches were decided." if len(wins) > _WINS_NAMED else ""
    return f"{opening} {listed(wins[:_WINS_NAMED])}.{rest}"


def outcome(tournament: Tournament, game: Game, player: int) -> str:
    """`Gukesh beat Firouzja`, from this player's side."""
    name = tournament.labels[player]
    opponent = tournament.labels[game.opponent_of(player)]
    if game.kind is Kind.PLAYOFF:
        return _playoff_outcome(tournament, game, player)
    if game.kind is Kind.ARMAGEDDON:
        return f"{name} {'beat' if game.armageddon_winner == player else 'lost to'} {opponent} in armageddon"
    if game.result in OVER_THE_BOARD and (occasion := mini_matches.occasion(tournament, game)):
        verb = {1.0: "beat", 0.5: "drew with", 0.0: "lost to"}[game.share_of(player)]
        return f"{name} {verb} {opponent}{occasion}"
    if game.winner is not None:
        verb = "beat" if game.winner == player else "lost to"
        if not game.played:
            return f"{name} {verb} {opponent} by forfeit"
        has_whole_score = tournament.squads and not teams.unknown_boards(tournament, game)
        score = match_scores.score(tournament, game, player) if has_whole_score else ""
        return f"{name} {verb} {opponent} {score}".strip()
    if game.result not in OVER_THE_BOARD:
        return f"{name} scored {points(tournament.points_for(game, player))} against {opponent}"
    decider = tournament.armageddon_winner(game)
    if decider is None:
        return f"{name} drew with {opponent}"
    return f"{name} {'beat' if decider == player else 'lost to'} {opponent} in armageddon"


def _playoff_outcome(tournament: Tournament, game: Game, player: int) -> str:
    name = tournament.labels[player]
    opponent = tournament.labels[game.opponent_of(player)]
    winner = _victor(tournament, game)
    if winner is None:
        return f"{name} met {opponent} in a play-off"
    if tournament.is_knockout_round(game.round):
        return f"{name} {'beat' if winner == player else 'lost to'} {opponent} in a play-off"
    return f"{name} {'won' if winner == player else 'lost'} the play-off"


def _victor(tournament: Tournament, game: Game) -> int | None:
    """The winner of the game with its armageddon, or of the whole play-off that it belongs to."""
    if game.kind is Kind.ARMAGEDDON:
        return game.armageddon_winner
    if game.kind is not Kind.PLAYOFF and tournament.scored_match(game):
        return game.winner
    if game.kind is not Kind.PLAYOFF:
        return tournament.armageddon_winner(game) if game.winner is None else game.winner
    if tournament.is_knockout_round(game.round):
        own = (match for match in matches(tournament) if (match.round, match.pair) == (game.round, game.pair))
        return next((match.winner for match in own), None)
    playoff = first_place(tournament)
    return playoff.winner if playoff else None


def swing(tournament: Tournament, own: ResultSwing) -> str:
    result = outcome(tournament, own.game, own.player)
    is_for_first = own.game.kind is Kind.PLAYOFF and not tournament.is_knockout_round(own.game.round)
    if own.game.round_known and not is_for_first:
        result += (
            f" {'of' if mini_matches.occasion(tournament, own.game) else 'in'} {round_name(tournament, own.game.round)}"
        )
    victor = _victor(tournament, own.game)
    goes_against_it = victor is not None and (victor == own.player) != (own.after > own.before)
    result += ", but" if goes_against_it else " and"
    if own.end.through[own.player]:
        # In a table, other boards may have helped.
        in_a_table = tournament.leg_of(own.game.round).format in (Format.ROUND_ROBIN, Format.SWISS)
        sure = "came out of the round sure" if in_a_table and not is_for_first else "made sure"
        return f"{result} {sure} of {stakes.prize(tournament)}. The chance had been {spoken_percent(own.before)}."
    if not own.end.alive[own.player]:
        fate = "was relegated" if stakes.asks_relegation(tournament) else "dropped out of the race"
        return f"{result} {fate}. The chance had been {spoken_percent(own.before)}."
    return f"{result} went from {spoken_percent(own.before)} to {spoken_percent(own.after)}."


def mover(tournament: Tournament, move: CostlyMove) -> str:
    """`Caruana`, or in a team event `Caruana (United States)`."""
    return f"{move.mover_name} ({tournament.labels[move.player]})" if tournament.squads else move.mover_name


def costly_move(tournament: Tournament, move: CostlyMove) -> str:
    team = f"{tournament.labels[move.player]} " if tournament.squads else ""
    when = round_name(tournament, move.game.round)
    fall = f"from {spoken_percent(move.before)} to {spoken_percent(move.after)}"
    better = f" The engine prefers {move.better_name}." if move.better else ""
    return (
        f"{move.mover_name} played {move.name} against {move.opponent_name} in {when}, "
        f"and {team}fell {fall} in the {stakes.odds_noun(tournament)}.{better}"
    )


def luck(tournament: Tournament, table: Sequence[Luck]) -> Iterator[str]:
    """Yield sentences on the luckiest and the unluckiest player."""
    notable = _NOTABLE_LUCK * max(leg.scoring.for_a_game.win for leg in tournament.legs)
    if table and table[0].surplus >= notable:
        saved = f", and saved {counted(table[0].saved, 'lost game')}" if table[0].saved else ""
        yield f"{_against_promise(tournament, table[0])}{saved}."
    if table and table[-1].surplus <= -notable:
        slipped = f", and let {counted(table[-1].let_slip, 'win')} slip" if table[-1].let_slip else ""
        yield f"{_against_promise(tournament, table[-1])}{slipped}."


def _against_promise(tournament: Tournament, own: Luck) -> str:
    name = tournament.labels[own.player]
    halves = max(round(2 * abs(own.surplus)), 1)
    gap = {1: "half a point", 2: "a point"}.get(halves, f"{points(halves / 2)} points")
    aside = ", armageddons aside" if any(leg.scoring.armageddon_bonus for leg in tournament.legs) else ""
    return f"{name} scored about {gap} {'more' if own.surplus > 0 else 'less'} than the positions deserved{aside}"


def winners_stories(replay: Replay) -> Iterator[str]:
    """Tell of a decided race how unlikely each winner or relegated team was, and when the race turned."""
    tournament = replay.state
    race = replay.odds.race
    if not replay.rounds or not (race.settled or replay.odds.over or played_out(tournament)):
        return
    chances = stakes.followed(tournament, race.chances)
    winners = [player for player in stakes.followed_order(tournament, race) if chances[player] >= 1]
    for winner in winners[:_WINNERS_TOLD]:
        yield _long_shot(replay, winner)
    if winners and len(winners) == stakes.followed_places(tournament, race) and _has_true_order(tournament):
        yield _turn(replay, winners)


def _has_true_order(tournament: Tournament) -> bool:
    return all(game.round_known for game in tournament.regular_games if not game.pending)


def _long_shot(replay: Replay, winner: int) -> str:
    tournament = replay.state

    def chance(race: Race) -> float:
        return float(stakes.followed(tournament, race.chances)[winner])

    first = replay.rounds[0]
    at_first = chance(first.before)
    start = "began at" if first.number == 1 else f"went into {round_name(tournament, first.number)} at"
    told = f"{tournament.labels[winner]}'s {stakes.followed_noun(tournament)} {start} {spoken_percent(at_first)}."
    if not _has_true_order(tournament):
        return told
    worst = min(replay.rounds, key=lambda round: chance(round.after))
    lowest = chance(worst.after)
    noise = _NOISE_ERRORS * math.hypot(first.before.error[winner], worst.after.error[winner])
    setback = min(_NOTABLE_DIP, _NOTABLE_SHARE * at_first)
    if at_first - lowest <= max(noise, setback) or spoken_percent(lowest) == spoken_percent(at_first):
        return told
    return f"{told} It fell as low as {spoken_percent(lowest)} after {round_name(tournament, worst.number)}."


def _turn(replay: Replay, winners: list[int]) -> str:
    """The round since which the winners were the favourites, or the relegated the likeliest to go down."""
    tournament = replay.state
    names = listed(tournament.labels[winner] for winner in winners)
    were, favourites = ("was", "the favourite") if len(winners) == 1 else ("were", "the favourites")
    if stakes.asks_relegation(tournament):
        favourites = "the likeliest to go down"

    def were_ahead(race: Race) -> bool:
        chances = stakes.followed(tournament, race.chances)
        return bool(chances[winners].min() > np.delete(chances, winners).max(initial=0))

    if not were_ahead(replay.rounds[-1].after):
        return f"The race turned only in the play-off: {names} {were} not {favourites} going into it."
    behind_before = [round.number for round in replay.rounds if not were_ahead(round.before)]
    if not behind_before:
        return f"{names} {were} {favourites} before every {round_word(tournament)}."
    turn = round_name(tournament, behind_before[-1])
    if behind_before[-1] == replay.rounds[-1].number:
        return f"The race turned in {turn}, the last: {names} {were} not {favourites} going into it."
    return f"The race turned in {turn}: from then on, {names} {were} {favourites}."
