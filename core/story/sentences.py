"""The odds in the words of a host. Only what is proved is said as a fact."""

import numpy as np

from ..odds import Odds, Settings
from ..odds.race import ERRORS_IN_MARGIN
from ..tournament import Format, Guess, Kind, Tournament, legs
from ..tournament.attendance import paired_rounds
from ..tournament.leg_names import goes_by_speed, leg_number
from ..tournament.matches import matches
from ..tournament.playoff import Playoff
from ..tournament.progress import (
    has_no_verdicts,
    is_freely_paired,
    may_have_ended,
    missing_armageddons,
    open_ended,
    played_out,
)
from ..tournament.standings import first_place
from ..words import a_chance, counted, percent, points, spoken_percent
from . import qualifying, relegation, stages, stakes
from .vocabulary import names_or_count, round_name, round_word, terms

# Two players are neck and neck if so little separates them, and if they are favourites and not just two of a crowd.
_NECK_AND_NECK = 0.05
_FAVOURITE = 0.2
_CLOSE_RACE = "It is neck and neck: "
_ONE_OF_A_CROWD = 0.05  # Among such small chances, the order may be only the noise of the runs.
_LEAST_NOISE = 0.01  # In percentage points: the last digit that is ever shown.


def stage(tournament: Tournament) -> str:
    """`After round 7 of 14`. A length that is only a guess is left out."""
    if is_freely_paired(tournament):
        return f"After {counted(sum(not game.pending for game in tournament.games), 'game')}"
    latest = tournament.current_round
    if not latest:
        return f"Before {_round_of_all(tournament, tournament.earliest_round + 1)}"
    if _is_under_way(tournament, latest) and not tournament.ended:
        return f"During {_round_of_all(tournament, latest)}"
    if latest > tournament.table_rounds:
        return f"After {round_name(tournament, latest)}"
    if tournament.closing_knockout and latest == tournament.table_rounds and not open_ended(tournament):
        return f"Before {round_name(tournament, latest + 1)}"
    if goes_by_speed(tournament) and latest + 1 in legs.first_rounds(tournament):
        return f"Before the {tournament.leg_of(latest + 1).speed}"
    playoff = first_place(tournament)
    played_off = [game for game in tournament.games if game.kind is Kind.PLAYOFF and not game.pending]
    deciders = [game for game in played_off if playoff and game.white in playoff.players]
    if deciders:
        return f"After {_round_of_all(tournament, latest)} and {counted(len(deciders), 'play-off game')}"
    return f"After {_round_of_all(tournament, latest)}"


def _round_of_all(tournament: Tournament, round: int) -> str:
    """`round 7 of 14`, `blitz round 4 of 18`, `the final`."""
    name = round_name(tournament, round)
    is_last_leg = leg_number(tournament, round) == len(tournament.later_legs)
    if round > tournament.table_rounds or (open_ended(tournament) and (is_last_leg or not goes_by_speed(tournament))):
        return name
    return f"{name} of {tournament.leg_of(round).rounds if goes_by_speed(tournament) else tournament.table_rounds}"


def _is_under_way(tournament: Tournament, round: int) -> bool:
    if round > tournament.table_rounds:
        listed = [match for match in matches(tournament) if match.round == round]
        return stages.knockout_alone(tournament) is None or any(match.winner is None for match in listed)
    if tournament.later_legs and len(parts := legs.paired_parts(tournament)) + bool(tournament.closing_knockout) > 1:
        part = next(part for part in reversed(parts) if part.rounds_before < round)
        return _is_under_way(part.tournament, round - part.rounds_before)
    if tournament.format is Format.KNOCKOUT:
        return any(match.round == round and match.winner is None for match in matches(tournament))
    if tournament.format is Format.SWISS and paired_rounds(tournament) < round:
        return True
    open_games = [game for game in tournament.regular_games if game.pending] + missing_armageddons(tournament)
    return any(game.round == round for game in open_games)


def game_number(tournament: Tournament, index: int) -> int | None:
    """Which game of its mini-match this is, or None if the players meet only once in the round."""
    game = tournament.games[index]
    meetings = [
        place
        for place, other in enumerate(tournament.games)
        if other.round == game.round and other.pair == game.pair and other.kind is game.kind
    ]
    return meetings.index(index) + 1 if len(meetings) > 1 else None


