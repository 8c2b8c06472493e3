"""An error in plain words, as far as the engine's lines prove them."""

import math
from collections import Counter
from collections.abc import Iterable

import chess

from ..pgn import Game
from ..tournament.naming import surname
from ..words import counted, listed
from . import material
from .judgement import GLYPHS, Judgement
from .kinds import MistakeKind, cause_of, is_borne_out, mate_at_stake
from .tactics import Motif, Tactic
from .verdicts import Review, Verdict, costliest

_PLIES_SHOWN = 8  # Four moves of a better line, which a reader can follow without a board.
_WINNING_PERCENT = 70  # A lead of over two pawns: a draw from there is a win let slip.


def move_name(game: Game, verdict: Verdict) -> str:
    """`55. Rf2??`"""
    glyph = GLYPHS[verdict.judgement] if verdict.judgement else ""
    san = game.board_before(verdict.ply).san(game.moves[verdict.ply])
    return f"{game.number(verdict.ply)} {san}{glyph}"


def better_line(game: Game, ply: int) -> str:
    """The engine's line in place of this move, or nothing."""
    line = game.lines[ply]
    if not line:
        return ""
    return game.board_before(ply).variation_san(line[:_PLIES_SHOWN])


def better_move(game: Game, ply: int) -> str:
    """The engine's move in place of this one, or nothing."""
    line = game.lines[ply]
    if not line:
        return ""
    return game.board_before(ply).san(line[0])


def consequence(review: Review, error: Verdict) -> str:
    """`allows mate in 3`, `leaves the rook on a8 hanging`, `loses a pawn`, or nothing. It names the error's kind."""
    cause = cause_of(review, error)
    if cause and cause.tactic:
        return _tactic_in_words(cause.kind, cause.tactic)
    mate = mate_at_stake(review, error)
    if mate:
        verb = "allows" if mate.kind is MistakeKind.ALLOWED_MATE else "misses"
        return f"{verb} mate in {mate.moves}"
    return _material_consequence(review.game, error)


def _tactic_in_words(kind: MistakeKind, tactic: Tactic) -> str:
    victims = [chess.piece_name(victim) for victim in tactic.victims]
    square = chess.square_name(tactic.square)
    verb = "misses" if kind.is_missed else "allows"
    first = victims[0]
    if tactic.then:
        return f"{verb} {tactic.san}, and then the capture of the {first} on {square}"
    match tactic.motif:
        case Motif.FREE_PIECE | Motif.PAWN if kind.is_missed:
            return f"misses winning the {first} on {square}"
        case Motif.FREE_PIECE:
            return f"leaves the {first} on {square} hanging"
        case Motif.PAWN:
            return f"loses the pawn on {square}"
        case Motif.PIN:
            return f"{verb} {tactic.san}, with the {first} pinned to the {victims[1]}"
        case Motif.DISCOVERED_ATTACK:
            attack = "check" if tactic.victims[0] == chess.KING else f"attack on the {first}"
            return f"{verb} {tactic.san}, with a discovered {attack}"
        case Motif.TRAPPED_PIECE:
            return f"{verb} {tactic.san}, trapping the {first}"
        case Motif.FORK | Motif.SKEWER:
            both = f"two {first}s" if first == victims[1] else f"{first} and {victims[1]}"
            return f"{verb} {tactic.san}, a {tactic.motif.name.lower()} of {both}"


def _material_consequence(game: Game, error: Verdict) -> str:
    board = game.board_before(error.ply)
    refutation = game.lines[error.ply + 1]
    played = material.won(board, (game.moves[error.ply], *refutation))
    if played is None:
        return ""
    best = material.won(board, game.lines[error.ply])
    played_worth = material.worth(played)
    best_worth = 0 if best is None else material.worth(best)

    loses_needlessly = played_worth < 0 and best_worth >= 0
    if loses_needlessly and is_borne_out(error, pawns=-played_worth):
        return f"loses {material.in_words(material.for_opponent(played))}"
    misses_a_gain = played_worth == 0 and best_worth > 0
    if best is not None and misses_a_gain and is_borne_out(error, pawns=best_worth):
        return f"misses winning {material.in_words(best)}"
    return ""


