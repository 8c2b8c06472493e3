"""Keeps the games, a download under way and the player in the address, so that a reload finds them.

`mine` and `fetching` name what this server holds. `user`, `site`, `most` and `speeds` ask for the games afresh, so a
link that has them works at any time.
"""

from dataclasses import replace

import streamlit as st

from core import limits
from core.services import accounts
from core.services.accounts import SPEEDS, Site, Wanted

from ..kit import query
from ..review import shelf
from . import requests
from .choices import USUAL, MyGamesChoices


def read(choices: MyGamesChoices) -> Wanted | None:
    """Takes up what the address names. Returns the games to ask for, if this server does not hold them.

    Raises `InputError` if the address holds a name that cannot be one.
    """
    fetching = query.news("fetching")
    games = query.news("mine")
    user = query.news("user")
    if requests.find(fetching):
        choices.request = fetching
    account = _account(st.query_params["user"]) if (games or user) and "user" in st.query_params else None
    if account:
        choices.typed = account.name
        choices.form = account

    if games and games != choices.games:
        choices.open(games, account)
    elif account and account != choices.account and not choices.request:
        return account

    if choices.games and not shelf.find(choices.games):
        account = choices.account
        choices.open(None)
        choices.lost_games = account is None
        return None if choices.request else account
    return None


def _account(user: str) -> Wanted:
    given = st.query_params
    site = next((site for site in Site if site == given.get("site")), USUAL.site)
    counts = {str(count): count for count in range(1, limits.FETCHED_GAMES + 1)}
    most = counts.get(given.get("most", ""), USUAL.most)
    speeds = tuple(speed for speed in SPEEDS if speed in given.get("speeds", "").split(","))
    return accounts.wanted(user, site, most, speeds or USUAL.speeds)


def write(choices: MyGamesChoices) -> None:
    request = requests.find(choices.request)
    account = choices.account
    if request and not choices.games and not request.wanted.game:
        account = request.wanted
    account = account or replace(USUAL, name="")
    query.publish_all(
        {
            "user": account.name or None,
            "site": None if account.site == USUAL.site else account.site,
            "most": None if account.most == USUAL.most else str(account.most),
            "speeds": None if account.speeds == USUAL.speeds else ",".join(account.speeds),
            "mine": choices.games,
            "fetching": choices.request,
        }
    )
