"""Replaces a tournament's ratings from a list of names."""

from dataclasses import replace

from ..errors import InputError
from ..sources import Source
from ..tournament import Player, Tournament
from ..words import counted, listed
from .assembly.names import abbreviates, spelling
from .draft import Options, Reading
from .load import read_drafts


def with_rating_list(tournament: Tournament, source: Source) -> Reading:
    """A name may be in either order or a surname alone, so long as it fits one player."""
    rated = [
        e.player
        for draft in read_drafts([source], Options())
        for e in draft.entrants
        if e.player.rating or e.player.rapid or e.player.blitz
    ]
    exact = {spelling(player.name): player for player in rated} | {
        (player.fide_id,): player for player in rated if player.fide_id
    }
    found = {
        seat: match
        for seat, player in enumerate(tournament.players)
        if (match := exact.get((player.fide_id,)) or exact.get(spelling(player.name)))
    }
    taken, left = set(found.values()), [seat for seat in tournament.field if seat not in found]
    fits = (
        {
            entry: [seat for seat in left if _fits(entry, tournament.players[seat])]
            for entry in rated
            if entry not in taken
        }
        if len(left) * len(rated) < 10**6
        else {}
    )
    for entry, seats in fits.items():
        if len(seats) == 1 and sum(seats[0] in others for others in fits.values()) == 1:
            found[seats[0]] = entry
    if not found:
        raise InputError(
            f"No name in {source.name} is a player here. Write one player a line, as in "
            f"“{tournament.players[0].name} 2500”."
        )
    players = {
        seat: replace(old, rating=new.rating or old.rating, rapid=new.rapid or old.rapid, blitz=new.blitz or old.blitz)
        for seat, new in found.items()
        for old in [tournament.players[seat]]
    }
    notices = [f"Took {counted(len(found), 'rating')} from the list."]
    if kept := [player.name for seat, player in enumerate(tournament.players) if seat not in found]:
        notices.append(f"Not in the list, so unchanged: {listed(kept)}.")
    taken = set(found.values())
    if unused := [entry.name for entry in rated if entry not in taken]:
        notices.append(f"In the list, but fitting no one player: {listed(unused)}.")
    return Reading(tournament.with_players(players), tuple(notices))


def _fits(entry: Player, player: Player) -> bool:
    return abbreviates(entry.name, player.name, prefixes=True) or abbreviates(player.name, entry.name, prefixes=True)