def chance(odds: Odds, player: int, digits: int = 0) -> str:
    """A player's chance of what is at stake as text, or what has been proved instead.

    Where only a guess decides it, a number would mislead.
    """
    race = odds.race
    if race.left_out[player]:
        return "already in"
    if race.through[player]:
        return "through" if odds.other_race else "clinched"
    if not race.alive[player]:
        return "eliminated"
    if race.presumed is not None:
        return "ahead" if race.presumed[player] else "behind"
    return percent(float(race.chances[player]), digits)


def headline(tournament: Tournament, odds: Odds, what_if: bool = False) -> str:
    """The sentence that leads the odds. With `what_if`, some of the results are only supposed, and it says so."""
    if tournament.asks_first_place:
        sentence = _headline(tournament, odds)
    else:
        of_the_places = relegation.headline if stakes.asks_relegation(tournament) else qualifying.headline
        sentence = of_the_places(tournament, odds)
        first_place_is_news = odds.champion is not None or odds.over
        if first_place_is_news:
            sentence += f" {_headline(tournament, odds)}"
    if not what_if:
        return sentence
    return f"With these what-ifs: {sentence.removeprefix(_CLOSE_RACE)}"  # One colon is enough.


def _headline(tournament: Tournament, odds: Odds) -> str:
    if tournament.closing_knockout:
        return _with_closing_knockout(tournament, odds)
    if odds.presumed is not None and _final_may_go_on(tournament):
        games = counted(tournament.games_to_a_match(tournament.rounds), "game")
        return f"{tournament.labels[odds.presumed]} wins if the final is a match of {games}."
    if odds.champion is not None:
        return _victory(tournament, odds.champion) if odds.over else _clinched(tournament, odds.champion)
    if tournament.ended and not played_out(tournament) and tournament.format is not Format.KNOCKOUT:
        return _on_the_games_at_hand(tournament, odds)
    if tournament.format is Format.KNOCKOUT:
        if odds.presumed is not None and tournament.doubts and has_no_verdicts(tournament):
            return f"{tournament.labels[odds.presumed]} wins if the results here are right."
        if odds.presumed is not None:
            ending = "final" if open_ended(tournament) else "final's play-off"
            return f"{tournament.labels[odds.presumed]} wins if the {ending} has ended."
        return _chances(tournament, odds)
    playoff = first_place(tournament)
    if playoff and not playoff.fits and len(_leaders(tournament, odds)) == 1:
        return f"{the_lead(tournament, odds)} Who won the play-off is not known."
    playing_off = playoff is not None and (playoff.begun or not playoff.fits)
    if open_ended(tournament) and not playing_off:
        return _with_unknown_length(tournament, odds)
    if playoff and len(_leaders(tournament, odds)) > 1:
        return _tie_for_first(tournament, odds, playoff)
    if tournament.ended and not has_no_verdicts(tournament):
        return _on_the_games_at_hand(tournament, odds)
    if odds.presumed is not None:
        return the_lead(tournament, odds)
    return _chances(tournament, odds)


def _with_closing_knockout(tournament: Tournament, odds: Odds) -> str:
    if knockout := stages.knockout(tournament, odds):
        return _headline(knockout.tournament, knockout.odds)
    favourites = _chances(tournament, odds)
    league = stages.league(tournament, odds)
    if league is None or league.odds.race.places == len(tournament.players):
        return favourites
    return f"{favourites} {qualifying.in_brief(league.tournament, league.odds)}"


def _on_the_games_at_hand(tournament: Tournament, odds: Odds) -> str:
    return f"{the_lead(tournament, odds).removesuffix('.')} on the results we have."


def _final_may_go_on(tournament: Tournament) -> bool:
    """Whether a knockout's final may have more regular games than guessed.

    A final is often longer than the matches before it. A play-off shows that its regular games have ended.
    """
    if tournament.format is not Format.KNOCKOUT or Guess.MATCH_LENGTH not in tournament.guesses:
        return False
    finals = [match for match in matches(tournament) if match.round == tournament.rounds and not match.for_third]
    return any(not match.in_playoff for match in finals)


