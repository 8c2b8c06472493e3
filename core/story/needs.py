"""What each player needs: their paths late in an event, and before that their chance by their own final score."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints
from ..odds import Odds
from ..odds.paths.contenders import as_path, for_the_stake
from ..odds.paths.fates import Endings, Fate, one_game_each
from ..odds.paths.ways import Way, covered, fewest_ways
from ..tournament import OVER_THE_BOARD, Format, Game, Guess, Result, Tournament, groups
from ..tournament.progress import played_out
from ..words import counted
from . import match_needs, mini_matches, stages, stakes
from .conditions import path_parts
from .vocabulary import round_name, terms

_FEW_GAMES = 4  # Before the last round, paths through more games than this cannot be followed by ear.
MOST_WORDS = 37  # For one player: a few short sentences. Past this, only the shortest paths are told.
_MOST_WAYS = 6  # More never fit in those words.
MORE_PATHS = "There are other paths too."
_LEAST_RUNS = 100  # Behind a chance by final score, which is then good to five points.
_LEAST_SHARE = 0.005  # A final score that is rarer than this is not worth a column.
_THIRD_PERSON = {"win": "wins", "qualify": "qualifies", "finish": "finishes", "stay": "stays", "go": "goes"}
_HOPEFUL_FATES = (Fate.OUTRIGHT, Fate.WINS_TIEBREAK, Fate.PLAYOFF, Fate.SHARED, Fate.LEVEL)


class Clause(NamedTuple):
    """A player's ways to one fate. They may overlap with those to a better fate, which then comes first."""

    fate: Fate
    ways: list[Way]


class ScoreChance(NamedTuple):
    score: float
    likelihood: float  # Of finishing on this score.
    chance: float  # Of what is at stake, having done so.


def sentences(tournament: Tournament, odds: Odds) -> dict[int, str]:
    """What each contender needs, the favourite first. Each stands alone, and so names any guess that it rests on."""
    tournament, odds, seats = stages.present(tournament, odds)
    found = deciding(tournament)
    guess = proviso(tournament, found)
    told = plain_sentences(tournament, odds, found)
    if guess:
        told = {player: f"{guess} {re.sub('^With a', 'with a', words)}" for player, words in told.items()}
    return {seats[player]: words for player, words in told.items()}


def deciding(tournament: Tournament) -> Endings | None:
    """The endings, if games still matter and are few enough to tell of. A match is told by its score instead."""
    if match_needs.is_by_matches(tournament) or played_out(tournament):
        return None
    if tournament.closing_knockout or tournament.has_groups:  # The endings are those of a single table.
        return None
    found = for_the_stake(tournament)
    if found is None or not found.boards:
        return None
    return found if one_game_each(found.boards) or len(found.boards) <= _FEW_GAMES else None


def proved(tournament: Tournament) -> Endings | None:
    """The deciding endings, unless they rest on a guess."""
    found = deciding(tournament)
    return None if proviso(tournament, found) else found


def succeeds_after(
    tournament: Tournament, found: Endings | None, game: Game, result: Result, player: int
) -> bool | None:
    """Whether the result makes sure of what is at stake, or rules it out. None unless the endings prove either."""
    if found is None or player not in found.fates:
        return None
    results = mini_matches.results_after(tournament, game, result)
    for axis, board in enumerate(found.boards):
        if board.game == tournament.as_scored(game):
            outcomes = [index for index, outcome in enumerate(board.outcomes) if outcome.result in results]
            fates = set(map(Fate, np.unique(found.fates[player].take(outcomes, axis))))
            if fates and fates <= {Fate.OUTRIGHT, Fate.WINS_TIEBREAK}:
                return True
            if fates and fates <= {Fate.BEHIND, Fate.LOSES_TIEBREAK}:
                return False
    return None


def verdicts_after(tournament: Tournament, games: Iterable[int]) -> dict[tuple[int, Result, int], str]:
    """A table's word for what is proved of a player after a result, by the game's place, the result and the player."""
    found = proved(tournament)
    if found is None:
        return {}
    words = {True: stakes.achieved(tournament), False: "relegated" if stakes.asks_relegation(tournament) else "out"}
    return {
        (index, result, player): words[succeeds]
        for index, result, player in product(games, OVER_THE_BOARD, found.fates)
        if (succeeds := succeeds_after(tournament, found, tournament.games[index], result, player)) is not None
    }


def plain_sentences(tournament: Tournament, odds: Odds, found: Endings | None) -> dict[int, str]:
    """What each contender needs, in words that are to be read after the `proviso`."""
    if match_needs.is_by_matches(tournament):
        told = match_needs.sentences(tournament)
    elif found:
        told = {player: _sentence(tournament, found, player) for player in found.fates}
    else:
        told = _in_groups(tournament) if tournament.has_groups and not tournament.closing_knockout else {}
    return {player: told[player] for player in stakes.followed_order(tournament, odds.race) if player in told}


