"""The Head to head page's inputs, and its views of a single game."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from core import limits
from core.arrays import Floats
from core.odds import MODELS
from core.odds.models.draw_odds import CURVES
from core.odds.models.field_ratings import rating_list, ratings_by_speed
from core.odds.models.strengths import Contender
from core.ratings.speeds import speeds_of
from core.tournament import Speed, Tournament
from core.words import percent, quoted, spoken_percent
from pages.backend.events import forecasts
from pages.backend.workspaces.odds import HeadToHead
from pages.render import palette
from pages.render.cells import Cell

from ..kit import charts, query, tables, text, visitor, widgets
from ..scores import pickers
from . import odds_settings

_LOWEST_RATING = 100  # US Chess's floor.
_HIGHEST_RATING = 3000  # Above any person's classical rating.
_MOST_POINTS = float(limits.ROUNDS)  # A win in every game of the longest match.
_CHART_REACH = 400  # Rating points on either side of Black's: by then the stronger player scores about 90%.
_CHART_STEP = 5.0  # Fine enough for a smooth line.
_SIDES = ("white", "black")
_OUTCOMES = {"White wins": palette.BLUE, "Draw": palette.GREY, "Black wins": palette.ORANGE}

# For each model: from White's ratings to the chances of White wins, draw and Black wins, against the chosen Black.
Game = dict[str, Callable[[ArrayLike], Floats]]


def choices(tournament: Tournament) -> HeadToHead:
    """The visitor's, with whatever a link brings. All are kept in the address."""
    own = visitor.workspace().odds.head_to_head
    usual = HeadToHead()
    rating = query.whole_number(_LOWEST_RATING, _HIGHEST_RATING)
    edge = query.number(-odds_settings.LARGEST_WHITE_EDGE, odds_settings.LARGEST_WHITE_EDGE)
    points = query.number(0, _MOST_POINTS)
    short = "{:g}".format

    own.speed = query.keep("speed", own.speed, usual.speed, Speed)
    own.white_player = query.keep("white_player", own.white_player, None, str)
    own.black_player = query.keep("black_player", own.black_player, None, str)
    _take_ratings(own, tournament)
    own.white = query.keep("white", own.white, usual.white, rating)
    own.black = query.keep("black", own.black, usual.black, rating)
    own.model = query.keep("model", own.model, usual.model, query.one_of(MODELS))
    own.white_edge = query.keep("edge", own.white_edge, usual.white_edge, edge, short)
    own.curve = query.keep("rating_curve", own.curve, usual.curve, query.one_of(CURVES))
    own.match_games = query.keep("length", own.match_games, usual.match_games, query.whole_number(1, limits.ROUNDS))
    own.white_points = query.keep("white_points", own.white_points, usual.white_points, points, short)
    own.black_points = query.keep("black_points", own.black_points, usual.black_points, points, short)
    _take_ratings(own, tournament)  # A name comes before the rating that a link gives with it.
    return own


def _rated(tournament: Tournament, speed: Speed) -> dict[int, int]:
    """By seat, those of the ratings in the event's forecast that the page can take."""
    if tournament.squads or not any(player.rating for player in tournament.players):
        return {}
    at_speed = ratings_by_speed(tournament)[rating_list(tournament, speed)]
    ratings = {}
    for seat, player in enumerate(tournament.players):
        stated = {Speed.RAPID: player.rapid, Speed.BLITZ: player.blitz}.get(speed)
        is_rated = player.rating or (stated and speed is not tournament.speed)
        if is_rated and _LOWEST_RATING <= at_speed[seat] <= _HIGHEST_RATING:
            ratings[seat] = int(at_speed[seat])
    return ratings


def _seat(own: HeadToHead, tournament: Tournament, side: str) -> int | None:
    seat = pickers.seat_of(tournament, getattr(own, f"{side}_player"))
    return seat if seat is not None and seat in _rated(tournament, own.speed) else None


def _take_ratings(own: HeadToHead, tournament: Tournament) -> None:
    for side in _SIDES:
        seat = _seat(own, tournament, side)
        if seat is not None:
            setattr(own, side, _rated(tournament, own.speed)[seat])


def seats(own: HeadToHead, tournament: Tournament) -> tuple[int | None, int | None]:
    """Nobody plays themselves: Black is then anyone of that rating."""
    white, black = (_seat(own, tournament, side) for side in _SIDES)
    return white, None if black == white else black


def names(own: HeadToHead, tournament: Tournament) -> tuple[str, str]:
    """A side with no player goes by its colour."""
    white, black = seats(own, tournament)
    return (
        "White" if white is None else tournament.labels[white],
        "Black" if black is None else tournament.labels[black],
    )


def player_inputs(own: HeadToHead, tournament: Tournament) -> None:
    def choose(side: str, seat: int | None) -> None:
        is_the_first_name = seat is not None and not (own.white_player or own.black_player)
        if is_the_first_name and own.speed is Speed.CLASSICAL:
            own.speed = tournament.leg_of(
                tournament.current_round + 1
            ).speed  # The one that their ratings and form are for.
        setattr(own, f"{side}_player", None if seat is None else tournament.unique_names[seat])

    with st.container(horizontal=True):
        for side in _SIDES:
            key = f"{side} player {hash(tournament.unique_names)}"
            widgets.selectbox(
                side.capitalize(),
                list(_rated(tournament, own.speed)),
                format_func=tournament.labels.__getitem__,
                nothing="Any player",
                width=160,
                **widgets.bound(key, _seat(own, tournament, side), partial(choose, side)),
            )
    for side in _SIDES:
        name = getattr(own, f"{side}_player")
        if name and _seat(own, tournament, side) is None:
            text.aside(f"{quoted(name)} has no rating in {tournament.name}, so the one below is used.")


