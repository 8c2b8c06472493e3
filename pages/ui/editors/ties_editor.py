"""How a tie is broken: a preset, or the host's own order of tie-breaks and stages of a play-off."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from core.tournament import Format, Rules, Tiebreak, Tournament, custom_rules, edits
from core.tournament.rules import FOR_INDIVIDUALS, FOR_TEAMS
from core.tournament.tiebreak_codes import label
from pages.backend.workspaces.event import ShownEvent

from ..event import changes, state
from ..kit import text, widgets
from . import playoff_editor

_TOP_TWO = 2
RULES_TITLES = {
    custom_rules.OWN_RULES: "Your own rules",
    "shared": "First place is shared",
    "candidates": "Candidates",
    "candidates-2018": "Candidates, 2018 rules",
    "tata-steel": "Tata Steel",
    "tata-steel-2018": "Tata Steel, 2018 rules",
    "uzchess": "UzChess Cup",
    "norway": "Norway Chess",
    "grand-chess-tour": "Grand Chess Tour rapid and blitz",
    "title-match": "World Championship match",
    "title-match-2023": "World Championship match, 2023 rules",
    "title-match-2018": "World Championship match, 2018 rules",
    "world-cup": "World Cup",
    "world-cup-2023": "World Cup, 2023 rules",
    "womens-world-cup": "Women's World Cup",
    "grand-swiss": "Grand Swiss",
    "grand-swiss-2021": "Grand Swiss, 2021 rules",
    "fide-swiss": "FIDE's usual Swiss tie-breaks",
    "olympiad": "Olympiad",
    "european-teams": "European Team Championship",
    "league": "Team league",
}


def show(tournament: Tournament) -> None:
    rules = tournament.rules
    _preset(rules, edits.presets_for(tournament))
    _tiebreaks(rules)
    # Play-offs between teams are not simulated, and a closing knockout has its own.
    if tournament.squads or tournament.closing_knockout:
        return
    shown = state.event()
    playoff_editor.show(
        rules.playoff, lambda changed: _change(shown, lambda latest: replace(latest, playoff=changed(latest.playoff)))
    )
    if rules.playoff:
        _who_plays_off(rules)


def _preset(rules: Rules, presets: dict[str, Rules]) -> None:
    shown = state.event()
    offered = {rules.name: rules} | presets if rules.name not in presets else presets

    def change(name: str) -> None:
        changes.apply(shown, lambda latest: edits.with_preset(latest, offered[name]))

    changes.refusal("rules")
    widgets.selectbox(
        "Rules",
        list(offered),
        format_func=lambda name: RULES_TITLES.get(name, name),
        **widgets.bound(f"rules {hash(tuple(offered))}", rules.name, change, "rules"),
    )
    if not shown.tournament.closing_knockout:
        text.aside(f"Under these rules {rules.summary}.")
    elif rules.tiebreaks:
        text.aside("Their tie-breaks decide who goes through, and the seeds. No play-off is expected.")
    else:
        text.aside("These rules have no tie-breaks, so players who tie for a place in the knockout have equal chances.")


def _change(shown: ShownEvent, change: Callable[[Rules], Rules]) -> None:
    """Changes the event's rules. `change` gives other tie-breaks or stages for the rules as they are by then."""

    def edit(latest: Tournament) -> Tournament:
        asked = change(latest.rules)
        own = custom_rules.own_rules(latest.rules, asked.tiebreaks, asked.playoff, asked.tiebreaks_before_playoff)
        return edits.with_rules(latest, own)

    changes.apply(shown, edit)


def _tiebreaks(rules: Rules) -> None:
    shown = state.event()

    def change(order: list[Tiebreak]) -> None:
        _change(shown, lambda latest: replace(latest, tiebreaks=tuple(order)))

    changes.refusal("tie-breaks")
    widgets.multiselect(
        "Order of tie-breaks",
        FOR_TEAMS if state.event().tournament.squads else FOR_INDIVIDUALS,
        format_func=label,
        placeholder="None",
        help="They apply in the order in which you choose them. Type a name or FIDE's code to find one.",
        select_all=False,
        wrap=True,
        **widgets.bound("own tie-breaks", list(rules.tiebreaks), change, "tie-breaks"),
    )
    if rules.tiebreaks and shown.tournament.format is Format.SWISS:
        _forfeits(rules)


def _forfeits(rules: Rules) -> None:
    shown = state.event()

    def change(chosen: list[Tiebreak]) -> None:
        changes.apply(
            shown, lambda latest: edits.with_rules(latest, custom_rules.with_forfeits_counted(latest.rules, chosen))
        )

    widgets.multiselect(
        "A forfeit counts as a game in",
        rules.tiebreaks,
        format_func=label,
        placeholder="None",
        help="Under FIDE's rules it does not, unless the event's regulations say so.",
        select_all=False,
        wrap=True,
        **widgets.bound(f"forfeits {','.join(rules.tiebreaks)}", list(rules.forfeits_count_in), change, "tie-breaks"),
    )


def _who_plays_off(rules: Rules) -> None:
    shown = state.event()

    def limit_field(only_two: bool) -> None:
        players = _TOP_TWO if only_two else None
        changes.apply(
            shown, lambda latest: edits.with_rules(latest, custom_rules.with_playoff_field(latest.rules, players))
        )

    def put_tiebreaks_first(on: bool) -> None:
        _change(shown, lambda latest: replace(latest, tiebreaks_before_playoff=on))

    place = "who plays off"
    changes.refusal(place)
    st.toggle(
        "Tie-breaks come before the play-off",
        disabled=not rules.tiebreaks,
        **widgets.bound("tie-breaks first", rules.tiebreaks_before_playoff, put_tiebreaks_first, place),
    )
    if not rules.tiebreaks_before_playoff:
        only_two = rules.playoff_field == _TOP_TWO
        st.toggle("Only the top two play off", **widgets.bound("top two", only_two, limit_field, place))
