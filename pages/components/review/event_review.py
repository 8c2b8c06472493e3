"""The reviews of many games together."""

import streamlit as st

from core.pgn import Game
from core.review import explain, summary
from core.review.annotate import annotated
from core.review.judgement import GLYPHS, Judgement
from core.review.verdicts import Review, Verdict
from core.words import counted

from ..kit import downloads, jobs, tables, text, widgets
from ..kit.tables import Cell
from . import review_views
from .library import Library

_DARKEST_RATE = 0.5  # Errors are a minority of moves, so shading up to 1 would leave every cell pale.


def show(library: Library, reviews: list[Review]) -> None:
    judged = [review for review in reviews if review.complete]
    if not judged:
        return
    if len(judged) == len(reviews):
        st.header(f"All {len(reviews):,} games" if len(reviews) > 1 else "The game", anchor=False)
    else:
        st.header(f"The {counted(len(judged), 'game')} analysed in full", anchor=False)

    players, blunders, patterns = widgets.tabs(["By player", "Worst blunders", "When errors happen"], "many games")
    if players.open:
        with players:
            _players(reviews)
    if blunders.open:
        with blunders:
            _blunders(library, reviews)
    if patterns.open:
        with patterns:
            _rates("Phase", jobs.in_turn(lambda: summary.by_phase(reviews)))
            _rates("Time left", jobs.in_turn(lambda: summary.by_time_left(reviews)))
            text.aside("Errors are counted for every hundred moves.")


def download(reviews: list[Review]) -> None:
    downloads.button(
        "Annotated PGN",
        lambda: annotated_pgn(reviews),
        "annotated.pgn",
        "application/x-chess-pgn",
        icon=":material/download:",
    )


def annotated_pgn(reviews: list[Review]) -> str:
    """Written in turns, as there may be thousands of games."""
    games: list[str] = []

    def write(review: Review) -> int:
        games.append(annotated(review))
        return len(games)

    for _ in jobs.in_turns(map(write, reviews)):
        pass
    return "".join(games)


def _players(reviews: list[Review]) -> None:
    rows = [
        (
            player.name,
            player.games,
            round(player.accuracy),
            round(player.tally.average_loss),
            *player.tally.errors.values(),
        )
        for player in jobs.in_turn(lambda: summary.by_player(reviews))
    ]
    header = ("Player", "Games", "Accuracy", "Loss", *GLYPHS.values())
    tables.show("Accuracy by player", header, tables.first(rows, "players"))
    tables.more(rows, "players")
    sheet_header = ("Player", "Games", "Accuracy", "Average loss", "Inaccuracies", "Mistakes", "Blunders")
    downloads.table("accuracy", lambda: [sheet_header, *rows])


def _blunders(library: Library, reviews: list[Review]) -> None:
    worst = jobs.in_turn(lambda: summary.worst_blunders(reviews))
    names = []
    rows = []
    for place, blunder in worst:
        game = reviews[place].game
        name = f"{game.name(blunder.mover)}, {explain.move_name(game, blunder)}"
        names.append(name)
        rows.append((name, _opponent(game, blunder), f"{blunder.before:.0f}% → {blunder.after:.0f}%"))
    tables.show("The worst blunders", ("Blunder", "Against", "Win chance"), rows, names=(0, 1))

    def open_blunder(row: int | None) -> None:
        if row is not None:
            place, blunder = worst[row]
            library.choose(place, blunder.ply)

    st.selectbox(
        "Show one on the board above",
        range(len(worst)),
        index=None,
        format_func=names.__getitem__,
        **widgets.bound("blunder", None, open_blunder, "games"),
    )


def _opponent(game: Game, error: Verdict) -> Cell:
    round = review_views.round_of(game)
    return Cell(game.name(not error.mover), f"round {round}" if round else "")


def _rates(title: str, tallies: dict[str, summary.Tally]) -> None:
    if not tallies:
        return
    rows = []
    for name, tally in tallies.items():
        rates = [_rate(errors, tally.moves) for errors in tally.errors.values()]
        rows.append((name.capitalize(), f"{tally.moves:,}", *rates))
    judgements = [judgement.capitalize() for judgement in Judgement]
    tables.show(f"Errors by {title.lower()}", (title, "Moves", *judgements), rows)


def _rate(errors: int, moves: int) -> Cell:
    return Cell(f"{100 * errors / moves:.1f}", shade=errors / moves / _DARKEST_RATE)