def speed_input(own: HeadToHead, tournament: Tournament) -> None:
    """Shows the speeds of an event that has several, since a named player's rating is that of one."""
    played = speeds_of(tournament)
    if len(played) > 1:
        offered = [speed for speed in Speed if speed in (Speed.CLASSICAL, own.speed, *played)]
        binding = widgets.bound(f"speed of {' '.join(offered)}", own.speed, partial(setattr, own, "speed"))
        widgets.segmented_control("Game", offered, required=True, format_func=str.capitalize, **binding)


def rating_inputs(own: HeadToHead) -> None:
    def enter(side: str, rating: int) -> None:
        setattr(own, side, rating)
        setattr(own, f"{side}_player", None)

    with st.container(horizontal=True):
        for side in _SIDES:
            binding = widgets.bound(f"HeadToHead.{side}", getattr(own, side), partial(enter, side))
            label = f"{side.capitalize()}'s rating"
            st.number_input(label, _LOWEST_RATING, _HIGHEST_RATING, step=10, width=160, **binding)


def model_inputs(own: HeadToHead) -> None:
    with st.expander("Model settings", icon=":material/tune:"):
        notes = list(odds_settings.MODEL_NOTES.values())
        widgets.radio("Game model", MODELS, captions=notes, **widgets.field(own, "model"))
        widgets.radio("Speed (fitted only)", list(Speed), horizontal=True, **widgets.field(own, "speed"))
        odds_settings.white_edge_input(
            "White's edge in rating points (draw-odds only)", **widgets.field(own, "white_edge")
        )
        widgets.radio("Rating curve (draw-odds only)", CURVES, horizontal=True, **widgets.field(own, "curve"))


def match_inputs(own: HeadToHead) -> None:
    with st.container(horizontal=True):
        st.number_input("Games in all", 1, limits.ROUNDS, width=105, **widgets.field(own, "match_games"))
        for label, name in (("White's points", "white_points"), ("Black's points", "black_points")):
            st.number_input(label, 0.0, _MOST_POINTS, step=0.5, format="%g", width=105, **widgets.field(own, name))


def game(own: HeadToHead, event: Tournament, seats: tuple[int | None, int | None]) -> Game:
    """A named player brings all that the event's forecast knows of them."""
    white_seat, black_seat = seats
    black = Contender(np.array(own.black, float), black_seat)

    def under(model: str) -> Callable[[ArrayLike], Floats]:
        settings = own.settings(model)
        if seats == (None, None):
            return lambda white: settings.game_model.chances(np.array(white), black.ratings, own.speed)
        strengths = forecasts.strengths_of_people(event, settings)
        return lambda white: strengths.chances_if_rated(own.speed, Contender(np.array(white, float), white_seat), black)

    return {model: under(model) for model in MODELS}


def basis(own: HeadToHead, tournament: Tournament) -> None:
    """What counts besides the two ratings."""
    if own.model != "fitted" or seats(own, tournament) == (None, None):
        return
    if own.speed in speeds_of(tournament):
        text.aside(
            f"As in the odds of {tournament.name}, this weighs form at the event and whatever is known of a named "
            "player's age, past ratings and draws. Change a rating to go by that number alone."
        )
    else:
        text.aside(f"As for a play-off in {tournament.name}: the ratings may be estimates, and form is left out.")


def sentence(own: HeadToHead, game: Game, white: str = "White", black: str = "Black") -> str:
    win, draw, loss = game[own.model](own.white).tolist()
    opening = white if white == "White" else f"With White, {white}"
    wins, draws, losses = map(spoken_percent, (win, draw, loss))
    return f"{opening} wins {wins} of such games, {draws} are drawn, and {black} wins {losses}."


def table(own: HeadToHead, game: Game) -> None:
    rows = []
    for model in MODELS:
        win, draw, loss = game[model](own.white).tolist()
        cells = [Cell(percent(chance, 1), shade=chance) for chance in (win, draw, loss)]
        rows.append([model, *cells, f"{win + draw / 2:.3f}"])
    tables.show("One game's chances under each model", ("Model", *_OUTCOMES, "White scores"), rows)


def chart(own: HeadToHead, game: Game) -> None:
    ratings = _charted_ratings(own)
    lines = []
    for model in MODELS:
        is_chosen = model == own.model
        by_outcome = game[model](ratings).T
        for (outcome, colour), chances in zip(_OUTCOMES.items(), by_outcome, strict=True):
            line = charts.line(
                outcome,
                ratings,
                chances,
                colour,
                dash="solid" if is_chosen else "dot",
                showlegend=is_chosen,
                text=[model] * len(ratings),
                hovertemplate=f"%{{y:.1%}} ({model})",
            )
            lines.append(line)
    figure = charts.figure(
        lines,
        x={"title": "White's rating"},
        y={"heading": "Chance", "tickformat": ".0%", "range": [0, 1]},
        hovermode="x unified",
        headings={"series": "Result", "label": "Model"},
    )
    figure.add_vline(own.white, line={"color": palette.GREY, "width": 1})
    charts.show(
        figure, f"White's wins rise and Black's fall with White's rating. At {own.white}: {sentence(own, game)}"
    )
    text.aside(
        f"The rising line is White's wins, and the falling one Black's. "
        f"Solid lines are the {own.model} model, and dotted ones the other."
    )


def _charted_ratings(own: HeadToHead) -> Floats:
    """Around Black's rating, and far enough to take in White's."""
    lowest = min(own.white, own.black - _CHART_REACH)
    highest = max(own.white, own.black + _CHART_REACH)
    return np.arange(max(lowest, _LOWEST_RATING), min(highest, _HIGHEST_RATING) + 1, _CHART_STEP)
