"""Signs the host in and out.

The token is kept in the browser's storage and travels over the page's own websocket, since a proxy may drop cookies.
"""

from pathlib import Path

import streamlit as st

from core.errors import InputError
from core.publishing.password import Authenticator, Token
from core.publishing.throttle import Requester
from pages.backend import config
from pages.backend.events import database

from ..kit import visitor, widgets

_PLACE = "sign in"
_STORAGE = "token_storage"
_JS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_CSS = f".st-key-{_STORAGE} {{ display: none; }}"
_FRESH_SECONDS = 30  # How long a sign-out takes to reach the other replicas.
_CACHED_TOKENS = 100


def signed_in() -> bool:
    authenticator = _authenticator()
    token = visitor.session().sign_in.token
    if authenticator is None or token is None:
        return False
    return authenticator.admits(token) and not _recorded_as_signed_out(token.name)


def restore() -> None:
    """Has the browser offer its token, keep a new one, or erase a void one. Call it once a run."""
    session = visitor.session()
    if _authenticator() is None or session.page == "embed":
        return
    data = {"offered": session.sign_in.offered}
    if session.sign_in.token:
        order = "keep" if signed_in() else "erase"
        data[order] = session.sign_in.token.text
    storage = st.components.v2.component(_STORAGE, js=_JS, css=_CSS, isolate_styles=False)
    storage(data=data, key=_STORAGE, on_token_change=lambda: widgets.attempt(_PLACE, _examine_offer))


def form() -> None:
    with st.form("sign in", clear_on_submit=True):
        st.text_input("Host's password", type="password", key="password", autocomplete="current-password")
        widgets.show_error(_PLACE)  # Beside the field, where a phone has scrolled to.
        st.form_submit_button("Sign in", type="primary", on_click=widgets.attempt, args=(_PLACE, _sign_in))


def sign_out_button() -> None:
    st.button("Sign out", on_click=widgets.attempt, args=(_PLACE, _sign_out))


def _sign_in() -> None:
    authenticator = _authenticator()
    # A second click sends the emptied field.
    if authenticator and widgets.entered("password") and not signed_in():
        visitor.session().sign_in.token = authenticator.sign_in(widgets.entered("password"), _client())


def _examine_offer() -> None:
    authenticator = _authenticator()
    token = Token.parse(widgets.entered(_STORAGE).get("token"))
    if authenticator is None or token is None or signed_in():
        return
    state = visitor.session().sign_in
    state.offered = token.text
    authenticator.examine(token, _client())
    state.token = token


def _sign_out() -> None:
    authenticator = _authenticator()
    token = visitor.session().sign_in.token
    if authenticator is None or token is None or not authenticator.admits(token):
        return
    authenticator.sign_out(token)
    try:
        database.store().set_fact(_sign_out_fact(token.name), str(token.expiry), upgrades=False)
    except InputError:
        raise InputError(
            "You are signed out here, but the event database could not record it. "
            "If someone else may have used this browser, change KIBITZ_HOST_PASSWORD."
        ) from None


@st.cache_resource(ttl=_FRESH_SECONDS, max_entries=_CACHED_TOKENS, show_spinner=False)
def _recorded_as_signed_out(token_name: str) -> bool:
    try:
        return database.store().fact(_sign_out_fact(token_name)) is not None
    except InputError:
        return False  # Nothing can be published meanwhile, and the host should be told why.


def _sign_out_fact(token_name: str) -> str:
    return f"signed out {token_name}"


def _client() -> Requester:
    """Who is signing in, for the rate limit.

    The server takes the address from X-Forwarded-For only when a proxy that it trusts has sent it.
    """
    return Requester(visitor.session().sign_in.visit, st.context.ip_address)


def _authenticator() -> Authenticator | None:
    password = config.text("HOST_PASSWORD")
    return _authenticator_for(password) if password else None


@st.cache_resource(max_entries=1, show_spinner=False)
def _authenticator_for(password: str) -> Authenticator:
    return Authenticator(password)
