"""What a host can change. Each function returns a new tournament, or raises `InputError` and changes nothing."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from .. import limits
from ..errors import InputError
from ..words import counted, quoted
from . import legs, match_scoring
from .berger import rounds_per_cycle
from .custom_rules import as_own
from .game import Game, Kind, Pair, Result
from .groups import cycle_length
from .leg_edits import (
    first_length,
    is_past_first_stage,
    later_rounds,
    with_blitz_to_come,
    with_last_stage_going_on,
    with_later_legs,
    with_next_stage_settled,
)
from .lengths import usual_match_games, usual_swiss_rounds
from .matches import matches
from .mini_matches import MiniMatch, first_games_only
from .model import Bye, Format, Guess, Ruling, Stake, Tournament
from .next_matches import first_games
from .playoff import Playoff
from .progress import missing_armageddons
from .rules import GRAND_CHESS_TOUR, PRESETS, TEAM_PRESETS, Rules, Scoring
from .schedule import rescheduled, with_schedule
from .standings import first_place
from .teams import possible_results

RESULT_WORDS = {
    Result.WHITE_WINS: "1-0",
    Result.DRAW: "½-½",
    Result.BLACK_WINS: "0-1",
    Result.WHITE_BY_FORFEIT: "1-0 by forfeit",
    Result.BLACK_BY_FORFEIT: "0-1 by forfeit",
    Result.BOTH_FORFEIT: "a double forfeit",
    Result.HALF_TO_WHITE: "½-0",
    Result.HALF_TO_BLACK: "0-½",
    Result.PENDING: "no result",
}


class EditableGame(NamedTuple):
    """A game whose result can be entered. One that is owed but not listed has no place in `games` yet."""

    game: Game
    place: int | None


def entries(tournament: Tournament) -> list[EditableGame]:
    """Every game, then the armageddons, play-off games and knockout matches that come next."""
    found = [EditableGame(game, index) for index, game in enumerate(tournament.games)]
    listed = {(game.round, game.pair) for game in tournament.games if game.kind is Kind.ARMAGEDDON}
    for drawn in missing_armageddons(tournament):
        if (drawn.round, drawn.pair) not in listed:
            armageddon = replace(drawn, kind=Kind.ARMAGEDDON, result=Result.PENDING, inferred=True)
            # After a match, the colours are bid for or drawn.
            colours_known = drawn.colours_known and not tournament.scored_match(drawn)
            found.append(EditableGame(replace(armageddon, colours_known=colours_known), None))
    for round, playoff in playoffs(tournament):
        found += [EditableGame(game, None) for game in playoff.owed(round)]
    if tournament.is_knockout_round(tournament.rounds):
        found += [EditableGame(game, None) for game in first_games(tournament)]
    return found


def playoffs(tournament: Tournament) -> list[tuple[int, Playoff]]:
    """Each tie whose winner the host may name, with its round."""
    if tournament.is_knockout_round(tournament.rounds):
        named = {(ruling.round, ruling.winner) for ruling in tournament.rulings}
        return [
            (match.round, match.playoff if match.went_on is None else match.playoff.won_by(match.went_on))
            for match in matches(tournament)
            if match.in_playoff and (match.went_on is None or (match.round, match.went_on) in named)
        ]
    playoff = first_place(tournament)
    return [(tournament.rounds, playoff)] if playoff and len(playoff.players) > 1 else []


def first_free_round(tournament: Tournament, pair: Pair) -> int:
    """The round in which a game that is not yet scheduled most likely goes."""
    fixed = [game for player in pair for game in tournament.games_of(player) if game.round_known or not game.pending]
    taken = {game.round for game in fixed} | {bye.round for bye in tournament.byes if bye.player in pair}
    last = tournament.table_rounds
    latest = min(max(tournament.current_round, 1), last)
    from_latest = [*range(latest, last + 1), *range(1, latest)]
    return next((round for round in from_latest if round not in taken), last)


def with_game(tournament: Tournament, game: Game, instead_of: int | None = None) -> Tournament:
    """The tournament with this game of the host's, added or in place of the one at `instead_of`."""
    if game.white == game.black:
        raise InputError("A game needs two different players. Choose another opponent.")
    game = replace(game, inferred=False, round_known=True)
    if not game.pending:
        game = game.before_play()
    games = list(tournament.games)
    before = None if instead_of is None else games.pop(instead_of)
    is_in_place = before and not before.inferred and (before.round, before.pair) == (game.round, game.pair)
    if not is_in_place:
        check_room(tournament, game, [other for other in games if not other.owed])
    elif before and not before.pending:
        # Correcting a result does not say when the game was played.
        game = replace(game, round_known=before.round_known)
    if before and game.has_board_results and (game.boards, game.white) == (before.boards, before.white):
        _check_against_boards(tournament, game, before)
    games.insert(len(games) if instead_of is None else instead_of, game)
    if tournament.leg_of(game.round).format is Format.SWISS and before is None and game.kind is Kind.REGULAR:
        # The round's other games may be still to be entered.
        tournament = tournament.with_guesses(Guess.WITHDRAWALS)
    return rescheduled(replace(tournament, games=tuple(games)))


