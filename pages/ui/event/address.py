"""Keeps the visitor's event and the page's address in step, and a followed event up to date."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from core import examples
from core.errors import InputError
from core.odds import opinions
from core.odds.scenario import Scenario
from core.publishing import links, views
from core.publishing.content import Broadcast, Content
from core.publishing.store import event_name
from core.readers.same_event import is_same_event
from core.services import lichess
from core.story import what_ifs
from core.story.opinions import not_found
from pages.backend import config, store
from pages.backend.events import following
from pages.backend.workspaces.event import Failure, Followed, OpenEvent, ShownEvent, scenario_sizes
from pages.backend.workspaces.kit import Work

from ..kit import internals, query, text, visitor, workspace
from . import state

_PARAMETERS = ("t", "event", "broadcast", "kept")
_CHECK_SECONDS = 10  # A result reaches listeners soon, and each check reads only what all visitors share.
_RETRY_SECONDS = 3  # Sooner, as the visitor has nothing else to look at.
_CLOUD_FRAME = re.compile(r"/~/\+(?=/|$)")  # Community Cloud serves the app in a frame at this path.


def read() -> None:
    """Opens what the address names, if that is new."""
    choices = visitor.workspace().event
    if choices.query is None:  # A first run may have been cut short while it waited for the event.
        query.accept(*_PARAMETERS, *views.PARAMETERS)
    asked = _incoming(_PARAMETERS)
    asked_view = _incoming(views.PARAMETERS)
    went_back = internals.went_back_or_forward()
    # A host who goes Back wants the last page, and never an earlier state of their draft.
    visitor.session().leaves_the_address = went_back and _names_the_open_event(asked)
    if visitor.session().leaves_the_address:
        asked_view = {}
        went_back = False
    elif asked and asked != choices.query:
        _open(asked)
    elif not asked and went_back and choices.failure:
        state.forget()
        _open({})
    elif not asked and went_back and state.is_an_example():
        state.forget()
    elif choices.query is None or _awaits_home():
        _open({})
    if choices.following and (asked_view or went_back):
        choices.asked_view = asked_view
    catch_up()


def _names_the_open_event(asked: dict[str, str]) -> bool:
    """Whether this is another version of the event that a host is working on."""
    open_event = visitor.workspace().host.open_event
    own = state.loaded()
    if own is None or not (open_event.name or open_event.draft) or asked == event_query():
        return False
    try:
        if "event" in asked:
            return event_name(asked["event"]) == open_event.name
        if "broadcast" in asked:
            content: Content = Broadcast(lichess.reference(asked["broadcast"]))
        else:
            content = links.unpack(asked["t"]) if "t" in asked else _kept(asked.get("kept", ""))
    except InputError:
        return "kept" in asked or not asked
    if isinstance(content, Broadcast):
        return isinstance(open_event.content, Broadcast) and open_event.content.reference == content.reference
    return is_same_event(content.event, own.scenario.event.reading)


def write() -> dict[str, str]:
    """Puts the visitor's event and their view of it in the address, and returns those parameters."""
    choices = visitor.workspace().event
    choices.query = _naming_the_event()
    whole = choices.query | _naming_the_view()
    query.write({name: whole.get(name) for name in _PARAMETERS + views.PARAMETERS})
    return whole


def event_query() -> dict[str, str]:
    """The part of the address that names the event. It is empty for the site's example."""
    return visitor.workspace().event.query or {}


def _incoming(names: tuple[str, ...]) -> dict[str, str]:
    texts = {name: query.incoming(name) for name in names}
    return {name: value for name, value in texts.items() if value is not None}


def _open(asked: dict[str, str]) -> None:
    """Opens the event that the URL asks for. With none, it opens the home page's event, or else the visitor's own."""
    try:
        if not all(asked.values()):
            raise InputError("This link is cut off, and names no event. Ask for the whole of it.")
        if "event" in asked:
            event_name(asked["event"])
            _follow(asked["event"])
        elif "t" in asked:
            _open_content(links.unpack(asked["t"]))
        elif "broadcast" in asked:
            _follow(Broadcast(lichess.reference(asked["broadcast"])))
        elif "kept" in asked:
            _open_content(_kept(asked["kept"]))
        elif following.home() or state.followed() or visitor.workspace().event.failure:
            follow_home()
    except InputError as error:
        _leave()
        state.forget()
        visitor.workspace().event.failure = Failure(str(error), asked)


def _leave() -> None:
    """Sets the open event aside. What a link brings is no change to the event that was open."""
    state.set_aside()
    visitor.workspace().host.open_event = OpenEvent()


def _follow(source: Followed) -> None:
    if source != state.followed():
        _leave()
        state.follow(source)


def _kept(identity: str) -> Scenario:
    scenario = store.find(identity, Scenario)
    if scenario is None:
        raise InputError(workspace.gone(Work.EVENT))
    return scenario


def _open_content(content: Content) -> None:
    if isinstance(content, Broadcast):
        _follow(content)
        return
    own = None if state.followed() else state.loaded()
    is_another_view = own is not None and own.scenario.event == content.event
    is_another_step = own is not None and internals.went_back_or_forward()
    if own and is_another_view:
        state.keep(replace(own, scenario=content))
    elif own and is_another_step and is_same_event(own.scenario.event, content.event.reading):
        state.note_for_undo()  # A new change would end the way forward, and Undo then still leads there.
        state.keep(ShownEvent(content, sources=own.sources, origin=own.origin, boards=own.boards))
    else:
        _leave()
        state.keep(ShownEvent(content, sources=examples.moves_of(content.event.reading)))


