"""One `Player` from all that the files say about a person."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace

from ...tournament import Kind, Player
from ...words import counted, listed, quoted
from ..draft import Draft, Entrant
from .names import Person, words

_LOWEST_RATING = 100
_TYPO = 100  # A month's rating change is smaller.


def attach_lists(people: list[Person], drafts: Sequence[Draft], notices: list[str]) -> list[Person]:
    """The people in the event. A list beside the games adds players only if it is plainly the event's own."""
    in_games = {entrant for draft in drafts if draft.pairings for entrant in draft.entrants}
    if not in_games:
        return people
    playing = [person for person in people if not in_games.isdisjoint(person.entrants)]
    others = [person for person in people if in_games.isdisjoint(person.entrants)]
    if not others or (len(others) <= len(playing) / 3 and not any(in_games.issuperset(p.entrants) for p in playing)):
        return people
    notices.append(
        f"Listed but in no game, so left out: {listed(person.names[0] for person in others if person.names)}."
    )
    return playing


def make_players(people: list[Person], drafts: Sequence[Draft], notices: list[str]) -> list[Player]:
    """A list's rating comes before a game's, and a play-off game's rating is a rapid or blitz one."""
    listed_only = {entrant for draft in drafts if not draft.pairings for entrant in draft.entrants}
    regular: Counter[Entrant] = Counter()
    faster: dict[Entrant, str] = {}
    for pairing in sorted((p for draft in drafts for p in draft.pairings), key=lambda pairing: pairing.round or 0):
        for entrant in filter(None, (pairing.white, pairing.black)):
            if pairing.kind is Kind.REGULAR:
                regular[entrant] += 1
            else:
                faster.setdefault(entrant, "blitz" if pairing.minutes and pairing.minutes < 10 else "rapid")
    first_seen = {entrant: place for place, entrant in enumerate(regular)}
    players, changing = [], []
    for person in people:
        mentions = sorted(person.entrants, key=lambda e: -1 if e in listed_only else first_seen.get(e, len(first_seen)))
        player = _combine(person, mentions)
        rated = [entrant for entrant in mentions if entrant.player.rating and regular[entrant]]
        if len({entrant.player.rating for entrant in rated}) > 1 and mentions[0] not in listed_only:
            first, usual = rated[0], max(rated, key=regular.__getitem__)
            typo = abs((first.player.rating or 0) - (usual.player.rating or 0)) > _TYPO and regular[first] == 1
            player = replace(player, rating=(usual if typo else first).player.rating)
            changing.append(f"{player.name} ({player.rating})")
        speeds = {
            faster[e]: e.player.rating for e in reversed(mentions) if e in faster and e.player.rating and not regular[e]
        }
        if speeds and rated:
            player = replace(
                player, rapid=player.rapid or speeds.get("rapid"), blitz=player.blitz or speeds.get("blitz")
            )
        players.append(player)
    if impossible := {
        seat: p for seat, p in enumerate(players) if p.official_rating and p.official_rating < _LOWEST_RATING
    }:
        named = (f"{player.name} ({player.official_rating})" for player in impossible.values())
        notices.append(
            f"Ignored {counted(len(impossible), 'impossible post-event rating')}, under {_LOWEST_RATING}: "
            f"{listed(named, 10)}."
        )
        players = [replace(p, official_rating=None) if seat in impossible else p for seat, p in enumerate(players)]
    if low := [f"{player.name} ({player.rating})" for player in players if 0 < (player.rating or 0) < _LOWEST_RATING]:
        notices.append(f"Rated under {_LOWEST_RATING}, which no rating list allows: {listed(low)}. Check the ratings.")
    if changing:
        notices.append(f"Some ratings change during the event. Each player keeps one: {listed(changing)}.")
    return players


def merged_spellings(people: list[Person]) -> list[str]:
    """Each merger that a user might dispute."""
    disputable = [person for person in people if len({name.replace(",", "") for name in person.names}) > 1]
    return [" = ".join(map(quoted, person.names)) for person in disputable]


def _combine(person: Person, mentions: list[Entrant]) -> Player:
    number = mentions[0].number
    unnamed = number if number[:3].isalpha() and " " not in number else f"Player {number}"  # A user name as an id.
    name = max(person.names, key=lambda name: (len("".join(words(name))), "," in name), default=unnamed)
    if len(mentions) == 1:
        return replace(mentions[0].player, name=name)
    known = {
        field.name: value
        for entrant in reversed(mentions)
        for field in fields(Player)
        if (value := getattr(entrant.player, field.name)) != field.default
    }
    return Player(**{**known, "name": name})