def with_white(game: Game, white: int) -> Game:
    """The game with this player as White. Whoever won it still has."""
    if white == game.white:
        return replace(game, colours_known=True)
    if game.unlisted_points:
        home, away = game.unlisted_points
        game = replace(game, unlisted_points=(away, home))
    return replace(game.before_play(), white=white, black=game.white, result=game.result.reversed, colours_known=True)


def _check_against_boards(tournament: Tournament, match: Game, before: Game) -> None:
    """Refuse a new result for a team match that its boards do not allow."""
    if match.pending or match.result is before.result:
        return
    allowed = possible_results(tournament, replace(match, result=Result.PENDING))
    is_scoreless = match.result is Result.BOTH_FORFEIT and Result.DRAW in allowed
    if not is_scoreless and match.result.shares not in {result.shares for result in allowed}:
        raise InputError("The boards of this match give another result. Correct a board instead.")


def check_room(tournament: Tournament, game: Game, others: list[Game]) -> None:
    """Raise `InputError` unless the game can be added beside the others."""
    names = tournament.labels
    pair = f"{names[game.white]} and {names[game.black]}"
    if not 1 <= game.round <= tournament.rounds:
        raise InputError(f"The event has {counted(tournament.rounds, 'round')}, not {game.round}. Add a round first.")
    regular = [other for other in others if other.kind is Kind.REGULAR]
    in_round = [other for other in regular if other.round == game.round]
    scoring = tournament.scoring_in(game.round)
    of_the_pair = tuple(other for other in in_round if other.pair == game.pair)
    if game.kind is Kind.ARMAGEDDON:
        if scoring.by_match and not (of_the_pair and MiniMatch(of_the_pair, scoring).as_game.result is Result.DRAW):
            raise InputError(f"{pair} have no level match in round {game.round}. Enter its games first.")
        if not scoring.by_match and not any(other.result is Result.DRAW for other in of_the_pair):
            raise InputError(f"{pair} have no drawn game in round {game.round}. Enter that draw first.")
        if any((other.kind, other.round, other.pair) == (game.kind, game.round, game.pair) for other in others):
            raise InputError(f"{pair} already have an armageddon in round {game.round}. Correct that one.")
        return
    if game.kind is Kind.PLAYOFF:
        return
    is_knockout = tournament.is_knockout_round(game.round)
    for other in in_round:
        busy = set(other.pair) & set(game.pair)
        if busy and not (other.pair == game.pair and (is_knockout or len(of_the_pair) < scoring.games)):
            raise InputError(
                f"{names[min(busy)]} already has a game in round {game.round}. "
                "Choose another round, or remove that game."
            )
    for bye in tournament.byes:
        if bye.round == game.round and bye.player in game.pair:
            raise InputError(f"{names[bye.player]} has a bye in round {game.round}. Remove it first.")
    if is_knockout and [other.pair for other in in_round].count(game.pair) >= tournament.games_to_a_match(game.round):
        raise InputError(f"{pair} have played their whole match. Enter a play-off game, or make the matches longer.")
    if tournament.leg_of(game.round).format is Format.ROUND_ROBIN:
        rounds = legs.paired_with(tournament, game.round)
        met = [other.pair for other in first_games_only(regular) if other.round in rounds].count(game.pair)
        if not of_the_pair and met >= len(rounds) // cycle_length(tournament):
            raise InputError(f"{pair} have no game left against each other. Correct their game, or add a cycle.")