def _clinched(tournament: Tournament, champion: int) -> str:
    return f"{tournament.labels[champion]} has clinched {stakes.first(tournament).prize}."


def _victory(tournament: Tournament, champion: int) -> str:
    name = tournament.labels[champion]
    if tournament.format is Format.KNOCKOUT:
        return f"{name} wins the event."
    score = tournament.scores[champion]
    playoff = first_place(tournament)
    if tournament.format is Format.MATCH and score > min(tournament.scores):
        return f"{name} wins the match, {points(score)}–{points(min(tournament.scores))}."
    if playoff and playoff.beaten:
        how = ", after a play-off"
    elif tournament.scores.count(score) > 1:
        how = ", on tie-breaks"
    else:
        how = ""
    return f"{name} {stakes.wins(tournament)} with {_points(tournament, score)}{how}."


def _leaders(tournament: Tournament, odds: Odds) -> list[int]:
    best = max(tournament.scores)
    return [player for player in odds.order if tournament.scores[player] == best]


def _points(tournament: Tournament, score: float) -> str:
    point = terms(tournament).point
    if score == 0.5:
        return f"half a {point}"
    return f"{points(score)} {point}{'' if score == 1 else 's'}"


def the_lead(tournament: Tournament, odds: Odds) -> str:
    leaders = _leaders(tournament, odds)
    best = max(tournament.scores)
    if len(leaders) == len(tournament.players):
        level = "The match is level" if len(leaders) == 2 else "Everyone is level"
        return f"{level}, on {_points(tournament, best)} each."
    verb = "share the lead" if len(leaders) > 1 else "leads"
    return f"{names_or_count(tournament, leaders)} {verb} with {_points(tournament, best)}."


def _with_unknown_length(tournament: Tournament, odds: Odds) -> str:
    lead = the_lead(tournament, odds) if any(tournament.scores) else ""
    if odds.presumed is not None or played_out(tournament) or may_have_ended(tournament):
        return lead or f"No {terms(tournament).game} has been decided."
    length = counted(tournament.rounds, round_word(tournament))
    favourite = odds.order[0]
    name = tournament.labels[favourite]
    return f"{lead} Over {length}, {name} would have {_a_chance(odds, favourite)} to win.".strip()


def _tie_for_first(tournament: Tournament, odds: Odds, playoff: Playoff) -> str:
    leaders = _leaders(tournament, odds)
    score = _points(tournament, max(tournament.scores))
    tie = f"{names_or_count(tournament, leaders)} finish level on {score}."
    favourite = odds.order[0]
    name = tournament.labels[favourite]
    if odds.over and Guess.RULES not in tournament.guesses:
        return f"{names_or_count(tournament, list(playoff.contenders))} share first place with {score}."
    lacks_its_playoff = tournament.ended and bool(playoff.stages) and playoff.winner is None
    if not playoff.fits or lacks_its_playoff:
        return f"{tie} Who won the play-off is not known."
    if odds.presumed is not None:
        if playoff.begun:
            return f"{tie} {name} leads {_playoff_stage(tournament, playoff)}."
        return f"{tie} {name} is ahead on the tie-breaks assumed here."
    if not playoff.stages:
        return tie
    if not playoff.begun and not _is_past_first_stage(tournament, playoff):
        if Guess.RULES in tournament.guesses:
            return f"{tie} In a play-off, {name} would have {_a_chance(odds, favourite)}."
        return f"{tie} {name} has {_a_chance(odds, favourite)} to win the play-off."
    standing = ""
    if _duel_score(playoff):
        leader = max(playoff.points, key=playoff.points.__getitem__)
        standing = f"{tournament.labels[leader]} leads {_playoff_stage(tournament, playoff)}. "
    return f"{standing or 'The play-off is under way. '}{name} has {_a_chance(odds, favourite)} to win."


def _playoff_stage(tournament: Tournament, playoff: Playoff) -> str:
    """`the play-off, 1–0`. Each stage starts from nothing, so a later one's score is not the whole play-off's."""
    score = _duel_score(playoff)
    if score and _is_past_first_stage(tournament, playoff):
        return f"this stage of the play-off{score}"
    return f"the play-off{score}"


def _is_past_first_stage(tournament: Tournament, playoff: Playoff) -> bool:
    return len(playoff.stages) < len(tournament.rules.stages)


