"""The reviews of many games together."""

import streamlit as st

from core.pgn import Game
from core.review import explain, summary
from core.review.judgement import GLYPHS, Judgement
from core.review.verdicts import Review, Verdict

from ..kit import downloads, tables, text, widgets
from ..kit.tables import Cell
from . import review_views
from .library import Library


def show(library: Library, reviews: list[Review]) -> None:
    players, blunders, patterns = st.tabs(
        ["By player", "Worst blunders", "When errors happen"], key="many games", on_change="rerun"
    )
    if players.open:
        with players:
            _players(reviews)
    if blunders.open:
        with blunders:
            _blunders(library, reviews)
    if patterns.open:
        with patterns:
            _rates("Phase", summary.by_phase(reviews))
            _rates("Time left", summary.by_time_left(reviews))
            text.aside("Errors are counted for every hundred moves.")


def _players(reviews: list[Review]) -> None:
    rows = [
        (row.name, row.games, round(row.accuracy), round(row.tally.average_loss), *row.tally.errors.values())
        for row in summary.by_player(reviews)
    ]
    tables.show(
        "Accuracy by player", ("Player", "Games", "Accuracy", "Loss", *GLYPHS.values()), tables.first(rows, "players")
    )
    tables.more(rows, "players")
    downloads.table(
        "accuracy",
        lambda: [("Player", "Games", "Accuracy", "Average loss", "Inaccuracies", "Mistakes", "Blunders"), *rows],
    )


def _opponent(game: Game, error: Verdict) -> Cell:
    round = review_views.round_of(game)
    return Cell(game.name(not error.mover), round and f"round {round}")


def _blunders(library: Library, reviews: list[Review]) -> None:
    worst = summary.worst_blunders(reviews)
    names = [
        f"{reviews[place].game.name(error.mover)}, {explain.move_name(reviews[place].game, error)}"
        for place, error in worst
    ]
    rows = (
        (name, _opponent(reviews[place].game, error), f"{error.before:.0f}% → {error.after:.0f}%")
        for name, (place, error) in zip(names, worst, strict=True)
    )
    tables.show("The worst blunders", ("Blunder", "Against", "Win chance"), rows, names=(0, 1))

    def open_blunder(choice: int | None) -> None:
        if choice is not None:
            library.choose(worst[choice][0], worst[choice][1].ply)

    st.selectbox(
        "Show one on the board above",
        range(len(worst)),
        None,
        names.__getitem__,
        **widgets.bound("blunder", None, open_blunder, "games"),
    )


def _rates(title: str, tallies: dict[str, summary.Tally]) -> None:
    rows = (
        (
            name.capitalize(),
            f"{tally.moves:,}",
            *(
                Cell(f"{100 * count / tally.moves:.1f}", shade=2 * count / tally.moves)
                for count in tally.errors.values()
            ),
        )
        for name, tally in tallies.items()
    )
    if tallies:
        tables.show(f"Errors by {title.lower()}", (title, "Moves", *(kind.capitalize() for kind in Judgement)), rows)
