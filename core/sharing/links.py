"""Links that need no storage: a version digit, then JSON, compressed with a checksum, in URL-safe base 64."""

import base64
import json
import zlib
from dataclasses import replace
from typing import Any

from .. import limits
from ..errors import InputError
from ..pgn import Game, stored
from ..review.verdicts import Review
from . import content
from .content import Content

VERSION = "1"
# What most links say, so that they need not. Links depend on every byte of it: a change needs a new version.
_DICTIONARY = (
    '{"tags":{"Event":"","Date":"","Round":"","White":"","Black":"","Result":"1/2-1/2","WhiteElo":"","BlackElo":"",'
    '"TimeControl":""},"fen":"","chess960":false,"moves":"","evaluations":[null,"lines":{"clocks":['
    '{"settings":{"model":"draw-odds","simulations":"seed":"white_edge":"curve":"normal"},"as_of":"what_ifs":[['
    '"official_rating":"earlier_games":"born":"rapid":"blitz":{"kind":"play-off"}{"kind":"armageddon"}'
    '{"colours_known":false}"swiss","rules":"fide-swiss""shared"{"inferred":true}],"byes":[]}}'
    '"tournament":{"kibitz":1,"name":"FIDE Candidates 20","date":"20","format":"round-robin","speed":"classical",'
    '"rounds":14,"rules":"candidates","scoring":[1.0,0.5,0.0,0.0],"players":[{"name":"","rating":27,"fide_id":"",'
    '"title":"GM"},{"name":""}],"games":[[1,"1-0"],[,"0-1"],[,"*"],[,"½-½"],['
).encode()
_ROOM_FOR_THE_ADDRESS = 200


def pack(event: Content) -> str:
    """Raises `InputError` for an event too large for a link."""
    return _pack(
        content.to_data(event),
        "This event is too large for a link. Publish it under a name, or follow it as a Lichess broadcast.",
    )


def unpack(code: str) -> Content:
    return content.from_data(_unpack(code))


def pack_game(game: Game) -> str:
    """With only those of the engine's lines that could explain or excuse an error."""
    suspects = {
        v.ply + step for v in Review(game.without_lines()).verdicts if v.judgement or v.drop > 3 for step in (0, 1)
    }
    lines = tuple(line if position in suspects else () for position, line in enumerate(game.lines))
    return _pack(
        stored.to_data(replace(game, lines=lines)),
        "This game is too long for a link. Download the annotated PGN instead.",
    )


def unpack_game(code: str) -> Game:
    return stored.from_data(_unpack(code))


def _pack(data: dict[str, Any], too_large: str) -> str:
    text, packer = (
        json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(),
        zlib.compressobj(9, zdict=_DICTIONARY),
    )
    code = VERSION + _base64(packer.compress(text[: limits.LINK_BYTES]) + packer.flush())
    if len(text) > limits.LINK_BYTES or len(code) > limits.LINK_CHARACTERS - _ROOM_FOR_THE_ADDRESS:
        raise InputError(too_large)
    return code


def _base64(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _unpack(code: str) -> Any:
    limits.enforce(len(code), limits.LINK_CHARACTERS, "characters in a link", "Ask for the link again.")
    if code[:1].isdigit() and code[0] > VERSION:
        raise InputError(
            "This link was altered, or made by a newer Kibitz. Open it where it was made, or upgrade Kibitz."
        )
    try:
        packed, unpacker = base64.urlsafe_b64decode(code[1:] + "==="), zlib.decompressobj(zdict=_DICTIONARY)
        text = unpacker.decompress(packed, limits.LINK_BYTES + 1)
        if len(text) > limits.LINK_BYTES:
            raise InputError(
                f"This link unpacks to more than the limit of {limits.LINK_BYTES // 10**6} MB. Ask for it again."
            )
        if not unpacker.eof or unpacker.unused_data or VERSION + _base64(packed) != code:
            raise ValueError
        return json.loads(text)
    except InputError:
        raise
    except (ValueError, zlib.error, RecursionError) as error:
        raise InputError("This link is cut off or altered. Copy the whole of it, or ask for it again.") from error
