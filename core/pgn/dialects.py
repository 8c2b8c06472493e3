"""Which program wrote an engine game's comments, and from whose side Black's scores are given."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import chess

from .game import Game
from .predictions import has_own_line, was_foreseen
from .remarks import Dialect, Remark, read_remark

_FEWEST_REMARKS = 2  # A lone one may be an annotator's.
_SAMPLED_LINES = 20  # A program writes all its lines alike, so the first few tell.
_OWN_LINES_SHARE = 0.25  # Other dialects give single moves, so one engine's own lines are proof enough.
_CLEAR_LEAD = 50  # In centipawns: under it, two engines may well disagree on who is better.
_CLOSING_SCORES = 3  # By its last moves, an engine knows how the game will end.
_CLEAR_MAJORITY = 3  # Of a game's scores. One or two may be a real change of fortune.
_DECISIVE_VOTE = 3  # Two engines can disagree all through a drawn game, but hardly through a lost one.
_WINNERS_SIGN = {"1-0": 1, "0-1": -1}

_Remarks = list[Remark | None]  # One for each move.


class Interpreter:
    """Gives a file's games their evaluations from White's side. It learns each engine's habit as games go by."""

    def __init__(self) -> None:
        self._votes: Counter[str] = Counter()  # That an engine scores from White's side as Black, less those against.
        self._games_in: Counter[Dialect] = Counter()

    def interpret(self, games: Iterable[Game]) -> Iterator[Game]:
        """Yield the games in order, having learnt from all of them before interpreting an engine's.

        Those before the first engine game do not wait, so that they are reviewed while their positions are cached.
        """
        waiting = []
        engine_games = {}
        for game in games:
            remarks = [read_remark(note.comment) if note.comment else None for note in game.notes]
            dialect = _dialect(game, remarks)
            if dialect:
                engine_games[game] = (remarks, dialect)
                self._games_in[dialect] += 1
                self._votes[game.name(chess.BLACK)] += _vote(game, remarks)
            if engine_games:
                waiting.append(game)
            else:
                yield game
        for game in waiting:
            yield self._apply(game, *engine_games[game]) if game in engine_games else game

    def _apply(self, game: Game, remarks: _Remarks, dialect: Dialect) -> Game:
        # Only its brackets tell ChessGUI from Fritz, and a game may have none.
        if dialect is Dialect.FRITZ and not any(remark and remark.line for remark in remarks):
            lookalikes = (Dialect.FRITZ, Dialect.CHESSGUI, Dialect.ARENA)
            dialect = max(lookalikes, key=lambda lookalike: self._games_in[lookalike])
        black_scores_for_white = self._black_scores_for_white(game, remarks, dialect)

        evaluations = [game.evaluations[0]]
        spent = []
        for ply, remark in enumerate(remarks):
            score = remark.score if remark else None
            if score and not black_scores_for_white and game.mover(ply) == chess.BLACK:
                score = -score
            evaluations.append(score)
            spent.append(remark.seconds if remark else game.spent[ply])
        return replace(
            game,
            evaluations=tuple(evaluations),
            spent=tuple(spent),
            foreseen=tuple(was_foreseen(game, remarks, dialect, ply) for ply in range(len(remarks))),
            dialect=dialect,
            black_scores_for_white=black_scores_for_white,
        )

    def _black_scores_for_white(self, game: Game, remarks: _Remarks, dialect: Dialect) -> bool:
        """Whether Black's engine scores from White's side: by its votes if they are clear, else by the program."""
        votes = self._votes[game.name(chess.BLACK)]
        if abs(votes) >= _DECISIVE_VOTE:
            return votes > 0
        if dialect is Dialect.CHESSGUI:
            return False
        return any(remark and remark.syntax in (Dialect.FRITZ, Dialect.TCEC) for remark in remarks)


def _dialect(game: Game, remarks: _Remarks) -> Dialect | None:
    """The dialect of a game's comments, or None for a game that engines did not play."""
    by_ply = {ply: remark for ply, remark in enumerate(remarks) if remark}
    if len(by_ply) < _FEWEST_REMARKS:
        return None
    with_lines = {ply: remark for ply, remark in by_ply.items() if remark.line}
    telling = with_lines or by_ply
    syntaxes = Counter(remark.syntax for remark in telling.values())
    usual_syntax = max(syntaxes, key=lambda syntax: syntaxes[syntax])
    if usual_syntax is Dialect.TCEC:
        return Dialect.TCEC
    sample = list(with_lines)[:_SAMPLED_LINES]
    own_lines = [ply for ply in sample if has_own_line(with_lines[ply], game, ply)]
    return Dialect.ARENA if len(own_lines) > _OWN_LINES_SHARE * len(sample) else usual_syntax


def _vote(game: Game, remarks: _Remarks) -> int:
    """Positive if Black's clear scores mostly have the sign of White's before them, and negative if mostly not.

    White's own are the same from either side. Without them, the last scores are set against the result.
    """
    signs = [_sign_if_clear(remark) for remark in remarks]
    black_plies = [ply for ply in range(1, len(signs)) if signs[ply] and game.mover(ply) == chess.BLACK]
    # A product of signs is 1 where they agree and -1 where they differ.
    agreements = [signs[ply] * signs[ply - 1] for ply in black_plies if signs[ply - 1]]
    if not agreements:
        winners_sign = _WINNERS_SIGN.get(game.result, 0)
        agreements = [signs[ply] * winners_sign for ply in black_plies[-_CLOSING_SCORES:]]
    majority = sum(agreements)
    if abs(majority) < _CLEAR_MAJORITY:
        return 0
    weight = _DECISIVE_VOTE if game.result in _WINNERS_SIGN else 1
    return weight if majority > 0 else -weight


def _sign_if_clear(remark: Remark | None) -> int:
    if not remark or remark.score is None or abs(remark.score) < _CLEAR_LEAD:
        return 0
    return 1 if remark.score > 0 else -1
