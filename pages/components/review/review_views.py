"""One game's review: the board, the accuracy table and the clocks."""

from collections.abc import Sequence

import chess
import plotly.graph_objects as go
import streamlit as st

from core.pgn.game import Game, pawns
from core.review import explain
from core.review.judgement import GLYPHS, Judgement, win_percent
from core.review.phases import Phase
from core.review.verdicts import Review

from ..kit import board, charts, tables, text
from ..kit.board import Frame
from ..kit.tables import Cell


def round_of(game: Game) -> str:
    """As the file writes it, or nothing."""
    return game.tags.get("Round", "").strip("?- ")


def label(game: Game) -> str:
    """`Ding Liren – Gukesh D, 0-1, round 14`"""
    return f"{game.title}, {game.result}" + (f", round {round}" if (round := round_of(game)) else "")


def game_board(review: Review, identity: str, ply: int | None) -> None:
    game, errors, frames = review.game, {error.ply: error for error in review.errors}, []
    for position, (men, evaluation) in enumerate(zip(game.positions(), review.evaluations, strict=True)):
        percent = None if evaluation is None else win_percent(evaluation, review.k)
        frame = Frame(men.board_fen(), caption="The start.", height=percent and percent / 100)
        if (last := position - 1) >= 0:
            error = errors.get(last)
            san = game.sans[last] + (GLYPHS[error.judgement] if error and error.judgement else "")
            said = "" if evaluation is None else f"{pawns(evaluation)}: White's win chance is {percent:.0f}%."
            if error:
                line = explain.better_line(game, last)
                said = explain.sentence(review, error) + (line and f" The better line: {line}")
            frame = frame._replace(
                label=f"{game.number(last)} {san}" if game.mover(last) or not last else san,
                caption=f"{game.number(last)} {san} {said}",
                played=board.squares(game.moves[last]),
                best=board.squares(game.lines[last][0]) if error and game.lines[last] else None,
                mark=error.judgement if error else None,
            )
        frames.append(frame)
    turn = review.turning_point
    start = ply + 1 if ply is not None else turn.ply + 1 if turn else 0
    white, black = (f"{game.name(colour)} {game.rating(colour) or ''}" for colour in (chess.WHITE, chess.BLACK))
    board.show(
        identity,
        frames,
        "White's win chance. On the board, red is the error and green the best move.",
        start,
        (white, black),
    )


def accuracy(review: Review) -> None:
    sides = (chess.WHITE, chess.BLACK)

    def figures(phase: Phase | None) -> list[Cell]:
        found = ((review.accuracy(side, phase), review.average_loss(side, phase)) for side in sides)
        return [
            Cell("–") if score is None else Cell(f"{score}%", f"loss {loss}", strong=phase is None)
            for score, loss in found
        ]

    rows: list[Sequence[object]] = [
        ["Accuracy", *figures(None)],
        *([phase.capitalize(), *figures(phase)] for phase in Phase if any(v.phase is phase for v in review.verdicts)),
        *([f"{kind.capitalize()} {GLYPHS[kind]}", *(review.count(side, kind) for side in sides)] for kind in Judgement),
    ]
    tables.show("Accuracy and errors", ("", *map(review.game.name, sides)), rows)
    text.aside("Loss is the average a move gave away, in hundredths of a pawn.")


def clocks(review: Review) -> None:
    game, errors = review.game, {error.ply: GLYPHS[error.judgement] for error in review.errors if error.judgement}
    timed = {ply: seconds for ply, seconds in enumerate(game.spent) if seconds is not None}
    if not any(timed.values()):
        return
    unit, scale = ("Minutes", 60) if max(timed.values()) > 300 else ("Seconds", 1)
    bars = [
        go.Bar(
            name=text.plotly(game.name(side)),
            x=[int(game.number(ply).rstrip(".")) for ply in plies],
            y=[timed[ply] / scale for ply in plies],
            text=[errors.get(ply, "") for ply in plies],
            textposition="outside",
            constraintext="none",
            marker_color=colour,
            hovertemplate="%{y:.1f}",
        )
        for side, colour in ((chess.WHITE, charts.BLUE), (chess.BLACK, charts.ORANGE))
        for plies in [[ply for ply in timed if game.mover(ply) == side]]
    ]
    longest = max(timed, key=timed.__getitem__)
    sentence = (
        f"The longest think was {timed[longest] / scale:.0f} {unit.lower()}, on {game.number(longest)} "
        f"{game.sans[longest]}."
    )
    st.header("Time spent", anchor=False)
    text.say(sentence)
    charts.show(charts.figure(bars, {"title": "Move"}, {"title": unit}, 280, hovermode="x unified"), sentence)
