"""Keeps a page's uploaded files in the server's memory, under an unguessable name in the address, for a reload."""

import secrets
import threading
from collections import OrderedDict

from core import limits
from core.sources import Source

from . import query, text

Files = tuple[Source, ...]

_GONE = (
    "The files at this address are no longer here: the server has restarted, or needed the room for other visitors. "
    "Load them again."
)
_IDENTITY_BYTES = 16

# By the parameter and the files, with those that were last used coming last.
_identities: OrderedDict[tuple[str, Files], str] = OrderedDict()
_lock = threading.Lock()


def keep(parameter: str, files: Files) -> Files:
    """The files to use, as `query.keep` gives a value. It says so if the address names files that are gone."""

    def find(identity: str) -> Files:
        with _lock:
            for (its_parameter, kept), its_identity in _identities.items():
                if (its_parameter, its_identity) == (parameter, identity):
                    return kept
        text.warning(_GONE)
        raise KeyError(identity)

    return query.keep(parameter, files, (), find, lambda kept: _identity(parameter, kept))


def _identity(parameter: str, files: Files) -> str:
    with _lock:
        identity = _identities.setdefault((parameter, files), secrets.token_urlsafe(_IDENTITY_BYTES))
        _identities.move_to_end((parameter, files))
        while len(_identities) > limits.KEPT_LOADS or (len(_identities) > 1 and _size() > limits.KEPT_FILE_BYTES):
            _identities.popitem(last=False)
    return identity


def _size() -> int:
    return sum(len(file.content) for _, files in _identities for file in files if isinstance(file.content, bytes))
