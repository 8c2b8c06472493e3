"""A board, a move list and a graph that step together in the browser, with no round trip to the server."""

from pathlib import Path
from typing import NamedTuple

import chess
import chess.svg
import streamlit as st


def _asset(suffix: str) -> str:
    return Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")


_PIECES = "".join(f'<g id="{symbol}">{drawing}</g>' for symbol, drawing in chess.svg.PIECES.items())
_HTML = _asset(".html").replace("<defs></defs>", f"<defs>{_PIECES}</defs>")
_CSS = _asset(".css")
_JS = _asset(".js")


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
    }
    component(data=data, key="board")
