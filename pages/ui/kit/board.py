"""The board, for a game to step through or a puzzle to solve.

A game steps in the browser, with no round trip. The browser knows no rules: it is sent each position's legal moves.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import chess
import streamlit as st

from core.insights.puzzles import targets
from pages.render import direction
from pages.render.diagram import PIECE_DEFINITIONS

from . import widgets

_SCRIPTS = ("board_drawing.js", "board_moving.js", "board_game.js", "board_puzzle.js", "board.js")


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


_HTML = _asset("board.html").replace("<defs></defs>", PIECE_DEFINITIONS)
_CSS = _asset("board.css")
_JS = "".join(map(_asset, _SCRIPTS))

OnRequest = Callable[[object], None]  # Is given whatever the browser sent.


class Frame(NamedTuple):
    """One position, and the move that led to it."""

    fen: str
    label: str = ""
    caption: str = ""
    height: float | None = None  # On the graph, from 0 to 1.
    played: tuple[int, int] | None = None
    best: tuple[int, int] | None = None
    mark: str | None = None  # A judgement.
    praised: bool = False
    glyph: str = ""  # On the square that the move reached.
    figure: str | None = None  # On the evaluation bar, which is filled to `height`. None for a board without a bar.
    clocks: tuple[str, str] = ("", "")  # White's and Black's.
    line: tuple[str, ...] = ()  # The better line in place of the move, in UCI.
    practical: float | None = None  # A second line on the graph, from 0 to 1.


def squares(move: chess.Move | None) -> tuple[int, int] | None:
    return (move.from_square, move.to_square) if move else None


def legal_moves(position: chess.Board) -> list[tuple[str | int, ...]]:
    """Each legal move's UCI, followed by the squares on which its piece may be put down."""
    return [(move.uci(), *targets(position, move)) for move in position.legal_moves]


def mount(kind: str, data: dict[str, Any], on_request: OnRequest | None) -> None:
    """Puts the component on the page, as a "game" or a "puzzle"."""
    key = f"{kind}_board"

    def report() -> None:
        if on_request:
            on_request(widgets.entered(key).get("request"))

    component = st.components.v2.component("board", html=_HTML, css=_CSS, js=_JS)
    component(data={"kind": kind, **data}, key=key, on_request_change=report)


def show(
    identity: str,
    frames: list[Frame],
    graph: str,
    start: int = 0,
    players: tuple[str, str] = ("", ""),
    errors: bool = True,
    flipped: bool = False,
    scroll: int = 0,
    asked: int | None = None,
    start_is_final: bool = True,
    opening: tuple[str, str] = ("", ""),
    trying: dict[str, Any] | None = None,
    on_request: OnRequest | None = None,
) -> None:
    """Shows a game on the board. It opens on the frame `asked`, or else on `start`. `opening` is a code and a name.

    The visitor's place holds until `identity`, `asked` or `scroll` changes, and a new `scroll` brings the board into
    view. Only a board that the visitor has not touched follows a new `start`, once that is final. With `trying`,
    which `review/trying.py` makes, the pieces can be moved.
    """
    data = {
        "identity": identity,
        "frames": [frame._asdict() for frame in frames],
        "graph": graph,
        "start": start,
        "players": [direction.in_text(player) for player in players],
        "errors": errors,
        "flipped": flipped,
        "scroll": scroll,
        "asked": asked,
        "startIsFinal": start_is_final,
        "opening": opening,
        "trying": trying,
    }
    mount("game", data, on_request)
