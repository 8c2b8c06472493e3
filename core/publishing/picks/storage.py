"""Contests and entries in the event store.

Every change begins by taking its event's row of `_events`, so the changes to one event happen one after another, on
any number of replicas. What a listener can cause upgrades no database, since earlier releases pass over these tables.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from http import HTTPStatus
from typing import NamedTuple

import sqlalchemy as sql

from ... import limits
from ...errors import InputError
from ...versions import text_of
from ...words import quoted
from ..store import TABLES, Store, insert, newest_version
from . import entries, nicknames
from .contest import FORM, Contest
from .entries import BadNickname, Entry, Refused, Submission

_events = sql.Table(
    "kibitz_pick_events",
    TABLES,
    sql.Column("event", sql.String(40), primary_key=True),
    sql.Column("is_on", sql.Boolean, nullable=False, default=False),
    sql.Column("contest", sql.Integer, nullable=False, default=0),
    sql.Column("revision", sql.BigInteger, nullable=False, default=0),
    sql.Column("removals", sql.BigInteger, nullable=False, default=0),
    sql.Column("changes", sql.BigInteger, nullable=False, default=0),
)
_contests = sql.Table(
    "kibitz_pick_contests",
    TABLES,
    sql.Column("event", sql.String(40), primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("contest", sql.Text, nullable=False),
    sql.Column("tournament", sql.Text, nullable=False),
)
_entries = sql.Table(
    "kibitz_pick_entries",
    TABLES,
    sql.Column("event", sql.String(40), primary_key=True),
    sql.Column("contest", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("listener", sql.String(40), primary_key=True),
    sql.Column("name", sql.Text, nullable=False),
    sql.Column("name_key", sql.Text, nullable=False),
    sql.Column("picks", sql.Text, nullable=False),
    sql.Column("winner", sql.Integer),
    sql.Column("is_hidden", sql.Boolean, nullable=False, default=False),
    sql.UniqueConstraint("event", "contest", "name_key"),
)
_hosts = sql.Table(
    "kibitz_pick_hosts",
    TABLES,
    sql.Column("listener", sql.String(40), primary_key=True),
    sql.Column("name", sql.Text, nullable=False),
)
_HEAD = _events.c["is_on", "contest", "revision", "removals", "changes"]
_ENTRY = _entries.c["listener", "name", "picks", "winner", "is_hidden"]


class Head(NamedTuple):
    """An event's row."""

    is_on: bool = False
    contest: int = 0  # The present one's number, from 1. A name has another for each event that it has been given to.
    revision: int = 0  # Counts the changes to the contest and the hosts.
    removals: int = 0  # Counts the names hidden and the entries deleted, which a page shows too.
    changes: int = 0  # Counts all of those, and picks.


class Saved(NamedTuple):
    number: int
    contest: str
    tournament: str  # The version that it last saw.


class Outdated(Exception):
    """Raised in place of a change that was prepared from what the database no longer holds."""


