"""From the drafts of one event to a `Tournament`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from statistics import median

from ... import limits
from ...errors import InputError
from ...tournament import Bye, Format, Game, Kind, Player, Result, Tournament, preset
from ...tournament.schedule import with_schedule
from ...words import counted, listed
from ..draft import Draft, Options, Pairing, Reading
from ..values import speed_of
from . import checks, deciders, roster, rounds, structure
from .duplicates import Seats, distinct_pairings
from .names import identify
from .totals import reconcile


def assemble(drafts: Sequence[Draft], options: Options) -> Reading:
    notices = [notice for draft in drafts for notice in draft.notices]
    people = roster.attach_lists(identify(drafts, options.merge_names), drafts, notices)
    limits.enforce_field(len(people), 0)
    if len(people) < 2:
        raise InputError(f"{drafts[0].source} names fewer than two players. Load a file with the whole event.")
    if not any(draft.pairings for draft in drafts) and any(entrant.total for entrant in drafts[0].entrants):
        raise InputError(f"{drafts[0].source} has standings but no games. Load the crosstable or the pairings with it.")
    if merged := roster.merged_spellings(people):
        notices.append(f"Read as one player each: {listed(merged, 10)}.")
    seats = {entrant: seat for seat, person in enumerate(people) for entrant in person.entrants}
    name = next((draft.name for draft in drafts if draft.name), PurePath(drafts[0].source).stem.replace("_", " "))
    stated_rounds = options.rounds or max((draft.rounds or 0 for draft in drafts), default=0) or None

    pairings = distinct_pairings(drafts, seats, notices)
    format = _classify(pairings, seats, name, options.rounds, options.format or drafts[0].format, notices)
    tournament = _tournament(
        name[: limits.NAME_CHARACTERS], roster.make_players(people, drafts, notices), pairings, seats
    )
    clocks = [pairing.minutes for pairing in pairings if pairing.minutes and pairing.kind is Kind.REGULAR]
    start = options.date or next((draft.start for draft in drafts if draft.start), None)
    tournament = replace(tournament, date=start, speed=speed_of(name, median(clocks) if clocks else None))
    tournament = _schedule(tournament, format, stated_rounds, options, notices)

    blank = [
        f"{tournament.labels[seats[p.white]]} in round {p.round}"
        for p in pairings
        if not p.black and p.result is Result.PENDING
    ]
    if blank and tournament.format is Format.SWISS:
        notices.append(f"A bye without a result scores nothing: {listed(blank)}. Write 1 or ½ if it should.")
    totals = {
        seats[e]: e.total for draft in reversed(drafts) for e in draft.entrants if e.total is not None and e in seats
    }
    tournament = reconcile(tournament, drafts[0].scoring, totals, notices)
    notices = [checks.summary(tournament), *notices, *checks.oddities(tournament)]
    return Reading(tournament, tuple(dict.fromkeys(notices)), bool(merged))


def _classify(
    pairings: list[Pairing], seats: Seats, name: str, length: int | None, format: Format | None, notices: list[str]
) -> Format | None:
    """Settles each game's kind and round, and the format where that takes knowing it."""
    players = len(set(seats.values()))
    if all(pairing.kind is not Kind.REGULAR for pairing in pairings):
        if any(pairing.kind is Kind.ARMAGEDDON for pairing in pairings):
            notices.append(
                "These are armageddon games alone, scored as ordinary ones. "
                "Load the classical games with them for the event's standings."
            )
        for pairing in pairings:
            pairing.kind = Kind.REGULAR
    if players == 2:
        for game in pairings:
            game.kind = Kind.REGULAR if game.kind is Kind.REGULAR else Kind.PLAYOFF
        rounds.number_match_games(pairings)
        deciders.mark_match_playoff(pairings, seats, length)
        return Format.MATCH
    numbered = all(pairing.round for pairing in pairings if pairing.kind is Kind.REGULAR)
    rounds.fill_rounds(pairings, seats, players, notices)
    if format is Format.KNOCKOUT or (format is None and structure.is_knockout(pairings, seats, name)):
        for game in pairings:
            game.kind = Kind.REGULAR if game.kind is Kind.REGULAR else Kind.PLAYOFF
        deciders.mark_knockout_playoffs(pairings, seats)
        if format is None and len({game.round for game in pairings}) < 3:
            notices.append(
                "The file does not state the event's format, taken to be a knockout. Change that if it is wrong."
            )
        return Format.KNOCKOUT
    if numbered or any(pairing.kind is Kind.ARMAGEDDON for pairing in pairings):
        deciders.mark_armageddons(pairings, seats)
    if numbered:
        deciders.mark_playoff(pairings, seats)
    return format


def _tournament(name: str, players: list[Player], pairings: list[Pairing], seats: Seats) -> Tournament:
    last = max((pairing.round or 1 for pairing in pairings if pairing.kind is Kind.REGULAR), default=1)
    games, byes = [], []
    for pairing in pairings:
        round, white = min(pairing.round or last, last), seats[pairing.white]
        if pairing.black:
            games.append(
                Game(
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
            )
        elif pairing.result is not Result.PENDING:
            byes.append(Bye(round, white, pairing.result.shares[0]))
    if any(game.round == 1 for game in games):
        players = [replace(player, earlier_points=0.0) if player.earlier_points else player for player in players]
    byes.sort(key=lambda bye: (bye.round, bye.player))
    return Tournament(name, tuple(players), tuple(games), last, byes=tuple(byes))


def _schedule(
    tournament: Tournament, format: Format | None, stated: int | None, options: Options, notices: list[str]
) -> Tournament:
    guessed = format is None
    if format is None and not tournament.games:
        format = {"grand-swiss": Format.SWISS, "fide-swiss": Format.SWISS, "world-cup": Format.KNOCKOUT}.get(
            options.rules or ""
        )
    format = format or structure.round_robin_or_swiss(
        tournament, stated if stated and stated >= tournament.rounds else None
    )
    length = structure.likely_rounds(tournament, format, stated) if options.rounds is None else options.rounds
    # A knockout's bye brings a player to the next round, and a round robin's empty one is only a rest.
    if format is not Format.SWISS:
        tournament = replace(
            tournament, byes=tuple(bye for bye in tournament.byes if bye.share and format is not Format.KNOCKOUT)
        )
    tournament = with_schedule(tournament, format, length)
    if not stated and (format is Format.SWISS or any(game.inferred for game in tournament.games)):
        doubt = "format and length" if guessed else "length"
        notices.append(
            f"The file does not state the event's {doubt}, taken to be a {checks.format_name(tournament)} of "
            f"{counted(length, 'round')}. Change that if it is wrong."
        )
    rules = preset(options.rules or structure.likely_rules(tournament))
    if not options.rules:
        notices.append(f"Proposed rules: {rules.name} ({rules.summary}).")
    return replace(tournament, rules=rules)
