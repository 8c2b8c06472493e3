"""What the figures rest on that nobody has stated: a question for the host, and a sentence for listeners.

A doubt that cannot change what is shown is left out.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ..odds import Odds
from ..odds.models.field_ratings import estimated_rating
from ..odds.proofs import contention
from ..tournament import Format, Guess, Tournament, answers, groups, legs, match_scoring, preset
from ..tournament.attendance import games_played
from ..tournament.berger import rounds_per_cycle
from ..tournament.bracket import seeding_notices
from ..tournament.captions import pairing_in_round
from ..tournament.custom_rules import playoff_words
from ..tournament.doubts import Answer, Doubt
from ..tournament.leg_edits import begun_legs
from ..tournament.leg_names import leg_names, leg_number
from ..tournament.matches import awaits_match_for_third, in_the_knockout, matches
from ..tournament.mini_matches import first_games_only
from ..tournament.progress import (
    could_matter,
    is_tied_at_the_line,
    lacks_games,
    latest_listed_round,
    may_have_ended,
    played_out,
    unaccounted_for,
    unseen_rounds,
)
from ..tournament.standings import before_tiebreaks, first_place
from ..tournament.team_edits import rated_field
from ..tournament.teams import in_doubt
from ..tournament.tiebreaks import NAMES
from ..words import counted, listed
from . import mini_matches, playoff_ratings, stages
from .vocabulary import round_word, terms

FORMAT_NAMES = {
    Format.ROUND_ROBIN: "a round robin",
    Format.SWISS: "a Swiss",
    Format.MATCH: "a match",
    Format.KNOCKOUT: "a knockout",
}
_SOME_CHANCE = 0.001  # The least that a table shows as a figure.
_LIKELY_TIE = 0.1  # In the last round, a tie this likely moves a leader's chance by several points.
_USUAL_SWISS_ROUNDS = (4, 5, 6, 7, 9, 11, 13)
_USUAL_MATCH_GAMES = (2, 4, 6, 8, 10, 12, 14)
_MOST_BUTTONS = 4  # As many as fit a row on a phone.
_NAMED = 3
_THAT_IS_RIGHT = Answer(answers.YES, "That is right")


def doubts(tournament: Tournament, odds: Odds | None = None) -> list[Doubt]:
    """All that could change what is shown, the weightiest first. `odds` rule out more of them."""
    of_the_file = [doubt for doubt in tournament.doubts if could_matter(tournament, doubt.players, doubt.points)]
    weighty = [doubt for doubt in of_the_file if doubt.blocks_verdicts or doubt.assumption]
    weighty.sort(key=lambda doubt: not doubt.blocks_verdicts)
    return [
        *weighty,
        *(doubt for doubt in of_the_file if doubt.id == "encoding"),
        *_format(tournament),
        *_length(tournament),
        *_match_length(tournament),
        *_withdrawals(tournament),
        *_places_of_leavers(tournament, odds),
        *_missing_results(tournament, odds),
        *_rules(tournament, odds),
        *(doubt for doubt in tournament.doubts if doubt not in weighty and doubt.id != "encoding"),
        *_ended(tournament),
    ]


def questions(tournament: Tournament, odds: Odds | None = None) -> list[Doubt]:
    return [doubt for doubt in doubts(tournament, odds) if doubt.answers]


def sentences(tournament: Tournament, odds: Odds | None = None, given: Collection[int] = ()) -> list[str]:
    """What must be said beside the figures.

    With `odds`, that includes the ratings that are lacking, but for the seats whose strength is `given`.
    """
    said = [
        doubt.assumption
        for doubt in doubts(tournament, odds)
        if doubt.assumption and could_matter(tournament, doubt.players, doubt.points)
    ]
    if odds and not odds.over and not any(player.rating for player in rated_field(tournament).players):
        guess = estimated_rating(rated_field(tournament))
        start = f"the others start at {guess}" if given else f"all {terms(tournament).player}s start as equals"
        said.append(f"Nobody has a rating, so {start}.")
    elif odds:
        said += playoff_ratings.sentences(tournament, odds, given)
    return said


def _told(name: str, sentence: str) -> Doubt:
    """A doubt that is settled game by game, in the editor."""
    return Doubt(name, "", (), assumption=sentence)


def _ended(tournament: Tournament) -> Iterator[Doubt]:
    if Guess.ENDED in tournament.guesses:
        choices = (Answer(answers.YES, "Yes, it is over"), Answer(answers.NO, "It went on"))
        yield Doubt(Guess.ENDED, "These games are not recent. Is the event over?", choices, answers.YES)


def _format(tournament: Tournament) -> Iterator[Doubt]:
    if Guess.FORMAT not in tournament.guesses:
        return
    assumed = answers.stage_in_question(tournament).format
    others = [] if assumed is Format.MATCH else [Format.ROUND_ROBIN, Format.SWISS]
    formats = list(dict.fromkeys([assumed, *others]))
    names = [FORMAT_NAMES[format] for format in formats]
    choices = tuple(Answer(format, name[0].upper() + name[1:]) for format, name in zip(formats, names, strict=True))
    question = f"Is this {listed(names).replace(' and ', ' or ')}?"
    yield Doubt(Guess.FORMAT, question, choices, assumed, f"We assume that this is {names[0]}.", blocks_verdicts=True)


def _length(tournament: Tournament) -> Iterator[Doubt]:
    if Guess.LENGTH not in tournament.guesses:
        return
    if not all(leg.continues for leg in tournament.later_legs):
        yield from _length_of_a_stage(tournament)
        return
    if tournament.format is Format.KNOCKOUT:
        if Guess.MATCH_LENGTH not in tournament.guesses:
            yield _of_a_match(tournament, Guess.LENGTH)
        return
    unit = round_word(tournament)
    assumed = tournament.rounds
    latest = latest_listed_round(tournament, owed=False)
    longer = _longer_lengths(tournament, latest)
    if may_have_ended(tournament):
        question = f"Was {unit} {latest} the last?"
        choices = [Answer(str(latest), "Yes")]
        choices += [Answer(str(rounds), f"No, {rounds}") for rounds in longer if rounds > latest]
    else:
        question = f"How many {unit}s are there in all?"
        choices = [Answer(str(rounds), str(rounds)) for rounds in longer]
    if tournament.format is Format.ROUND_ROBIN:
        cycles = assumed // rounds_per_cycle(len(tournament.players))
        assumption = f"We assume that everyone meets {({1: 'once', 2: 'twice'}).get(cycles, f'{cycles} times')}."
    elif assumed == latest and played_out(tournament):
        assumption = f"We do not know whether {unit} {latest} was the last."
    else:
        assumption = f"The odds assume {counted(assumed, unit)}."
    blocks = tournament.format is not Format.ROUND_ROBIN
    yield Doubt(Guess.LENGTH, question, tuple(choices), str(assumed), assumption, blocks)


def _length_of_a_stage(tournament: Tournament) -> Iterator[Doubt]:
    """The doubt about the latest stage of the table to begin."""
    begun = legs.first_rounds(tournament)[begun_legs(tournament)]
    part = next(part for part in reversed(legs.paired_parts(tournament)) if part.rounds_before < begun)
    name = leg_names(tournament)[leg_number(tournament, part.rounds_before + 1)]
    where = f"In {name.lower()}" if name.startswith("Round") else f"In the {name if name == 'Swiss' else name.lower()}"

    def placed(sentence: str) -> str:
        return f"{where}, {sentence[0].lower()}{sentence[1:]}"

    for doubt in _length(part.tournament):
        yield replace(doubt, question=placed(doubt.question), assumption=placed(doubt.assumption))


def _longer_lengths(tournament: Tournament, latest: int) -> list[int]:
    """The assumed length, and the likeliest others that leave room for the listed rounds."""
    assumed = tournament.rounds
    if tournament.format is Format.ROUND_ROBIN:
        cycle = rounds_per_cycle(len(tournament.players))
        return [rounds for rounds in (assumed - cycle, assumed, assumed + cycle) if rounds >= max(latest, cycle)]
    usual = _USUAL_MATCH_GAMES if tournament.format is Format.MATCH else _USUAL_SWISS_ROUNDS
    least = latest + 1 if may_have_ended(tournament) else max(latest, 1)
    others = sorted({least if latest else assumed, *(rounds for rounds in usual if rounds >= least)} - {assumed})
    nearest = sorted(others, key=lambda rounds: abs(rounds - assumed))[: _MOST_BUTTONS - 1]
    return sorted({assumed, *nearest})


def _match_length(tournament: Tournament) -> Iterator[Doubt]:
    if Guess.MATCH_LENGTH in tournament.guesses and (knockout := stages.knockout_alone(tournament)):
        yield _of_a_match(knockout[0], Guess.MATCH_LENGTH)


def _of_a_match(tournament: Tournament, guess: Guess) -> Doubt:
    assumed = tournament.games_to_a_match(tournament.rounds)
    longer = [games for games in _USUAL_MATCH_GAMES if games > assumed][: _MOST_BUTTONS - 1]
    choices = tuple(Answer(str(games), str(games)) for games in (assumed, *longer))
    question = f"How many games does a match have, from round {max(latest_listed_round(tournament), 1)} on?"
    return Doubt(guess, question, choices, str(assumed), f"We assume matches of {counted(assumed, 'game')}.", True)


def _withdrawals(tournament: Tournament) -> Iterator[Doubt]:
    if Guess.WITHDRAWALS not in tournament.guesses:
        return
    if tournament.format is Format.SWISS:
        yield from _absences(tournament)
    elif gone := answers.absent(tournament):
        yield _leavers(tournament, gone)


def _places_of_leavers(tournament: Tournament, odds: Odds | None) -> Iterator[Doubt]:
    """While a withdrawal is only a guess, the player's points still seed a closing knockout."""
    if odds is None or not tournament.closing_knockout:
        return
    listed_players = in_the_knockout(tournament)
    gone = [seat for seat in tournament.field if tournament.players[seat].withdrawn and seat not in listed_players]
    if kept := [seat for seat in gone if odds.race.chances[seat] >= _SOME_CHANCE]:
        yield _told("leavers", f"We assume that {_names(tournament, kept)} would still play in the knockout.")


