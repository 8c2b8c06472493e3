"""The games to come, each with its chances and three buttons; and the odds as they stood after an earlier round."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import streamlit as st

from core.arrays import Floats
from core.odds import Odds
from core.odds.outlook import Swing
from core.odds.scenario import Scenario
from core.story import caveats, match_scores, odds_table, sentences, stakes, what_ifs
from core.story.view import EventView
from core.story.vocabulary import terms
from core.tournament import OVER_THE_BOARD, Game, Kind, Tournament, teams
from core.tournament.fixtures import Place, fixtures
from core.tournament.leg_names import round_title
from core.words import percent
from pages.backend.events import forecasts
from pages.backend.events.forecasts import forecaster
from pages.render import markup, palette

from ..event import changes, state
from ..event.live import LiveView
from ..kit import tables, text, visitor, widgets
from . import strengths

_FIRST_BOARDS = 7  # A whole round of a fourteen-player round robin.
_PLAYERS_NAMED = 2  # Under a button, or in the bar at the bottom: a phone has no room for more.
_PLAYERS_BESIDE = 8  # A whole Candidates.
_LEAST_SWING = 0.015  # A game that moves a player's odds by less is not worth naming them for.
_NOT_SCHEDULED = 0  # In place of a round's number.
_SIDE_LABELS = ("← Wins", "Draw", "Wins →")
_LABELS = dict(zip(OVER_THE_BOARD, ("White wins", "Draw", "Black wins"), strict=True))


class _Outcomes(NamedTuple):
    """What stands with a board's three buttons."""

    chances: Floats | None  # A game in progress has them on its live board, which keeps up with the moves.
    effects: Sequence[Sequence[str]] = ((), (), ())  # For each result, the odds that it would leave.


def banner(scenario: Scenario, names_what_ifs: bool = False) -> None:
    """Says how the figures differ from the event as it stands, and what has become of earlier what-ifs."""
    choices = visitor.workspace().event
    if scenario.as_of is not None:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.badge(f"As it stood {what_ifs.after(scenario.tournament, scenario.as_of)}", color="orange")
            st.button("Back to now", icon=":material/redo:", on_click=changes.look_back, args=(state.event(), None))
    if scenario.has_what_ifs:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.badge(f"What if: {what_ifs.summary(scenario)}", color="orange")
            st.button("Reset", icon=":material/undo:", on_click=changes.drop_what_ifs)
        for sentence in caveats.what_ifs(scenario) if names_what_ifs else ():
            text.aside(sentence)
    for waiting in choices.waiting_what_ifs.values():
        text.aside(what_ifs.waiting(waiting))
    if choices.lapsed:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            text.notices(choices.lapsed)
            st.button("All right", key="lapsed", type="tertiary", width=80, on_click=choices.lapsed.clear)


def earlier_round(scenario: Scenario) -> None:
    shown = state.event()
    first = scenario.tournament.earliest_round
    latest = scenario.tournament.current_round
    if latest <= first:
        return

    def go_to(round: int) -> None:
        changes.look_back(shown, None if round == latest else round)

    round = max(scenario.actual.current_round, first)
    binding = widgets.bound(f"as of {first} {latest} {shown.seats}", round, go_to)
    if scenario.tournament.later_legs:
        names = {
            round: round_title(scenario.tournament, round) if round else "The start"
            for round in range(first, latest + 1)
        }
        st.select_slider("See the odds as they stood after", list(names), format_func=names.__getitem__, **binding)
    else:
        st.slider("See the odds as they stood after round", first, latest, **binding)


def games(live: LiveView) -> None:
    """The order comes from the odds without what-ifs or evaluations, so that no game moves from under the finger."""
    scenario = live.view.scenario
    tournament = scenario.actual
    actual_odds = forecaster.odds(tournament.before_play(), scenario.settings)
    pending = {index: game for index, game in enumerate(tournament.games) if game.pending and game.kind is Kind.REGULAR}
    match_is_decided = actual_odds.final_scores and actual_odds.champion is not None
    has_boards = bool(pending) and not match_is_decided
    is_open = not actual_odds.over and not actual_odds.race.settled and actual_odds.race.presumed is None
    if not has_boards and not is_open:
        return

    st.header("What if?", anchor=False)
    with st.container(key="what-ifs"):
        boards, effect = st.columns([7, 5], gap="large")
    with boards:
        if has_boards:
            _boards(live, actual_odds, pending)
        if is_open:
            strengths.panel(live)
        text.aside(" ".join(live.view.what_ifs))
    with effect:
        live.follow(_effect)
    if scenario.has_what_ifs:
        with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False):
            live.follow(_favourites)
            st.button("Reset", icon=":material/undo:", key="reset below", on_click=changes.drop_what_ifs)


