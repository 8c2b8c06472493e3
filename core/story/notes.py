"""Show notes that suit the moment: a preview, the middle of an event, its last round, or a recap."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..odds.outlook import Odds, Swing
from ..odds.paths.fates import Endings
from ..tournament import OVER_THE_BOARD, Format, Tournament
from ..tournament.attendance import paired_rounds
from ..tournament.leg_names import knockout_round
from ..tournament.matches import matches
from ..tournament.progress import open_ended, played_out
from ..words import a_chance, counted, listed, points, spoken_percent
from . import mini_matches, needs, qualifying, sentences, stages, stakes
from .rounds import match_score
from .vocabulary import names_or_count, round_name, terms

_MOST_CONTENDERS = 2  # Each gets a sentence of three numbers, and a listener can follow only so many.
_MOST_AT_THE_END = 4  # Those of the Candidates' last round in 2024.
_WORTH_WATCHING = 0.02  # The share of a place that a game is expected to move.
_MOST_OUTSIDERS = 3
_CONTENDER = 0.03  # With a smaller chance, a player is not worth a sentence.
_NOTICEABLE = 0.01  # Chances are read out in whole percentage points.
_MOST_GROUPS = 4  # With more, a sentence for each is a list.
_IN_THE_HEADLINE = 2  # It names the favourite and the next.


class EventPhase(StrEnum):
    PREVIEW = "Preview"
    MID_EVENT = "Mid-event"
    LAST_ROUND = "Last round"
    RECAP = "Recap"


class Change(NamedTuple):
    """What a move in the odds is measured from: the what-ifs, an episode, or else the latest round."""

    before: Floats | None
    what_if: bool = False
    episode: str = ""  # `episode 3`


def phase(tournament: Tournament, odds: Odds) -> EventPhase:
    """A play-off belongs to the last round. An event of unknown length has none."""
    if odds.over or (odds.presumed is not None and played_out(tournament)):
        return EventPhase.RECAP
    all_decided = odds.race.settled and odds.champion is not None
    if all_decided and tournament.current_round == tournament.rounds:  # Only boards that do not matter are left.
        return EventPhase.RECAP
    if not tournament.current_round and not any(tournament.scores):
        return EventPhase.PREVIEW
    if open_ended(tournament):
        return EventPhase.MID_EVENT
    if stages.ends_in_knockout(tournament):
        is_last = any(match.round == tournament.rounds for match in matches(tournament))
    elif tournament.legs[-1].format is Format.SWISS and paired_rounds(tournament) < tournament.rounds - 1:
        is_last = False
    else:
        is_last = all(game.round == tournament.rounds for game in tournament.regular_games if game.pending)
    return EventPhase.LAST_ROUND if is_last else EventPhase.MID_EVENT


def talking_points(
    tournament: Tournament, odds: Odds, change: Change, surprises: Sequence[str], looking_back: Sequence[str]
) -> list[str]:
    """What there is to say in this phase of the event.

    `surprises` are what a preview adds to the field, and `looking_back` what a recap adds to the result.
    """
    now = phase(tournament, odds)
    if now is EventPhase.PREVIEW:
        return list(_preview(tournament, odds, surprises))
    contest, own, _ = stages.present(tournament, odds)
    if now is EventPhase.RECAP:
        return [*_result(contest, own), *looking_back]
    moved = []
    if change.before is not None and odds.race.presumed is None:
        moved = list(filter(None, [_biggest_mover(tournament, odds, change.before, change)]))
    if contest.format is Format.KNOCKOUT:
        return [*moved, *_still_in(contest, own), *_ahead(contest, own, now)]
    if contest.closing_knockout:  # It has begun, and who else is in it is not known.
        return moved
    if tournament.closing_knockout:
        return [*_at_the_line(contest), *_places_left(contest, own), *moved, *_ahead(contest, own, phase(contest, own))]
    return [*_top_or_foot(tournament, odds), *moved, *_ahead(tournament, odds, now)]


def _preview(tournament: Tournament, odds: Odds, surprises: Sequence[str]) -> Iterator[str]:
    race = odds.race
    names = tournament.labels
    outsiders = [player for player in race.order[_IN_THE_HEADLINE:] if race.chances[player] >= _CONTENDER]
    named_in_headline = sentences.headline(tournament, odds)
    outsiders = [player for player in outsiders if names[player] not in named_in_headline][:_MOST_OUTSIDERS]
    if outsiders and not stakes.asks_relegation(tournament):  # That headline names all who are worth naming.
        chances = listed(f"{names[player]} at {sentences.chance(odds, player)}" for player in outsiders)
        # With a closing knockout, the headline ends on who goes through.
        opening = f"Next in the {stakes.odds_noun(tournament)}" if tournament.closing_knockout else "Then"
        yield f"{opening} {'come' if len(outsiders) > 1 else 'comes'} {chances}."
    yield from _field(tournament)
    yield from surprises
    yield from _game_to_watch(tournament, odds)
    yield from _finish(tournament, odds)


def _field(tournament: Tournament) -> Iterator[str]:
    ratings = [player.rating or 0 for player in tournament.players]
    best = max(ratings)
    if not best or ratings.count(best) > 1:
        return
    top_seed = tournament.labels[ratings.index(best)]
    if len(ratings) > 2:
        yield f"{top_seed} is the highest rated of the {terms(tournament).count_players(len(ratings))}, at {best}."
    elif min(ratings):
        yield f"{top_seed} is the higher rated, {best} to {min(ratings)}."


def _top_or_foot(tournament: Tournament, odds: Odds) -> Iterator[str]:
    if tournament.last_round and not played_out(tournament):
        yield from _foot(tournament) if stakes.asks_relegation(tournament) else _lead(tournament, odds)


def _at_the_line(table: Tournament) -> Iterator[str]:
    """The scores on either side of the last place that goes through, in each group."""
    groups = stages.groups(table)
    places = table.stake.places // len(groups)
    if len(groups) > _MOST_GROUPS or not table.last_round or played_out(table):
        return
    for title, seats in groups.items():
        if places >= len(seats):
            continue
        above, below = sorted((table.scores[seat] for seat in seats), reverse=True)[places - 1 : places + 1]
        inside, outside = ([seat for seat in seats if table.scores[seat] == score] for score in (above, below))
        opening = f"In {title}, the line" if title else "The line for going through"
        if above == below:
            yield f"{opening} runs through {names_or_count(table, inside)}, level on {points(above)}."
        else:
            upper, lower = names_or_count(table, inside), names_or_count(table, outside)
            yield f"{opening} falls between {upper} on {points(above)}, and {lower} on {points(below)}."


def _places_left(table: Tournament, odds: Odds) -> Iterator[str]:
    race = odds.race
    # Until someone is through, the headline speaks of the line.
    if race.through.any() and not race.settled and race.presumed is None and not table.has_groups:
        yield qualifying.contest(table, odds)


def _still_in(tournament: Tournament, odds: Odds) -> Iterator[str]:
    open_matches = [match for match in matches(tournament) if match.winner is None]
    if not open_matches:
        return
    round = open_matches[0].round
    if round < tournament.rounds:
        yield f"{counted(int(odds.alive.sum()), 'player')} can still win the event."
        return
    for match in open_matches:
        one, other = (tournament.labels[player] for player in match.pair)
        yield f"{one} plays {other} {'for third place' if match.for_third else 'in the final'}."


def _lead(tournament: Tournament, odds: Odds) -> Iterator[str]:
    best = max(tournament.scores)
    worst = min(tournament.scores)
    if tournament.format is Format.MATCH and best > worst and not open_ended(tournament):
        yield f"{tournament.labels[tournament.scores.index(best)]} leads {points(best)}–{points(worst)}."
    else:
        yield sentences.the_lead(tournament, odds)
        yield from _chasers(tournament, odds)


def _foot(tournament: Tournament) -> Iterator[str]:
    """The scores on either side of the line, and all below it."""
    scores = tournament.scores
    last_safe = sorted(scores, reverse=True)[tournament.stake.places - 1]
    groups = []
    for score in sorted({score for score in scores if score <= last_safe}):
        teams = [team for team in tournament.field if scores[team] == score]
        groups.append(f"{names_or_count(tournament, teams)} on {points(score)}")
    yield f"From the foot of the table: {', then '.join(groups)}."


def _chasers(tournament: Tournament, odds: Odds) -> Iterator[str]:
    lower = [score for score in tournament.scores if score < max(tournament.scores)]
    if not lower:
        return
    chasers = [player for player in odds.race.order if tournament.scores[player] == max(lower)]
    verb = "are" if len(chasers) > 1 else "is"
    yield f"{names_or_count(tournament, chasers)} {'finished' if odds.over else verb} on {points(max(lower))}."


def _biggest_mover(tournament: Tournament, odds: Odds, before: Floats, change: Change) -> str:
    race = odds.race
    moves = np.abs(race.chances - before)
    mover = int(moves.argmax())
    if moves[mover] < _NOTICEABLE:
        return "" if race.settled else "The odds barely moved."
    name = tournament.labels[mover]
    was = spoken_percent(before[mover])
    if change.what_if:
        cause, earlier, link = "the what-ifs", "before", "with"
    elif change.episode:
        cause, earlier, link = change.episode, "in", "since"
    else:
        cause, earlier, link = round_name(tournament, tournament.current_round), "before", "in"
    if not race.alive[mover]:
        if stakes.asks_relegation(tournament):
            return f"{name} had {a_chance(before[mover])} to stay up {earlier} {cause}, and is now relegated."
        return f"{name} was at {was} {earlier} {cause}, and is now out of the race."
    if race.through[mover]:
        return f"{name} was at {was} {earlier} {cause}, and is now sure of {stakes.prize(tournament)}."
    direction = "up" if race.chances[mover] > before[mover] else "down"
    if stakes.asks_relegation(tournament) or (tournament.closing_knockout and not stages.is_in_knockout(tournament)):
        link = f"in the {stakes.odds_noun(tournament)} {link}"
    move = f"{direction} from {was} to {spoken_percent(race.chances[mover])}"
    if tournament.format is Format.MATCH:  # Both players move as far.
        return f"{name} went {move} {link} {cause}."
    return f"The biggest mover {link} {cause} is {name}, {move}."


def _ahead(tournament: Tournament, odds: Odds, now: EventPhase) -> Iterator[str]:
    race = odds.race
    if race.settled or race.presumed is not None:
        return
    if now is EventPhase.LAST_ROUND:
        yield from _paths(tournament, odds) or _contenders_games(tournament, odds, _MOST_AT_THE_END)
    else:
        yield from _game_to_watch(tournament, odds)
        yield from _contenders_games(tournament, odds, _MOST_CONTENDERS)
        yield from _out_of_the_race(tournament, odds)
    if not played_out(tournament):
        yield from _finish(tournament, odds)


def _out_of_the_race(tournament: Tournament, odds: Odds) -> Iterator[str]:
    race = odds.race
    out = [player for player in race.order if not race.alive[player] and not race.left_out[player]]
    if out and tournament.format is not Format.KNOCKOUT:
        yield f"{names_or_count(tournament, out)} can no longer {stakes.goal(tournament)}."


def _paths(tournament: Tournament, odds: Odds) -> list[str]:
    """The leading contenders', unless one is too long to follow by ear."""
    told = needs.sentences(tournament, odds)
    leading = [told[player] for player in stakes.to_watch(tournament, odds.race) if player in told][:_MOST_AT_THE_END]
    if any(len(words.split()) > needs.MOST_WORDS for words in leading):
        return []
    if sum(words.endswith(needs.MORE_PATHS) for words in leading) > 1:  # Once is enough for the ear.
        return [*(words.removesuffix(needs.MORE_PATHS).strip() for words in leading), "Those are not the only paths."]
    return leading