def _absences(tournament: Tournament) -> Iterator[Doubt]:
    """The doubts about a Swiss's absent players, as far as a missing game could bring them into the race."""
    words = terms(tournament)
    in_the_race = contention.within_reach(tournament)
    missing = unaccounted_for(tournament) if lacks_games(tournament) else []
    missing = [player for player in missing if in_the_race[player]]
    absent = [player for player in missing if not tournament.players[player].still_playing]
    with_gaps = [player for player, rounds in enumerate(unseen_rounds(tournament)) if rounds and in_the_race[player]]
    lacks = f"Round {latest_listed_round(tournament)} has no {words.game} for"
    said = []
    if missing:
        said.append(f"{lacks} {_names(tournament, missing)}, so {words.games} may be missing.")
    if with_gaps:
        said.append(f"Earlier rounds have no {words.game} for {_names(tournament, with_gaps)}.")
    if absent:
        question = f"{lacks} {_names(tournament, answers.absent(tournament))}. Have they withdrawn?"
        choices = (Answer(answers.WITHDREW, "They withdrew"), Answer(answers.STILL_PLAYING, "They are still playing"))
        yield Doubt(Guess.WITHDRAWALS, question, choices, answers.STILL_PLAYING, " ".join(said), blocks_verdicts=True)
    elif with_gaps and not missing:
        question = f"{said[0]} Is the file complete?"
        complete = (Answer(answers.YES, f"No {words.game} is missing"),)
        yield Doubt(Guess.WITHDRAWALS, question, complete, answers.YES, said[0], blocks_verdicts=True)
    elif said:
        yield _told(Guess.WITHDRAWALS, " ".join(said))


