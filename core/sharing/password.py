"""The host's password."""

import hashlib
import hmac
import threading
import time

from .. import limits
from ..errors import InputError

_PAUSE_SECONDS = 2.0  # After a wrong guess, which leaves a guesser 30 tries a minute.
_one_at_a_time = threading.Lock()


def check(given: str, password: str | None) -> None:
    """Raises `InputError` unless they match. A wrong guess holds up every visitor's next one, but locks nobody out."""
    if not password:
        raise InputError("Publishing is off. Set KIBITZ_HOST_PASSWORD to turn it on.")
    if not _one_at_a_time.acquire(timeout=limits.PASSWORD_PATIENCE_SECONDS):
        raise InputError("Too many passwords are being tried. Try again in a minute.")
    try:
        if not hmac.compare_digest(_digest(given), _digest(password)):
            time.sleep(_PAUSE_SECONDS)
            raise InputError("That is not the host's password. Try again.")
    finally:
        _one_at_a_time.release()


def _digest(text: str) -> bytes:
    """Digests are of one length, so the time that comparing them takes tells nothing of the password's."""
    return hashlib.sha256(text.encode(errors="replace")).digest()