def _finish(tournament: Tournament, odds: Odds) -> Iterator[str]:
    if stages.ends_in_knockout(tournament) or not tournament.asks_first_place:
        return
    if tournament.format is not Format.MATCH or open_ended(tournament):
        yield sentences.finish(tournament, odds)
    elif 0 < odds.tie_for_first < 1:  # A match's winning score is no news.
        yield f"The chance that the match ends level is {spoken_percent(odds.tie_for_first)}."


def _game_to_watch(tournament: Tournament, odds: Odds) -> Iterator[str]:
    if tournament.format is Format.MATCH or not odds.swings or odds.swings[0].size < _WORTH_WATCHING:
        return
    names = tournament.labels
    game = tournament.games[odds.swings[0].game]
    if odds.race.chances[list(game.pair)].max() < _CONTENDER:  # Between outsiders, a swing is mostly noise.
        return
    when = round_name(tournament, game.round)
    if tournament.format is Format.KNOCKOUT:
        when = f"the {knockout_round(tournament, game.round)}"
    where = f", in {when}" if game.round_known else ""
    yield f"The {terms(tournament).game} to watch is {names[game.white]} against {names[game.black]}{where}."


def _contenders_games(tournament: Tournament, odds: Odds, most: int) -> Iterator[str]:
    race = odds.race
    # Of a mini-match, only the next game: it comes last here, and so replaces the later ones.
    latest_first = sorted(odds.swings, key=lambda swing: swing.game, reverse=True)
    next_game_of = {player: swing for swing in latest_first for player in tournament.games[swing.game].pair}
    contenders = [
        player
        for player in stakes.followed_order(tournament, race)
        if player in next_game_of and _CONTENDER <= race.chances[player] <= 1 - _NOTICEABLE
    ]
    opening = ""
    if stakes.asks_going_through(tournament):
        contenders.sort(key=lambda player: abs(race.chances[player] - 0.5))
        opening = "In the race to go through, "  # The headline gave the chances to win.
    proved = needs.proved(tournament)
    # Of two rivals for one place, the chances of one tell the other's.
    for player in contenders[: 1 if len(race.contenders) == 2 else most]:
        yield opening + _stakes(tournament, next_game_of[player], player, proved)
        opening = ""


