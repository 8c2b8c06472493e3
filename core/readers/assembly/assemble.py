"""From the drafts of one event to a `Tournament`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from statistics import median

from ... import limits
from ...errors import InputError
from ...notices import routine
from ...tournament import Bye, Format, Game, Kind, Player, Result, Tournament, preset
from ...tournament.schedule import with_schedule
from ...words import counted, listed
from ..draft import Draft, Options, Pairing, Reading
from ..values import speed_of
from . import checks, roster, structure, totals
from .classify import classify
from .duplicates import distinct_pairings
from .names import Person, identify
from .seats import Seats

# With no games to go by, the chosen rules tell the format.
_FORMAT_OF_RULES = {"grand-swiss": Format.SWISS, "fide-swiss": Format.SWISS, "world-cup": Format.KNOCKOUT}


def assemble(drafts: Sequence[Draft], options: Options) -> Reading:
    """The first draft is the main one."""
    main = drafts[0]
    notices = [notice for draft in drafts for notice in draft.notices]

    people = roster.attach_lists(identify(drafts, options.merge_names), drafts, notices)
    _require_an_event(people, drafts)
    merged = roster.merged_spellings(people)
    if merged:
        notices.append(f"Read as one player each: {listed(merged, most=10)}.")
    seats = {entrant: seat for seat, person in enumerate(people) for entrant in person.entrants}

    name = _event_name(drafts)
    pairings = distinct_pairings(drafts, seats, notices)
    format = classify(pairings, seats, name, options.rounds, options.format or main.format, notices)
    players = roster.make_players(people, drafts, notices)

    tournament = _tournament(name[: limits.NAME_CHARACTERS], players, pairings, seats)
    start = options.date or next((draft.start for draft in drafts if draft.start), None)
    tournament = replace(tournament, date=start, speed=speed_of(name, _usual_minutes(pairings)))
    stated_rounds = options.rounds or max(draft.rounds or 0 for draft in drafts) or None
    tournament = _with_format(tournament, format, stated_rounds, options, notices)
    tournament = _with_rules(tournament, options.rules, notices)

    _note_blank_byes(tournament, pairings, seats, notices)
    tournament = totals.reconcile(tournament, main.scoring, totals.stated_totals(drafts, seats), notices)
    notices = [checks.summary(tournament), *notices, *checks.oddities(tournament)]
    distinct_notices = tuple(dict.fromkeys(notices))
    return Reading(tournament, distinct_notices, merged_names=bool(merged))


def _require_an_event(people: list[Person], drafts: Sequence[Draft]) -> None:
    main = drafts[0]
    limits.enforce_field(len(people), rounds=0)
    if len(people) < 2:
        raise InputError(f"{main.source} names fewer than two players. Load a file with the whole event.")
    has_games = any(draft.pairings for draft in drafts)
    has_standings = any(entrant.total for entrant in main.entrants)
    if has_standings and not has_games:
        raise InputError(f"{main.source} has standings but no games. Load the crosstable or the pairings with it.")


def _event_name(drafts: Sequence[Draft]) -> str:
    file_name = PurePath(drafts[0].source).stem.replace("_", " ")
    return next((draft.name for draft in drafts if draft.name), file_name)


def _usual_minutes(pairings: list[Pairing]) -> float | None:
    clocks = [pairing.minutes for pairing in pairings if pairing.minutes and pairing.kind is Kind.REGULAR]
    return median(clocks) if clocks else None


def _tournament(name: str, players: list[Player], pairings: list[Pairing], seats: Seats) -> Tournament:
    """The listed games and byes, as yet without a format or rules."""
    last_round = max((pairing.round or 1 for pairing in pairings if pairing.kind is Kind.REGULAR), default=1)
    games = []
    byes = []
    for pairing in pairings:
        round = min(pairing.round or last_round, last_round)
        white = seats[pairing.white]
        if pairing.black:
            game = Game(
                round,
                white,
                seats[pairing.black],
                pairing.result,
                pairing.kind,
                pairing.colours_known,
                rated=pairing.rated,
                evaluation=pairing.evaluation,
                ply=pairing.ply,
            )
            games.append(game)
        elif pairing.result is not Result.PENDING:
            white_share, _ = pairing.result.shares
            byes.append(Bye(round, white, white_share))
    # Games from round one on account for every point.
    if any(game.round == 1 for game in games):
        players = [replace(player, earlier_points=0.0) if player.earlier_points else player for player in players]
    byes.sort(key=lambda bye: (bye.round, bye.player))
    return Tournament(name, tuple(players), tuple(games), last_round, byes=tuple(byes))


def _with_format(
    tournament: Tournament, format: Format | None, stated_rounds: int | None, options: Options, notices: list[str]
) -> Tournament:
    """In its format and at its whole length, with the games that it still owes."""
    doubt = "length" if format else "format and length"
    too_short = stated_rounds is not None and stated_rounds < tournament.rounds
    credible_rounds = None if too_short else stated_rounds

    if format is None and options.rules and not tournament.games:
        format = _FORMAT_OF_RULES.get(options.rules)
    if format is None:
        format = structure.round_robin_or_swiss(tournament, credible_rounds)
    length = options.rounds
    if length is None:
        length = structure.likely_rounds(tournament, format, credible_rounds)

    tournament = replace(tournament, byes=_byes_that_count(tournament.byes, format))
    tournament = with_schedule(tournament, format, length)
    may_go_on = format is Format.SWISS or any(game.inferred for game in tournament.games)
    if may_go_on and not stated_rounds:
        notices.append(
            f"The file does not state the event's {doubt}, taken to be a {checks.format_name(tournament)} of "
            f"{counted(length, 'round')}. Change that if it is wrong."
        )
    return tournament


def _byes_that_count(byes: tuple[Bye, ...], format: Format) -> tuple[Bye, ...]:
    """A knockout's bye brings a player to the next round, and a round robin's empty one is only a rest."""
    if format is Format.SWISS:
        return byes
    if format is Format.KNOCKOUT:
        return ()
    return tuple(bye for bye in byes if bye.share)


def _with_rules(tournament: Tournament, chosen: str | None, notices: list[str]) -> Tournament:
    rules = preset(chosen or structure.likely_rules(tournament))
    if not chosen:
        notices.append(routine(f"Proposed rules: {rules.name} ({rules.summary})."))
    return replace(tournament, rules=rules)


def _note_blank_byes(tournament: Tournament, pairings: list[Pairing], seats: Seats, notices: list[str]) -> None:
    blank = [pairing for pairing in pairings if not pairing.black and pairing.result is Result.PENDING]
    if blank and tournament.format is Format.SWISS:
        named = (f"{tournament.labels[seats[bye.white]]} in round {bye.round}" for bye in blank)
        notices.append(f"A bye without a result scores nothing: {listed(named)}. Write 1 or ½ if it should.")
