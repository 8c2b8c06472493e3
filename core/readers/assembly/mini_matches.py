"""Reads a round robin or a Swiss whose pairings have several games, and asks how those are scored."""

import re
from collections import defaultdict
from dataclasses import replace

from ... import limits
from ...errors import InputError
from ...tournament import (
    Bye,
    Format,
    Game,
    Guess,
    Kind,
    Player,
    Result,
    Scoring,
    Speed,
    Tiebreak,
    Tournament,
    match_scoring,
)
from ...tournament.berger import rounds_per_cycle
from ...tournament.custom_rules import own_rules
from ...tournament.doubts import Answer, Doubt
from ...tournament.match_scoring import GAME_POINTS, MATCHES_WON, TWO_POINTS, WAYS
from ...tournament.mini_matches import first_games_only
from ...tournament.model import USUAL_MATCH_GAMES
from ...tournament.schedule import rescheduled
from ...words import quoted
from ..asking import Notes, ask, confirm
from ..draft import Pairing
from .armageddons import is_faster
from .known_events import Billing
from .seats import Pair, Seats, by_pair, by_round, field_size, lead_of, pair_of, players_in
from .stated import Stated
from .totals import Totals

# The Champions Chess Tour's finals of these years: two games and an armageddon, a point a match, then head to head.
_TOUR_FINALS = re.compile(r"(?:\bcct|champions chess tour) finals?\b", re.I)
_TOUR_FINALS_YEARS = (2023, 2024)
_TOUR_FINALS_PLAYERS = 8

_Match = list[Pairing]  # In the order of play.


def _is_known(billing: Billing) -> bool:
    is_its_field = billing.players == _TOUR_FINALS_PLAYERS and billing.year in _TOUR_FINALS_YEARS
    return is_its_field and _TOUR_FINALS.search(billing.name) is not None


def mark_mini_matches(pairings: list[Pairing], seats: Seats, stated: Stated) -> int:
    """The games to a pairing. With several, it sorts the pairings in place and marks each level match's armageddon.

    Raises `InputError` where a level match has more than one deciding game.
    """
    rounds = [list(by_pair(games, seats).values()) for games in by_round(pairings).values()]
    laid_out = stated.laid_out_matches if rounds and _one_opponent_each(rounds[0], seats) else None
    if not rounds or not (laid_out or _is_known(stated.billing) or _are_matches(rounds, seats)):
        return 1
    rounds, closing_games = _with_closing_duel_apart(rounds, seats)
    latest = rounds[-1][0][0].round
    # In the last round, a game that is called a play-off may be one for first place.
    earlier_deciders = (game for game in pairings if game.kind is not Kind.REGULAR and game.round not in (None, latest))
    has_deciders = any(earlier_deciders) or bool(laid_out and laid_out.armageddon_bonus)
    matches = [
        [game for game in match if game.kind is not Kind.PLAYOFF or has_deciders]
        for matches in rounds
        for match in matches
        if match[0].kind is Kind.REGULAR
    ]
    # An even length is likelier than the odd one below it, as it shares the colours out.
    lengths = sorted(range(USUAL_MATCH_GAMES, limits.MATCH_GAMES + 1), key=lambda games: games + 2 * (games % 2))
    if laid_out:
        lengths.insert(0, laid_out.games)
    length = next((games for games in lengths if _fit(matches, games, latest, seats)), None)
    if length is None:
        raise InputError(
            f"In {quoted(stated.billing.name)} the matches are not of one length, with at most an armageddon to follow."
            " Kibitz scores no longer tie-break. Keep only the game that decided each level match."
        )
    for match in matches:
        regular = _regular(match)[:length]
        for game in match[len(regular) :]:
            if _may_be_level(regular, seats):
                game.kind = Kind.ARMAGEDDON
            elif game.result is Result.PENDING:  # A broadcast may set up a board that is then not needed.
                pairings.remove(game)
    if closing_games and _can_be_level(pair_of(closing_games[0], seats), matches, length, seats):
        for game in closing_games:
            game.kind = Kind.PLAYOFF
    pairings.sort(key=lambda game: (game.kind is Kind.PLAYOFF, game.round or 0, game.part or 0))
    return length