def without_game(tournament: Tournament, index: int) -> Tournament:
    """A game that the format demands comes back as unplayed."""
    games = tuple(game for place, game in enumerate(tournament.games) if place != index)
    return rescheduled(replace(tournament, games=games))


def with_bye(tournament: Tournament, round: int, player: int, share: float | None) -> Tournament:
    """The tournament with this bye in place of any other that the player has in the round. None removes it."""
    byes = [bye for bye in tournament.byes if (bye.round, bye.player) != (round, player)]
    if share is not None:
        if any(game.round == round and not game.inferred for game in tournament.games_of(player)):
            raise InputError(f"{tournament.labels[player]} has a game in round {round}. Remove it first.")
        byes.append(Bye(round, player, share, ahead=round > tournament.last_round))
    return replace(tournament, byes=tuple(sorted(byes, key=lambda bye: (bye.round, bye.player))))


def with_playoff_winner(tournament: Tournament, round: int, playoff: Playoff, winner: int | None) -> Tournament:
    """The tournament with the winner of a play-off as the host names them. None leaves it to the games again."""
    rulings = list(tournament.rulings) if tournament.is_knockout_round(round) else []
    rulings = [ruling for ruling in rulings if not (ruling.round == round and ruling.winner in playoff.players)]
    if winner is not None:
        rulings.append(Ruling(round, winner))
    return replace(tournament, rulings=tuple(rulings))


def with_name(tournament: Tournament, name: str) -> Tournament:
    return replace(tournament, name=_checked_name(name))


def with_player_name(tournament: Tournament, player: int, name: str) -> Tournament:
    name = _checked_name(name)
    if any(other.name == name for seat, other in enumerate(tournament.players) if seat != player):
        raise InputError(f"Another player is called {quoted(name)}. Give a name that tells them apart.")
    return tournament.with_players({player: tournament.players[player].renamed(name)})


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise InputError("A name cannot be empty. Type one.")
    limits.enforce(len(name), limits.NAME_CHARACTERS, "characters in a name", "Shorten it.")
    return name


def with_withdrawal(tournament: Tournament, player: int, withdrawn: bool, annulled: bool = False) -> Tournament:
    """The tournament with a player marked as withdrawn, or as not.

    In a Swiss the guess stays, since it is about those whom the host has not marked.
    """
    if annulled and (tournament.format is not Format.ROUND_ROBIN or tournament.squads):
        raise InputError("Only a round robin of individuals leaves out a withdrawn player's games. Count them.")
    marked = replace(tournament.players[player], withdrawn=withdrawn, still_playing=False, annulled=annulled)
    if annulled:
        games = tuple(game for game in tournament.games if not (game.pending and player in game.pair))
        tournament = replace(tournament, games=games)
    changed = rescheduled(tournament.with_players({player: marked}))
    return changed if tournament.format is Format.SWISS else changed.without_guesses(Guess.WITHDRAWALS)


def with_the_rest_forfeited(tournament: Tournament, player: int) -> Tournament:
    """A round robin with a withdrawn player's remaining games as wins for the opponents."""
    playing = with_withdrawal(tournament, player, False)
    forfeits = {
        index: Result.BLACK_BY_FORFEIT if game.white == player else Result.WHITE_BY_FORFEIT
        for index, game in enumerate(playing.games)
        if game.pending and player in game.pair
    }
    games = (
        replace(game, result=forfeits[index], inferred=False) if index in forfeits else game
        for index, game in enumerate(playing.games)
    )
    return with_withdrawal(replace(playing, games=tuple(games)), player, True)


