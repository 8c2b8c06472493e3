"""An event's episodes, and the record of its published forecasts, in the event store. No stored figure is changed."""

import datetime
import hashlib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sql

from .. import limits
from ..errors import InputError
from ..story.episodes import Episode, PublishedForecast
from ..story.frozen_view import FrozenView
from ..story.view import EventView
from ..words import quoted
from . import episodes_stored
from .store import TABLES, Store, insert

_DOUBLE_TAP = datetime.timedelta(minutes=1)  # Long enough for a second tap that has waited behind the first.
_ATTEMPTS = 3  # Each is lost only to another host's episode in the same instant.
_DIGEST_BYTES = 16

_episodes = sql.Table(
    "kibitz_episodes",
    TABLES,
    sql.Column("event", sql.String(40), primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("title", sql.Text, nullable=False),
    sql.Column("marked", sql.String(40), nullable=False),
    sql.Column("stage", sql.Text, nullable=False),
    sql.Column("removed", sql.Boolean, nullable=False),
    sql.Column("occasion", sql.String(40), nullable=False),
    sql.Column("forecast", sql.Text, nullable=False),
    sql.Column("shown", sql.Text, nullable=False),
)
_forecasts = sql.Table(
    "kibitz_forecasts",
    TABLES,
    sql.Column("event", sql.String(40), primary_key=True),
    sql.Column("occasion", sql.String(40), primary_key=True),
    sql.Column("saved", sql.String(40), nullable=False),
    sql.Column("forecast", sql.Text, nullable=False),
)
_settings = sql.Table(
    "kibitz_episode_settings",
    TABLES,
    sql.Column("event", sql.String(40), primary_key=True),
    sql.Column("counts_from_episode", sql.Boolean, nullable=False),
)
_LISTED = (_episodes.c.number, _episodes.c.title, _episodes.c.marked, _episodes.c.stage, _episodes.c.removed)


class EpisodeList(NamedTuple):
    """What the store has for one name, without the figures."""

    episodes: tuple[Episode, ...] = ()  # The oldest first, with the removed ones.
    counts_from_episode: bool = False  # Whether listeners see the change since the last one.


def listing(store: Store, name: str) -> EpisodeList:
    chosen = store.read(sql.select(_settings.c.counts_from_episode).where(_settings.c.event == name))
    rows = store.read(sql.select(*_LISTED).where(_episodes.c.event == name).order_by(_episodes.c.number))
    episodes = []
    for number, title, marked, stage, removed in rows:
        with suppress(TypeError, ValueError):  # A damaged row keeps nobody from the others.
            episodes.append(
                Episode(int(number), str(title), datetime.datetime.fromisoformat(marked), str(stage), removed)
            )
    return EpisodeList(tuple(episodes), bool(chosen and chosen[0][0]))


def count_from_episode(store: Store, name: str, counts: bool) -> None:
    chosen = {"counts_from_episode": counts}

    def save(connection: sql.Connection) -> None:
        row = insert(connection, _settings).values(event=name, **chosen)
        connection.execute(row.on_conflict_do_update(index_elements=["event"], set_=chosen))

    store.write(save)


def title_of(text: str) -> str:
    """The title on one line. Raises `InputError` if it is too long."""
    visible = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    title = " ".join(visible.split())
    limits.enforce(len(title), limits.EPISODE_TITLE_CHARACTERS, "characters in an episode's title", "Shorten it.")
    return title


def _digest(*parts: object) -> str:
    return hashlib.blake2s(repr(parts).encode(errors="replace"), digest_size=_DIGEST_BYTES).hexdigest()


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def mark(store: Store, name: str, version: int, view: EventView, title: str = "") -> int:
    """Freezes the view of a published version as the next episode, and returns its number.

    A second tap, on any replica, returns the first one's number.
    """
    forecast = view.as_published()
    row = {
        "event": name,
        "title": title_of(title),
        "stage": view.stage,
        "removed": False,
        "occasion": _digest(version, forecast.tournament.current_round, forecast.results),
        "forecast": episodes_stored.forecast_text(forecast),
        "shown": episodes_stored.view_text(view),
    }
    own = _episodes.c
    newest = sql.select(own.number, own.title, own.marked, own.occasion, own.removed).where(own.event == name)

    def add(connection: sql.Connection) -> int | None:
        last = connection.execute(newest.order_by(own.number.desc()).limit(1)).first()
        is_same = last and not last.removed and last.occasion == row["occasion"] and row["title"] in ("", last.title)
        if last and is_same and str(last.marked) > (_now() - _DOUBLE_TAP).isoformat():
            return int(last.number)
        number = last.number + 1 if last else 1
        limits.enforce(number, limits.EPISODES, "episodes of one event", "Publish it under another name.")
        new = insert(connection, _episodes).values(number=number, marked=_now().isoformat(), **row)
        return number if connection.scalar(new.on_conflict_do_nothing().returning(own.number)) else None

    for _ in range(_ATTEMPTS):
        if number := store.write(add):
            return number
    raise InputError(f"Other episodes of {quoted(name)} were marked meanwhile. Look at them, and try again.")


def _change(store: Store, name: str, number: int, **values: object) -> None:
    change = _episodes.update().where(_episodes.c.event == name, _episodes.c.number == number).values(**values)
    store.write(lambda connection: connection.execute(change).close())


def set_removed(store: Store, name: str, number: int, is_removed: bool) -> None:
    """Takes an episode off the air, or puts it back. Its number stays taken."""
    _change(store, name, number, removed=is_removed)


def retitle(store: Store, name: str, number: int, title: str) -> None:
    _change(store, name, number, title=title_of(title))


def _text(store: Store, name: str, episode: Episode, column: sql.Column[str]) -> str:
    rows = store.read(sql.select(column).where(_episodes.c.event == name, _episodes.c.number == episode.number))
    return str(rows[0][0]) if rows else ""


def forecast_of(store: Store, name: str, episode: Episode) -> PublishedForecast | None:
    """The episode's forecast, or None if it is damaged. Raises `InputError` if the database fails."""
    text = _text(store, name, episode, _episodes.c.forecast)
    with suppress(InputError):
        return episodes_stored.read_forecast(text)
    return None


def view_of(store: Store, name: str, episode: Episode) -> FrozenView:
    """The event as the episode showed it. Raises `InputError` if it is damaged, or the database fails."""
    forecast = episodes_stored.read_forecast(_text(store, name, episode, _episodes.c.forecast))
    return episodes_stored.read_view(_text(store, name, episode, _episodes.c.shown), episode, forecast)


def record(store: Store, name: str, occasion: object, forecast: PublishedForecast) -> None:
    """Adds a forecast to the record. Of those with one occasion the first stays, whatever a later release makes."""
    row = {"event": name, "occasion": _digest(occasion), "forecast": episodes_stored.forecast_text(forecast)}

    def add(connection: sql.Connection) -> None:
        new = insert(connection, _forecasts).values(saved=_now().isoformat(), **row)
        connection.execute(new.on_conflict_do_nothing())

    store.write(add, upgrades=False)


def recorded(store: Store, name: str) -> Iterator[PublishedForecast]:
    """The name's latest forecasts, the newest first. They are read one at a time, and a damaged one is left out."""
    own = _forecasts.c
    newest = sql.select(own.occasion).where(own.event == name).order_by(own.saved.desc())
    for (occasion,) in store.read(newest.limit(limits.SCORED_FORECASTS)):
        for (text,) in store.read(sql.select(own.forecast).where(own.event == name, own.occasion == occasion)):
            with suppress(InputError):
                yield episodes_stored.read_forecast(str(text))
