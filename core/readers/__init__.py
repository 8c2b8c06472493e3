"""Files to a `Tournament`. Each format's module makes a `Draft`, and the same steps finish every draft."""

from .draft import Options, Reading
from .load import read_tournament
from .rating_list import with_rating_list

__all__ = ["Options", "Reading", "read_tournament", "with_rating_list"]
