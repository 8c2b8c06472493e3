"""Groups drafts into events, and picks one."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ...errors import ChoiceNeeded
from ...tournament import Kind
from ...words import listed, quoted
from ..draft import Draft, Pairing
from ..values import speed_of
from .names import spelling

_SAME_EVENT_DAYS = 45
_BETWEEN_EDITIONS_DAYS = 120
_MOST_COMPARED = 300  # A database of more events than this is not one event under many names.


def choose_event(drafts: Sequence[Draft], wanted: str | None) -> list[Draft]:
    """The drafts of the one event, with any player lists. Raises `ChoiceNeeded` among several."""
    with_games = [edition for draft in drafts if draft.pairings for edition in _editions(draft)]
    lists = [draft for draft in drafts if not draft.pairings] if with_games else []
    events: dict[str, list[Draft]] = {}
    for group in _groups(with_games) or [[draft] for draft in drafts]:
        name = group[0].name or group[0].source
        events[f"{name} ({len(events) + 1})" if name in events else name] = group
    if len(events) == 1 and not wanted:
        return [*next(iter(events.values())), *lists]
    matches = [name for name in events if wanted and wanted.casefold() == name.casefold()]
    matches = matches or [name for name in events if wanted and wanted.casefold() in name.casefold()]
    if len(matches) == 1:
        return [*events[matches[0]], *lists]
    trouble = (
        f"{quoted(wanted)} names {'several' if matches else 'none'} of the" if wanted else f"There are {len(events)}"
    )
    raise ChoiceNeeded(
        f"{trouble} events or sections here: {listed(matches or events, 30)}. "
        "Choose one (on the command line, with --event).",
        tuple(events),
    )


def _editions(draft: Draft) -> list[Draft]:
    """An annual event keeps its name: months pass, and then the rounds start again."""
    dated = [(game.date, game) for game in draft.pairings if game.date and game.round]
    if len(dated) < len(draft.pairings):
        return [draft]
    days = sorted({day for day, _ in dated})
    starts = [days[0], *(day for before, day in pairwise(days) if (day - before).days > _BETWEEN_EDITIONS_DAYS)]
    parts: list[list[Pairing]] = [[] for _ in starts]
    for day, game in dated:
        parts[bisect_right(starts, day) - 1].append(game)
    # A mistyped date moves a game or a round, never several rounds that are also in their place.
    if len(parts) == 1 or not all({1, 2} <= {game.round for game in part} for part in parts):
        return [draft]
    editions = []
    for start, part in zip(starts, parts, strict=True):
        playing = {entrant for game in part for entrant in (game.white, game.black)}
        entrants = [entrant for entrant in draft.entrants if entrant in playing]
        editions.append(
            replace(draft, name=f"{draft.name} {start:%Y-%m}".strip(), entrants=entrants, pairings=part, date=None)
        )
    return editions


def _groups(drafts: Sequence[Draft]) -> list[list[Draft]]:
    """The main draft of each event comes first."""
    fields = {draft: {spelling(e.player.name or e.number) for e in draft.entrants} for draft in drafts}
    groups: list[list[Draft]] = []
    for draft in sorted(drafts, key=lambda draft: (_is_decider(draft), -len(draft.pairings))):
        candidates = groups if len(drafts) <= _MOST_COMPARED else []
        home = next((group for group in candidates if _belongs(draft, group, fields)), None)
        if home is None:
            groups.append([draft])
        else:
            home.append(draft)
    order = {draft: place for place, draft in enumerate(drafts)}
    return sorted(groups, key=lambda group: order[group[0]])


def _is_decider(draft: Draft) -> bool:
    return all(pairing.kind is not Kind.REGULAR for pairing in draft.pairings)


def _belongs(draft: Draft, group: list[Draft], fields: dict[Draft, set[tuple[str, ...]]]) -> bool:
    """The same players at about the same time, and no round in which they are paired otherwise."""
    main = group[0]
    same_name = bool(draft.name) and draft.name.casefold() == main.name.casefold()
    shared = len(fields[draft] & set().union(*(fields[other] for other in group)))
    if shared < (0.3 if same_name else 0.7) * len(fields[draft]):
        return False
    if not same_name and draft.start and main.start and abs((draft.start - main.start).days) > _SAME_EVENT_DAYS:
        return False
    if same_name or _is_decider(draft):
        return True
    if draft.name and main.name and speed_of(draft.name, None) != speed_of(main.name, None):
        return False
    theirs, own = _seats(group), _seats([draft])
    overlap = [seat for seat in own if seat in theirs]
    return sum(own[seat] != theirs[seat] for seat in overlap) <= len(overlap) / 3


def _seats(drafts: Sequence[Draft]) -> dict[tuple[int, tuple[str, ...]], set[tuple[str, ...]]]:
    seats = defaultdict(set)
    for draft in drafts:
        for pairing in draft.pairings:
            if pairing.round and pairing.black:
                white, black = (spelling(e.player.name or e.number) for e in (pairing.white, pairing.black))
                seats[pairing.round, white].add(black)
                seats[pairing.round, black].add(white)
    return seats
