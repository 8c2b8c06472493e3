"""Connects to SQLite or PostgreSQL."""

import re
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError

from .. import limits
from ..errors import InputError


def connect(url: str) -> tuple[sql.Engine, Path | None]:
    """The engine, and for SQLite its file. Nothing is opened until it is used."""
    try:
        address = sql.make_url(re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", url))
        if address.get_backend_name() == "sqlite":
            # Without a pool, a file that was wiped is noticed.
            return sql.create_engine(address, poolclass=sql.NullPool), Path(address.database or "")
        patience = {"connect_timeout": limits.DATABASE_CONNECT_SECONDS}
        return sql.create_engine(address, pool_pre_ping=True, connect_args=patience), None
    except (ArgumentError, ImportError, ValueError):
        raise InputError(
            "KIBITZ_DATABASE_URL is no SQLite or PostgreSQL address. Write it as postgresql://user:password@host/name."
        ) from None