def _boards(live: LiveView, actual_odds: Odds, pending: dict[int, Game]) -> None:
    tournament = live.view.scenario.actual
    round = _choose_round(tournament, pending, actual_odds)
    in_round = [index for index, game in pending.items() if _round_of(game) == round]
    ranked = [swing.game for swing in actual_odds.swings if swing.game in in_round]
    unranked = [index for index in in_round if index not in ranked]
    text.aside(_instructions(tournament, ranked, unranked))

    boards = what_ifs.match_by_match(tournament, ranked + unranked)
    shown = tables.first(boards, "boards", _FIRST_BOARDS)
    chances = _chances_without_swings(live.view, shown)
    for index in shown:
        _board(live, index, chances.get(index))
    tables.more(boards, "boards", _FIRST_BOARDS, terms(tournament).games)


def _round_of(game: Game) -> int:
    return game.round if game.round_known else _NOT_SCHEDULED


def _choose_round(tournament: Tournament, pending: dict[int, Game], odds: Odds) -> int:
    games = terms(tournament).games
    rounds = sorted({game.round for game in pending.values() if game.round_known})
    if not all(game.round_known for game in pending.values()):
        rounds.append(_NOT_SCHEDULED)
    if rounds == [_NOT_SCHEDULED]:
        text.say(f"These {games} are not yet scheduled.")
    if len(rounds) == 1:
        return rounds[0]
    next_round = max((pending[swing.game].round for swing in odds.swings), default=rounds[0])
    labels = {
        round: "Not yet scheduled" if round == _NOT_SCHEDULED else round_title(tournament, round) for round in rounds
    }
    picks = visitor.workspace().odds.picks
    return widgets.select(
        f"{games.capitalize()} of",
        labels,
        picks,
        "what_if_round",
        default=next_round,
        label_visibility="collapsed",
        width=200,
    )


def _instructions(tournament: Tournament, ranked: list[int], unranked: list[int]) -> str:
    how = "Tap a result to see what it would mean, and again to take it back."
    if ranked:
        how += f" The arrows show the {stakes.odds_noun(tournament)} after that result."
    if len(ranked) <= 1:
        return how
    game = terms(tournament).game
    if unranked:
        tops = "matches" if tournament.squads else "boards"
        return f"{how} Of the top {tops}, the {game} that matters most comes first."
    return f"{how} The {game} that matters most comes first."


def _chances_without_swings(view: EventView, boards: Sequence[int]) -> dict[int, Floats]:
    """The chances of those open boards that the forecast did not follow, and which have not begun."""
    scenario = view.scenario
    left_out = {swing.game for swing in view.odds.swings} | dict(scenario.what_ifs).keys() | view.live_chances.keys()
    others = tuple(index for index in boards if index not in left_out and scenario.supposed.games[index].pending)
    return forecasts.chances_of_games(scenario.supposed, scenario.supposed_settings, others) if others else {}


def _outcomes(index: int, chances: Floats | None, view: EventView) -> None:
    """Shows what stands with a board's buttons, unless its result is fixed."""
    tournament = view.scenario.actual
    swing = next((swing for swing in view.odds.swings if swing.game == index), None)
    if swing or chances is not None:
        outcomes = _with_odds_after(view, swing) if swing else _Outcomes(chances)
        game = tournament.games[index]
        names = (tournament.labels[game.white], tournament.labels[game.black])
        st.html(markup.macro("what_ifs.html", "outcomes", *names, *outcomes))


def _with_odds_after(view: EventView, swing: Swing) -> _Outcomes:
    """Each result's chance, and the odds or the verdict that it would leave the players it bears on most."""
    tournament = view.scenario.actual
    verdicts = forecasts.verdicts_after(view.tournament, tuple(each.game for each in view.odds.swings))
    after = swing.chances_in_order(tournament.games[swing.game])
    at_stake = np.ptp(after, axis=0)
    most_affected = np.argsort(-at_stake)[:_PLAYERS_NAMED].tolist()
    named = [player for player in most_affected if at_stake[player] >= _LEAST_SWING]
    effects = [
        [
            f"{tournament.labels[player]} → {verdicts.get((swing.game, result, player)) or percent(chances[player])}"
            for player in named
        ]
        for result, chances in zip(OVER_THE_BOARD, after.tolist(), strict=True)
    ]
    return _Outcomes(None if tournament.games[swing.game].in_progress else swing.chances, effects)


def _key(scenario: Scenario, index: int) -> str:
    """A widget's key for the game, and not for its place or its seats, which a later file may change."""
    games = scenario.actual.games
    shown = state.event()
    game = games[index]
    in_its_round = (other for other in games[: index + 1] if other.round == game.round)
    fixture = fixtures(other for other in in_its_round if other.pair == game.pair)[-1]
    return f"what if {shown.key_of_fixture(fixture)} {shown.key_of(game.white)}"


