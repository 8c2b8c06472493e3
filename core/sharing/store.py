"""Published events in SQLite or PostgreSQL. Versions are only ever added, each in one transaction."""

import datetime
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, SQLAlchemyError

from ..errors import InputError
from ..words import quoted
from . import content
from .content import Content

SCHEMA = 1
DEFAULT_URL = f"sqlite:///{Path.home() / '.kibitz' / 'events.db'}"

_tables = sql.MetaData()
_facts = sql.Table(
    "kibitz_facts",
    _tables,
    sql.Column("name", sql.String(40), primary_key=True),
    sql.Column("value", sql.Text, nullable=False),
)
_versions = sql.Table(
    "kibitz_versions",
    _tables,
    sql.Column("event", sql.String(40), primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("saved", sql.String(40), nullable=False),
    sql.Column("note", sql.Text, nullable=False),
    sql.Column("content", sql.Text, nullable=False),
)


class Conflict(InputError):
    """Someone else saved a version first."""


class Version(NamedTuple):
    number: int
    saved: datetime.datetime
    note: str


def event_name(text: str) -> str:
    """A name can be said on air, so case does not matter."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name := text.strip().lower()):
        raise InputError(f"{quoted(text)} cannot name an event. Use up to 40 letters, digits and hyphens.")
    return name


class Store:
    def __init__(self, url: str = DEFAULT_URL) -> None:
        try:
            address = sql.make_url(re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", url))
            self._file = Path(address.database or "") if address.get_backend_name() == "sqlite" else None
            # Without a pool, a file that was wiped is noticed.
            options: dict[str, Any] = (
                {"poolclass": sql.NullPool}
                if self._file
                else {"pool_pre_ping": True, "connect_args": {"connect_timeout": 5}}
            )
            self._engine = sql.create_engine(address, **options)
        except (ArgumentError, ImportError, ValueError):
            raise InputError(
                "KIBITZ_DATABASE_URL is no SQLite or PostgreSQL address. Write it as postgresql://user:password@host/name."
            ) from None

    @property
    def on_local_disk(self) -> bool:
        return self._file is not None

    def names(self) -> list[str]:
        return [name for (name,) in self._read(sql.select(_versions.c.event).distinct().order_by(_versions.c.event))]

    def versions(self, name: str, most: int | None = None) -> list[Version]:
        """The newest first."""
        query = (
            sql.select(_versions.c.number, _versions.c.saved, _versions.c.note)
            .where(_versions.c.event == name)
            .order_by(_versions.c.number.desc())
        )
        return [
            Version(number, datetime.datetime.fromisoformat(saved), note)
            for number, saved, note in self._read(query.limit(most))
        ]

    def content(self, name: str, number: int) -> Content:
        rows = self._read(
            sql.select(_versions.c.content).where(_versions.c.event == name, _versions.c.number == number)
        )
        if not rows:
            raise InputError(f"{quoted(name)} has no version {number}. Choose another.")
        return content.from_data(json.loads(rows[0][0]))

    def home(self) -> str | None:
        return next((name for (name,) in self._read(sql.select(_facts.c.value).where(_facts.c.name == "home"))), None)

    def publish(self, name: str, event: Content, after: int, note: str = "") -> int:
        """Adds the version that follows `after`, which is 0 for a new name. Raises `Conflict` if there is one."""
        row = {
            "event": event_name(name),
            "number": after + 1,
            "note": note,
            "content": json.dumps(content.to_data(event)),
        }
        with self._writing() as connection:
            try:
                connection.execute(
                    _versions.insert().values(**row, saved=datetime.datetime.now(datetime.UTC).isoformat())
                )
            except IntegrityError:
                if not after:
                    raise Conflict(
                        f"{quoted(name)} is already published. Open it to see it, or publish again to replace it."
                    ) from None
                raise Conflict(
                    f"Another version of {quoted(name)} was saved meanwhile, so yours was not. "
                    "Open it to see the change, or publish again to replace it."
                ) from None
        return after + 1

    def set_home(self, name: str | None) -> None:
        with self._writing() as connection:
            connection.execute(_facts.delete().where(_facts.c.name == "home"))
            if name:
                connection.execute(_facts.insert().values(name="home", value=name))

    def _read(self, query: sql.Select[*tuple[Any, ...]]) -> list[tuple[Any, ...]]:
        """Reading creates nothing."""
        if self._file and not self._file.exists():
            return []
        with self._transaction() as connection:
            return list(map(tuple, connection.execute(query))) if self._has_schema(connection) else []

    @contextmanager
    def _writing(self) -> Iterator[sql.Connection]:
        with self._transaction() as connection:
            ready = self._has_schema(connection)
        if not ready:
            # Another replica may be doing the same, and then one of the two is enough.
            with suppress(DBAPIError), self._engine.begin() as connection:
                _tables.create_all(connection)
                connection.execute(_facts.insert().values(name="schema", value=str(SCHEMA)))
        with self._transaction() as connection:
            yield connection

    @staticmethod
    def _has_schema(connection: sql.Connection) -> bool:
        if not sql.inspect(connection).has_table(_facts.name):
            return False
        schema = connection.scalar(sql.select(_facts.c.value).where(_facts.c.name == "schema"))
        if schema and int(schema) > SCHEMA:
            raise InputError("The event database was written by a newer Kibitz. Upgrade Kibitz to open it.")
        return schema is not None

    @contextmanager
    def _transaction(self) -> Iterator[sql.Connection]:
        try:
            if self._file:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._engine.begin() as connection:
                yield connection
        except (SQLAlchemyError, OSError) as error:  # Its text may hold the address, which visitors must not see.
            raise InputError(
                f"The event database cannot be used ({type(error).__name__}). Try again, or check KIBITZ_DATABASE_URL."
            ) from None