def _leavers(tournament: Tournament, gone: list[int]) -> Doubt:
    """The doubt about those who left a round robin.

    FIDE annuls the games of one who played under half, and else counts the rest as forfeits.
    """
    words = terms(tournament)
    names = _names(tournament, gone)
    whole = tournament.with_every_game_counted()
    played = f" after {words.count_games(games_played(whole, gone[0]))}" if len(gone) == 1 else ""
    is_annulled = any(tournament.players[player].annulled for player in gone)
    effect = "do not count" if is_annulled else "so far count, and the rest score nothing"
    choices = (
        Answer(answers.WITHDREW, f"Count the {words.games} played"),
        Answer(answers.FORFEITED, "Count the rest as forfeits"),
        Answer(answers.ANNULLED, "Count none"),
        Answer(answers.STILL_PLAYING, "They are still playing"),
    )
    return Doubt(
        Guess.WITHDRAWALS,
        f"{names} seem{'s' if len(gone) == 1 else ''} to have withdrawn{played}. How do their {words.games} count?",
        tuple(choice for choice in choices if choice.id != answers.ANNULLED or not tournament.squads),
        answers.ANNULLED if is_annulled else answers.WITHDREW,
        f"We assume that {names} withdrew. Their {words.games} {effect}.",
        blocks_verdicts=True,
    )