def _stakes(tournament: Tournament, swing: Swing, player: int, found: Endings | None) -> str:
    """A sentence on where each result of the game leaves the player."""
    game = tournament.games[swing.game]
    opponent = tournament.labels[game.opponent_of(player)]
    number = game.round if tournament.format is Format.MATCH else sentences.game_number(tournament, swing.game)
    when = f" in game {number}" if number else ""
    is_classical = tournament.scoring_in(game.round).armageddon_bonus and not tournament.scored_match(game)
    classical = " in classical" if is_classical else ""
    ways = (f"by beating {opponent}{when}{classical}", "with a draw", "with a loss")
    chances = dict(zip(OVER_THE_BOARD, swing.chances_in_order(game)[:, player].tolist(), strict=True))
    best_first = OVER_THE_BOARD if player == game.white else OVER_THE_BOARD[::-1]

    is_out = "is relegated" if stakes.asks_relegation(tournament) else "is out"
    clauses = []
    verb = "goes to"
    for result, way in zip(best_first, ways, strict=True):
        succeeds = needs.succeeds_after(tournament, found, game, result, player)
        if succeeds:
            clauses.append(f"makes sure of {stakes.prize(tournament)} {way}")
        elif succeeds is False:
            clauses.append(f"{is_out} {way}")
        else:
            clauses.append(f"{verb} {spoken_percent(chances[result])} {way}")
            verb = "to"
    if_won, if_drawn, if_lost = clauses
    name = tournament.labels[player]
    if stakes.asks_relegation(tournament):  # The headline gave the opposite chance.
        name = f"In the race to stay up, {name}"
    if if_drawn.startswith("makes sure"):
        return f"{name} {if_drawn} against {opponent}, and {if_lost}."
    if if_drawn.startswith(is_out):
        return f"{name} {if_won}, and {is_out} otherwise."
    if if_drawn.startswith("to") and if_drawn.removesuffix(ways[1]) == if_lost.removesuffix(ways[2]):
        return f"{name} {if_won}, and {if_drawn.removesuffix(ways[1])}otherwise."
    if if_drawn.startswith("to") and if_lost.startswith(is_out):
        return f"{name} {if_won} and {if_drawn}, but {if_lost}."
    return f"{name} {if_won}, {if_drawn}, and {if_lost}."


