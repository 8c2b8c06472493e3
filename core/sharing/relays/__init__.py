"""What was fetched of a Lichess broadcast, to a `Tournament`. Nothing here makes a request."""

from .groups import sections as sections
from .groups import tours_to_follow as tours_to_follow
from .reading import fide_ids_wanted as fide_ids_wanted
from .reading import pgn_of as pgn_of
from .reading import read_relay as read_relay
from .reading import wants_standings as wants_standings
