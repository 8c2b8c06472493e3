"""Whether games make a team event. Naming teams is not enough: a broadcast may put each player's country there."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from ..assembly.names import team_key
from ..draft import Draft

_IN_MATCHES = 2 / 3  # Of the games. A file may hold only one board of some matches.
_BETWEEN_TEAMS = 0.9  # Of the games. A few may have lost a tag, but in an individual event compatriots meet.
_TEAM_WORDS = re.compile(
    r"\bteams?\b|olympiad|bundesliga|\b4ncl\b|club cup|mannschaft|[eé]quip[aeo]s\b|a squadre|командн", re.I
)


def has_matches(drafts: Sequence[Draft]) -> bool:
    """Whether the files list matches, or most games are one of several boards between two teams."""
    pairings = [pairing for draft in drafts for pairing in draft.pairings]
    if any(pairing.white.is_team for pairing in pairings):
        return True
    meetings: dict[Hashable, list[frozenset[str]]] = defaultdict(list)
    games = 0
    for game in pairings:
        if game.black is None:
            continue
        games += 1
        teams = frozenset((team_key(game.white.team), team_key(game.black.team)))
        if len(teams) == 2 and all(teams):
            players = frozenset((game.white.player.name, game.black.player.name))
            meetings[teams, game.round or game.date].append(players)
    between_teams = sum(map(len, meetings.values()))
    in_matches = sum(len(boards) for boards in meetings.values() if len(set(boards)) > 1)
    return games > 0 and between_teams >= _BETWEEN_TEAMS * games and in_matches >= _IN_MATCHES * games


def is_billed_for_teams(drafts: Sequence[Draft]) -> bool:
    return any(draft.for_teams or _TEAM_WORDS.search(draft.name) for draft in drafts)
