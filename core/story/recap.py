"""The story of a round or of a whole event."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..odds import Settings, move_by_move, team_moves
from ..odds.forecaster import Forecaster
from ..odds.move_by_move import Timeline
from ..odds.replay import Replay, replays
from ..review.luck import Luck, luck
from ..tournament import Tournament, teams
from ..words import counted
from . import guesses, recap_facts, recap_words, sentences, stakes
from .recap_facts import CostlyMove, Moves, ResultSwing
from .vocabulary import round_name, terms

_MOST_SWINGS = 20
_MOST_MOVES = 20


@dataclass(frozen=True, eq=False)
class Recap:
    """The story of a round or an event, in chances of whatever the tournament has at stake."""

    notes: list[str]  # To be read aloud. The first is the headline.
    swings: list[ResultSwing]  # The biggest first.
    moves: list[CostlyMove]  # The costliest first.
    luck: list[Luck]  # The luckiest first.
    timelines: list[Timeline]  # One for each session, in the recap of one round.
    assumed: list[str]  # A sentence for each guess that the odds rest on, and for what they leave out.
    lacks: list[str]  # What the file leaves the recap without.


class Story(NamedTuple):
    """A recap's notes, for a page that has the headline and the caveats already."""

    heading: str
    notes: tuple[str, ...]


def story(tournament: Tournament, replay: Replay, moves: Moves, round: int | None) -> Story:
    _headline, *notes = told(tournament, replay, moves, round).notes
    return Story(f"The story of {'the event' if round is None else round_name(tournament, round)}", tuple(notes))


def recap(
    tournament: Tournament, moves: Moves | None = None, round: int | None = None, settings: Settings | None = None
) -> Recap:
    """The recap of this round, or for None of all that has been played.

    Raises `InputError` for a round that has not begun.
    """
    return told(tournament, replayed(tournament, round, settings or Settings()), moves or {}, round)


def replayed(tournament: Tournament, round: int | None, settings: Settings) -> Replay:
    now = Forecaster().odds(tournament, settings)
    return deque(replays(tournament, now, settings, round), maxlen=1).pop()


def told(tournament: Tournament, replay: Replay, moves: Moves, round: int | None) -> Recap:
    """The quick part, which can be done again as the engine adds to the moves."""
    tracks = {index: recap_facts.track(moves[index]) for index in replay.followed_games if index in moves}
    people = teams.individuals(tournament) if replay.followed_games else tournament
    timelines = team_moves.timelines if tournament.squads else move_by_move.timelines
    costly: list[CostlyMove] = []
    lines: list[Timeline] = []
    for own in replay.rounds if tracks else ():
        lines = timelines(own, tracks)
        costly += [move for line in lines for move in recap_facts.costly_moves(tournament, people, line, moves)]
    costly.sort(key=lambda move: move.cost, reverse=True)
    swings = recap_facts.swings(tournament, replay)
    rounds = [] if tournament.squads else list(replay.rounds)  # Luck is a player's, and only some boards are followed.
    rounds = [own for own in rounds if own.number <= tournament.table_rounds]  # A closing knockout gives no points.
    courses = [course for own in rounds for course in recap_facts.courses(tournament, own, moves, tracks)]
    fortunes = luck(courses, lambda round: tournament.scoring_in(round).for_a_game)

    notes = [sentences.headline(replay.state, replay.odds)]
    if round is not None and round < tournament.current_round:
        notes = [f"After {round_name(tournament, round)}: {notes[0]}"]
    if not replay.rounds:
        notes.append(f"No {terms(tournament).game} has begun, so there is nothing to look back on.")
    elif round is None:
        notes += recap_words.winners_stories(replay)
    else:
        notes.append(recap_words.who_beat_whom(tournament, replay.rounds[0]))
    if swings and swings[0].game.round_known:  # In a guessed order, the swing is the guess's.
        notes.append(
            f"The biggest swing in the {stakes.odds_noun(tournament)}: {recap_words.swing(tournament, swings[0])}"
        )
    if costly:
        notes.append(f"The costliest move: {recap_words.costly_move(tournament, costly[0])}")
    if round is None:
        notes += recap_words.luck(tournament, fortunes)

    has_evaluations = any(len(track.plies) for track in tracks.values())
    return Recap(
        notes,
        swings[:_MOST_SWINGS],
        costly[:_MOST_MOVES],
        fortunes,
        lines if round is not None and has_evaluations else [],
        [*guesses.sentences(replay.state, replay.odds), *_unweighed(replay.state)],
        list(_lacks(tournament, people, replay, moves)),
    )


def _unweighed(tournament: Tournament) -> list[str]:
    """The live odds differ from a recap's, since only they ask the engine about the games in progress."""
    playing = [game for game in tournament.games if game.in_progress]
    if all(game.live for game in playing):
        return []
    which = "some of the games" if any(game.live for game in playing) else "the games"
    return [f"These odds do not use the positions in {which} still being played."]


def _lacks(tournament: Tournament, people: Tournament, replay: Replay, moves: Moves) -> Iterator[str]:
    games = [tournament.games[index] for own in replay.rounds for session in own.sessions for index in session.games]
    if not all(game.round_known for game in games):
        game = terms(tournament).game
        yield f"The file does not say in which round each {game} was played, so their order here is a guess."
    missing = "so we cannot show the odds move by move, the costly moves or who was lucky"
    if tournament.squads:
        missing = "so we cannot show the odds move by move or the costly moves"
        if games and not any(match.boards for match in games):
            yield f"The matches' boards are not here, {missing}. Load the games as PGN to see those."
        elif games and not replay.followed_games:
            yield f"No match's result had much bearing on the {stakes.odds_noun(tournament)}, {missing}."
    played = [index for index in replay.followed_games if people.games[index].played or index in moves]
    with_moves = [moves[index] for index in played if index in moves]
    evaluated = [game for game in with_moves if game.evaluated]
    if played and not with_moves:
        yield f"The games' moves are not here, {missing}. Load the games as PGN to see those."
    elif played and not any(evaluation is not None for game in with_moves for evaluation in game.evaluations):
        yield f"The games have no evaluations, {missing}."
    elif len(evaluated) < len(played):
        which = " in the matches that could move the odds" if tournament.squads else ""
        luck = "" if tournament.squads else " are left out of the luck table, and"
        yield (
            f"{len(evaluated)} of the {counted(len(played), 'game')}{which} {'has' if len(evaluated) == 1 else 'have'} "
            f"evaluations throughout. The others{luck} may hide costly moves."
        )
