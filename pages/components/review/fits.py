"""The win model fitted to the visitor's own games, and the filters on those games."""

from collections import deque
from dataclasses import replace
from typing import Any

import streamlit as st

from core import limits
from core.errors import InputError
from core.review import win_model
from core.review.dumps import scan
from core.review.sampling import WIDE, Filters, Sample
from core.review.win_model import ENOUGH_GAMES, Fit
from core.sources import Source
from core.words import counted

from .. import visitor
from ..kit import jobs, query, text, uploads, widgets
from .choices import ReviewChoices

_FIELD_WIDTH = 150  # Two fit side by side on a phone.
_cached = st.cache_data(max_entries=6, show_spinner=False, hash_funcs={Source: hash, Filters: repr})


def take(sources: tuple[Source, ...]) -> None:
    visitor.current().review.fit_sources = sources
    uploads.clear("fit")


def keep_filters(choices: ReviewChoices) -> None:
    chosen = choices.filters
    usual = Filters()
    choices.filters = Filters(
        query.keep("min_rating", chosen.min_rating, usual.min_rating, query.whole_number(0, limits.FILTER_RATING)),
        query.keep("min_minutes", chosen.min_minutes, usual.min_minutes, query.whole_number(0, limits.FILTER_MINUTES)),
        query.keep("min_plies", chosen.min_plies, usual.min_plies, query.whole_number(0, limits.FILTER_PLIES)),
        query.keep("lost_on_time", chosen.time_forfeits, usual.time_forfeits, query.one_of([True, False])),
    )


def own_fit(choices: ReviewChoices) -> Fit | None:
    """Shows the filters and any trouble. None if the visitor has no games, or none that can be fitted."""
    if not choices.fit_sources:
        return None
    _filter_panel(choices)
    fit = _try_to_fit(choices.fit_sources, choices.filters)
    choices.own_k = fit.overall.k if fit else None

    too_few = fit is None or fit.overall.games < ENOUGH_GAMES
    if fit and too_few:
        text.warning(f"Only {counted(fit.overall.games, 'game')} pass the filters, too few for a firm answer.")
    can_widen = choices.filters.min_rating > 0 or choices.filters.min_minutes > 0
    if too_few and can_widen:
        st.button("Use every rating and speed", type="primary", on_click=_widen, args=(choices,))
    return fit


def _filter_panel(choices: ReviewChoices) -> None:
    def bound(name: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            choices.filters = replace(choices.filters, **{name: value})

        return widgets.bound(f"filter {name}", getattr(choices.filters, name), change)

    with st.expander("Filters", icon=":material/tune:"), st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Lowest rating", 0, limits.FILTER_RATING, step=100, width=_FIELD_WIDTH, **bound("min_rating"))
        st.number_input("Fewest minutes", 0, limits.FILTER_MINUTES, width=_FIELD_WIDTH, **bound("min_minutes"))
        st.number_input("Fewest plies", 0, limits.FILTER_PLIES, width=_FIELD_WIDTH, **bound("min_plies"))
        st.checkbox("Keep games lost on time", **bound("time_forfeits"))


def _widen(choices: ReviewChoices) -> None:
    choices.filters = WIDE


def _try_to_fit(sources: tuple[Source, ...], filters: Filters) -> Fit | None:
    try:
        with jobs.spinner("Reading the games"):
            _, notices = _sample(sources, filters)
        text.notices(notices)
        return _fit(sources, filters)
    except InputError as error:
        text.error(f"{error} The stored fit is shown instead.")
        return None


@_cached
def _sample(sources: tuple[Source, ...], filters: Filters) -> tuple[Sample, list[str]]:
    notices: list[str] = []
    samples_so_far = jobs.in_turns(scan(sources, [filters], notices))
    (sample,) = deque(samples_so_far, maxlen=1).pop()
    return sample, notices


@_cached
def _fit(sources: tuple[Source, ...], filters: Filters) -> Fit:
    sample, _ = _sample(sources, filters)
    return jobs.in_turn(lambda: win_model.fit(sample))