def _board(live: LiveView, index: int, chances: Floats | None) -> None:
    scenario = live.view.scenario
    tournament = scenario.actual
    game = tournament.games[index]
    white = tournament.labels[game.white]
    black = tournament.labels[game.black]

    shown = state.event()
    key = _key(scenario, index)

    with st.container(key=f"board-{index}"):
        number = sentences.game_number(tournament, index)
        if number:
            text.aside(f"Game {number}")
        with_colours = game.colours_known and not tournament.squads
        labels = _LABELS
        if not with_colours:
            key += " without colours"  # The browser holds a label, so others need another widget.
            labels = dict(zip(OVER_THE_BOARD, _SIDE_LABELS, strict=True))
        st.html(markup.versus(white, black, with_colours))
        widgets.segmented_control(
            text.markdown(f"{white} against {black}"),
            OVER_THE_BOARD,
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            width="stretch",
            **widgets.bound(key, dict(scenario.what_ifs).get(index), partial(changes.suppose, shown, Place(index))),
        )
        live.follow(partial(_outcomes, index, chances))
        if tournament.squads:
            _single_boards(scenario, index)


def _single_boards(scenario: Scenario, index: int) -> None:
    """Of a match whose line-up is known. Each player stands on their own team's side."""
    open_places = [place for place, board in enumerate(scenario.actual.games[index].boards) if board.pending]
    standing = _match_standing(scenario, index)
    if open_places:
        box = st.expander("Board by board", key=f"boards of {index}", on_change="rerun")
        with box:
            for place in open_places if box.open else ():
                _single_board(scenario, index, place)
    if standing:
        text.aside(standing)


def _match_standing(scenario: Scenario, index: int) -> str:
    """The score from the boards that are played or supposed, and whether it overrules a what-if on the match."""
    supposed = scenario.supposed
    match = supposed.games[index]
    score = match_scores.score(supposed, match, match.white)
    words = ""
    if score:
        has_fixed_boards = match.boards != scenario.actual.games[index].boards
        words = f"With your boards it stands {score}." if has_fixed_boards else f"It stands {score}."
    if dict(scenario.what_ifs).get(index, match.result) is not match.result:
        words += " That rules out the result you chose for the match."
    return words.strip()


def _single_board(scenario: Scenario, index: int, place: int) -> None:
    squads = teams.squads_of(scenario.actual)
    match = scenario.actual.games[index]
    board = match.boards[place]
    home_has_white = squads.team_of[board.white] == match.white
    sides = (board.white, board.black) if home_has_white else (board.black, board.white)
    left, right = (squads.members[member].name for member in sides)
    results = OVER_THE_BOARD if home_has_white else OVER_THE_BOARD[::-1]
    fixed = {(own_match, own_place): result for own_match, own_place, result in scenario.board_what_ifs}
    shown = state.event()
    key = f"{_key(scenario, index)} {shown.key_of(*sides, members=True)} {home_has_white}"
    suppose = partial(changes.suppose, shown, Place(index, place))

    st.html(markup.versus(left, right))
    widgets.segmented_control(
        text.markdown(f"{left} against {right}"),
        results,
        format_func=dict(zip(results, _SIDE_LABELS, strict=True)).__getitem__,
        label_visibility="collapsed",
        width="stretch",
        **widgets.bound(key, fixed.get((index, place)), suppose),
    )


def _shift(view: EventView, player: int) -> str:
    """The player's chance without the what-ifs and with them, as in `73% → 58%` or `clinched (was 73%)`."""
    was = odds_table.chance(view.scenario.actual, view.odds_as_played, player)
    now = odds_table.chance(view.tournament, view.odds, player)
    if was == now:
        return now
    return f"{was} → {now}" if was.endswith("%") and now.endswith("%") else f"{now} (was {was})"


def _effect(view: EventView) -> None:
    """Shows the odds beside the boards, on a wide screen."""
    tournament = view.tournament
    colours = palette.odds_colours(tournament, view.odds_as_played)
    rows = [
        (tournament.labels[player], _shift(view, player), view.odds.race.chances[player], colours[player])
        for player in view.rows(_PLAYERS_BESIDE)
    ]
    how = "with your what-ifs" if view.scenario.has_what_ifs else "as they stand"
    st.html(markup.macro("what_ifs.html", "effect", f"The {stakes.odds_noun(tournament)} {how}", rows))


def _favourites(view: EventView) -> None:
    """Shows the leading odds, since on a phone the table is out of sight by the time a board is tapped."""
    tournament = view.tournament
    race = view.odds.race
    favourites = (stakes.to_watch(tournament, race) or stakes.followed_order(tournament, race))[:_PLAYERS_NAMED]
    text.say(" · ".join(f"{tournament.labels[player]} {_shift(view, player)}" for player in favourites))
