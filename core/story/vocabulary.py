"""What an event's contestants, meetings and points are called: players and games, or teams and matches."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..tournament import Format, Tournament, leg_names
from ..tournament.part_names import part_name
from ..tournament.teams import is_scheveningen
from ..words import counted, listed


class Vocabulary(NamedTuple):
    player: str
    game: str
    games: str
    point: str

    def count_players(self, count: int) -> str:
        return counted(count, self.player)

    def count_games(self, count: int) -> str:
        return counted(count, self.game, self.games)


_MOST_NAMES = 4  # More lose a listener.
_SHORT_ROUNDS = {"final": "F", "semi-finals": "SF", "quarter-finals": "QF"}
_INDIVIDUALS = Vocabulary("player", "game", "games", "point")
_TEAMS = Vocabulary("team", "match", "matches", "match point")


def terms(tournament: Tournament) -> Vocabulary:
    if is_scheveningen(tournament):
        return _INDIVIDUALS._replace(player=_TEAMS.player)
    return _TEAMS if tournament.squads else _INDIVIDUALS


def has_medals(tournament: Tournament) -> bool:
    """Whether the event is a team championship, which is played for medals, as a league is for its title."""
    is_league = tournament.format is not Format.SWISS or tournament.rules.name == "league"
    return tournament.squads is not None and not is_league and not part_name(tournament)


def round_word(tournament: Tournament) -> str:
    is_match = all(leg.format is Format.MATCH for leg in tournament.legs)
    return "game" if is_match and not tournament.squads else "round"


def round_name(tournament: Tournament, round: int) -> str:
    """`round 7`, `game 3`, `blitz round 4`, `the semi-finals`."""
    return leg_names.round_name(tournament, round, round_word(tournament))


def round_title(tournament: Tournament, round: int) -> str:
    """`Round 7`, `Game 3`, `Blitz round 4`, `Semi-finals`."""
    return leg_names.round_title(tournament, round, round_word(tournament))


def rounds_named(tournament: Tournament, rounds: Sequence[int], join: Callable[[list[str]], str] = listed) -> str:
    """`rounds 3 and 4`, `blitz rounds 1 and 2`, `rapid round 9 and blitz round 1`."""
    names = [round_name(tournament, round) for round in rounds]
    openings, numbers = zip(*(name.rsplit(" ", 1) for name in names), strict=True)
    if len(names) > 1 and len(set(openings)) == 1 and all(map(str.isdigit, numbers)):
        return f"{openings[0]}s {join(list(numbers))}"
    return join(names)


def round_label(tournament: Tournament, round: int) -> str:
    """A round where there is room only for its number: `7`, `B4` in the blitz, `SF`."""
    if tournament.closing_knockout and round > tournament.table_rounds:
        name = leg_names.knockout_round(tournament, round)
        return _SHORT_ROUNDS.get(name, name.replace("last ", "L"))
    initial = tournament.leg_of(round).speed.value[0].upper() if round and leg_names.goes_by_speed(tournament) else ""
    return f"{initial}{leg_names.own_number(tournament, round)}"


def names_or_count(tournament: Tournament, players: Sequence[int]) -> str:
    """The players' names, or `6 players` for a long list."""
    if len(players) > _MOST_NAMES:
        return terms(tournament).count_players(len(players))
    return listed(tournament.labels[player] for player in players)
