"""Works out an event's format, length and rules from its games and its name."""

import math
import re
from collections import Counter

import numpy as np

from ...tournament import Format, Kind, Result, Tournament
from ...tournament.schedule import rounds_per_cycle
from .known_events import known_events

_SWISS = re.compile(r"swiss|(?<![|:-] )\bopen\b", re.I)  # After a bar or a colon, "Open" is a section.
_LARGEST_LIKELY_ROUND_ROBIN = 20  # In players. More would need three weeks at a game a day.
_LONGEST_LIKELY_SWISS = 13  # In rounds. Most have 9 or 11.
_USUAL_SWISS_ROUNDS = 9  # What a title norm asks for.
_NEARLY_ALL_GAMES = 0.8  # Of a round robin's. A withdrawal leaves some unplayed.
_NEARLY_ALL_BOARDS = 0.85  # Of a round robin's, for the same reason. A file of a Swiss's top boards has fewer.
_POSTPONED_GAMES = 1  # Allowed on top of that, since in a small field one game is a large share.
_BOARDS_TO_JUDGE_PAIRING = 10  # On fewer, a fixed schedule may pair equal scores by chance.
_SWISS_SCORE_GAP = 0.3  # Of the squared gap that chance gives. Pairing by score leaves little but the floaters'.


def is_named_swiss(name: str) -> bool:
    return _SWISS.search(name) is not None


def round_robin_or_swiss(tournament: Tournament, stated_rounds: int | None) -> Format:
    """Games that fit no schedule, such as a ladder's, count as a Swiss."""
    return Format.ROUND_ROBIN if _is_round_robin(tournament, stated_rounds) else Format.SWISS


def _is_round_robin(tournament: Tournament, stated_rounds: int | None) -> bool:
    players = len(tournament.players)
    cycle_length = rounds_per_cycle(players)
    if stated_rounds and stated_rounds < cycle_length:
        return False
    if not tournament.regular_games:
        return bool(stated_rounds) or players <= _LARGEST_LIKELY_ROUND_ROBIN
    if _everyone_has_met(tournament):
        return True
    if _has_swiss_byes(tournament):
        return False

    cycles = _cycles_begun(tournament)
    nearly_complete = len(tournament.regular_games) >= _NEARLY_ALL_GAMES * cycles * math.comb(players, 2)
    if nearly_complete and tournament.rounds >= cycle_length:
        return True

    if is_named_swiss(tournament.name) or _paired_by_score(tournament):
        return False
    likely_size = players <= _LARGEST_LIKELY_ROUND_ROBIN or tournament.rounds > _LONGEST_LIKELY_SWISS
    rematches_in_turn = cycles == 1 or tournament.rounds > cycle_length * (cycles - 1)
    return likely_size and rematches_in_turn and _rounds_are_full(tournament)


def _meetings(tournament: Tournament) -> list[int]:
    """The number of games of each pair that has any."""
    return list(Counter(game.pair for game in tournament.regular_games).values())


def _cycles_begun(tournament: Tournament) -> int:
    return max(_meetings(tournament), default=1)


def _everyone_has_met(tournament: Tournament) -> bool:
    """And as often as each other, but for a cycle under way."""
    meetings = _meetings(tournament)
    return len(meetings) == math.comb(len(tournament.players), 2) and max(meetings) - min(meetings) <= 1


def _has_swiss_byes(tournament: Tournament) -> bool:
    """A round robin rests one player a round at most, and gives points only for the games that it lists."""
    return (
        len(tournament.byes) > tournament.rounds
        or any(bye.share for bye in tournament.byes)
        or any(player.earlier_points for player in tournament.players)
    )


def _rounds_are_full(tournament: Tournament) -> bool:
    """The latest round may be under way, so it counts only if it is the only one."""
    earlier_games = [game for game in tournament.regular_games if game.round < tournament.rounds]
    games = earlier_games or tournament.regular_games
    rounds = len({game.round for game in games})
    boards = len(tournament.players) // 2
    return len(games) + _POSTPONED_GAMES >= _NEARLY_ALL_BOARDS * boards * rounds