def with_still_playing(tournament: Tournament, players: Collection[int]) -> Tournament:
    """The tournament with these players in the rounds to come, although games of theirs are missing."""
    for player in players:
        tournament = with_withdrawal(tournament, player, False)
    if tournament.format is not Format.SWISS:
        return tournament
    return tournament.with_players({seat: replace(tournament.players[seat], still_playing=True) for seat in players})


def with_length(tournament: Tournament, rounds: int) -> Tournament:
    if tournament.format is Format.MATCH:
        tournament = _with_playoff_after(tournament, rounds)
    changed = with_schedule(tournament, tournament.format, rounds)
    if tournament.format is Format.KNOCKOUT:
        return changed
    # Whoever gives a length has accepted the format that it is a length of.
    return changed.without_guesses(Guess.LENGTH, Guess.FORMAT, Guess.ENDED)


def _with_playoff_after(match: Tournament, length: int) -> Tournament:
    """The match with any games after its full length as a play-off, if it was level then."""
    if not match.earliest_round < length < match.last_round or len(set(match.after_round(length).scores)) > 1:
        return match
    listed = [game for game in match.games if not game.owed]
    games = [replace(game, kind=Kind.PLAYOFF) if game.round > length else game for game in listed]
    return replace(match, games=tuple(games))


def with_another_round(tournament: Tournament) -> Tournament:
    """A round robin grows by a whole cycle. A length that was a guess stays one."""
    step = cycle_length(tournament) if tournament.format is Format.ROUND_ROBIN else 1
    return with_schedule(tournament, tournament.format, tournament.rounds + step)


def going_on(tournament: Tournament) -> Tournament:
    """Reopen an event that was taken to be over because of its age. Its length is then a guess again."""
    if Guess.ENDED not in tournament.guesses:
        return tournament
    if is_past_first_stage(tournament):
        return with_last_stage_going_on(tournament)
    is_unfinished = any(game.pending for game in tournament.regular_games)
    ends_in_a_knockout = tournament.is_knockout_round(tournament.rounds)
    if ends_in_a_knockout or is_unfinished:
        length = Guess.MATCH_LENGTH if ends_in_a_knockout else Guess.LENGTH
        return replace(tournament, ended=False).without_guesses(Guess.ENDED).with_guesses(length)
    longer = with_another_round(tournament)
    if longer.format is Format.ROUND_ROBIN:
        return longer
    is_swiss = longer.format is Format.SWISS
    usual = usual_swiss_rounds(len(longer.players), longer.rounds) if is_swiss else usual_match_games(longer.rounds)
    return with_schedule(longer, longer.format, usual)


def with_match_games(tournament: Tournament, games: int, from_round: int = 1) -> Tournament:
    """A knockout's games to a match, from this round on."""
    earlier = [tournament.games_to_a_match(round) for round in range(tournament.rounds_before_knockout + 1, from_round)]
    return with_match_lengths(tournament, (*earlier, games))


def with_match_lengths(tournament: Tournament, match_games: tuple[int, ...]) -> Tournament:
    """A knockout's games to a match, round by round. Where that changes, the games past it are a play-off's."""
    if knockout := tournament.closing_knockout:
        later = (*tournament.later_legs[:-1], replace(knockout, match_games=match_games))
        return with_later_legs(tournament, later).without_guesses(Guess.MATCH_LENGTH)
    changed = replace(tournament, match_games=match_games)
    listed = [game for game in tournament.games if not game.owed]
    met: Counter[tuple[int, Pair]] = Counter()
    sorted_anew = []
    for game in listed:
        met[game.round, game.pair] += 1
        is_regular = met[game.round, game.pair] <= changed.games_to_a_match(game.round)
        kind = Kind.REGULAR if is_regular else Kind.PLAYOFF
        is_changed = changed.games_to_a_match(game.round) != tournament.games_to_a_match(game.round)
        sorted_anew.append(replace(game, kind=kind) if is_changed else game)
    return rescheduled(replace(changed, games=tuple(sorted_anew))).without_guesses(Guess.LENGTH, Guess.MATCH_LENGTH)