def reply(review: Review, error: Verdict) -> str:
    """`The engine answers 14... Nd5 15. Qe2 Nxf4, winning a pawn.`, or nothing without a line.

    It says what the line shows, and does not claim that this is why the move was an error.
    """
    game = review.game
    line = game.lines[error.ply + 1]
    if not line or not all(line):
        return ""
    before = game.board_before(error.ply)
    after = game.board_before(error.ply + 1)
    played_line = (game.moves[error.ply], *line)
    gain = material.won(before, played_line)
    text = f"The engine answers {after.variation_san(line[:1])}"
    if gain is None or material.worth(gain) > 0 or mate_at_stake(review, error):
        return f"{text}."
    if material.worth(gain) == 0:
        return f"{text}, and neither side wins material in its next few moves."
    captures = material.to_last_capture(before, played_line)[1:]
    won = material.in_words(material.for_opponent(gain))
    return f"The engine answers {after.variation_san(captures)}, winning {won}."


def sentence(review: Review, error: Verdict) -> str:
    """`Blunder: it loses a rook. White's expected score falls from 55% to 9%. Rd1 was best.`"""
    text = str(error.judgement).capitalize()
    what = consequence(review, error)
    if what:
        text += f": it {what}"
    side = chess.COLOR_NAMES[error.mover].capitalize()
    text += f". {side}'s expected score {_change(error, 'falls', 'stays')}."
    answer = reply(review, error) if cause_of(review, error) is None else ""
    if answer:
        text += f" {answer}"
    better = better_move(review.game, error.ply)
    if better:
        # Without a word between them, the two moves are heard as one line.
        instead = f" Instead, {review.game.number(error.ply)}" if answer else ""
        text += f"{instead} {better} was best."
    return text


def headline(review: Review) -> str:
    """What to say first about a game."""
    if not review.verdicts:
        return "This game has no evaluations yet."
    if not review.complete:
        return _partial_headline(review)
    error = review.turning_point
    if error is None:
        return "Neither side made an inaccuracy, a mistake or a blunder."

    text = f"{_introduction(review, error)} {move_name(review.game, error)}"
    what = consequence(review, error)
    if what:
        text += f", which {what}"
    mover = surname(review.game.name(error.mover))
    return f"{text}: {mover}'s expected score {_change(error, 'fell', 'stayed')}."


def _introduction(review: Review, error: Verdict) -> str:
    """A game turns only on a real mistake that its result bears out."""
    is_small = error.judgement is Judgement.INACCURACY
    if review.is_drawn:
        if all(other.judgement is Judgement.INACCURACY for other in review.errors):
            return "Neither side made a mistake or a blunder in this draw. The biggest inaccuracy was"
        if not is_small and error.before >= _WINNING_PERCENT > error.after:
            return "The game turned on"
        return "The game was drawn. Its costliest error was"
    if error in review.fatal_errors:
        return "No single move lost the game. The costliest slip on the way was" if is_small else "The game turned on"
    if review.loser is None:
        return "The costliest error was"
    return "No error of the loser's explains the result. The game's costliest was"


def _partial_headline(review: Review) -> str:
    judged = _whole_moves(len(review.verdicts))
    played = _whole_moves(len(review.game.moves))
    if judged < played:
        text = f"This review covers only {judged} of the game's {counted(played, 'move')}."
    else:
        text = "This review is not finished. The engine has yet to check the suspected errors."
    worst = costliest(review.errors)
    if worst is not None:
        text += f" The worst error so far is {move_name(review.game, worst)}"  # Its glyph ends the sentence.
    return text


def left_out(reviews: Iterable[Review]) -> str:
    """Why some games do not count as analysed, or nothing if all do."""
    reasons = Counter(_why_left_out(review) for review in reviews if not review.complete)
    if not reasons:
        return ""
    parts = [f"{counted(games, 'game')} {reason}" for reason, games in reasons.most_common()]
    return f"Not counted as analysed: {listed(parts, most=len(parts))}."


def _why_left_out(review: Review) -> str:
    if not review.game.moves:
        return "without moves"
    if review.unfinished:
        return "that the engine has not finished"
    return "with too few moves evaluated" if review.verdicts else "without evaluations"


def _whole_moves(plies: int) -> int:
    return math.ceil(plies / 2)


def _change(error: Verdict, falls: str, stays: str) -> str:
    """A mate missed or allowed in a game that is decided anyway moves no figure."""
    before = f"{error.before:.0f}%"
    after = f"{error.after:.0f}%"
    return f"{stays} at {after}" if before == after else f"{falls} from {before} to {after}"
