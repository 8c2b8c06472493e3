"""Published events in SQLite or PostgreSQL. Versions are only ever added, each in one transaction."""

import datetime
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.sql import visitors

from .. import limits
from ..errors import InputError
from ..versions import VERSION
from ..words import quoted
from . import stored
from .content import Content
from .database import Answer, Database

DEFAULT_URL = f"sqlite:///{Path.home() / '.kibitz' / 'events.db'}"
_UNPUBLISHED = '{"kibitz":2,"unpublished":true}'  # In place of a version's content.
_VANISHED = (
    "The event database's file has vanished from the server's disk. "
    "Its host can put the file back, or restart Kibitz to begin with an empty one."
)
_NO_HOME = "-"  # No event can have this name.
_LAST_NUMBER = 2**31 - 1  # The most that the column holds. SQLite sorts a damaged number's text above it.
_CREATING_TABLES = 0x4B696269  # The number of a PostgreSQL advisory lock. Any would do.

TABLES = sql.MetaData()  # Another module may add its own, which the next write creates.
_facts = sql.Table(
    "kibitz_facts",
    TABLES,
    sql.Column("name", sql.String(40), primary_key=True),
    sql.Column("value", sql.Text, nullable=False),
)
_versions = sql.Table(
    "kibitz_versions",
    TABLES,
    sql.Column("event", sql.String(40), primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("saved", sql.String(40), nullable=False),
    sql.Column("note", sql.Text, nullable=False),
    sql.Column("content", sql.Text, nullable=False),
)


class Conflict(InputError):
    """Someone else saved a version first."""


class Unreadable(InputError):
    """A version is missing or holds no event, although the database has answered."""


class Version(NamedTuple):
    number: int
    saved: datetime.datetime | None  # None where it is damaged.
    note: str
    unpublishes: bool = False  # It holds no event, and takes the name off the air.


def event_name(text: str) -> str:
    """The name in lower case, since it may be said on air. Raises `InputError` for text that cannot be one."""
    name = text.strip().lower()
    if len(name) > limits.EVENT_NAME_CHARACTERS or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
        raise InputError(
            f"{quoted(text)} cannot name an event. "
            f"Use up to {limits.EVENT_NAME_CHARACTERS} letters, digits and hyphens."
        )
    return name


class Store:
    def __init__(self, url: str = DEFAULT_URL) -> None:
        self._database = Database(url)
        self._has_had_tables = False

    @property
    def on_local_disk(self) -> bool:
        return self._database.file is not None

    def names(self) -> list[str]:
        """Every event's name, the unpublished ones included."""
        rows = self.read(sql.select(_versions.c.event).distinct().order_by(_versions.c.event))
        return [name for (name,) in rows if isinstance(name, str)]

    def versions(self, name: str, most: int | None = None) -> list[Version]:
        """An event's versions, the newest first."""
        query = (
            sql.select(_versions.c.number, _versions.c.saved, _versions.c.note, _versions.c.content == _UNPUBLISHED)
            .where(_versions.c.event == name, _versions.c.number.between(1, _LAST_NUMBER))
            .order_by(_versions.c.number.desc())
        )
        return [
            Version(number, _moment(saved), _text(note), bool(unpublishes))
            for number, saved, note, unpublishes in self.read(query.limit(most))
        ]

    def newest_versions(self) -> dict[str, Version]:
        """Each event's newest version, by its name."""
        event, number = _versions.c.event, _versions.c.number
        newest = sql.select(event, sql.func.max(number)).where(number.between(1, _LAST_NUMBER)).group_by(event)
        query = sql.select(event, number, _versions.c.saved, _versions.c.note, _versions.c.content == _UNPUBLISHED)
        return {
            name: Version(last, _moment(saved), _text(note), bool(unpublishes))
            for name, last, saved, note, unpublishes in self.read(query.where(sql.tuple_(event, number).in_(newest)))
            if isinstance(name, str)
        }

    def content(self, name: str, number: int) -> Content:
        rows = self.read(sql.select(_versions.c.content).where(_versions.c.event == name, _versions.c.number == number))
        if not rows:
            raise Unreadable(f"{quoted(name)} has no version {number}. Choose another.")
        try:
            return stored.loads(rows[0][0])
        except InputError as error:
            raise Unreadable(
                f"Version {number} of {quoted(name)} cannot be opened. Its host can restore another, or replace it. "
                f"{error}"
            ) from error

    def home(self) -> str | None:
        """The home page's event: None if the host has never chosen, and empty if they chose none."""
        name = self.fact("home")
        return "" if name == _NO_HOME else name

    def fact(self, name: str) -> str | None:
        rows = self.read(sql.select(_facts.c.value).where(_facts.c.name == name))
        return _text(rows[0][0]) if rows else None

    def facts(self, prefix: str) -> dict[str, str]:
        """The facts whose names start with the prefix."""
        rows = self.read(sql.select(_facts).where(_facts.c.name.startswith(prefix, autoescape=True)))
        return {_text(name): _text(value) for name, value in rows}

    def publish(self, name: str, event: Content, after: int, note: str = "") -> int:
        """Adds the version that follows `after`, which is 0 for a new name. Raises `Conflict` if there is one."""
        return self._add(name, stored.dumps(event), after, note)

    def unpublish(self, name: str, after: int) -> int:
        """Adds a version that holds no event, so that restoring an earlier one undoes it."""
        return self._add(name, _UNPUBLISHED, after, "Unpublished")

    def _add(self, name: str, content: str, after: int, note: str) -> int:
        saved = datetime.datetime.now(datetime.UTC).isoformat()
        row = {"event": event_name(name), "number": after + 1, "saved": saved, "note": note, "content": content}

        def add(connection: sql.Connection) -> None:
            try:
                connection.execute(_versions.insert().values(**row))
            except IntegrityError:
                raise Conflict(
                    f"Another version of {quoted(name)} was saved meanwhile, so yours was not. "
                    "Look at it, and try again."
                ) from None

        self.write(add)
        return after + 1

    def set_home(self, name: str | None) -> None:
        self.set_fact("home", name or _NO_HOME)

    def set_fact(self, name: str, value: str | None, upgrades: bool = True) -> None:
        """Stores text under a name of up to 40 characters. Unlike a version it is replaced, or for None removed."""

        def replace(connection: sql.Connection) -> None:
            connection.execute(_facts.delete().where(_facts.c.name == name))
            if value:
                connection.execute(_facts.insert().values(name=name, value=value))

        self.write(replace, upgrades)

    def first_fact(self, name: str, value: str) -> str:
        """Stores the text unless the name has one already, and returns whichever stands. It upgrades no database."""

        def add(connection: sql.Connection) -> str:
            connection.execute(insert(connection, _facts).values(name=name, value=value).on_conflict_do_nothing())
            return _text(connection.scalar(sql.select(_facts.c.value).where(_facts.c.name == name)))

        return self.write(add, upgrades=False)

    def read(self, query: sql.Select[*tuple[Any, ...]]) -> list[tuple[Any, ...]]:
        """The query's rows, and none if a table of it is still to be made. Reading creates and upgrades nothing."""
        needed = {part.name for part in visitors.iterate(query) if isinstance(part, sql.Table)}

        def rows(connection: sql.Connection) -> list[tuple[Any, ...]]:
            schema, tables = self._layout(connection)
            return list(map(tuple, connection.execute(query))) if schema and needed <= tables else []

        return [] if self._lacks_its_file() else self._database.run(rows)

    def write(self, change: Callable[[sql.Connection], Answer], upgrades: bool = True) -> Answer:
        """Makes the change in one transaction, after creating any of `TABLES` that the database lacks.

        Without `upgrades` an earlier release can still open it. That is for what a mere visit writes, in a table or
        under a form of its own, which that release passes over.
        """
        schema, tables = (None, set()) if self._lacks_its_file() else self._database.run(self._layout, writes=True)
        if schema is None or not tables.issuperset(TABLES.tables):
            self._database.run(_create_tables, writes=True)

        def upgrade_and_change(connection: sql.Connection) -> Answer:
            if upgrades and schema is not None and schema < VERSION:
                # Old rows stay as they are. The number keeps an older Kibitz from misreading the new ones.
                connection.execute(_facts.update().where(_facts.c.name == "schema").values(value=str(VERSION)))
            return change(connection)

        answer = self._database.run(upgrade_and_change, writes=True)
        self._has_had_tables = True
        return answer

    def _lacks_its_file(self) -> bool:
        """Whether SQLite's file is still to be made. Raises `InputError` if it was there, and has gone."""
        file = self._database.file
        is_missing = file is not None and not file.exists()
        if is_missing and self._has_had_tables:
            raise InputError(_VANISHED)
        return is_missing

    def _layout(self, connection: sql.Connection) -> tuple[int | None, set[str]]:
        """The newest version that has written to the database, or None for an empty one, and its tables' names."""
        had_tables = self._has_had_tables  # As it was before the query, since another thread may be creating them.
        tables = set(sql.inspect(connection).get_table_names())
        has_table = _facts.name in tables
        if not has_table and had_tables and self.on_local_disk:
            raise InputError(_VANISHED)
        schema = connection.scalar(sql.select(_facts.c.value).where(_facts.c.name == "schema")) if has_table else None
        if schema is None:
            return None, tables
        self._has_had_tables = True
        if not _text(schema).isdecimal() or int(schema) > VERSION:
            raise InputError("The event database was written by a newer Kibitz. Upgrade Kibitz to open it.")
        return int(schema), tables


def newest_version(name: str) -> sql.Select[int]:
    """The query for the number of an event's newest version, or 0."""
    is_sound = _versions.c.number.between(1, _LAST_NUMBER)
    return sql.select(sql.func.coalesce(sql.func.max(_versions.c.number), 0)).where(_versions.c.event == name, is_sound)


def insert(connection: sql.Connection, table: sql.Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what to do on a conflict, which both databases spell alike."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


def _create_tables(connection: sql.Connection) -> None:
    if connection.dialect.name == "postgresql":  # Two replicas that create one table at once would collide.
        connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_CREATING_TABLES)))
    for table in TABLES.sorted_tables:
        connection.execute(sql.schema.CreateTable(table, if_not_exists=True))
    connection.execute(insert(connection, _facts).values(name="schema", value=str(VERSION)).on_conflict_do_nothing())


def _text(cell: object) -> str:
    """The cell if it is text, since SQLite lets any column hold bytes."""
    return cell if isinstance(cell, str) else ""


def _moment(cell: object) -> datetime.datetime | None:
    try:
        return datetime.datetime.fromisoformat(_text(cell))
    except ValueError:
        return None