def _duel_score(playoff: Playoff) -> str:
    """`, 1½–½`, if two are playing and one is ahead."""
    scores = sorted(playoff.points.values(), reverse=True)
    if len(scores) != 2 or scores[0] == scores[1]:
        return ""
    return f", {points(scores[0])}–{points(scores[1])}"


def _chances(tournament: Tournament, odds: Odds) -> str:
    names = tournament.labels
    first, second, *_ = odds.order
    gap = odds.win[first] - odds.win[second]
    noise = np.hypot(odds.win_error[first], odds.win_error[second])
    if odds.win[first] < _ONE_OF_A_CROWD and gap <= ERRORS_IN_MARGIN * noise:
        return f"There is no clear favourite. The best chances to win are about {spoken_percent(odds.win[first])}."
    lead = f"{names[first]} has {_a_chance(odds, first)} to {stakes.first(tournament).goal}"
    chase = spoken_percent(odds.win[second])
    if gap < _NECK_AND_NECK and odds.win[first] > _FAVOURITE:
        return f"{_CLOSE_RACE}{lead}, and {names[second]} {chase}."
    if len(names) == 2:
        return f"{lead}, and {names[second]} {chase}."
    return f"{lead}. {names[second]} is next, at {chase}."


def _a_chance(odds: Odds, player: int) -> str:
    return a_chance(odds.win[player])


def likeliest_of(tournament: Tournament, score: str) -> str:
    """The start of a sentence on a score at the end, which names a length that is only a guess."""
    if open_ended(tournament):
        return f"Over {counted(tournament.rounds, round_word(tournament))}, the likeliest {score}"
    return f"The likeliest {score}"


def finish(tournament: Tournament, odds: Odds) -> str:
    """The winning score, and the chance of a tie."""
    score = max(odds.winning_scores, key=odds.winning_scores.__getitem__)
    likeliest = _points(tournament, score) if tournament.squads else points(score)
    if played_out(tournament):
        so_far = " so far" if open_ended(tournament) else ""
        return f"The top score{so_far} is {likeliest}."
    sentence = f"{likeliest_of(tournament, 'winning score')} is {likeliest}."
    if odds.champion is not None or odds.tie_for_first in (0, 1):
        return sentence
    rules = tournament.rules
    if rules.playoff:
        tie = "a play-off"
    elif rules.tiebreaks_before_playoff:
        tie = "a tie for first that no tie-break settles"
    else:
        tie = f"a tie for first on {terms(tournament).point}s"
    return f"{sentence} The chance of {tie} is {spoken_percent(odds.tie_for_first)}."


def footnote(tournament: Tournament, odds: Odds, settings: Settings, what_if: bool = False) -> str:
    """A note on where the figures come from, until there is nothing left to forecast."""
    race = odds.race
    if odds.over and what_if:
        return f"The what-ifs leave no {terms(tournament).game} to play."
    if odds.over and Guess.ENDED in tournament.guesses:
        return "The event is over, going by the age of its games."
    if odds.over:
        may_go_on = Guess.LENGTH in tournament.guesses
        return f"{'Unless everyone meets again, the' if may_go_on else 'The'} event is over."
    if tournament.ended and race.presumed is None:
        return "Play is over. The chances come from simulating the games that are missing."
    if race.presumed is not None:
        return f"If the assumptions hold, the race for {stakes.prize(tournament)} is settled."
    if not odds.runs:
        return f"Computed exactly under the {settings.model} model."
    source = f"From {counted(odds.runs, 'simulated finish', 'simulated finishes')} under the {settings.model} model."
    if race.settled:
        return source
    error = max(100 * float(race.error.max()), _LEAST_NOISE)
    noise = np.format_float_positional(error, precision=1, fractional=False, trim="-")
    unit = "percentage point" if noise == "1" else "percentage points"
    return f"{source} Another run could move a chance by about {noise} {unit}. The model itself can be off by more."


def without_engine(tournament: Tournament, cause: str = "") -> str:
    """A note for an event with games in progress that no engine can evaluate."""
    if any(game.live for game in tournament.games):
        return f"{cause} Without an engine, the odds use only the file's own evaluations and results.".strip()
    return f"{cause} Without an engine, the odds move only on results.".strip()
