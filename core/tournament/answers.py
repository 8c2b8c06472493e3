"""The host's answer to a question, as an edit. A guess can be answered in any way; a reader's doubt only confirmed."""

from dataclasses import replace

from ..errors import InputError
from ..words import quoted
from . import custom_rules, edits, match_scoring, next_stage
from .joining import stages_of
from .leg_edits import NEXT_STAGE, begun_legs, is_past_first_stage, later_rounds, with_later_legs
from .model import USUAL_MATCH_GAMES, Format, Guess, Tournament
from .progress import unaccounted_for
from .rules import Rules, preset
from .standings import tiebreak_order

YES = "yes"
NO = "no"
# What becomes of absent players.
WITHDREW = "withdrew"
STILL_PLAYING = "still-playing"
ANNULLED = "annulled"
FORFEITED = "forfeited"
# How a tie for first is settled.
TIEBREAKS = "tiebreaks"
SHARED = "shared"
PLAYOFF = "playoff"


def needs_the_files(tournament: Tournament, question: str, answer: str) -> bool:
    """Whether the files must be read again, with this among the options' answers."""
    if question in (match_scoring.QUESTION, NEXT_STAGE):
        return False
    return any(doubt.id == question and doubt.assumed != answer for doubt in tournament.doubts)


def is_open(tournament: Tournament, question: str) -> bool:
    """An event that is only taken to be over can still be given a length."""
    is_guessed = question in tournament.guesses or (question == Guess.LENGTH and Guess.ENDED in tournament.guesses)
    return is_guessed or any(doubt.id == question for doubt in tournament.doubts)


def answered(tournament: Tournament, question: str, answer: str) -> Tournament:
    """An answer to a question that is no longer open changes nothing. Raises `InputError` for an impossible one."""
    doubt = next((doubt for doubt in tournament.doubts if doubt.id == question), None)
    if doubt and answer not in doubt.answer_ids:
        raise doubt.refusal(answer)
    if needs_the_files(tournament, question, answer):
        raise InputError("That answer needs the event's file. Load it again, and then answer.")
    if doubt and question == match_scoring.QUESTION:
        return match_scoring.with_way(tournament, answer)
    if doubt and question == NEXT_STAGE:
        return next_stage.answered(tournament, answer)
    if doubt or not is_open(tournament, question):
        return replace(tournament, doubts=tuple(other for other in tournament.doubts if other is not doubt))
    guess = Guess(question)
    if answer == YES:
        return edits.confirmed(tournament, guess)
    if guess is Guess.ENDED and answer == NO:
        return edits.going_on(tournament)
    if guess is Guess.FORMAT and answer in list(Format):
        return _with_format(tournament, Format(answer))
    if guess in (Guess.LENGTH, Guess.MATCH_LENGTH) and answer.isdecimal() and len(answer) <= 3:
        return _with_length(tournament, int(answer))
    if guess is Guess.WITHDRAWALS and answer in (WITHDREW, STILL_PLAYING, ANNULLED, FORFEITED):
        return _with_absences(tournament, answer)
    if guess is Guess.RULES and answer in (TIEBREAKS, SHARED, PLAYOFF):
        return _with_ties_settled(tournament, answer)
    raise InputError(f"{quoted(answer)} is no answer to {quoted(question)}. Give one of those that it lists.")


def stage_in_question(tournament: Tournament) -> Tournament:
    """The stage that a guessed format or length is about: the latest to begin."""
    return stages_of(tournament)[-1] if later_rounds(tournament) else tournament


def _with_format(tournament: Tournament, format: Format) -> Tournament:
    if not is_past_first_stage(tournament):
        return edits.with_format(tournament, format)
    stage = edits.with_format(stage_in_question(tournament), format)
    legs = list(tournament.legs)
    number = begun_legs(tournament)
    legs[number] = replace(legs[number], format=format, rounds=stage.rounds)
    return with_later_legs(tournament, legs[1:]).without_guesses(Guess.FORMAT)


def _with_length(tournament: Tournament, length: int) -> Tournament:
    if tournament.format is Format.KNOCKOUT:
        latest = max((game.round for game in tournament.regular_games), default=1)
        return edits.with_match_games(tournament, length, latest)
    if is_past_first_stage(tournament):
        return _with_leg_length(tournament, begun_legs(tournament), length)
    return edits.with_length(tournament, length + later_rounds(tournament))


def _with_leg_length(tournament: Tournament, number: int, length: int) -> Tournament:
    """The question is about the latest stage to begin. `length` is that of its matches, or else its rounds."""
    legs = list(tournament.legs)
    leg = legs[number]
    if leg.format is Format.KNOCKOUT:
        latest = max(game.round for game in tournament.games if not game.owed) - tournament.table_rounds
        earlier = (*leg.match_games, *leg.match_games[-1:] * latest, *[USUAL_MATCH_GAMES] * latest)[: latest - 1]
        legs[number] = replace(leg, match_games=(*earlier, length))
    else:
        legs[number] = replace(leg, rounds=leg.rounds + length - stage_in_question(tournament).rounds)
    return with_later_legs(tournament, legs[1:]).without_guesses(Guess.LENGTH, Guess.MATCH_LENGTH, Guess.ENDED)


def absent(tournament: Tournament) -> list[int]:
    """The players whom the question of withdrawals is about."""
    if tournament.format is Format.SWISS:
        return [seat for seat in unaccounted_for(tournament) if not tournament.players[seat].still_playing]
    return [seat for seat, player in enumerate(tournament.players) if player.withdrawn]


def _with_absences(tournament: Tournament, answer: str) -> Tournament:
    players = absent(tournament)
    if answer == STILL_PLAYING:
        return edits.with_still_playing(tournament, players)
    for player in players:
        if answer == FORFEITED:
            tournament = edits.with_the_rest_forfeited(tournament, player)
        else:
            tournament = edits.with_withdrawal(tournament, player, True, annulled=answer == ANNULLED)
    return edits.confirmed(tournament, Guess.WITHDRAWALS)


def way_of_settling(rules: Rules) -> str:
    if not rules.tiebreaks_decide_first_place:
        return PLAYOFF
    return TIEBREAKS if rules.tiebreaks else SHARED


def _with_ties_settled(tournament: Tournament, way: str) -> Tournament:
    rules = tournament.rules
    if way == way_of_settling(rules):
        return edits.confirmed(tournament, Guess.RULES)
    if way == SHARED:
        return edits.with_rules(tournament, replace(preset("shared"), scoring=rules.scoring))
    usual_playoff = preset("title-match" if tournament.format is Format.MATCH else "tata-steel").playoff
    stages = usual_playoff if way == PLAYOFF else ()
    return edits.with_rules(tournament, custom_rules.own_rules(rules, tiebreak_order(tournament), stages))