def _result(tournament: Tournament, odds: Odds) -> Iterator[str]:
    names = tournament.labels
    if tournament.format is Format.KNOCKOUT:
        for match in matches(tournament):
            if match.round == tournament.rounds and match.winner is not None and match.loser is not None:
                score = "–".join(match_score(tournament, match, player) for player in (match.winner, match.loser))
                where = "for third place" if match.for_third else "in the final"
                how = ", counting the play-off" if match.in_playoff else ""
                yield f"{names[match.winner]} beat {names[match.loser]} {score} {where}{how}."
        return
    if stakes.asks_relegation(tournament):
        yield from _foot(tournament)
        return
    if not odds.over:
        yield from _lead(tournament, odds)
        return
    best = max(tournament.scores)
    edged_out = [player for player in odds.order if tournament.scores[player] == best and not odds.alive[player]]
    if edged_out:
        yield f"{names_or_count(tournament, edged_out)} also scored {points(best)}."
    yield from _chasers(tournament, odds)
    if odds.champion is not None and not tournament.earliest_round:
        yield _record(tournament, odds.champion)


def _record(tournament: Tournament, player: int) -> str:
    if tournament.counts_matches:
        return mini_matches.record(tournament, player)
    shares = [game.share_of(player) for game in tournament.games_of(player) if game.played]
    verbs = {1: "won", 0.5: "drew", 0: "lost"}
    parts = [f"{verb} {shares.count(share) or 'none'}" for share, verb in verbs.items()]
    games = terms(tournament).count_games(len(shares))
    if any(leg.scoring.armageddon_bonus for leg in tournament.legs):
        games = counted(len(shares), "classical game")
    return f"Of {games}, {tournament.labels[player]} {listed(parts)}."