def _regular(match: _Match) -> _Match:
    return [game for game in match if game.kind is Kind.REGULAR]


def _with_closing_duel_apart(rounds: list[list[_Match]], seats: Seats) -> tuple[list[list[_Match]], list[Pairing]]:
    """The rounds of a round robin's whole cycles, and the games after them if only two players have any."""
    whole = len(rounds) - len(rounds) % rounds_per_cycle(field_size(seats))
    games = [game for matches in rounds[whole:] for match in matches for game in match]
    is_a_duel = whole and len(players_in(games, seats)) == 2
    return (rounds[:whole], games) if is_a_duel else (rounds, [])


def _can_be_level(pair: Pair, matches: list[_Match], length: int, seats: Seats) -> bool:
    """Whether these two share the lead under any way of scoring the matches."""
    games = tuple(
        Game(game.round or 1, seats[game.white], seats[game.black], game.result, game.kind)
        for match in matches
        for game in match
        if game.black
    )
    players = (Player(""),) * field_size(seats)
    table = Tournament("", players, games, max(game.round for game in games))
    every_way = (table.with_scoring(way.with_games(length)).scores for way in WAYS.values())
    return any(all(scores[player] == max(scores) for player in pair) for scores in every_way)


def _one_opponent_each(matches: list[_Match], seats: Seats) -> bool:
    return len(players_in((match[0] for match in matches), seats)) == 2 * len(matches)


def _are_matches(rounds: list[list[_Match]], seats: Seats) -> bool:
    """Whether in the first round everyone has one opponent, and most play them again with the other colour."""
    first = [_regular(match) for match in rounds[0] if _regular(match)]
    returned = [match for match in first if _has_a_return_game(match, seats)]
    if not _one_opponent_each(first, seats) or 2 * len(returned) <= len(first):
        return False
    # Where only draws are replayed, the second games are armageddons.
    decisive = [match for matches in rounds[:-1] for match in matches if match[0].result is not Result.DRAW]
    return not decisive or any(len(match) > 1 for match in decisive)


def _has_a_return_game(match: _Match, seats: Seats) -> bool:
    if len(match) < 2 or is_faster(match[1], match[0]):
        return False
    return len({seats[game.white] for game in match}) > 1 or not match[0].colours_known


def _lead(match: _Match, seats: Seats) -> float:
    return abs(lead_of(seats[match[0].white], match, seats))


def _may_be_level(match: _Match, seats: Seats) -> bool:
    return _lead(match, seats) <= sum(game.result is Result.PENDING for game in match)


def _fit(matches: list[_Match], length: int, latest: int | None, seats: Seats) -> bool:
    """Whether no match goes on past this length but for an armageddon, and most of the past ones reach their end."""
    past = short = 0
    for match in matches:
        regular = _regular(match)
        deciders = [game for game in match[min(len(regular), length) :] if game.result is not Result.PENDING]
        if len(deciders) > 1 or len(regular) > length + 1:
            return False
        if len(regular) > length and not _may_be_level(regular[:length], seats):
            return False
        if match[0].round != latest:
            past += 1
            short += _lead(regular, seats) <= length - len(regular) and len(regular) < length
    return 2 * short <= past


def one_game_a_pairing(listed: Tournament) -> Tournament:
    """The event with only each pairing's first game, from which its format and its length show."""
    games = (game for game in first_games_only(listed.games) if game.kind is not Kind.ARMAGEDDON)
    return replace(listed, games=tuple(games))