def follow_home() -> None:
    home = following.home()
    _leave()
    state.forget()
    if home:
        state.follow(home)


def _awaits_home() -> bool:
    failure = visitor.workspace().event.failure
    return failure is not None and failure.query == {}


def catch_up() -> None:
    """Shows the followed event's latest version, with the visitor's own what-ifs and settings.

    If it is lost, the last version stays on show.
    """
    choices = visitor.workspace().event
    source = choices.following
    if source is None:
        return
    previous = choices.last_followed
    try:
        latest = following.latest(source, wait=previous is None and not choices.failure)
    except following.Unpublished as error:
        state.forget()
        state.follow(source)
        choices.failure = Failure(str(error))
        return
    except InputError as error:
        if previous is None:
            choices.failure = Failure(str(error))
        return

    name, own_files = choices.published_from
    event = replace(latest, sources=latest.sources or (own_files if source == name else ()))
    if previous is not None:
        own = state.event()
        event = replace(event, scenario=views.carried(own.scenario, previous, latest.scenario), origin=own.origin)
    asked_view = choices.asked_view
    if asked_view is not None:
        as_published = replace(latest.scenario, settings=event.scenario.settings)
        event = replace(event, scenario=views.read(asked_view, as_published))
    state.show(event)
    if asked_view is not None:
        choices.lapsed = _left_out(asked_view, event.scenario)
    choices.last_followed = latest.scenario
    choices.followed_version = latest.version
    choices.failure = None
    choices.asked_view = None


def _left_out(asked: dict[str, str], view: Scenario) -> list[str]:
    """What became of those of an address's what-ifs that cannot be applied."""
    found = views.Tokens(view).read(asked["what_if"]) if "what_if" in asked else []
    unknown = [each.who.name for each in views.asked_strengths(asked) if not opinions.found([each], view.tournament)]
    return what_ifs.left_out(view.actual, [(each.place, each.result) for each in found]) + not_found(unknown)


def _naming_the_event() -> dict[str, str]:
    failure = visitor.workspace().event.failure
    if failure and failure.query is not None:
        return failure.query
    source = state.followed()
    if isinstance(source, str):
        return {"event": source}
    if isinstance(source, Broadcast):
        is_unchanged = source == Broadcast(source.reference)
        return {"broadcast": source.reference} if is_unchanged else {"t": links.pack(source)}
    event = state.loaded()
    if event is None:
        return {}
    if event.code:
        return {"t": event.code}
    store.keep(event.identity, event.scenario, scenario_sizes(event.scenario))
    return {"kept": event.identity}


def _naming_the_view() -> dict[str, str]:
    """The URL parameters for the visitor's view of a followed event. A snapshot holds its own."""
    choices = visitor.workspace().event
    if choices.last_followed is None:
        return choices.asked_view or {}
    return views.spelt(state.event().scenario, choices.last_followed)


def status(promise: str = "This page updates by itself.") -> None:
    """Says why a link did not open, or how fresh a followed event is."""
    visit = visitor.workspace()
    if visit.event.failure:
        if visitor.session().page != "publish":  # It has its own place for errors.
            text.error(visit.event.failure.reason)
        if state.followed() or _awaits_home():
            _retry()
    elif state.followed():
        _watch(promise)


@st.fragment(run_every=_RETRY_SECONDS)
def _retry() -> None:
    choices = visitor.workspace().event
    if choices.failure is None:
        return
    try:
        if choices.following:
            following.latest(choices.following)
        else:
            following.home()
    except InputError as error:
        if str(error) == choices.failure.reason:
            text.aside("This page keeps trying by itself.")
            return
    # Inside a whole run, a reason that changes by the second would start that run again for ever.
    if internals.is_only_a_fragment():
        st.rerun()


@st.fragment(run_every=_CHECK_SECONDS)
def _watch(promise: str) -> None:
    choices = visitor.workspace().event
    if not choices.following:
        return
    try:
        latest = following.latest(choices.following)
    except following.Unpublished:
        st.rerun()
    except InputError as error:
        text.warning(f"This page may be out of date. {error}")
        return
    if latest.scenario != choices.last_followed or latest.notices != state.event().notices:
        st.rerun()
    status = f"{latest.status}. " if latest.status else ""
    if latest.trouble:
        text.warning(status + latest.trouble)
    else:
        text.aside(status + promise)


def link(page: str = "", **parameters: str) -> str:
    """A whole address on this site."""
    here = _CLOUD_FRAME.sub("", st.context.url or "").rstrip("/")
    site = here.removesuffix(f"/{visitor.session().url_path}")
    return f"{site}/{page}?{urlencode(parameters)}"


def short_link(name: str) -> str:
    """The link to say on air, which depends on whether this server has the listener's routes."""
    if config.routes_exist.is_set():
        return link(f"e/{event_name(name)}").removesuffix("?")
    return link(event=name)


def episode_link(name: str, number: int) -> str:
    """The link to an episode's page, which only a server with the listener's routes has."""
    return f"{short_link(name)}/episodes/{number}"
