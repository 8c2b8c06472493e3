"""A board, a move list and a graph that step together in the browser, with no round trip to the server."""

from typing import NamedTuple

import chess
import streamlit as st

from . import board_drawing

_HTML, _CSS, _JS = board_drawing.assets(__file__)


class Frame(NamedTuple):
    """One position, and the move that led to it."""

    fen: str
    label: str = ""
    caption: str = ""
    height: float | None = None  # On the graph, from 0 to 1.
    played: tuple[int, int] | None = None
    best: tuple[int, int] | None = None
    mark: str | None = None  # A judgement.


def squares(move: chess.Move | None) -> tuple[int, int] | None:
    return (move.from_square, move.to_square) if move else None


def show(
    identity: str,
    frames: list[Frame],
    graph: str,
    start: int = 0,
    players: tuple[str, str] = ("", ""),
    errors: bool = True,
    flipped: bool = False,
    scroll: int = 0,
) -> None:
    """The visitor's place in the game holds for as long as `identity` and `start` do."""
    component = st.components.v2.component("board", html=_HTML, css=_CSS, js=_JS)
    data = {
        "identity": identity,
        "frames": [frame._asdict() for frame in frames],
        "graph": graph,
        "start": start,
        "players": players,
        "errors": errors,
        "flipped": flipped,
        "scroll": scroll,
    }
    component(data=data, key="board")