class ContestStore:
    """The contests under one published name."""

    def __init__(self, store: Store, name: str) -> None:
        self.store = store
        self.name = name
        self._is_mine = _events.c.event == name

    def head(self) -> Head:
        rows = self.store.read(sql.select(*_HEAD).where(self._is_mine))
        return Head(*rows[0]) if rows else Head()

    def contests(self, number: int | None = None) -> list[Saved]:
        """The one with this number, or else all of them, the newest first."""
        query = sql.select(*_contests.c["number", "contest", "tournament"]).where(_contests.c.event == self.name)
        query = query.order_by(_contests.c.number.desc()) if number is None else query.filter_by(number=number)
        return [Saved(*row) for row in self.store.read(query)]

    def entries(self, contest: int) -> list[Entry]:
        return [Entry(*row) for row in self.store.read(sql.select(*_ENTRY).where(self._of(contest)))]

    def entry(self, listener: str) -> tuple[Head, Entry | None]:
        """The listener's entry in the present contest. It is one query, as every listener asks after every result."""
        joined = _events.outerjoin(_entries, self._of(_events.c.contest) & (_entries.c.listener == listener))
        rows = self.store.read(sql.select(*_HEAD, *_ENTRY).select_from(joined).where(self._is_mine))
        if not rows:
            return Head(), None
        head, entry = rows[0][: len(_HEAD)], rows[0][len(_HEAD) :]
        return Head(*head), Entry(*entry) if entry[0] else None

    def turn(self, is_on: bool) -> None:
        self.store.write(lambda connection: self._take(connection, "revision", is_on=is_on))

    def save(self, saved: Saved, after: Head, upgrades: bool = False) -> Head:
        """Makes it the present contest. Raises `Outdated` unless the revision is still that of `after`."""

        def write(connection: sql.Connection) -> Head:
            head = self._take(connection, "revision", contest=saved.number)
            if head.revision != after.revision + 1:
                raise Outdated
            texts = {"contest": saved.contest, "tournament": saved.tournament}
            row = insert(connection, _contests).values(event=self.name, number=saved.number, **texts)
            connection.execute(row.on_conflict_do_update(index_elements=["event", "number"], set_=texts))
            return head

        return self.store.write(write, upgrades)

    def edit(self, change: Callable[[Contest], None]) -> None:
        """Changes the present contest, if there is one."""

        def write(connection: sql.Connection) -> None:
            head = self._take(connection, "revision")
            is_present = (_contests.c.event == self.name) & (_contests.c.number == head.contest)
            if text := connection.scalar(sql.select(_contests.c.contest).where(is_present)):
                contest = FORM.read_text(text)
                change(contest)
                connection.execute(_contests.update().where(is_present).values(contest=text_of(contest)))

        self.store.write(write)

    def hide(self, listener: str, is_hidden: bool) -> None:
        def write(connection: sql.Connection) -> None:
            self._take(connection, "removals")
            connection.execute(_entries.update().where(self._by(listener)).values(is_hidden=is_hidden))

        self.store.write(write)

    def delete(self, listener: str) -> None:
        """Erases the listener's entries under this name."""

        def write(connection: sql.Connection) -> None:
            self._take(connection, "removals")
            connection.execute(_entries.delete().where(self._by(listener)))

        if self.store.read(sql.select(_entries.c.contest).where(self._by(listener))):
            self.store.write(write, upgrades=False)

    def submit(
        self,
        submissions: Sequence[tuple[str, Submission]],
        contest: Contest,
        seen: Head,
        protected: Iterable[str] = (),
        is_in_doubt: bool = False,
    ) -> list[Entry | Refused]:
        """Saves these listeners' picks in one transaction, and gives each one's entry or refusal.

        Raises `Outdated` if the event has a newer version than `contest` has seen, or the contest a newer revision.
        No nickname may pass for a host's, or one of the `protected`.
        """

        def write(connection: sql.Connection) -> list[Entry | Refused]:
            head = self._take(connection, "changes")
            newest = connection.execute(newest_version(self.name)).scalar_one()
            if head.revision != seen.revision or newest > contest.version:
                raise Outdated
            of_contest = self._of(head.contest)
            asked = sql.select(*_ENTRY).where(of_contest, _entries.c.listener.in_([own for own, _ in submissions]))
            held = {row.listener: Entry(*row) for row in connection.execute(asked)}
            newcomers = _Newcomers(connection, of_contest, protected)
            changed: dict[str, Entry] = {}
            answers: list[Entry | Refused] = []
            for listener, submission in submissions:
                try:
                    if submission.contest not in (None, head.contest):
                        raise Refused(HTTPStatus.CONFLICT, "This page shows an earlier event. Load it again.")
                    entry = held.get(listener) or Entry(listener, "")
                    entry = entries.with_picks(entry, submission, contest, time.time(), is_in_doubt)
                    entry = entry if entry.name else newcomers.named(entry, submission.name or "")
                    held[listener] = changed[listener] = entry
                    answers.append(entry)
                except Refused as refusal:
                    answers.append(refusal)
            self._put(connection, head.contest, changed.values(), newcomers.keys)
            return answers

        return self.store.write(write, upgrades=False)

    def _put(self, connection: sql.Connection, contest: int, changed: Iterable[Entry], keys: dict[str, str]) -> None:
        rows = [
            {"listener": each.listener, "name": each.name, "picks": each.picks, "winner": each.winner}
            | {"event": self.name, "contest": contest, "name_key": keys.get(each.listener, f" {each.listener}")}
            for each in changed
        ]
        if rows:
            row = insert(connection, _entries)
            picks = {"picks": row.excluded.picks, "winner": row.excluded.winner}
            connection.execute(
                row.on_conflict_do_update(index_elements=["event", "contest", "listener"], set_=picks), rows
            )

    def _take(self, connection: sql.Connection, counter: str, **values: object) -> Head:
        """Locks the event's row until the transaction ends, counts the change, and sets these columns."""
        counts = {name: _events.c[name] + 1 for name in (counter, "changes")}
        row = insert(connection, _events).values(event=self.name, **dict.fromkeys(counts, 1), **values)
        taken = row.on_conflict_do_update(index_elements=["event"], set_=counts | values).returning(*_HEAD)
        return Head(*connection.execute(taken).one())

    def _of(self, contest: int | sql.ColumnElement[int]) -> sql.ColumnElement[bool]:
        return (_entries.c.event == self.name) & (_entries.c.contest == contest)

    def _by(self, listener: str) -> sql.ColumnElement[bool]:
        return (_entries.c.event == self.name) & (_entries.c.listener == listener)