def formats_for(tournament: Tournament) -> list[Format]:
    if tournament.has_groups:
        return [Format.ROUND_ROBIN]
    no_knockout = tournament.squads or tournament.later_legs
    return [format for format in Format if not (no_knockout and format is Format.KNOCKOUT)]


def with_format(tournament: Tournament, format: Format) -> Tournament:
    """The tournament in this format. If that is a change, it gets a length that suits the format, as a guess."""
    if format is tournament.format:
        return tournament.without_guesses(Guess.FORMAT)
    tournament = match_scoring.suited_to(tournament, format)
    players = len(tournament.players)
    listed_rounds = (game.round for game in tournament.regular_games if not game.owed)
    listed = max((round for round in listed_rounds if round <= first_length(tournament)), default=1)
    if format is Format.ROUND_ROBIN:
        cycle = rounds_per_cycle(players)
        rounds = math.ceil(listed / cycle) * cycle
    elif format is Format.KNOCKOUT:
        rounds = max(listed, math.ceil(math.log2(players)))
    else:
        rounds = usual_swiss_rounds(players, listed)
    rounds += later_rounds(tournament)
    changed = with_schedule(replace(tournament.with_every_game_counted(), ended=False), format, rounds)
    return changed.without_guesses(Guess.FORMAT, Guess.MATCH_LENGTH, Guess.ENDED).with_guesses(Guess.LENGTH)


def with_rules(tournament: Tournament, rules: Rules) -> Tournament:
    """Mini-matches keep their length and their points, of which no preset says anything."""
    if tournament.rules.scoring.games > 1:
        rules = replace(rules, scoring=tournament.rules.scoring)
    return replace(tournament, rules=rules).without_guesses(Guess.RULES)


def presets_for(tournament: Tournament) -> dict[str, Rules]:
    return TEAM_PRESETS if tournament.squads else PRESETS


def with_preset(tournament: Tournament, rules: Rules) -> Tournament:
    """Points that came from the file or the host stay, unless the preset has points of its own."""
    scoring = tournament.rules.scoring
    if tournament.squads:
        # Every team preset has the usual match points, so other ones are the event's own.
        return with_scoring(with_rules(tournament, rules), scoring)
    if rules.name == GRAND_CHESS_TOUR:
        return with_rules(with_blitz_to_come(tournament), rules)
    # A rapid that counts double does so however a tie is broken.
    came_with_a_preset = any(scoring == other.scoring for other in PRESETS.values() if other.name != GRAND_CHESS_TOUR)
    if rules.scoring == Scoring() and not came_with_a_preset:
        rules = replace(rules, scoring=scoring)
    return with_rules(tournament, rules)


def with_scoring(tournament: Tournament, scoring: Scoring) -> Tournament:
    """A preset with points of its own names them in its summary, so other points make it the host's own."""
    tournament = match_scoring.with_pairings_of(tournament, scoring)
    rules = replace(tournament.rules, scoring=scoring)
    named = presets_for(tournament).get(rules.name)
    if named and named.scoring not in (Scoring(), scoring):
        rules = as_own(rules)
    return replace(tournament, rules=rules)


def confirmed(tournament: Tournament, guess: Guess) -> Tournament:
    """The host says that the guess is right."""
    if guess is Guess.LENGTH and tournament.format is not Format.KNOCKOUT:
        return with_length(tournament, tournament.rounds)
    return tournament.without_guesses(guess)


def with_stake(tournament: Tournament, stake: Stake, qualified: Collection[int]) -> Tournament:
    """The tournament with these places at stake. `qualified` are the players who need none of the places."""
    if len(set(qualified)) == len(tournament.players):
        raise InputError("With everyone qualified already, nothing is at stake. Leave someone in the race.")
    players = (replace(player, qualified=seat in qualified) for seat, player in enumerate(tournament.players))
    changed = replace(tournament, stake=stake, players=tuple(players))
    return changed if changed.asks_first_place else with_next_stage_settled(changed)  # Places are this table's own.
