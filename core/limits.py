"""Every limit on input and work, and the refusal that names it."""

from .errors import InputError

UPLOAD_BYTES = 50_000_000
UNPACKED_BYTES = 250_000_000
PLAYERS = 3_000
ROUNDS = 100
KNOCKOUT_ROUNDS = 12  # Enough for the most players.
MATCH_GAMES = 30  # In one match of a knockout, or one stage of a play-off.
PLAYOFF_STAGES = 12
PLAYOFF_CYCLES = 4
SUMMARY_CHARACTERS = 1_000
POINTS_FOR_A_GAME = 10
RATING = 4_000
NAME_CHARACTERS = 200
PLIES = 2_000
VARIATION_DEPTH = 100
STORED_LINE_PLIES = 30
COUNTED_PLIES = 400
VISITOR_COUNTING_SECONDS = 120
EVENT_NAME_CHARACTERS = 40
DATABASE_CONNECT_SECONDS = 5
LINK_CHARACTERS = 8_000
LINK_BYTES = 1_000_000
REPLY_BYTES = 30_000_000
REPLY_SECONDS = 180.0  # Lichess throttles a whole broadcast.
ENGINES = 500
VISITOR_GAMES = 3_000
VISITOR_ENGINE_GAMES = 20
VISITOR_SIMULATIONS = 5_000_000
# In simulated games of a round robin, the unit in which each format states its cost: about 30 s of one core.
VISITOR_WORK = 3_000_000_000


def enforce(count: int, limit: int, what: str, cure: str) -> None:
    """Refuse `count` of `what` when it is past `limit`."""
    if count > limit:
        raise InputError(f"That is {count:,} {what}, and the limit is {limit:,}. {cure}")


def enforce_field(players: int, rounds: int) -> None:
    enforce(players, PLAYERS, "players", "Load one section or event at a time.")
    enforce(rounds, ROUNDS, "rounds", "Check the round numbers, or split the event.")