class _Newcomers:
    """Admits new entries to a contest, within one transaction."""

    def __init__(self, connection: sql.Connection, of_contest: sql.ColumnElement[bool], protected: Iterable[str]):
        self.keys: dict[str, str] = {}  # Of the nicknames admitted, by listener. A host's needs none.
        self._connection = connection
        self._of_contest = of_contest
        self._protected = protected

    @cached_property
    def _hosts(self) -> dict[str, str]:
        return {row.listener: row.name for row in self._connection.execute(sql.select(_hosts))}

    @cached_property
    def _earlier_entries(self) -> int:
        return self._connection.scalar(sql.select(sql.func.count()).select_from(_entries).where(self._of_contest)) or 0

    def named(self, entry: Entry, asked: str) -> Entry:
        if entry.listener in self._hosts:
            return replace(entry, name=self._hosts[entry.listener])
        if self._earlier_entries + len(self.keys) >= limits.PICK_ENTRIES:
            raise Refused(HTTPStatus.FORBIDDEN, f"The table is full, with {limits.PICK_ENTRIES:,} entries.")
        try:
            name = nicknames.cleaned(asked)
        except InputError as error:
            raise BadNickname(str(error)) from None
        if nicknames.passes_for(name, [*self._hosts.values(), *self._protected]):
            raise BadNickname(f"{quoted(name)} could be taken for the show or a host. Choose another nickname.")
        key = nicknames.key(name)
        holder = sql.select(_entries.c.listener).where(self._of_contest, _entries.c.name_key == key)
        if key in self.keys.values() or self._connection.scalar(holder):
            raise BadNickname(f"{quoted(name)} is taken. Choose another nickname.")
        self.keys[entry.listener] = key
        return replace(entry, name=name)


def hosts(store: Store) -> dict[str, str]:
    """The hosts' names by listener. They play under them in every event."""
    return dict(store.read(sql.select(_hosts).order_by(_hosts.c.name)))


def set_host(store: Store, listener: str, name: str | None) -> None:
    """Makes the listener a host of this name, or for None an ordinary listener."""

    def write(connection: sql.Connection) -> None:
        connection.execute(_events.update().values(revision=_events.c.revision + 1, changes=_events.c.changes + 1))
        connection.execute(_hosts.delete().where(_hosts.c.listener == listener))
        if name:
            connection.execute(_hosts.insert().values(listener=listener, name=name))

    store.write(write)