def _in_groups(table: Tournament) -> dict[int, str]:
    """What each contender needs in those groups that are near their end."""
    told: dict[int, str] = {}
    for part in groups.parts(table):
        group = replace(part.tournament, stake=replace(table.stake, places=part.tournament.stake.places))
        found = deciding(group)
        if found and not found.may_lack_games:
            told |= {part.seats[player]: _sentence(group, found, player) for player in found.fates}
    return told


def proviso(tournament: Tournament, found: Endings | None) -> str:
    """The guess that the paths rest on, as in `If round 9 is the last:`, or nothing."""
    guesses = tournament.guesses
    assumed = []
    if tournament.format is Format.KNOCKOUT:
        if guesses & {Guess.FORMAT, Guess.LENGTH, Guess.MATCH_LENGTH}:
            games = tournament.games_to_a_match(tournament.current_round or 1)
            assumed.append(f"these are matches of {counted(games, 'game')}")
    elif guesses & {Guess.FORMAT, Guess.LENGTH}:
        assumed.append(f"{round_name(tournament, tournament.rounds)} is the last")
    if any(doubt.blocks_verdicts for doubt in tournament.doubts):
        assumed.append("the scores here are right")
    if found and found.may_lack_games:
        may_be_missing = tournament.format is Format.SWISS or tournament.squads
        assumed.append(f"no {terms(tournament).game} is missing" if may_be_missing else "withdrawals count as assumed")
    return f"If {' and '.join(assumed)}:" if assumed else ""


def clauses(found: Endings, player: int, best: Fate = Fate.OUTRIGHT) -> list[Clause]:
    """The best fate first. Any above `best` counts as that one."""
    fate = np.minimum(found.fates[player], best)
    own_games = {axis: board.game for axis, board in enumerate(found.boards) if player in board.game.pair}

    def worst_own_results(way: Way) -> list[int]:
        """The player's worst result on each of their boards in this way.

        White's best outcome is a board's first, and Black's its last.
        """
        return [max(way[axis]) if game.white == player else -min(way[axis]) for axis, game in own_games.items()]

    told = []
    for aim in _HOPEFUL_FATES:
        untold = np.asarray(fate == aim)
        fewest = [_trimmed(way, untold, own_games) for way in fewest_ways(untold, np.asarray(fate >= aim))]
        ways = []
        for way in sorted(fewest, key=worst_own_results):
            if (covered(way, found.shape) & untold).any():
                ways.append(_trimmed(way, untold, own_games))
                untold = untold & ~covered(way, found.shape)
        if ways:
            told.append(Clause(aim, ways))
    return told


def _trimmed(way: Way, untold: Bools, own_boards: Container[int]) -> Way:
    """The way without the player's own results that only repeat what has been said."""
    news = np.argwhere(covered(way, untold.shape) & untold)  # (endings, boards)
    return tuple(
        tuple(np.unique(news[:, axis]).tolist()) if axis in own_boards else allowed for axis, allowed in enumerate(way)
    )


def _sentence(tournament: Tournament, found: Endings, player: int) -> str:
    name = tournament.labels[player]
    told = clauses(found, player)
    if not told:
        return f"{name} can still finish level on {terms(tournament).point}s, but would lose on tie-breaks."
    if sum(len(ways) for _, ways in told) <= _MOST_WAYS:
        in_full = _in_full(tournament, found, player, told)
        if len(in_full.split()) <= MOST_WORDS:
            return in_full
    return _in_brief(tournament, found, player)


def _in_full(tournament: Tournament, found: Endings, player: int, told: list[Clause]) -> str:
    return " ".join(
        _clause_words(tournament, found, player, clause, _fate_words(tournament, clause.fate), better)
        for better, clause in pairwise([None, *told])
        if clause
    )


def _in_brief(tournament: Tournament, found: Endings, player: int) -> str:
    """The paths that ask least of other games, as many as fit. Each is true whatever has been left out."""
    told = clauses(found, player, best=Fate.WINS_TIEBREAK)
    paths = [(fate, way) for fate, ways in told for way in ways]

    def help_needed(path: tuple[Fate, Way]) -> int:
        return sum(player not in part.board.game.pair for part in as_path(found, path[1]))

    def words(kept: list[tuple[Fate, Way]]) -> str:
        fates = dict.fromkeys(fate for fate, _ in sorted(kept, key=help_needed))
        shortened = [Clause(fate, [way for way in dict(told)[fate] if (fate, way) in kept]) for fate in fates]
        parts = [_brief_clause(tournament, found, player, clause) for clause in shortened]
        return " ".join(parts if len(kept) == len(paths) else [*parts, MORE_PATHS])

    shortest_first = sorted(paths, key=help_needed)
    # However long, a path to the best fate is told.
    surest = next(path for path in shortest_first if path[0] is told[0].fate)
    shortest_first.remove(surest)
    choices = [words([surest, *shortest_first[:count]]) for count in range(min(len(paths), _MOST_WAYS))]
    fitting = [choice for choice in choices if len(choice.split()) <= MOST_WORDS]
    return fitting[-1] if fitting else choices[0]


