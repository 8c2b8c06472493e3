"""Links that need no storage: a version digit, then JSON, compressed with a checksum, in URL-safe base 64."""

import base64
import zlib
from dataclasses import replace

from .. import limits
from ..errors import InputError
from ..pgn import Game
from ..pgn import stored as games
from ..review.praise import hard_to_find
from ..review.verdicts import Review
from ..versions import VERSION, text_of
from . import stored
from .content import Content
from .dictionaries import DICTIONARIES

_ROOM_FOR_THE_ADDRESS = 200  # The site, the page and other parameters.
_CHUNK_BYTES = 16_384
_SUSPECT_DROP = 3  # Points of expected score: just under an inaccuracy, which the engine's line may yet show it is.
_CUT_OFF = "This link is cut off or altered. Copy the whole of it, or ask for it again."


def pack(event: Content) -> str:
    """An event as the code of a link. Raises `InputError` for an event too large for a link."""
    too_large = "This event is too large for a link. Publish it under a name, or follow it as a Lichess broadcast."
    return _pack(stored.dumps(event), too_large)


def unpack(code: str) -> Content:
    return stored.loads(_unpack(code))


def pack_game(game: Game) -> str:
    """A game as the code of a link, with only the engine's lines that bear on an error or on praise."""
    bare = Review(game.without_lines())
    suspects = set(hard_to_find(Review(game)) | hard_to_find(bare))
    for verdict in bare.verdicts:
        if verdict.judgement or verdict.drop > _SUSPECT_DROP:
            suspects |= {verdict.ply, verdict.ply + 1}
    lines = tuple(line if position in suspects else () for position, line in enumerate(game.lines))
    text = text_of(games.to_wire(replace(game, lines=lines)))
    return _pack(text, "This game is too long for a link. Download the annotated PGN instead.")


def unpack_game(code: str) -> Game:
    return games.from_wire(games.FORM.read_text(_unpack(code)))


def _pack(text: str, too_large: str) -> str:
    data = text.encode()
    if len(data) > limits.LINK_BYTES:
        raise InputError(too_large)
    version = str(VERSION)
    packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, zdict=DICTIONARIES[version])
    packed = b""
    for start in range(0, len(data), _CHUNK_BYTES):
        packed += packer.compress(data[start : start + _CHUNK_BYTES])
        if len(packed) > limits.LINK_CHARACTERS:  # The rest can only add to it.
            raise InputError(too_large)
    code = version + _base64(packed + packer.flush())
    if len(code) > limits.LINK_CHARACTERS - _ROOM_FOR_THE_ADDRESS:
        raise InputError(too_large)
    return code


def _base64(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _unpack(code: str) -> bytes:
    limits.enforce(len(code), limits.LINK_CHARACTERS, "characters in a link", "Ask for the link again.")
    version = code[:1]
    body = code[1:]
    if version.isdecimal() and int(version) > VERSION:
        raise InputError(
            "This link was altered, or made by a newer Kibitz. Open it where it was made, or upgrade Kibitz."
        )
    if version not in DICTIONARIES:
        raise InputError(_CUT_OFF)
    unpacker = zlib.decompressobj(zdict=DICTIONARIES[version])
    try:
        packed = base64.urlsafe_b64decode(body + "===")
        data = unpacker.decompress(packed, limits.LINK_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise InputError(_CUT_OFF) from error
    if len(data) > limits.LINK_BYTES:
        raise InputError(
            f"This link unpacks to more than the limit of {limits.LINK_BYTES // 10**6} MB. Ask for it again."
        )
    # Base 64 ignores stray characters and a last character's spare bits, so the checksum alone misses some changes.
    if not unpacker.eof or unpacker.unused_data or _base64(packed) != body:
        raise InputError(_CUT_OFF)
    return data