def _names(tournament: Tournament, players: Sequence[int]) -> str:
    return listed((tournament.labels[player] for player in players), _NAMED)


def _missing_results(tournament: Tournament, odds: Odds | None) -> Iterator[Doubt]:
    if odds is not None and odds.champion is not None and odds.race.settled:
        return
    for sentence in missing_boards(tournament, odds):
        yield _told("boards", sentence)
    unfinished = [game for game in tournament.regular_games if game.pending or tournament.awaits_armageddon(game)]
    if unfinished and tournament.ended:
        games = listed((pairing_in_round(tournament, game) for game in unfinished), _NAMED)
        yield _told("results", f"There is no {'result' if unfinished[0].pending else 'armageddon'} for {games}.")


def missing_boards(tournament: Tournament, odds: Odds | None = None) -> Iterator[str]:
    """Yield a sentence on the matches that missing boards could change.

    With `odds`, only those of teams that have a chance.
    """
    if not tournament.squads:
        return
    doubted = [tournament.games[index] for index in in_doubt(tournament)]
    if odds is not None:
        doubted = [match for match in doubted if odds.race.chances[list(match.pair)].max() >= _SOME_CHANCE]
    named = [pairing_in_round(tournament, match) for match in doubted]
    if named:
        yield f"Missing boards could change {listed(named, _NAMED)}. Only the listed boards are counted."


def _rules(tournament: Tournament, odds: Odds | None) -> Iterator[Doubt]:
    if odds is not None and odds.champion is not None and odds.race.settled:
        return
    if tournament.closing_knockout:
        yield from _rules_in_stages(tournament)
        return
    if tournament.format is Format.KNOCKOUT:
        playoffs = [match.playoff for match in matches(tournament) if match.in_playoff and match.winner is None]
    else:
        playoffs = [playoff for playoff in [first_place(tournament)] if playoff]
    misfits = [playoff for playoff in playoffs if not playoff.fits]
    for playoff in misfits:
        names = listed(tournament.labels[player] for player in playoff.players)
        yield _told(
            "playoff",
            f"The play-off games of {names} do not fit the rules ({tournament.rules.summary}), so the odds leave them "
            "out. Correct the results or the play-off's stages, or say who won.",
        )
    if Guess.RULES in tournament.guesses and not misfits and _tie_matters(tournament, odds):
        yield _of_ties(tournament)