def _paired_by_score(tournament: Tournament) -> bool:
    """Whether opponents' scores were far closer than a fixed schedule would make them."""
    scores = np.zeros(len(tournament.players))
    squared_gaps = 0.0
    squared_gaps_by_chance = 0.0
    boards = 0
    for round in range(1, tournament.last_round + 1):
        games = [game for game in tournament.regular_games if game.round == round]
        squared_gaps += sum((scores[game.white] - scores[game.black]) ** 2 for game in games)
        # Two players drawn at random differ, squared, by twice the variance.
        squared_gaps_by_chance += 2 * scores.var(ddof=1) * len(games)
        if round > 1:
            boards += len(games)
        for game in games:
            scores[[game.white, game.black]] += game.result.shares
    return boards >= _BOARDS_TO_JUDGE_PAIRING and squared_gaps < _SWISS_SCORE_GAP * squared_gaps_by_chance


def likely_rounds(tournament: Tournament, format: Format, stated: int | None) -> int:
    """The event's whole length, of which the file may hold only the start. `stated` covers the listed rounds."""
    if format is Format.ROUND_ROBIN:
        return _round_robin_rounds(tournament, stated)
    if format is Format.KNOCKOUT:
        return _knockout_rounds(tournament)
    if stated:
        return stated
    known = known_events(tournament.name, format, tournament.date)
    known_lengths = [event.rounds for event in known if event.format is format]
    match_is_over = format is Format.MATCH and _has(tournament, Kind.PLAYOFF)
    if known_lengths and not match_is_over:
        return max(tournament.rounds, known_lengths[0])
    if tournament.games:
        return tournament.rounds
    opponents = len(tournament.players) - 1
    return min(_USUAL_SWISS_ROUNDS, opponents)


def _round_robin_rounds(tournament: Tournament, stated: int | None) -> int:
    players = len(tournament.players)
    cycle_length = rounds_per_cycle(players)
    known = known_events(tournament.name, Format.ROUND_ROBIN, tournament.date)
    known_cycles = next((event.cycles for event in known if event.players == players), 1)
    stated_cycles = (stated or 0) // cycle_length
    cycles = max(_cycles_begun(tournament), known_cycles, stated_cycles)
    if len(tournament.regular_games) == cycles * math.comb(players, 2):
        # Every game is there, so a surplus round holds postponed games and starts no cycle.
        return max(tournament.rounds, cycle_length * cycles)
    listed_cycles = math.ceil(tournament.rounds / cycle_length)
    return cycle_length * max(cycles, listed_cycles)


def _knockout_rounds(tournament: Tournament) -> int:
    first_listed = min((game.round for game in tournament.games), default=1)
    rounds_before = first_listed - 1
    halvings = math.ceil(math.log2(len(tournament.players)))
    return max(tournament.rounds, rounds_before + halvings)


def likely_rules(tournament: Tournament) -> str:
    """The name of a preset."""
    if _has(tournament, Kind.ARMAGEDDON):
        return "norway"
    has_draws = any(game.result is Result.DRAW for game in tournament.games)
    for event in known_events(tournament.name, tournament.format, tournament.date):
        lacks_its_armageddons = event.armageddon and has_draws
        if event.rules and not lacks_its_armageddons:
            return event.rules
    if tournament.format is Format.KNOCKOUT:
        return "world-cup"
    if tournament.format is Format.SWISS:
        return "fide-swiss"
    if not _has(tournament, Kind.PLAYOFF):
        return "shared"
    return "title-match" if tournament.format is Format.MATCH else "tata-steel"


def _has(tournament: Tournament, kind: Kind) -> bool:
    return any(game.kind is kind for game in tournament.games)