def with_mini_matches(
    tournament: Tournament, listed: tuple[Game, ...], games: int, stated: Stated, totals: Totals, notices: Notes
) -> Tournament:
    """The event with all its listed games, at so many to a pairing, and scored as its games and the user say."""
    usual = tournament.rules.scoring
    by_games = Scoring(games=games) if usual.armageddon_bonus else replace(usual, games=games)
    # A play-off belongs to the last round.
    listed = tuple(game.in_round(min(game.round, tournament.rounds)) for game in listed)
    tournament = _with_whole_byes(replace(tournament.with_scoring(by_games), games=listed), totals)
    if tournament.format is Format.SWISS:
        if _has_armageddons(tournament):
            finding = "Level matches have a deciding game, which brings no points here: a Swiss counts the other games."
            confirm(notices, "deciders", finding, "If its table counts matches, these scores are wrong.", True)
    elif not totals or _misses(tournament, totals):
        tournament = tournament.with_scoring(_asked_scoring(tournament, stated, totals, notices))
    return rescheduled(_as_the_tour_finals(tournament) if _is_known(stated.billing) else tournament)


def _as_the_tour_finals(tournament: Tournament) -> Tournament:
    """One cycle of rapid games. Only the first tie-break is known, so the rules stay a guess."""
    if tournament.format is not Format.ROUND_ROBIN:
        return tournament
    rules = tournament.rules
    if not rules.tiebreaks:
        rules = own_rules(rules, (Tiebreak.DIRECT_ENCOUNTER,), rules.playoff)
    return replace(tournament, rules=rules, speed=Speed.RAPID).without_guesses(Guess.LENGTH, Guess.FORMAT)


def _has_armageddons(tournament: Tournament) -> bool:
    return any(game.kind is Kind.ARMAGEDDON for game in tournament.games)


def _misses(tournament: Tournament, totals: Totals) -> int:
    return sum(tournament.scores[player] != total for player, total in totals.items())


def _asked_scoring(tournament: Tournament, stated: Stated, totals: Totals, notices: Notes) -> Scoring:
    games = tournament.rules.scoring.games
    scorings = {name: way.with_games(games) for name, way in WAYS.items()}
    by_totals = [name for name in WAYS if totals and not _misses(tournament.with_scoring(scorings[name]), totals)]
    if len(by_totals) == 1:
        return scorings[by_totals[0]]
    is_known = _is_known(stated.billing)
    expects_armageddons = is_known or (stated.laid_out_matches and stated.laid_out_matches.armageddon_bonus)
    assumed = MATCHES_WON if expects_armageddons else _shown_by_the_games(tournament)
    doubt = Doubt(
        match_scoring.QUESTION,
        f"Each pairing is a match of {games} games. How is it scored?",
        tuple(Answer(name, way.label) for name, way in WAYS.items()),
        assumed,
        "" if is_known else f"We assume that {match_scoring.described(scorings[assumed])}.",
        blocks_verdicts=not is_known,
    )
    return scorings[ask(notices, doubt)]


def _shown_by_the_games(tournament: Tournament) -> str:
    """Nobody plays an armageddon, or stops once a match is decided, where the games' own points count."""
    if _has_armageddons(tournament):
        return MATCHES_WON
    past = [match for (round, _), match in tournament.mini_matches.items() if round < tournament.last_round]
    stopped_early = any(0 < match.games_left < abs(match.lead) for match in past)
    return TWO_POINTS if stopped_early else GAME_POINTS


def _with_whole_byes(tournament: Tournament, totals: Totals) -> Tournament:
    """The event with one bye for a whole round, which a file may list once or for each game.

    One that is listed once is worth the whole round, unless the totals count it as one game.
    """
    games = tournament.rules.scoring.games
    by_round: dict[tuple[int, int], list[Bye]] = defaultdict(list)
    for bye in tournament.byes:
        by_round[bye.round, bye.player].append(bye)

    def with_byes(once_is_whole: bool) -> Tournament:
        byes = []
        for own in by_round.values():
            share = sum(bye.share for bye in own) / (len(own) if once_is_whole else max(games, len(own)))
            byes.append(replace(own[0], share=share if share in (0, 0.5, 1) else own[0].share))
        return replace(tournament, byes=tuple(byes))

    return min(with_byes(True), with_byes(False), key=lambda event: _misses(event, totals))
