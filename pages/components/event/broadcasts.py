"""Followed broadcasts, as the pages see them. All visitors share each fetch."""

import time

import streamlit as st

from core.errors import InputError
from core.odds.scenario import Scenario
from core.readers import Options
from core.services import lichess
from core.sharing.content import Broadcast, within_limits
from core.sharing.following import Followers
from core.tournament import edits
from core.words import counted

from .. import config
from .latest import Latest

_FIRST_FETCH_SECONDS = 8  # A longer blank page looks broken. The fetch goes on, and the page fills in later.
_MOST_SECONDS_SPELT = 90  # An older fetch has its age given in minutes.


@st.cache_resource(max_entries=2, show_spinner=False)
def _followers(url: str, token: str | None) -> Followers:
    return Followers(lichess.Client(url, token))


def latest(broadcast: Broadcast, wait: bool = False, published: bool = False) -> Latest:
    """Raises `InputError` if there is nothing to show. A `published` one is the host's."""
    followers = _followers(config.text("LICHESS_URL") or lichess.URL, config.text("LICHESS_TOKEN"))
    follower = followers.of(broadcast.reference, Options(rounds=broadcast.rounds))
    feed = follower.look()
    if wait and not feed.reading:
        feed = follower.look(_FIRST_FETCH_SECONDS)
    if not feed.reading or not feed.source:
        still_coming = "Lichess is still sending this broadcast. It will appear here when it has arrived."
        raise InputError(feed.trouble or still_coming)
    tournament = feed.reading.tournament
    if broadcast.rules:
        tournament = edits.with_rules(tournament, broadcast.rules)
    scenario = within_limits(Scenario(tournament, broadcast.settings))
    return Latest(
        scenario,
        f"From Lichess, {_age(feed.fetched)} ago",
        feed.trouble,
        notices=feed.reading.notices,
        files=(feed.source,),
    )


def check(broadcast: Broadcast) -> None:
    """Raises `InputError` unless the broadcast has a readable event."""
    latest(broadcast, wait=True)


def _age(fetched: float) -> str:
    seconds = int(time.time() - fetched)
    if seconds > _MOST_SECONDS_SPELT:
        return counted(seconds // 60, "minute")
    return counted(seconds, "second")
