"""Game review as Lichess does it, the engine that feeds it, and the win model behind it."""
