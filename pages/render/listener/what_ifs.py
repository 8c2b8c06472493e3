"""The top boards' buttons, and the counted runs that `page.js` sums when they are tapped."""

from typing import NamedTuple

from markupsafe import Markup

from core.arrays import Floats
from core.odds.joint_results import FEWEST_RUNS, JointResults
from core.odds.scenario import Scenario
from core.publishing import views
from core.story import sentences, stakes, what_ifs
from core.story.view import EventView
from core.story.vocabulary import round_title, terms
from core.tournament import OVER_THE_BOARD, Result, Tournament
from core.tournament.fixtures import Place
from core.words import percent

from .. import direction, palette
from ..markup import template

_FAVOURITES = 10  # With those on the top boards, they are all whom one round could bring to the front.
_ROWS = 8  # A whole Candidates. A phone shows the first three.
_PARTS = 10_000  # A cell's chances are sent as whole numbers of these.


class _Button(NamedTuple):
    token: str
    label: str
    chance: str


class _Board(NamedTuple):
    game: int
    title: str
    buttons: list[_Button]


def markup(view: EventView, app_link: str) -> Markup:
    """The section of what-ifs. It is empty where there is nothing to suppose."""
    tournament = view.tournament
    joint = view.joint
    if joint is None:
        return Markup()
    race = view.odds.race
    on_the_boards = {player for index in joint.games for player in tournament.games[index].pair}
    lowest_first = stakes.asks_relegation(tournament)
    contenders = race.contenders[::-1] if lowest_first else race.contenders
    named = on_the_boards | set(contenders[:_FAVOURITES])
    players = [player for player in contenders if player in named]
    tokens = views.Tokens(view.scenario)
    chances = dict(zip(joint.games, joint.game_chances, strict=True))
    games = what_ifs.match_by_match(tournament, list(joint.games))
    colours = palette.odds_colours(tournament, view.odds)
    return template(
        "listener/what_ifs.html",
        terms=terms(tournament),
        boards=[_board(tournament, index, chances[index], tokens) for index in games],
        heading=stakes.heading(tournament),
        players=[(tournament.labels[player], float(race.chances[player]), colours[player]) for player in players],
        counts=_counts(joint, players, lowest_first),
        app_link=app_link,
        has_picks=view.picks is not None,
    )


def _board(tournament: Tournament, index: int, chances: Floats, tokens: views.Tokens) -> _Board:
    game = tournament.games[index]
    white = tournament.labels[game.white]
    labels = (white, "Draw", tournament.labels[game.black])
    buttons = []
    for result, label, chance in zip(OVER_THE_BOARD, labels, chances.tolist(), strict=True):
        likely = percent(chance) if result is Result.DRAW else f"wins {percent(chance)}"
        buttons.append(_Button(tokens.of(Place(index), result), label, likely))
    number = sentences.game_number(tournament, index)
    title = round_title(tournament, game.round)
    if number:
        title += f", game {number}"
    if game.colours_known and not tournament.squads:
        title += f" · {white} has White"
    return _Board(index, title, buttons)


def _counts(joint: JointResults, players: list[int], lowest_first: bool) -> dict[str, object]:
    parts = (joint.chances[:, players] * _PARTS).round().astype(int)
    cells = [
        [results.tolist(), float(f"{weight:.5g}"), float(f"{square:.5g}"), own_parts.tolist()]
        for results, weight, square, own_parts in zip(joint.results, joint.weight, joint.square, parts, strict=True)
    ]
    return {
        "games": joint.games,
        "cells": cells,
        "parts": _PARTS,
        "fewest": FEWEST_RUNS,
        "rows": _ROWS,
        "lowestFirst": lowest_first,
    }


def fates(scenario: Scenario, tokens: views.Tokens, asked: str) -> dict[str, dict[str, str]]:
    """What to say of each pick that has no button. One whose game is still open gets its present token too."""
    tournament = scenario.actual
    found = {}
    for token, place, result in tokens.read(asked):
        if place and place.is_open_in(tournament):
            words = what_ifs.uncounted(tournament, place, result)
            found[token] = {"words": direction.in_text(words), "token": tokens.of(place, result)}
        else:
            words = " ".join(what_ifs.left_out(tournament, [(place, result)]))
            found[token] = {"words": direction.in_text(words)}
    return found
