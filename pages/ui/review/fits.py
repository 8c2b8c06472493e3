"""The win model fitted to the visitor's own games, and the filters on those games."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from core import limits
from core.errors import InputError
from core.review.sampling import WIDE, Filters
from core.review.win_model import ENOUGH_GAMES, Fit
from core.sources import Source
from core.words import counted
from pages.backend.reviews import cached_fits
from pages.backend.workspaces.kit import Work
from pages.backend.workspaces.review import ReviewChoices

from ..kit import kept_files, query, text, uploads, visitor, widgets, workspace

_FIELD_WIDTH = 150  # Two fit side by side on a phone.
# Each filter's parameter in the address, and how that is read.
_PARAMETERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "min_rating": ("min_rating", query.whole_number(0, limits.FILTER_RATING)),
    "min_minutes": ("min_minutes", query.whole_number(0, limits.FILTER_MINUTES)),
    "min_plies": ("min_plies", query.whole_number(0, limits.FILTER_PLIES)),
    "time_forfeits": ("lost_on_time", query.one_of([True, False])),
}
_WIDENED = {"min_rating": WIDE.min_rating, "min_minutes": WIDE.min_minutes}
_NO_FILTERS = replace(WIDE, min_plies=0, time_forfeits=True)


def take(sources: tuple[Source, ...]) -> None:
    """Keeps uploaded games for the fit.

    Games that cannot be fitted under any filter raise here, before they replace those on the page.
    """
    cached_fits.fit(sources, _NO_FILTERS, _NO_FILTERS)
    visitor.workspace().review.fit_files = kept_files.keep(sources, Work.FIT)
    uploads.clear("fit")


def keep_in_address(choices: ReviewChoices) -> None:
    choices.fit_files = kept_files.in_address("fit_games", choices.fit_files, Work.FIT)
    workspace.warn_if_lost(Work.FIT)
    kept = {
        name: query.keep(parameter, choices.filters.get(name), None, parse)
        for name, (parameter, parse) in _PARAMETERS.items()
    }
    choices.filters = {name: value for name, value in kept.items() if value is not None}


def own_fit(choices: ReviewChoices) -> Fit | None:
    """Shows the filters and any trouble. None if the visitor has no games, or none that can be fitted.

    If too few games pass, the filters that the visitor has not set are widened, as `kibitz fit` widens them.
    """
    sources = kept_files.find(choices.fit_files)
    if not sources:
        return None
    panel = st.container()  # It shows the filters in force, which are known only once the games are read.
    filters = strict = Filters(**choices.filters)
    wide = replace(WIDE, **choices.filters)
    fit = None
    try:
        with text.spinner("Reading the games"):
            reading = cached_fits.read(sources, strict, wide)
        filters = reading.filters
        text.notices(reading.notices)
        if filters != strict:
            st.info(_on_widening(strict, reading))
        fit = cached_fits.fit(sources, strict, wide)
    except InputError as error:
        text.error(f"{error} The stored fit is shown instead.")
    choices.own_k = float(fit.overall.k) if fit else None
    with panel:
        _filter_panel(choices, filters)

    too_few = fit is None or fit.overall.games < ENOUGH_GAMES
    if fit and too_few:
        text.warning(f"The filters leave only {counted(fit.overall.games, 'game')}, too few for a firm answer.")
    if too_few and any(choices.filters.get(name) for name in _WIDENED):
        st.button("Use every rating and speed", type="primary", on_click=lambda: choices.filters.update(_WIDENED))
    return fit


def _on_widening(strict: Filters, reading: cached_fits.FilteredSample) -> str:
    widened = []
    if reading.filters.min_rating != strict.min_rating:
        widened.append("rating")
    if reading.filters.min_minutes != strict.min_minutes:
        widened.append("speed")
    return (
        f"Keeping to ratings from {strict.min_rating} and games of {strict.min_minutes:g} minutes or more leaves "
        f"{counted(reading.strict_games, 'game')}, too few for a fit, so the filters were widened to every "
        f"{' and '.join(widened)}. You can narrow them under Filters."
    )


def _filter_panel(choices: ReviewChoices, in_force: Filters) -> None:
    def bound(name: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            choices.filters[name] = value

        return widgets.bound(f"filter {name}", getattr(in_force, name), change)

    with st.expander("Filters", icon=":material/tune:"), st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Lowest rating", 0, limits.FILTER_RATING, step=100, width=_FIELD_WIDTH, **bound("min_rating"))
        st.number_input("Fewest minutes", 0, limits.FILTER_MINUTES, width=_FIELD_WIDTH, **bound("min_minutes"))
        st.number_input("Fewest plies", 0, limits.FILTER_PLIES, width=_FIELD_WIDTH, **bound("min_plies"))
        st.checkbox("Keep games lost on time", **bound("time_forfeits"))
