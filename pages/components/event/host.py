"""What only the host may do. Every write goes through here, and checks the sign-in again."""

from dataclasses import replace

from core.errors import InputError
from core.sharing import password
from core.sharing.content import Broadcast, Content
from core.sharing.store import Conflict, Store, event_name
from core.story import sentences

from .. import config, visitor
from . import database, following, state


def signed_in() -> bool:
    return config.text("HOST_PASSWORD") is not None and visitor.current().host.signed_in


def sign_in(given: str) -> None:
    password.check(given, config.text("HOST_PASSWORD"))
    visitor.current().host.signed_in = True


def _store() -> Store:
    if not signed_in():
        raise InputError("Only the host can publish. Sign in first.")
    return database.store()


def followed_name() -> str | None:
    """The published name that the host has open."""
    source = state.followed()
    return source.lower() if isinstance(source, str) else None


def content() -> Content:
    """What the host has loaded. Their what-ifs are their own."""
    scenario = state.event().scenario
    source = state.followed()
    broadcast = following.broadcast_behind(source) if source else None
    if broadcast:
        return replace(broadcast, settings=scenario.settings)
    return replace(scenario, what_ifs=())


def publish(typed_name: str) -> None:
    visitor.current().host.event_name = typed_name
    name = event_name(typed_name)
    event = content()
    note = "Follows Lichess" if isinstance(event, Broadcast) else sentences.stage(event.actual)
    _add_version(name, event, note)


def restore(name: str, number: int) -> None:
    _add_version(name, _store().content(name, number), f"Version {number}, restored")


def _add_version(name: str, event: Content, note: str) -> None:
    """On top of the version that this host last saw. After a conflict they have been told, and may try again."""
    seen = visitor.current().host.versions_seen
    try:
        seen[name] = _store().publish(name, event, seen.get(name, 0), note)
    except Conflict:
        seen[name] = _store().versions(name, most=1)[0].number
        raise
    finally:
        following.forget()
    state.follow(name)


def set_home(name: str | None) -> None:
    _store().set_home(name)
    following.forget()