def _brief_clause(tournament: Tournament, found: Endings, player: int, clause: Clause) -> str:
    fates = {Fate(fate) for way in clause.ways for fate in np.unique(found.fates[player][np.ix_(*way)])}
    if len(fates) == 1:
        does = _fate_words(tournament, min(fates))
    elif clause.fate is Fate.WINS_TIEBREAK:
        does = f"{_succeeds(tournament)}, on tie-breaks if need be,"
    else:
        does = f"at least {_fate_words(tournament, clause.fate)}"
    return _clause_words(tournament, found, player, clause, does)


def _clause_words(
    tournament: Tournament, found: Endings, player: int, clause: Clause, does: str, better: Clause | None = None
) -> str:
    """A sentence for each way. After a `better` clause, it tells what happens if that one's ways fail."""
    (own, help), *others = (path_parts(tournament, as_path(found, way), player) for way in clause.ways)
    outcome = f"{tournament.labels[player]} {does}"
    if better is None:
        first = f"With {own}, {outcome} {help}" if own else f"{outcome} {help or 'whatever happens'}"
    elif own and clause.fate in (Fate.PLAYOFF, Fate.LEVEL):
        just_named, _ = path_parts(tournament, as_path(found, better.ways[-1]), player)
        tie = "a play-off" if clause.fate is Fate.PLAYOFF else f"a tie for {_tied_for(tournament)}"
        first = f"Otherwise {'it' if own == just_named else own} means {tie} {help}"
    else:
        first = f"Otherwise, with {own}, {outcome} {help}" if own else f"Otherwise {outcome} {help}"
    said = [first]
    for own, help in others:
        if own and clause.fate >= Fate.WINS_TIEBREAK and better is None:
            too = " too" if own == "a draw" and help.endswith(" draw") and "not draw" not in help else ""
            said.append(f"{own[0].upper()}{own[1:]} is enough {help}{too}")
        else:
            said.append(f"The same goes for {own} {help}" if own else f"The same holds {help}")
    return " ".join(f"{sentence.rstrip(', ')}." for sentence in said)


def _tied_for(tournament: Tournament) -> str:
    return stakes.prize(tournament) + (" on match points" if tournament.squads else "")


def _succeeds(tournament: Tournament) -> str:
    if stakes.goal(tournament) == "win":  # "With a win, Gukesh wins" says one word for two things.
        return "takes the title"
    verb, _, rest = stakes.goal(tournament).partition(" ")
    return f"{_THIRD_PERSON[verb]} {rest}".strip()


def _fate_words(tournament: Tournament, fate: Fate) -> str:
    does = _succeeds(tournament)
    without_a_tie = {"takes the title": does, "qualifies": f"{does} outright"}
    return {
        Fate.OUTRIGHT: without_a_tie.get(does, f"{does} on {terms(tournament).point}s"),
        Fate.WINS_TIEBREAK: f"{does} on tie-breaks",
        Fate.PLAYOFF: "reaches a play-off",
        Fate.SHARED: "shares first place",
        Fate.LEVEL: f"ties for {_tied_for(tournament)}",
    }[fate]


def by_final_score(tournament: Tournament, odds: Odds, player: int) -> list[ScoreChance]:
    """The player's chance with each final score, lowest first, from the runs in `odds.sample`.

    Empty without them, and where points do not count.
    """
    runs = odds.sample
    if runs is None or stages.ends_in_knockout(tournament) or tournament.players[player].qualified:
        return []
    halves: Ints = runs.score[player]
    counts = np.bincount(halves)
    successes = np.bincount(halves, weights=runs.made_it[player])
    common = np.flatnonzero(counts >= max(_LEAST_RUNS, _LEAST_SHARE * len(runs)))
    return [
        ScoreChance(int(score) / 2, float(counts[score] / len(runs)), float(successes[score] / counts[score]))
        for score in common
    ]


def telling_scores(chances: Iterable[list[ScoreChance]], most: int) -> list[float]:
    """The final scores of these players that most often bring what is at stake, lowest first."""
    successes: dict[float, float] = defaultdict(float)
    for score, likelihood, chance in chain.from_iterable(chances):
        if chance:
            successes[score] += likelihood * chance
    return sorted(sorted(successes, key=successes.__getitem__, reverse=True)[:most])
