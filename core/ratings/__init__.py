"""Expected scores, performances and rating systems."""

from .progression import Progression
from .systems import SYSTEMS, rate

__all__ = ["SYSTEMS", "Progression", "rate"]
