"""The name of a game's opening, from its tags."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..pgn.game import Game

_ECO = re.compile(r"[A-E][0-9]{2}")
# chess.com ends an address with the moves beyond the name: `/openings/Sicilian-Defense-Open-3...cxd4`.
_NAME_IN_ADDRESS = re.compile(r"/openings/(?P<words>[A-Za-z]+(?:-[A-Za-z]+)*)")
_FAMILY_IN_WORDS = re.compile(r".*?\b(Defense|Opening|Game|Gambit|Countergambit|Attack|System)\b( Accepted| Declined)?")


@dataclass(frozen=True)
class Opening:
    eco: str  # `B90`, or nothing.
    name: str  # `Sicilian Defense: Najdorf Variation`

    @property
    def family(self) -> str:
        """`Sicilian Defense`"""
        return re.split("[:,]", self.name)[0].strip()


def opening_of(game: Game) -> Opening | None:
    name = _tagged_name(game.tags) or _name_in_address(game.tags.get("ECOUrl", ""))
    eco = _ECO.match(game.tags.get("ECO", ""))
    return Opening(eco[0] if eco else "", name) if name else None


def _tagged_name(tags: Mapping[str, str]) -> str:
    name, variation = (tags.get(tag, "").strip("?- ") for tag in ("Opening", "Variation"))
    return f"{name}: {variation}" if name and variation else name


def _name_in_address(address: str) -> str:
    match = _NAME_IN_ADDRESS.search(address)
    words = match["words"].replace("-", " ") if match else ""
    family = _FAMILY_IN_WORDS.match(words)
    if not family or family[0] == words:
        return words
    return f"{family[0]}:{words[family.end() :]}"
