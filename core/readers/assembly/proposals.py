"""The event's rules: the user's, a known event's, or else a proposal that its play-off games fit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...tournament import Format, Game, Guess, Kind, Result, Rules, Speed, Stage, Stake, Tournament, preset
from ...tournament.custom_rules import own_rules, with_stated_order
from ...tournament.matches import matches
from ...tournament.playoff import Playoff, walk
from ...tournament.rules import FOR_INDIVIDUALS, FOR_TEAMS
from ...tournament.standings import first_place
from ...tournament.tiebreak_codes import StatedOrder
from ..draft import Pairing
from ..values import speed_of
from .stated import Stated

_USUAL_RULES = {
    Format.ROUND_ROBIN: "shared",
    Format.MATCH: "shared",
    Format.SWISS: "fide-swiss",
    Format.KNOCKOUT: "world-cup",
}
_USUAL_PLAYOFFS = {Format.ROUND_ROBIN: "tata-steel", Format.MATCH: "title-match"}
# The pairs of games that follow the first stage, the commonest first.
_FURTHER_PAIRS = (1, 0, 2, 3, 4, 5)


def with_rules(tournament: Tournament, stated: Stated, pairings: list[Pairing]) -> Tournament:
    if stated.options.rules:
        return replace(tournament, rules=preset(stated.options.rules))
    if not set(stated.tiebreaks) <= set(FOR_TEAMS if tournament.squads else FOR_INDIVIDUALS):
        stated = replace(stated, tiebreaks=(), has_every_tiebreak=False)  # A team event is read for its players.
    known = stated.billing.known(tournament.format)
    if known:
        rules = preset(known.rules)
        tournament = replace(tournament, rules=_as_stated(rules, stated) if stated.has_every_tiebreak else rules)
    else:
        tournament = replace(tournament, rules=_proposal(tournament, stated, pairings))
        is_stated = stated.has_every_tiebreak and not tournament.rules.playoff
        tournament = tournament if is_stated else tournament.with_guesses(Guess.RULES)
    return tournament


def with_usual_stake(tournament: Tournament, stated: Stated) -> Tournament:
    known = stated.billing.known(tournament.format)
    if known and known.qualifiers:
        return replace(tournament, stake=Stake(known.qualifiers, qualifying=True))
    return tournament


def _proposal(tournament: Tournament, stated: Stated, pairings: list[Pairing]) -> Rules:
    usual = _usual_rules(tournament, stated)
    deciders = [pairing for pairing in pairings if pairing.kind is Kind.PLAYOFF]
    if not deciders:
        return usual
    has_armageddon = any(game.named_armageddon for game in deciders)

    def merit(rules: Rules) -> tuple[int, int]:
        """The fewer play-offs that do not fit the better, and then the more that end with their last game."""
        playoffs = _playoffs(replace(tournament, rules=rules))
        fitting = [playoff for playoff in playoffs if playoff.fits and (has_armageddon or not _won_by_a_draw(playoff))]
        ended = [playoff for playoff in fitting if playoff.winner is not None]
        return len(fitting) - len(playoffs), len(ended)

    return max(_candidates(tournament, usual, deciders, has_armageddon), key=merit)


def _usual_rules(tournament: Tournament, stated: Stated) -> Rules:
    if any(game.kind is Kind.ARMAGEDDON for game in tournament.games):
        return preset("norway")
    likely = stated.billing.likely(tournament.format)
    if tournament.squads:
        usual = preset(likely.rules if likely else "league")
    else:
        usual = preset(likely.rules if likely else _USUAL_RULES[tournament.format])
    return _as_stated(usual, stated) if stated.tiebreaks else usual


def _as_stated(rules: Rules, stated: Stated) -> Rules:
    return with_stated_order(rules, StatedOrder(stated.tiebreaks, stated.forfeits_count_in))


def _candidates(tournament: Tournament, usual: Rules, deciders: list[Pairing], has_armageddon: bool) -> Iterator[Rules]:
    """The likeliest first."""
    if usual.playoff:
        yield usual
    elif tournament.format in _USUAL_PLAYOFFS:
        yield preset(_USUAL_PLAYOFFS[tournament.format])
    schedules = list(_schedules(tournament.format, deciders, has_armageddon))
    for stages in schedules:
        yield own_rules(usual, usual.tiebreaks, stages)
    if tournament.format in (Format.ROUND_ROBIN, Format.SWISS):
        # Of several who are level, only two may play off. Unknown tie-breaks chose them.
        for stages in schedules:
            yield replace(own_rules(usual, (), stages), playoff_field=2)


def _schedules(format: Format, deciders: list[Pairing], has_armageddon: bool) -> Iterator[tuple[Stage, ...]]:
    is_blitz = speed_of("", deciders[0].minutes, deciders[0].allotted) is Speed.BLITZ
    speed = Speed.BLITZ if is_blitz else Speed.RAPID
    last = Stage(Speed.ARMAGEDDON if has_armageddon else Speed.BLITZ, 1)
    for first in (Stage(speed, 2), Stage(speed, 2, cycles=2), Stage(speed, 4)):
        for pairs in _FURTHER_PAIRS:
            yield (first, *[Stage(Speed.BLITZ, 2)] * pairs, last)
    # A lone game is far more often the first of two than sudden death. A knockout has one in each match.
    if has_armageddon or (len(deciders) > 1 and format is not Format.KNOCKOUT):
        yield (last,)


def _playoffs(tournament: Tournament) -> list[Playoff]:
    """Each one that has games."""
    if tournament.format is Format.KNOCKOUT:
        return [match.playoff for match in matches(tournament) if match.playoff.begun or not match.playoff.fits]
    by_score: dict[float, list[Game]] = defaultdict(list)
    for game in tournament.games:
        if game.kind is Kind.PLAYOFF:
            by_score[max(tournament.scores[player] for player in game.pair)].append(game)
    playoffs = []
    for score, games in by_score.items():
        for_first = first_place(tournament) if score == max(tournament.scores) else None
        players = {player for game in games for player in game.pair}
        playoffs.append(for_first or walk(players, tournament.rules.stages, games))
    return playoffs


def _won_by_a_draw(playoff: Playoff) -> bool:
    in_armageddon = bool(playoff.stages) and playoff.stages[0].speed is Speed.ARMAGEDDON
    return in_armageddon and any(game.result is Result.DRAW for game in playoff.games)
