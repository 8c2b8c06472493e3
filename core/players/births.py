"""The birth years of everyone in the rated games, masters or not. Each counts from the month after their first game."""

import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from .draws import id_number, month_of

STORED = Path(__file__).with_name("births.npz")


class Births(NamedTuple):
    """Arrays over players, in order of FIDE id."""

    players: Ints
    first_months: Ints
    years: Ints

    def born(self, fide_id: str, date: datetime.date) -> int | None:
        player = id_number(fide_id)
        place = np.searchsorted(self.players, player)
        if place == len(self.players) or self.players[place] != player:
            return None
        return int(self.years[place]) if self.first_months[place] < month_of(date) else None

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            player_steps=np.diff(self.players, prepend=0).astype(np.int32),
            first_months=self.first_months.astype(np.int16),
            years=self.years.astype(np.int16),
        )

    @classmethod
    def load(cls, path: Path) -> "Births":
        with np.load(path) as file:
            return cls(file["player_steps"].cumsum(), file["first_months"], file["years"])


@cache
def stored() -> Births:
    """What `python -m scripts.fit_game_model` regenerates."""
    return Births.load(STORED)
