"""`KIBITZ_EVENTS`: names for snapshots and broadcasts that need no database."""

import json
import tomllib
from collections.abc import Mapping
from urllib.parse import parse_qs, urlsplit

from ..errors import InputError
from ..services.lichess import reference
from . import links
from .content import Broadcast, Content

_SHORTEST_CODE = 20  # Anything shorter can only be a broadcast's id.


def names(setting: object) -> dict[str, str]:
    """From a table of secrets, or from text that holds one as JSON or as TOML."""
    try:
        if isinstance(setting, str):
            setting = json.loads(setting) if setting.lstrip().startswith("{") else tomllib.loads(setting)
        if not isinstance(setting, Mapping):
            raise ValueError
    except ValueError:
        raise InputError('KIBITZ_EVENTS cannot be read. Write it as {"name": "link"}.') from None
    return {str(name).lower(): str(value).strip() for name, value in setting.items()}


def content(value: str) -> Content:
    """From a snapshot or broadcast link, a snapshot's code alone, or a Lichess address."""
    query = parse_qs(urlsplit(value).query)
    if "broadcast" in query:
        return Broadcast(reference(query["broadcast"][0]))
    if "t" in query:
        return links.unpack(query["t"][0])
    if "/broadcast/" in value or len(value) < _SHORTEST_CODE:
        return Broadcast(reference(value))
    return links.unpack(value)


def line(name: str, event: Content) -> str:
    """What to paste into the secrets."""
    return f'[KIBITZ_EVENTS]\n{name} = "{links.pack(event)}"'