def _rules_in_stages(tournament: Tournament) -> Iterator[Doubt]:
    """The doubts about ties where a table leads to a knockout, of which the rules' summary says nothing."""
    is_guessed = Guess.RULES in tournament.guesses
    if knockout := stages.knockout_alone(tournament):
        own = knockout[0]
        summary = f"a level match goes to {playoff_words(own.rules.stages) or 'a drawing of lots'}"
        yield from _rules(replace(own, rules=replace(own.rules, summary=summary)), None)
        return
    table = legs.table(tournament).tournament
    if not is_guessed or not any(_tie_matters(part.tournament, None) for part in groups.parts(table)):
        return
    if table.rules.tiebreaks:
        order = listed(NAMES[tiebreak] for tiebreak in table.rules.tiebreaks)
        assumption = f"We assume that a tie for a place in the knockout goes by {order}."
    else:
        assumption = "We assume that players who tie for a place in the knockout have equal chances of it."
    choices = (_THAT_IS_RIGHT,)
    yield Doubt(Guess.RULES, f"{assumption} Is that right?", choices, answers.YES, assumption)


def _tie_matters(tournament: Tournament, odds: Odds | None) -> bool:
    """Whether there is a tie for what is at stake, or one is near. Early on, the rules hardly move the odds."""
    if tournament.format is Format.KNOCKOUT:
        return not tournament.ended and any(match.in_playoff and match.went_on is None for match in matches(tournament))
    if played_out(tournament):
        is_played_off = tournament.ended and tournament.asks_first_place and len(before_tiebreaks(tournament)[0]) == 1
        return is_tied_at_the_line(tournament) and not is_played_off
    if tournament.last_round < tournament.rounds - 1 or Guess.LENGTH in tournament.guesses:
        return False
    return is_tied_at_the_line(tournament) or (odds is not None and odds.tie_for_first >= _LIKELY_TIE)


def _of_ties(tournament: Tournament) -> Doubt:
    rules = tournament.rules
    is_usual = rules.tiebreaks == preset("fide-swiss").tiebreaks and not rules.playoff
    assumption = "We assume FIDE's usual tie-breaks." if is_usual else f"We assume that {rules.summary}."
    if tournament.format is Format.KNOCKOUT or tournament.squads:
        return Doubt(Guess.RULES, f"{assumption} Is that right?", (_THAT_IS_RIGHT,), answers.YES, assumption)
    choices = [Answer(answers.PLAYOFF, "A play-off"), Answer(answers.SHARED, "It is shared")]
    if tournament.format is not Format.MATCH:
        choices.insert(0, Answer(answers.TIEBREAKS, "Tie-breaks"))
    question = "How is a tie settled?"
    return Doubt(Guess.RULES, question, tuple(choices), answers.way_of_settling(rules), assumption)


def about_the_schedule(tournament: Tournament) -> Iterator[str]:
    """How the pairings to come were made. It hardly moves the odds, so it belongs under the table."""
    if not any(doubt.id == match_scoring.QUESTION and doubt.assumption for doubt in tournament.doubts):
        yield from mini_matches.how_scored(tournament)
    if tournament.closing_knockout and (knockout := stages.knockout_alone(tournament)):
        tournament = knockout[0]
    if tournament.format is Format.KNOCKOUT:
        yield from seeding_notices(tournament)
        if latest_listed_round(tournament) == tournament.rounds and awaits_match_for_third(tournament):
            yield "No match for third place is listed. We assume that one is still to come."
    if all(leg.format is not Format.ROUND_ROBIN for leg in tournament.legs) or tournament.ended:
        return
    games = tournament.regular_games
    inferred = [game for game in (first_games_only(games) if tournament.has_mini_matches else games) if game.owed]
    scheduled = [game for game in inferred if game.round_known]
    unscheduled = [game for game in inferred if not game.round_known]
    count = mini_matches.count if tournament.has_mini_matches else terms(tournament).count_games
    if scheduled:
        yield f"The file lacks the pairings of {count(len(scheduled))}. They are worked out from the other rounds."
    if unscheduled:
        verb = "are" if len(unscheduled) > 1 else "is"
        drawn = not all(game.colours_known for game in unscheduled)
        colours = " Where the colours are unknown, we toss a coin." if drawn else ""
        yield f"{count(len(unscheduled))} {verb} not yet scheduled.{colours}"
